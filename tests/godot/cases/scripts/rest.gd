extends MindstackState
# Hands out a script's Task, and is deaf meanwhile.


func _enter(cause):
	push_task(&"action", &"count", cause, 0.5)


func _on_stimulus(stimulus):
	agent.set_value(&"heard", 1)
	return stimulus.name != &"sound"


func _on_task_finished(_task, outcome):
	agent.set_value(&"rested", get_time_in_state())
	end_state(Outcome.find_key(outcome))
