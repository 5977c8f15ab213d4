class_name Pebble
extends CharacterBody3D
## Makes a noise where it lands. It has no agent, so the noise is nobody's, and draws all who hear it.

const FLIGHT_TIME := 0.7
const GRAVITY := Vector3(0.0, -12.0, 0.0)
const BOUNCE := 0.2
const LIFETIME := 6.0

@onready var _clatter: MindstackSound = $Clatter


func _ready() -> void:
	# A pebble is not saved, so it must not land in a game that has been loaded since.
	MindstackWorld.find(self).loaded.connect(queue_free.unbind(1))
	create_tween().tween_callback(queue_free).set_delay(LIFETIME)


func _physics_process(delta: float) -> void:
	velocity += GRAVITY * delta
	var collision := move_and_collide(velocity * delta)
	if collision == null:
		return
	velocity = velocity.bounce(collision.get_normal()) * BOUNCE
	if collision.get_angle() < floor_max_angle:
		_clatter.play()
		set_physics_process(false)


func launch(from: Vector3, to: Vector3) -> void:
	global_position = from
	velocity = (to - from) / FLIGHT_TIME - GRAVITY * FLIGHT_TIME / 2.0
