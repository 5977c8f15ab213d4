class_name Figure
extends Node3D
## A person made of simple shapes. It only shows what it is told, and has no part in the rules.

const EASING := 12.0
const STRIDES_A_METRE := 0.7

## In metres a second.
var speed := 0.0
var is_crouching := false
var is_lying := false
## Radians from the way that the body faces.
var head_turn := 0.0

var _stride := 0.0

@onready var _torso: Node3D = $Torso
@onready var _head: Node3D = $Torso/Head
@onready var _arm: Node3D = $Torso/Arm
@onready var _left_leg: Node3D = $LeftLeg
@onready var _right_leg: Node3D = $RightLeg


func _process(delta: float) -> void:
	var weight := 1.0 - exp(-EASING * delta)
	_stride += speed * STRIDES_A_METRE * TAU * delta
	var swing := sin(_stride) * minf(0.4 * speed, 0.9)
	_left_leg.rotation.x = swing
	_right_leg.rotation.x = -swing
	_head.rotation.y = head_turn
	_torso.rotation.x = lerpf(_torso.rotation.x, -0.7 if is_crouching else -0.05 * speed, weight)
	scale.y = lerpf(scale.y, 0.65 if is_crouching else 1.0, weight)
	rotation.x = lerpf(rotation.x, PI / 2.0 if is_lying else 0.0, weight)
	position = position.lerp(Vector3(0.0, 0.25, -0.8) if is_lying else Vector3.ZERO, weight)


## A blow or a throw. It takes as long as the default host's attack.
func swing_arm() -> void:
	var tween := create_tween()
	tween.tween_property(_arm, ^"rotation:x", 2.4, 0.3)
	tween.tween_property(_arm, ^"rotation:x", 0.0, 0.1)
