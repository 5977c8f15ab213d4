extends Usable
## A door that guards notice, and shut, when it has been left open. It opens by itself for those who live here.

const OPEN_ANGLE := deg_to_rad(100.0)
const SWING_SPEED := 7.0

@onready var _ajar: MindstackNoticeable = $Ajar
@onready var _hinge: Node3D = $Hinge
@onready var _barrier: CollisionShape3D = $Barrier/Shape
@onready var _doorway: Area3D = $Doorway


func _physics_process(delta: float) -> void:
	var is_open := _ajar.is_amiss or _doorway.has_overlapping_bodies()
	_barrier.disabled = is_open
	_hinge.rotation.y = move_toward(_hinge.rotation.y, OPEN_ANGLE if is_open else 0.0, SWING_SPEED * delta)


func get_prompt(_thief: Thief) -> String:
	return "Shut the door" if _ajar.is_amiss else "Open the door"


func use(_thief: Thief) -> void:
	_ajar.is_amiss = not _ajar.is_amiss
