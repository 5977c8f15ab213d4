class_name Arrow
extends Node3D
## An arrow in flight. It is only for show: the default host decides whether the shot hits.

const FLIGHT_TIME := 0.4
const CHEST := Vector3(0.0, 1.2, 0.0)


func fly(from: Vector3, to: Vector3) -> void:
	look_at_from_position(from + CHEST, to + CHEST)
	var tween := create_tween()
	tween.tween_property(self, ^"global_position", to + CHEST, FLIGHT_TIME).set_trans(Tween.TRANS_CUBIC)
	tween.tween_callback(queue_free)
