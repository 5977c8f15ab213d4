extends Usable
## A hiding place. Its origin is the spot in front of its doors, where the thief comes out and a guard looks in.

const OPEN_ANGLE := deg_to_rad(100.0)

@onready var _place: MindstackHidingPlace = $HidingPlace
@onready var _left_door: Node3D = $Cabinet/LeftHinge
@onready var _right_door: Node3D = $Cabinet/RightHinge


func _ready() -> void:
	_place.entered.connect(_swing_doors.unbind(1))
	_place.left.connect(_swing_doors.unbind(1))
	_place.inspected.connect(_swing_doors.unbind(2))


func get_prompt(thief: Thief) -> String:
	return "Come out" if _place.occupant == thief.agent else "Hide"


func use(thief: Thief) -> void:
	if _place.occupant == thief.agent:
		_place.leave()
	elif _place.enter(thief.agent):
		thief.global_position = global_position


func _swing_doors() -> void:
	var tween := create_tween()
	tween.tween_method(_set_opening, 0.0, OPEN_ANGLE, 0.15)
	tween.tween_method(_set_opening, OPEN_ANGLE, 0.0, 0.3).set_delay(0.25)


func _set_opening(angle: float) -> void:
	_left_door.rotation.y = -angle
	_right_door.rotation.y = angle
