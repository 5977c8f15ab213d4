extends MindstackState


func _enter(_cause):
	push_error("The editor has run a State of the game.")
