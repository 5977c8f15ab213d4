extends "res://yard.gd"
# Handlers, signals, and what a script reads and writes.


func test_a_handler_replaces_one_task_and_can_take_its_time():
	make_level(WALKER)
	bake()
	var walker = person("walker", Vector3.ZERO)
	var other = person("walker", Vector3(3, 0, 0))
	world.set_task_handler(&"walkTo", func(task): task.fail())
	walker.set_task_handler(&"walkTo", teleport)
	var task = await order(walker, &"WALK", Vector3(0, 0, -9))
	check_equal([walker.get_tasks(), task.agent, task.has_position], [[task], walker, true])
	check_equal(await outcome_of(task, 1), "SUCCEEDED")
	check_equal(walker.body.position, Vector3(0, 0, -9))
	check_equal(await outcome_of(await order(other, &"WALK", Vector3(3, 0, -2))), "FAILED")
	check_equal(await outcome_of(await order(other, &"RUN", Vector3(3, 0, -2))), "SUCCEEDED")
	world.set_task_handler(&"walkTo", func(it): it.run_default())
	check_equal(await outcome_of(await order(other, &"WALK", Vector3(3, 0, 2))), "SUCCEEDED")
	check_near(feet(other), Vector3(3, 0, 2), 0.35)


func teleport(task):
	await seconds(0.5)
	task.agent.body.position = task.position
	task.succeed()


func test_a_task_is_suspended_resumed_and_cancelled():
	make_level(WALKER)
	bake()
	var walker = person("walker", Vector3.ZERO)
	var walk = await order(walker, &"WALK", Vector3(0, 0, -15))
	var calls = [record(walk.suspended), record(walk.resumed), record(walk.finished), record(world.task_finished)]
	var dance = await order(walker, &"DETOUR")
	await seconds(0.5)
	check_equal([walk.is_suspended, walker.get_velocity()], [true, Vector3.ZERO])
	await seconds(1)
	check(walker.get_velocity().z < 0)
	walker.post(&"STOP")
	check_equal(await outcome_of(walk, 1), "CANCELLED")
	walk.succeed()
	await frames(2)
	check_equal(calls, [[[]], [[]], [[]], [[dance], [walk]]])
	check_equal([walk.status, walker.get_velocity()], [MindstackHostTask.Status.CANCELLED, Vector3.ZERO])


func test_commands_reach_their_handler_or_are_reported():
	make_level(WALKER)
	var walker = person("walker", Vector3.ZERO)
	expect("Nothing handles the command 'shout'")
	walker.post(&"SHOUT")
	await frames(3)
	var handled = []
	var issued = record(world.command_issued)
	walker.set_command_handler(&"shout:", handled.append)
	walker.send_priority(&"SHOUT")
	await frames(2)
	check_equal(issued, [handled])
	check_equal([handled[0].name, handled[0].text, handled[0].number], [&"shout", "7 times", 7.0])


func test_values_tags_and_the_blackboard():
	make_level(WALKER)
	var walker = make_person("walker", Vector3.ZERO, {"starting_tags": ["Brave "], "faction": &"rebels"})
	walker.starting_values[&"mood"] = 0.0
	level.add_child(walker.body)
	var other = person("walker", Vector3.ONE)
	check_equal([walker.get_value(&"mood"), other.get(&"values/mood"), walker.faction], [0.0, 1.0, &"rebels"])
	check(walker.has_tag(&"Brave") and not other.has_tag(&"Brave"))
	await create_tween().tween_property(walker, "values/mood", 5.0, 0.1).finished
	check_equal(walker.get_value(&"mood"), 5.0)
	check(walker.get_property_list().any(func(property): return property.name == "values/mood"))
	walker.remember(&"spot", other.body)
	check_equal(walker.recall(&"spot").subject, other)
	walker.remember(&"spot", Vector3(1, 2, 3))
	check_equal([walker.recall(&"spot").subject, walker.recall(&"spot").position], [null, Vector3(1, 2, 3)])
	walker.remember(&"spot", null)
	check(not walker.recall(&"spot").has_position)
	world.set_value(&"difficulty", 2)
	check_equal(world.get_value(&"difficulty"), 2.0)


func test_the_alert_the_enemy_stances_senses_and_the_home():
	make_level()
	bake()
	var guard = person("guard", Vector3.ZERO)
	var rebel = person("guard", Vector3(0, 0, -5), {"faction": &"rebels", "is_dormant": true})
	guard.set_home(Vector3(0, 0, -2))
	await seconds(3)
	check_near(feet(guard), Vector3(0, 0, -2), 0.35)
	check_equal([guard.get_neighbors(), guard.get_field_of_view(), guard.rung], [[rebel], 150.0, 0])
	guard.set_sense_scales(0, 0)
	world.set_stance(&"guards", &"rebels", MindstackWorld.Stance.ENEMY)
	await seconds(0.3)
	check(not guard.sees(rebel))
	guard.set_sense_scales(1, 1)
	await until(func(): return guard.sees(rebel), 0.3)
	guard.enemy = rebel
	guard.alert_level = 30
	await until(func(): return guard.state == &"Combat", 0.3)
	guard.archetype = &"civilian"
	await frames(2)
	check_equal([guard.rung, guard.state, guard.enemy, guard.faction], [0, &"Idle", null, &"household"])


func test_definitions_spawn_and_remove_nodes():
	var scene = pack(make_person("guard", Vector3.ZERO), "user://imp.tscn")
	make_level(
		"""vocabulary = { spawns = (imp); };
		archetypes = { summoner = { ai_type = Summon; }; imp = { ai_type = Vanish; }; };
		trees = { Summon = { sequence = ({ do = "spawn: imp"; }, { wait = 100; }); };
		};
		machines = { Vanish = { GLOBAL = { ENTER = ("pushTask: action fade 1"); TASK_SUCCEEDED = (removeSelf); }; }; };""",
		{"spawn_scenes": {&"imp": scene}}
	)
	var spawned = record(world.agent_spawned)
	person("summoner", Vector3(3, 0, 4))
	await until(func(): return spawned.size() == 1, 1)
	var imp = spawned[0][0]
	var removals = record(imp.removed)
	check_equal([imp.archetype, imp.state, world.get_agents().size()], [&"imp", &"Vanish", 2])
	check_near(feet(imp), Vector3(3, 0, 4), 0.001)
	await seconds(1.5)
	check_equal([is_instance_valid(imp), removals.size(), world.get_agents().size()], [false, 1, 1])
	expect("'imp' was spawned, but the world's spawn_scenes has no scene")
	world.spawn_scenes.clear()
	person("summoner", Vector3.ZERO)
	await frames(5)


func test_edited_definitions_are_taken_up_and_a_broken_edit_is_not():
	make_level("archetypes = { captain = { like = guard; sight = { range = 11; }; }; };")
	bake()
	var captain = person("captain", Vector3.ZERO, {"route": route([Vector3(0, 0, -15)])})
	var reloads = record(world.reloaded)
	await seconds(1)
	write_definitions("archetypes = { captain = { like = guard; sight = { range = 12; }; }; };")
	await real_second()
	check_equal([reloads.size(), captain.get_sight_range()], [1, 12.0])
	expect("user://ai/test.plist:2:")
	write_definitions("archetypes = { captain = { like = gaurd; }; };")
	await real_second()
	check_equal([reloads.size(), captain.get_sight_range()], [1, 12.0])
	check("gaurd" in world.error and captain.get_velocity().z < 0)


func real_second():
	OS.delay_msec(1050)
	await frames(2)


func test_each_level_has_its_own_world():
	make_level()
	var first = [world, person("guard", Vector3.ZERO)]
	make_level()
	var second = [world, person("guard", Vector3.ZERO)]
	person("player", Vector3(0, 0, -5))
	await seconds(0.5)
	check_equal([first[1].world, second[1].world], [first[0], second[0]])
	check(first[1].alert_level == 0 and second[1].alert_level > 0)
	first[1].body.reparent(level)
	await seconds(0.1)
	check_equal([first[1].world, first[0].get_agents()], [second[0], []])


func test_the_live_debugger_serves_the_world_even_while_it_is_paused():
	make_level()
	person("guard", Vector3.ZERO)
	world.live_debugger = true
	get_tree().paused = true
	var request = HTTPRequest.new()
	request.process_mode = PROCESS_MODE_ALWAYS
	add_child(request)
	var address = world.debugger_address.split("/?token=")
	var headers = ["Authorization: Bearer " + address[1], "Content-Type: application/json"]
	request.request(address[0] + "/request", headers, HTTPClient.METHOD_POST, '{"do": "pause"}')
	check_equal((await request.request_completed)[1], 200)
	get_tree().paused = false
	await frames(10)
	check_equal(world.get_time(), 0.0)
	world.live_debugger = false
	await frames(10)
	check(world.get_time() > 0.1 and world.debugger_address == "")
