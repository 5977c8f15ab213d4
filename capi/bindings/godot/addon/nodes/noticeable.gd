@tool
@icon("../icons/noticeable.svg")
class_name MindstackNoticeable
extends MindstackEntity
## A [MindstackEntity] that guards notice while something is wrong with it, such as a door left open or a lamp that is
## out.
##
## The stealth kit's guards walk up to it and fix it. So that they can reach it, put its parent near the floor, within
## 1.5 metres of the navigation mesh. For a thing that is high up, raise [member MindstackEntity.height].

## Emitted when your game, a guard or a load changes [member is_amiss]. Open the door or light the lamp here.
signal changed(is_amiss: bool)
## Emitted when an agent has fixed the thing, by closing or relighting it.
signal put_right(by: MindstackAgent)

## The tag that the entity has while [member is_amiss] is true. An archetype's [code]notices[/code] lists the tags that
## its agents look out for.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "Ajar,Dark,Body") var tag := &"Ajar":
	set(value):
		_show(false)
		tag = value
		_show(is_amiss)
## Whether something is wrong with the thing, so that guards notice it.
@export var is_amiss := false:
	set(value):
		if value != is_amiss:
			is_amiss = value
			_show(value)
			if not _has_untold_change:
				changed.emit(value)

var _has_untold_change := false


func _show(has_it: bool) -> void:
	if _id == 0 or tag.is_empty():
		return
	if _runtime.is_busy():
		_show.call_deferred(has_it)
	else:
		set_tag(tag, has_it)


# It is static, since a handler of the first signal may free the thing.
static func _put_right(thing: MindstackNoticeable, by: MindstackAgent) -> void:
	thing.is_amiss = false
	if is_instance_valid(thing) and is_instance_valid(by):
		thing.put_right.emit(by)


func _find_mistake(nearest: MindstackWorld) -> String:
	return "It needs a tag, such as Ajar or Dark." if tag.is_empty() else super(nearest)


func _begin() -> void:
	super()
	_show(is_amiss)


func _save() -> Dictionary:
	return super().merged({"is_amiss": is_amiss})


func _load(saved: Dictionary) -> void:
	super(saved)
	_has_untold_change = saved.get("is_amiss", is_amiss) != is_amiss
	is_amiss = saved.get("is_amiss", is_amiss)


func _announce_load() -> void:
	if _has_untold_change:
		_has_untold_change = false
		changed.emit(is_amiss)
