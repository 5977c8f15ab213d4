extends Usable
## A lamp that the thief can put out. A guard who notices lights it again.

@onready var _dark: MindstackNoticeable = $Dark
@onready var _flame: Node3D = $Flame


func _ready() -> void:
	_dark.changed.connect(_on_changed)
	_on_changed(_dark.is_amiss)


func get_prompt(_thief: Thief) -> String:
	return "" if _dark.is_amiss else "Put out the lamp"


func use(_thief: Thief) -> void:
	_dark.is_amiss = true


# The light is a child of the flame, and guards count only the lights that are visible.
func _on_changed(is_dark: bool) -> void:
	_flame.visible = not is_dark
