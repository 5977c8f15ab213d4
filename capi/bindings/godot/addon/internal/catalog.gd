@tool
extends RefCounted
## What the editor knows of a world's definitions. It links them in a World of its own.

const _Definitions := preload("definitions.gd")

## The one that an agent last asked for.
static var latest: RefCounted

## Why the definitions do not link, or "".
var error := ""
## Each is [severity, text]. 0 is a note, 1 a warning and 2 an error.
var findings: Array = []
var archetypes := PackedStringArray()
## Counts the times that the definitions have been read.
var revision := 0

var _definitions: _Definitions
var _runtime: MindstackRuntime
var _units_per_metre := 1.0
var _pixels_per_metre := 1.0
var _descriptions: Dictionary[StringName, Dictionary] = {}


func _init(world: MindstackWorld) -> void:
	_definitions = _Definitions.new(world)
	refresh()


## Reads the definitions again if they have changed.
func refresh() -> void:
	if not is_instance_valid(_definitions._world):
		return
	_pixels_per_metre = _definitions._world.pixels_per_metre
	if not _definitions.is_stale():
		return
	revision += 1
	_units_per_metre = _definitions._world.get_units_per_metre()
	_runtime = MindstackRuntime.new()
	_descriptions.clear()
	error = _definitions.link(_runtime, true)
	findings = _definitions.findings
	archetypes = PackedStringArray(_runtime.names("archetypes") if error.is_empty() else [])


## The findings, and then whatever else linking has said, in the same form.
func get_problems() -> Array:
	var problems := findings.duplicate()
	for text: String in _runtime.link_warnings() if error.is_empty() else [error]:
		if not findings.any(func(finding: Array) -> bool: return text.get_slice("\n", 0) in finding[1]):
			problems.append([1 if error.is_empty() else 2, text])
	return problems


## The node may be in a scene with no world, and of other dimensions than this catalog's.
func units_per_metre_of(node: Node) -> float:
	return _pixels_per_metre if node is Node2D else 1.0


## Has "error", which is "" if the archetype exists; "sight_range", in metres;
## and "field_of_view", in degrees.
func describe(archetype: StringName) -> Dictionary:
	if not _descriptions.has(archetype):
		var description := {"error": error, "sight_range": 0.0, "field_of_view": 0.0}
		if error.is_empty():
			var id := _runtime.spawn("", Vector3.ZERO, Vector3.FORWARD)
			description.error = _runtime.set_archetype(id, archetype)
			var info := _runtime.describe_archetype(id)
			description.sight_range = info[1] / _units_per_metre
			description.field_of_view = info[2]
			_runtime.remove(id)
		_descriptions[archetype] = description
	return _descriptions[archetype]
