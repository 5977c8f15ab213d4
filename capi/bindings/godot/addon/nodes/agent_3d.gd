@tool
@icon("../icons/agent_3d.svg")
class_name MindstackAgent3D
extends MindstackAgent
## Gives its parent, a [CharacterBody3D] or any other [Node3D], a Mind.
##
## A guard needs no script: it patrols, hunts and strikes by itself. Give the player one too, with the archetype
## [code]player[/code], so that guards can notice it. That one is never moved by the host.

## The route that it patrols. Without one, it keeps to where it started.
@export var route: MindstackRoute3D:
	set(value):
		route = value
		refresh_route()
## Whether the parent's +z is its front, as in many imported models. Otherwise -z is.
@export var uses_model_front := false:
	set(value):
		uses_model_front = value
		_describe_body()


## How fast the default host is moving it, for choosing an animation.
func get_velocity() -> Vector3:
	return _runtime.get_velocity(_id) if _can_call() else Vector3.ZERO


## The level direction in which it looks. That differs from its body's while its head is turned.
func get_look_direction() -> Vector3:
	return _runtime.get_gaze(_id) if _id != 0 else _forward() if body is Node3D else Vector3.FORWARD


## The corners of the way that it has still to walk.
func get_way() -> PackedVector3Array:
	return PackedVector3Array(_runtime.get_way(_id) if _can_call() else [])


func _find_mistake(nearest: MindstackWorld) -> String:
	return super(nearest) if body is Node3D else "Its parent must be a Node3D, such as a CharacterBody3D."


func _front() -> float:
	return PI if uses_model_front else 0.0
