extends "res://yard.gd"

var printed = Warnings.new()


class Warnings:
	extends Logger
	var lines = []

	func _log_error(_function, _file, _line, code, _rationale, _editor_notify, _error_type, _backtraces):
		lines.append(code.trim_prefix("Mindstack: no definition mentions the "))


func test_a_name_that_is_nearly_known_warns_once():
	expect("no definition mentions")
	make_level(WALKER)
	OS.add_logger(printed)
	var guard = make_person("guard", Vector3.ZERO, {"faction": &"houshold"})
	guard.set_task_handler(&"atack", print)
	level.add_child(guard.body)
	for attempt in 2:
		guard.post(&"KNOCKOUT")
		guard.send_priority(&"knocked_out")
		guard.faction = &"gaurds"
		guard.set_value(&"evidense", 3)
		guard.set_tag(&"Bdy")
		guard.has_tag(&"Plaeyr")
		guard.set_command_handler(&"shuot:", print)
		world.set_task_handler(&"danse", print)
		world.set_stance(&"guards", &"Household", MindstackWorld.Stance.ENEMY)
		await frames(2)
	OS.remove_logger(printed)
	var typos = [
		["faction", "houshold", "household"],
		["task", "atack", "attack"],
		["message", "KNOCKOUT", "KNOCKED_OUT"],
		["message", "knocked_out", "KNOCKED_OUT"],
		["faction", "gaurds", "guards"],
		["value", "evidense", "evidence"],
		["tag", "Bdy", "Body"],
		["tag", "Plaeyr", "Player"],
		["command", "shuot", "shout"],
		["task", "danse", "dance"],
		["faction", "Household", "household"],
	]
	check_equal(printed.lines.size(), typos.size())
	for typo in typos:
		check("%s '%s'; did you mean '%s'?" % typo in printed.lines, str(typo))


func test_the_games_own_names_do_not_warn():
	write("user://listener.gd", 'extends MindstackState\nconst HANDLED = [&"WAKEN"]\n')
	make_level("", {"scripts": {"Listener": load("user://listener.gd")}})
	OS.add_logger(printed)
	var path = route([Vector3.ZERO])
	path.get_child(0).action = &"shout"
	var guard = person("guard", Vector3.ZERO, {"route": path})
	guard.set_task_handler(&"shout", func(task): task.succeed())
	guard.set_task_handler(&"steerTo", print)
	guard.post(&"WAKEN")
	guard.post(&"ATTACKED")
	guard.faction = &"guards2"
	guard.set_value(&"stamina", 1)
	guard.set_tag(&"Guarded")
	guard.set_tag(&"odd (tag")
	await frames(2)
	OS.remove_logger(printed)
	check_equal(printed.lines, [])
