extends Area3D
## Tells its parent's agent when the thief bumps into it. Agents see and hear by themselves, but cannot feel.

const REACH := 1.0

@onready var _resident: Resident = get_parent()


func _ready() -> void:
	body_entered.connect(_on_body_entered)


func _on_body_entered(body: Node3D) -> void:
	# Just after a load, the physics may report where the two stood before it.
	if not _resident.is_down() and body.global_position.distance_to(global_position) < REACH:
		_resident.agent.raise_stimulus(&"touch", body)
