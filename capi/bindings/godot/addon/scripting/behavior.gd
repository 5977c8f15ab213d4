@abstract class_name MindstackBehavior
extends RefCounted
## What [MindstackState] and [MindstackTask] share.
##
## Each use by each agent gets an instance of its own. Its variables are saved with the world, and kept across a reload:
## plain data, entities, targets, nodes in the tree, and resources of the project.[br]
## Its hooks run inside the World's tick, so they must not [code]await[/code]. They can read any entity's values, tags
## and alert level, send messages, and change their own [member agent]. Use [method Object.call_deferred] for the rest.
## An error in a hook is a fault of the agent; see [signal MindstackAgent.faulted].

const _Packing := preload("../internal/packing.gd")
const _OWN_VARIABLES: PackedStringArray = ["agent", "_world", "_is_running", "_saved"]

## The agent whose Mind this is part of.
var agent: MindstackAgent

var _world: MindstackWorld
var _is_running := false
var _saved := PackedByteArray()


## Asks the game to do something at once. See [MindstackTarget] for what a target may be.
func command(name: StringName, target: Variant = null, number: float = 0.0, text: String = "") -> void:
	var aim := MindstackTarget.of(target)
	if _is_in_hook():
		_world._runtime.command(name, text, number, aim._subject_id(), aim._place())


## A number from 0 up to 1, from the agent's own stream, which is saved.
func random() -> float:
	return _world._runtime.random() if _is_in_hook() else 0.0


@abstract func _dispatch(hook: String, delta: float, arguments: Array) -> Variant


func _is_in_hook() -> bool:
	if not _is_running:
		push_error("Mindstack: a State or Task can act only inside one of its hooks, and not after an await.")
	return _is_running and is_instance_valid(_world)


# The native part calls the next three.
func _run_hook(id: int, delta: float, hook: String, arguments: Array) -> Variant:
	agent = _world._roster.find(id) as MindstackAgent if is_instance_valid(_world) else null
	if agent == null:
		return null
	var trap := _world._trap
	var runtime := _world._runtime
	var errors := trap.count
	if not _saved.is_empty():
		_restore()
	_is_running = true
	var result: Variant = _dispatch(hook, delta, arguments)
	_is_running = false
	if trap.count == errors:
		return result
	runtime.fail(trap.latest)
	return null


func _to_bytes() -> PackedByteArray:
	if not _saved.is_empty() or not is_instance_valid(_world):
		return _saved
	var variables := {}
	for property in get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and property.name not in _OWN_VARIABLES:
			variables[property.name] = _Packing.pack(get(property.name as StringName), _world)
	return var_to_bytes(variables)


# Entities get their ids back only after the World has loaded, so the variables wait for the first hook.
func _from_bytes(bytes: PackedByteArray) -> void:
	_saved = bytes


func _restore() -> void:
	var variables: Variant = bytes_to_var(_saved)
	_saved = PackedByteArray()
	if variables is Dictionary:
		for variable: String in variables:
			_Packing.assign(self, variable, _Packing.unpack(variables[variable], _world))
