class_name Hands
extends Node3D
## What the thief does to the world: he uses what is within reach, and throws pebbles.

signal moved

const PEBBLE := preload("pebble.tscn")
const THROWING_RANGE := 10.0
const WALLS := 1
## Things are reached at this height, so that a wall is in the way and a table is not.
const OVER_FURNITURE := Vector3(0.0, 1.3, 0.0)

var pebbles := 6

@onready var _thief: Thief = get_parent()


## The thing that [method use] would use, or [code]null[/code].
func find_usable() -> Usable:
	if _thief.is_hiding():
		return _thief.agent.hiding_place.body as Usable
	var best: Usable = null
	var best_margin := 0.0
	for usable: Usable in get_tree().get_nodes_in_group(Usable.GROUP):
		var margin := usable.reach - usable.global_position.distance_to(global_position)
		if margin > best_margin and not usable.get_prompt(_thief).is_empty() and _can_touch(usable):
			best = usable
			best_margin = margin
	return best


func use() -> void:
	var usable := find_usable()
	if usable != null:
		usable.use(_thief)
		moved.emit()


## Throws a pebble at a place on the floor, or as far towards it as he can.
func throw_at(place: Vector3) -> void:
	if pebbles == 0 or _thief.is_hiding():
		return
	pebbles -= 1
	var pebble: Pebble = PEBBLE.instantiate()
	_thief.add_sibling(pebble)
	pebble.launch(global_position + OVER_FURNITURE, global_position.move_toward(place, THROWING_RANGE))
	moved.emit()


func _can_touch(usable: Usable) -> bool:
	var from := global_position + OVER_FURNITURE
	var ray := PhysicsRayQueryParameters3D.create(from, usable.global_position + OVER_FURNITURE, WALLS)
	return get_world_3d().direct_space_state.intersect_ray(ray).is_empty()
