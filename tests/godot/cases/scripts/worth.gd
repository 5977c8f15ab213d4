extends MindstackInput


func _evaluate_target(_agent, target):
	return target.get_value(&"worth")
