@tool
extends StaticBody3D
## A wall along its x axis. It blocks sight and light to the ceiling, but may be drawn lower for the camera's sake.

const HEIGHT := 3.0
const THICKNESS := 0.3

@export_range(0.5, 40.0, 0.1, "suffix:m") var length := 4.0:
	set(value):
		length = value
		_resize()
@export_range(0.5, 3.0, 0.1, "suffix:m") var drawn_height := 1.6:
	set(value):
		drawn_height = value
		_resize()


func _ready() -> void:
	_resize()


func _resize() -> void:
	if not is_node_ready():
		return
	var size := Vector3(length, HEIGHT, THICKNESS)
	(($Shape as CollisionShape3D).shape as BoxShape3D).size = size
	($Shadow as Node3D).scale = size
	($Drawn as Node3D).scale = Vector3(length, drawn_height, THICKNESS)
	($Drawn as Node3D).position.y = drawn_height / 2.0
