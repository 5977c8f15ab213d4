extends Usable
## What the thief has come for. Once it is gone it has the tag Missing, which ai/household.plist has the captain notice.

const SPIN_SPEED := 1.2

@onready var _missing: MindstackNoticeable = $Missing
@onready var _jewel: Node3D = $Jewel


func _ready() -> void:
	_missing.changed.connect(func(is_missing: bool) -> void: _jewel.visible = not is_missing)


func _process(delta: float) -> void:
	_jewel.rotate_y(SPIN_SPEED * delta)


func get_prompt(_thief: Thief) -> String:
	return "" if _missing.is_amiss else "Steal the crown"


func use(thief: Thief) -> void:
	_missing.is_amiss = true
	thief.has_crown = true
