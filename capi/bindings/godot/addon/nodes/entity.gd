@tool
@icon("../icons/entity.svg")
class_name MindstackEntity
extends Node
## Makes its parent, a [Node3D] or a [Node2D], known to the [MindstackWorld].
##
## A plain entity has no Mind. Use it for a thing that agents should find by a tag, such as the stealth kit's
## [code]Exit[/code] or [code]Bell[/code].[br]
## An entity joins the nearest world before its parent's [method Node._ready] runs, and leaves the world when it leaves
## the scene tree. It stays in the world if its parent is only moved to another place in the tree.[br]
## An entity's values (its named numbers) are also properties, such as [code]values/health[/code], so a [Tween] can
## animate them.

# The internal scripts emit these signals.
@warning_ignore_start("unused_signal")

## Emitted when an agent's [code]attack[/code] or [code]shoot[/code] hits this entity. Apply the damage here.
signal struck(attacker: MindstackAgent)
## Emitted when a State removes this entity from the world. The entity's parent is then freed.
signal removed

const _Space := preload("../internal/space.gd")
const _Spelling := preload("../internal/spelling.gd")
const _GROUP := &"mindstack_entities"
const _VALUES := "values/"

## The tags that the entity starts with, in addition to its archetype's tags.
@export var starting_tags: PackedStringArray
## The values that the entity starts with. Each overrides the archetype's value of the same name.
@export var starting_values: Dictionary[StringName, float] = {}
## The entity's faction. If this is empty at the start, the entity takes its archetype's faction.
@export var faction := &"":
	get:
		return _runtime.get_faction(_id) if _id != 0 and not _runtime.is_busy() else _chosen_faction
	set(value):
		_chosen_faction = value
		if _id != 0:
			_world._spelling.note(_Spelling.Kind.FACTION, value)
			_runtime.set_faction(_id, value)

@export_group("Being seen")
## The height above the entity's feet of the point that agents must see. Lower it while the character crouches. The feet
## are at the bottom of the parent's collision shapes, or at the parent's origin if it has none.
@export_range(0.0, 3.0, 0.05, "or_greater", "suffix:m") var height := _usual_height():
	set(value):
		height = value
		_describe_body()
## Multiplies the light on the entity. Use 1 for an entity in plain view, and 0 for an invisible one.
@export_range(0.0, 1.0, 0.05) var exposure := 1.0:
	set(value):
		exposure = value
		_describe_body()
## The time between two measurements of the light on the entity. With 0, the entity counts as fully lit, and only
## [member exposure] dims it.
@export_range(0.0, 2.0, 0.05, "or_greater", "suffix:s") var light_interval := 0.25:
	set(value):
		light_interval = value
		_describe_body()

## The node that the entity stands for, which is its parent.
var body: Node:
	get:
		return get_parent()
## The world that the entity has joined or is waiting to join, or [code]null[/code].
var world: MindstackWorld:
	get:
		return _world if is_instance_valid(_world) else null
## How visible the entity is, from 0 to 1. This is the light on it times its [member exposure], or 0 while it hides.
var light: float:
	get:
		return _runtime.get_light(_id) if _id != 0 else 0.0
## The place in which the entity is hiding, or [code]null[/code]. See [method MindstackHidingPlace.enter].
var hiding_place: MindstackHidingPlace:
	get:
		return _hiding_place if is_instance_valid(_hiding_place) else null

var _world: MindstackWorld
var _id := 0
var _runtime: MindstackRuntime
var _key := ""
var _is_late := false
# Whether it was added to a parent that was in the tree already.
var _came_alone := false
var _first_transform: Variant = null
var _hiding_place: MindstackHidingPlace
var _chosen_faction := &""


## Returns [param node] if it is an entity. Otherwise returns its first child that is an entity, or [code]null[/code].
static func of(node: Node) -> MindstackEntity:
	if node == null or node is MindstackEntity:
		return node
	for child in node.get_children():
		if child is MindstackEntity:
			return child
	return null


## Returns whether the entity is in a running world. Until it is, its methods do nothing.
func is_in_world() -> bool:
	return _id != 0


## Returns one of the entity's values, such as [code]evidence[/code].
func get_value(value_name: StringName) -> float:
	return _runtime.get_value(_id, value_name) if _can_call() else 0.0


## Sets one of the entity's values. A new name creates a new value.
func set_value(value_name: StringName, number: float) -> void:
	if _can_call():
		_world._spelling.note(_Spelling.Kind.VALUE, value_name)
		_runtime.set_value(_id, value_name, number)


## Returns whether the entity has a tag now.
func has_tag(tag: StringName) -> bool:
	if not _can_call():
		return false
	_world._spelling.note(_Spelling.Kind.TAG, tag)
	return _runtime.has_tag(_id, tag)


## Adds a tag to the entity, or removes the tag. A world can have up to 63 different tags.
func set_tag(tag: StringName, is_present: bool = true) -> void:
	if _can_call():
		_world._spelling.note(_Spelling.Kind.TAG, tag)
		_runtime.set_tag(_id, tag, is_present)


## Makes a noise at the entity's feet. The noise alerts only the agents that regard this entity as a threat. A noise of
## 40 decibels carries 6 metres, 50 carries 16, and 60 carries 43.
func make_sound(loudness: float, kind: StringName = &"sound") -> void:
	if _can_call() and is_inside_tree():
		_runtime.make_sound(_feet(), loudness, _id, kind)


## Returns the agents that are aware of this entity, each with its awareness from 0 to 1. Use it for a detection meter.
func get_watchers() -> Dictionary[MindstackAgent, float]:
	var watchers: Dictionary[MindstackAgent, float] = {}
	if _can_call():
		for row: Array in _runtime.watchers_of(_id):
			var watcher := world._roster.find(row[0] as int) as MindstackAgent
			if watcher != null:
				watchers[watcher] = row[1]
	return watchers


# A script that extends this one may define _ready() and the like, so everything is done here.
func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what == NOTIFICATION_ENTER_TREE:
			add_to_group(_GROUP)
			update_configuration_warnings()
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(_GROUP)
			if is_node_ready():
				_return.call_deferred()
		NOTIFICATION_PARENTED:
			_came_alone = get_parent().is_inside_tree()
		NOTIFICATION_POST_ENTER_TREE:
			if _id == 0:
				_join()
		NOTIFICATION_EXIT_TREE:
			if _id != 0:
				world._roster.note_absence(self)
		NOTIFICATION_UNPARENTED, NOTIFICATION_PREDELETE:
			if _id != 0:
				world._roster.remove(self, world.is_inside_tree())


func _get(property: StringName) -> Variant:
	if _id != 0 and property.begins_with(_VALUES):
		return get_value(property.trim_prefix(_VALUES))
	return null


func _set(property: StringName, value: Variant) -> bool:
	if not property.begins_with(_VALUES) or not (value is float or value is int):
		return false
	set_value(property.trim_prefix(_VALUES), value as float)
	return true


func _get_property_list() -> Array[Dictionary]:
	var properties: Array[Dictionary] = []
	if _id != 0 and not _runtime.is_busy():
		for value_name: String in _runtime.value_names():
			properties.append({"name": _VALUES + value_name, "type": TYPE_FLOAT, "usage": PROPERTY_USAGE_EDITOR})
	return properties


# The inspector knows only constant defaults, and would reset the height to 0. An instance resets to its own scene's.
func _property_can_revert(property: StringName) -> bool:
	return property == &"height" and is_inside_tree() and owner == get_tree().edited_scene_root


func _property_get_revert(property: StringName) -> Variant:
	if property == &"height":
		return _usual_height()
	return null


func _get_configuration_warnings() -> PackedStringArray:
	var mistake := _find_mistake(MindstackWorld.find(self))
	return [] if mistake.is_empty() else [mistake]


# What keeps it from joining a world, which may be null; or "".
func _find_mistake(nearest: MindstackWorld) -> String:
	if not _Space.is_spatial(body):
		return "Its parent must be a Node3D or a Node2D: the thing that it stands for."
	if nearest != null and not nearest._suits(body):
		return (
			"Its parent is %s, but the world is not. See the world's Dimensions." % ("2D" if body is Node2D else "3D")
		)
	return ""


func _get_colliders() -> Array[RID]:
	return []


func _usual_height() -> float:
	return 0.5


func _can_call() -> bool:
	# A world that has failed to start has said why.
	if _id == 0 and not Engine.is_editor_hint() and (world == null or world.error.is_empty()):
		push_error("Mindstack: %s is not in a world. It joins one when it is ready; see is_in_world()." % name)
	return _id != 0


func _join() -> void:
	if _id != 0 or not is_inside_tree() or body.is_queued_for_deletion():
		return
	_world = MindstackWorld.find(self)
	var mistake := _find_mistake(world)
	if not mistake.is_empty():
		push_error("Mindstack: %s cannot join a world. %s" % [get_path(), mistake])
	elif world == null:
		_complain_if_alone.call_deferred()
	elif world._start() and _id == 0:
		if world._runtime.is_busy():
			_join.call_deferred()
			return
		_key = world._roster.make_key(world.get_parent().get_path_to(self))
		_is_late = world._roster.has_begun
		_first_transform = body.get(&"global_transform")
		_take_agent()


func _take_agent() -> void:
	world._roster.spawn(self)


# It may have come back under another world.
func _return() -> void:
	if _id != 0 and is_inside_tree() and MindstackWorld.find(self) != world:
		world._roster.remove(self)
		_join()


func _complain_if_alone() -> void:
	if is_inside_tree() and MindstackWorld.find(self) == null:
		push_warning("Mindstack: %s does nothing until the scene has a MindstackWorld." % get_path())


func _feet() -> Vector3:
	return _Space.position_of(body) + Vector3.UP * _Space.feet_of(body)


func _forward() -> Vector3:
	return _Space.forward_of(body)


# Tells the native host how the body is seen and moved.
func _describe_body() -> void:
	if _id != 0:
		_runtime.set_visibility(_id, height, light_interval, 0.0 if hiding_place != null else exposure)


# Called when it has a new agent.
func _begin() -> void:
	_apply_starting_data()


func _apply_starting_data() -> void:
	for tag in starting_tags:
		if not tag.strip_edges().is_empty():
			set_tag(tag.strip_edges())
	for value_name in starting_values:
		set_value(value_name, starting_values[value_name])
	if not _chosen_faction.is_empty():
		faction = _chosen_faction


# Called before its first frame, by when the game has put it in its place.
func _settle() -> void:
	_first_transform = body.get(&"global_transform")


# Forgets its agent, and returns the tasks that this has cut off.
func _unbind() -> Array[MindstackHostTask]:
	if hiding_place != null:
		hiding_place._occupant = null
	_hiding_place = null
	_id = 0
	_runtime = null
	return []


func _save() -> Dictionary:
	return {"height": height, "exposure": exposure}


func _load(saved: Dictionary) -> void:
	height = saved.height
	exposure = saved.exposure


# Emits what a load has changed, once all entities are back.
func _announce_load() -> void:
	pass
