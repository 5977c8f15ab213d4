extends "res://yard.gd"
# States, Tasks and inputs in GDScript.

const SCRIPTS = {
	&"Errand": preload("scripts/errand.gd"),
	&"Rest": preload("scripts/rest.gd"),
	&"Delegate": preload("scripts/delegate.gd"),
	&"count": preload("scripts/count.gd"),
	&"altitude": preload("scripts/height.gd"),
	&"appeal": preload("scripts/worth.gd"),
}
const DEFINITIONS = """vocabulary = { tags = (Unlucky, Loot); };
archetypes = {
	runner = { ai_type = Errand; hearing = {}; values = { trips = 0; heard = 0; rested = 0; }; };
	climber = { ai_type = Climb; values = { seen = 0; }; };
	looter = { ai_type = Loot; neighbor_radius = 20; values = { worth = 0; }; }; };
trees = { Climb = { do = "setValue: seen (altitude)"; }; };
brains = { Loot = { behaviours = { take = {
	context = single_target; target_tags = (Loot);
	considerations = ({ input = appeal; }); on_start = (take); }; }; }; };"""


func make_scripted_level():
	make_level(DEFINITIONS, {"scripts": SCRIPTS})
	bake()


func test_a_state_hands_out_tasks_and_pushes_another():
	make_scripted_level()
	var runner = person("runner", Vector3.ZERO)
	var commands = record(runner.command_issued)
	await until(func(): return runner.get_value(&"trips") == 2)
	runner.post(&"REST")
	await frames(3)
	check_equal(runner.stack, PackedStringArray(["Errand", "Rest"]))
	check("count for Rest" in runner.why() and "Turn on the world's traces" in runner.why(), runner.why())
	world.make_sound(runner, 60)
	await until(func(): return not commands.is_empty(), 1)
	check_equal([commands[0][0].text, runner.get_value(&"heard"), runner.alert_level], ["SUCCEEDED", 1.0, 0.0])
	check_near(runner.get_value(&"rested"), 0.5, 0.06)
	runner.body.queue_free()
	await frames(2)
	check(world.has_meta(&"has_exited"))


func test_a_states_variables_are_saved_and_survive_a_reload():
	make_scripted_level()
	var runner = person("runner", Vector3.ZERO)
	var friend = person("guard", Vector3(9, 0, 9))
	var commands = record(runner.command_issued)
	runner.post(&"MEET", friend)
	await until(func(): return runner.get_value(&"trips") == 1)
	var save = world.save_to_bytes()
	runner.post(&"MEET", null)
	await until(func(): return runner.get_value(&"trips") == 3)
	check_equal(
		[world.load_from_bytes(save), world.reload(), world.load_from_bytes(world.save_to_bytes())], [OK, OK, OK]
	)
	await until(func(): return runner.get_value(&"trips") == 2, 4)
	runner.post(&"REPORT")
	await until(func(): return not commands.is_empty(), 1)
	check_equal([commands[0][0].subject, commands[0][0].number, commands[0][0].text], [friend, 2.0, str(region.name)])


func test_inputs_serve_expressions_and_brains():
	make_scripted_level()
	var climber = person("climber", Vector3(0, 6, 0))
	var loot = [0.2, 0.9, 0.5].map(func(worth): return thing(MindstackEntity.new(), Vector3(worth, 0, 2)))
	for piece in loot:
		piece.set_tag(&"Loot")
		piece.set_value(&"worth", piece.body.position.x)
	var commands = record(person("looter", Vector3.ZERO).command_issued)
	await seconds(0.5)
	check_equal([climber.get_value(&"seen"), commands[0][0].subject], [7.0, loot[1]])


func test_an_error_in_an_input_is_a_fault_of_that_agent_alone():
	make_scripted_level()
	var faults = record(world.faulted)
	var unlucky = person("climber", Vector3.ZERO, {"starting_tags": ["Unlucky"]})
	unlucky.body.set_meta(&"luck", "no vector")
	var other = person("climber", Vector3(3, 0, 0))
	expect("Invalid access to property or key 'x'")
	await frames(3)
	check(not faults.is_empty() and faults.all(func(call): return call[0] == unlucky and "height.gd:5" in call[1]))
	check_equal([unlucky.get_value(&"seen"), other.get_value(&"seen")], [0.0, 1.0])


func test_an_error_in_a_state_or_a_handler_is_a_fault_and_the_rest_go_on():
	make_scripted_level()
	var faults = record(world.faulted)
	var broken = person("Delegate", Vector3(5, 0, 0))
	broken.set_meta(&"think", func(state): state.no_such_method())
	expect("no_such_method")
	await until(func(): return not faults.is_empty(), 1)
	check(faults[0][0] == broken and "res://scripts_test.gd:" in faults[0][1], faults[0][1])
	broken.remove_meta(&"think")
	await frames(2)
	for handler in [func(task): task.no_such_method(), func(): pass]:
		faults.clear()
		var runner = make_person("runner", Vector3.ZERO)
		runner.set_task_handler(&"walkTo", handler)
		level.add_child(runner.body, true)
		await until(func(): return runner.get_value(&"trips") >= 100, 1)
		check_equal(faults[0][0], runner)
		runner.body.free()
	expect("Expected 0 argument")


func test_what_a_hook_may_not_do_is_refused_or_put_off():
	make_scripted_level()
	var agent = person("Delegate", Vector3.ZERO)
	var other = person("runner", Vector3(3, 0, 0))
	var walk = (await other.task_started) as MindstackHostTask
	var results = []
	var think = func(state):
		agent.remove_meta(&"think")
		results.append_array([state, world.save_to_bytes(), world.reload(), other.get_value(&"trips")])
		other.set_value(&"trips", 5)
		walk.succeed()
		world.live_debugger = false
		results.append(person("guard", Vector3(-5, 0, 0)))
	agent.set_meta(&"think", think)
	expect("Use call_deferred()")
	expect("this cannot be done from a State")
	await frames(4)
	check_equal(results.slice(1, 4), [PackedByteArray(), ERR_BUSY, 0.0])
	check_equal([other.get_value(&"trips"), results[4].state], [1.0, &"Idle"])
	expect("only inside one of its hooks")
	results[0].push_state(&"Rest")
	check_equal(agent.stack.size(), 1)


func test_a_hook_may_free_another_agent_its_own_or_the_level():
	make_scripted_level()
	var agents = range(4).map(func(index): return person("Delegate", Vector3(index * 2, 0, 0)))
	var bodies = agents.map(func(agent): return agent.body)
	agents[0].set_meta(&"think", func(_state): bodies.slice(0, 2).map(func(body): body.free()))
	await frames(3)
	check_equal(world.get_agents(), agents.slice(2))
	agents[2].set_meta(&"think", func(_state): level.free())
	await frames(3)
	check(not is_instance_valid(world))


func test_a_script_of_the_wrong_kind_is_named():
	expect("res://yard.gd, the script of 'Odd', has an error, or does not extend")
	make_level("", {"scripts": {&"Odd": load("res://yard.gd")}})
	check(not world.is_running())


func test_a_script_with_the_name_of_a_definition_is_named_in_the_error():
	expect("Give the script another name")
	var rest = SCRIPTS[&"Rest"]
	for row in [["Combat", "that comes with Mindstack"], ["Obey", "in user://ai"]]:
		make_level(WALKER, {"scripts": {row[0]: rest}})
		var start = "The script res://scripts/rest.gd is named '%s' in the world's scripts, but so is a Tree %s." % row
		check(not world.is_running() and world.error.begins_with(start), world.error)
		world.scripts.assign({"Rest": rest})
		check_equal(world.reload(), OK)
		level.free()
