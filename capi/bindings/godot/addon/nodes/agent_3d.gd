@tool
@icon("../icons/agent_3d.svg")
class_name MindstackAgent3D
extends MindstackAgent
## Gives a Mind to its parent, a [CharacterBody3D] or any other [Node3D].
##
## A guard needs no script: it patrols, hunts and attacks by itself. Give the player an agent too, with the archetype
## [code]player[/code], so that guards can notice the player. The addon never moves that agent.

## The route that the agent patrols. Without a route, the agent stays at the place where it started.
@export var route: MindstackRoute3D:
	set(value):
		route = value
		refresh_route()
## Whether the parent's +z is its front, as in many imported models. Otherwise -z is.
@export var uses_model_front := false:
	set(value):
		uses_model_front = value
		_describe_body()


## Returns the velocity at which the default host is moving the agent. Use it to choose an animation.
func get_velocity() -> Vector3:
	return _runtime.get_velocity(_id) if _can_call() else Vector3.ZERO


## Returns the direction in which the agent looks. This differs from the body's direction while the head is turned. The
## direction is level if the parent is a [CharacterBody3D] or [member MindstackAgent.turns_body] is off. Otherwise it
## follows the parent's pitch, so you can tilt a security camera.
func get_look_direction() -> Vector3:
	if _id != 0:
		return _runtime.get_gaze(_id)
	if body is not Node3D:
		return Vector3.FORWARD
	if body is CharacterBody3D or not turns_body:
		return _forward()
	return (body as Node3D).global_basis.z.normalized() * (1.0 if uses_model_front else -1.0)


## Returns the remaining corners of the path that the agent is walking.
func get_way() -> PackedVector3Array:
	return PackedVector3Array(_runtime.get_way(_id) if _can_call() else [])


func _find_mistake(nearest: MindstackWorld) -> String:
	return super(nearest) if body is Node3D else "Its parent must be a Node3D, such as a CharacterBody3D."


func _front() -> float:
	return PI if uses_model_front else 0.0
