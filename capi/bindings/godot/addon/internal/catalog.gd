@tool
extends RefCounted
## What the editor knows of a world's definitions. It links them in a World of its own.

const Definitions := preload("definitions.gd")

## The one that an agent last asked for.
static var latest: RefCounted

## Why the definitions do not link, or "".
var error := ""
## Each is [severity, text]. 0 is a note, 1 a warning and 2 an error.
var findings: Array = []
var archetypes := PackedStringArray()

var _definitions: Definitions
var _runtime: MindstackRuntime
var _descriptions: Dictionary[StringName, Dictionary] = {}


func _init(world: MindstackWorld) -> void:
	_definitions = Definitions.new(world)
	refresh()


## Reads the definitions again if they have changed, and returns whether they had.
func refresh() -> bool:
	if not is_instance_valid(_definitions._world) or not _definitions.is_stale():
		return false
	_runtime = MindstackRuntime.new()
	_descriptions.clear()
	error = _definitions.link(_runtime, true)
	findings = _definitions.findings
	archetypes = PackedStringArray(_runtime.names("archetypes") if error.is_empty() else [])
	return true


## Has "error", which is "" if the archetype exists; "sight_range", in the game's units;
## and "field_of_view", in degrees.
func describe(archetype: StringName) -> Dictionary:
	if not _descriptions.has(archetype):
		var description := {"error": error, "sight_range": 0.0, "field_of_view": 0.0}
		if error.is_empty():
			var id := _runtime.spawn("", Vector3.ZERO, Vector3.FORWARD)
			description.error = _runtime.set_archetype(id, archetype)
			var info := _runtime.describe_archetype(id)
			description.sight_range = info[1]
			description.field_of_view = info[2]
			_runtime.remove(id)
		_descriptions[archetype] = description
	return _descriptions[archetype]
