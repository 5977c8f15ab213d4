extends MindstackState
# Walks to and fro, and counts its trips in a value.

var trips = 0
var ends: Array[Vector3] = [Vector3(0, 0, -3), Vector3(0, 0, 0)]
var friend
var notes = {}


func _enter(_cause):
	notes.floor = agent.world.get_parent().get_child(0)
	push_task(&"movement", &"walkTo", ends[0])


func _on_task_finished(_task, outcome):
	trips += 1 if outcome == Outcome.SUCCEEDED else 100
	agent.set_value(&"trips", trips)
	push_task(&"movement", &"walkTo", ends[trips % 2])


func _on_message(message):
	match message.name:
		&"MEET":
			friend = message.subject
		&"REPORT":
			command(&"report", friend, trips, notes.floor.name)
		&"REST":
			push_state(&"Rest", Vector3.ONE)


func _resume(outcome):
	command(&"resumed", null, 0, outcome)


func _exit():
	agent.world.set_meta(&"has_exited", true)
