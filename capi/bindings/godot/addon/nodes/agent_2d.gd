@tool
@icon("../icons/agent_2d.svg")
class_name MindstackAgent2D
extends MindstackAgent
## Gives a Mind to its parent, a [CharacterBody2D] or any other [Node2D], in a top-down game.
##
## The parent's +x is its front. Speeds and ranges are in metres, which [member MindstackWorld.pixels_per_metre]
## converts.

## The route that the agent patrols. Without a route, the agent stays at the place where it started.
@export var route: MindstackRoute2D:
	set(value):
		route = value
		refresh_route()


## Returns the velocity at which the default host is moving the agent, in pixels a second.
func get_velocity() -> Vector2:
	return _Space.to_2d(_runtime.get_velocity(_id)) if _can_call() else Vector2.ZERO


## Returns the direction in which the agent looks. This differs from the body's direction while the head is turned.
func get_look_direction() -> Vector2:
	return _Space.to_2d(_runtime.get_gaze(_id) if _id != 0 else _forward() if body is Node2D else Vector3.RIGHT)


## Returns the remaining corners of the path that the agent is walking.
func get_way() -> PackedVector2Array:
	return PackedVector2Array(_runtime.get_way(_id).map(_Space.to_2d) if _can_call() else [])


func _find_mistake(nearest: MindstackWorld) -> String:
	return super(nearest) if body is Node2D else "Its parent must be a Node2D, such as a CharacterBody2D."
