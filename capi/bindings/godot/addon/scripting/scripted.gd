@abstract class_name MindstackScripted
extends RefCounted
## The base class of [MindstackState] and [MindstackTask].
##
## A new instance is created each time that an agent uses the script. Its variables are saved with the world, and
## survive a reload. They may hold plain data, entities, targets, nodes in the scene tree and the project's
## resources.[br]
## The methods that you override are called hooks. They run in the middle of the world's update, so they must not
## [code]await[/code]. A hook can read any entity's values, tags and alert level, send messages, and change its own
## [member agent]. Use [method Object.call_deferred] for anything else. If a hook has an error, the agent emits
## [signal MindstackAgent.faulted].

const _Packing := preload("../internal/packing.gd")

## The agent that is running this script.
var agent: MindstackAgent

# Scripts extend this class, so its own members have a prefix that theirs will not clash with.
var _mst_world: MindstackWorld
var _mst_is_running := false
var _mst_saved := PackedByteArray()


## Gives the game a command, which is an instant order that needs no answer. See [MindstackTarget] for what a target may
## be.
func command(name: StringName, target: Variant = null, number: float = 0.0, text: String = "") -> void:
	var aim := MindstackTarget.of(target)
	if _mst_is_in_hook():
		_mst_world._runtime.command(name, text, number, aim._subject_id(), aim._place())


## Returns a random number from 0 up to 1. Each agent has its own random sequence, which is saved with the world.
func random() -> float:
	return _mst_world._runtime.random() if _mst_is_in_hook() else 0.0


@abstract func _mst_dispatch(hook: String, delta: float, arguments: Array) -> Variant


func _mst_is_in_hook() -> bool:
	if not _mst_is_running:
		push_error("Mindstack: a State or Task can act only inside one of its hooks, and not after an await.")
	return _mst_is_running and is_instance_valid(_mst_world)


# The native part calls the next three.
func _mst_run_hook(id: int, delta: float, hook: String, arguments: Array) -> Variant:
	agent = _mst_world._roster.find(id) as MindstackAgent if is_instance_valid(_mst_world) else null
	if agent == null:
		return null
	var trap := _mst_world._trap
	var runtime := _mst_world._runtime
	var errors := trap.count
	if not _mst_saved.is_empty():
		_mst_restore()
	_mst_is_running = true
	var result: Variant = _mst_dispatch(hook, delta, arguments)
	_mst_is_running = false
	if trap.count == errors:
		return result
	runtime.fail(trap.latest)
	return null


func _mst_to_bytes() -> PackedByteArray:
	if not _mst_saved.is_empty() or not is_instance_valid(_mst_world):
		return _mst_saved
	var variables := {}
	for property in get_property_list():
		var is_ours: bool = property.name == "agent" or (property.name as String).begins_with("_mst_")
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and not is_ours:
			variables[property.name] = _Packing.pack(get(property.name as StringName), _mst_world)
	return var_to_bytes(variables)


# Entities get their ids back only after the World has loaded, so the variables wait for the first hook.
func _mst_from_bytes(bytes: PackedByteArray) -> void:
	_mst_saved = bytes


func _mst_restore() -> void:
	var variables: Variant = bytes_to_var(_mst_saved)
	_mst_saved = PackedByteArray()
	if variables is Dictionary:
		for variable: String in variables:
			_Packing.assign(self, variable, _Packing.unpack(variables[variable], _mst_world))
