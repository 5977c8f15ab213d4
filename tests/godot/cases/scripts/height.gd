extends MindstackInput


func _evaluate(agent):
	return agent.body.get_meta(&"luck").x if agent.has_tag(&"Unlucky") else agent.body.position.y
