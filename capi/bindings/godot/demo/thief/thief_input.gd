extends Node
## Turns keys and the mouse into what the thief does.

@onready var _thief: Thief = get_parent()


func _physics_process(_delta: float) -> void:
	_thief.direction = Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	_thief.wants_to_run = Input.is_action_pressed(&"run")


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"crouch"):
		_thief.is_crouching = not _thief.is_crouching
	elif event.is_action_pressed(&"use"):
		_thief.hands.use()
	elif event.is_action_pressed(&"throw"):
		_thief.hands.throw_at(_find_aim(event))


# A click throws at the pointer, and a key throws straight ahead.
func _find_aim(event: InputEvent) -> Vector3:
	var click := event as InputEventMouseButton
	if click != null:
		var camera := get_viewport().get_camera_3d()
		var ground := Plane(Vector3.UP, _thief.global_position)
		var hit: Variant = ground.intersects_ray(camera.global_position, camera.project_ray_normal(click.position))
		if hit != null:
			return hit
	return _thief.to_global(Vector3.FORWARD * Hands.THROWING_RANGE)
