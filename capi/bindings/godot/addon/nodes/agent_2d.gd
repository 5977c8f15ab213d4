@tool
@icon("../icons/agent_2d.svg")
class_name MindstackAgent2D
extends MindstackAgent
## Gives its parent, a [CharacterBody2D] or any other [Node2D], a Mind, in a game that is seen from above.
##
## The parent's +x is its front. Speeds and ranges are in metres; see [member MindstackWorld.pixels_per_metre].

## The route that it patrols. Without one, it keeps to where it started.
@export var route: MindstackRoute2D:
	set(value):
		route = value
		refresh_route()


## How fast the default host is moving it, in pixels a second.
func get_velocity() -> Vector2:
	return _Space.to_2d(_runtime.get_velocity(_id)) if _can_call() else Vector2.ZERO


## The direction in which it looks. That differs from its body's while its head is turned.
func get_look_direction() -> Vector2:
	return _Space.to_2d(_runtime.get_gaze(_id) if _id != 0 else _forward() if body is Node2D else Vector3.RIGHT)


## The corners of the way that it has still to walk.
func get_way() -> PackedVector2Array:
	return PackedVector2Array(_runtime.get_way(_id).map(_Space.to_2d) if _can_call() else [])


func _find_mistake(nearest: MindstackWorld) -> String:
	return super(nearest) if body is Node2D else "Its parent must be a Node2D, such as a CharacterBody2D."
