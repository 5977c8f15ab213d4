@tool
@icon("../icons/noticeable.svg")
class_name MindstackNoticeable
extends MindstackEntity
## A [MindstackEntity] that guards notice while it is amiss, such as a door left open or a lamp that is out.
##
## The stealth kit's guards come and put it right, so give it a parent near the floor, within 1.5 metres of the
## navigation mesh, and raise its [member MindstackEntity.height] instead.

## [member is_amiss] has changed: by the game, by a guard, or by a load. Open the door or light the lamp here.
signal changed(is_amiss: bool)
## An agent has put it right.
signal put_right(by: MindstackAgent)

## The tag that it has while it is amiss. An archetype's [code]notices[/code] says which tags it looks out for.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "Ajar,Dark,Body") var tag := &"Ajar":
	set(value):
		_show(false)
		tag = value
		_show(is_amiss)
## Whether it is amiss.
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
