extends Usable
## Lets the thief knock out its parent, if that one is not yet aware of him.

const MOST_AWARENESS := 0.5

@onready var _resident: Resident = get_parent()


func get_prompt(thief: Thief) -> String:
	var agent := _resident.agent
	var is_unaware := agent.enemy == null and agent.get_awareness(thief.agent) < MOST_AWARENESS
	return "Knock out" if is_unaware and not _resident.is_down() else ""


func use(_thief: Thief) -> void:
	_resident.agent.send_priority(&"KNOCKED_OUT")
