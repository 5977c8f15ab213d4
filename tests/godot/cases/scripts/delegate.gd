extends MindstackState
# Each think runs whatever the test has put on the agent.


func _think(_delta):
	if agent.has_meta(&"think"):
		agent.get_meta(&"think").call(self)
