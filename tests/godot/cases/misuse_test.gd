extends "res://yard.gd"
# Whatever a script does, it gets a clear message or it works, and the game goes on.

const SIGNALS = [&"state_changed", &"rung_changed", &"enemy_changed", &"barked", &"task_started", &"task_finished"]


func start_a_fight():
	make_level()
	bake()
	var cast = [person("player", Vector3(0, 0, -4)), person("guard", Vector3.ZERO), person("archer", Vector3(2, 0, 0))]
	return cast


func test_a_node_freed_in_the_middle_of_a_task():
	make_level(WALKER)
	bake()
	var walker = person("walker", Vector3.ZERO)
	var quarry = person("walker", Vector3(0, 0, -15))
	var chase = await order(walker, &"RUN", quarry)
	var walk = await order(quarry, &"WALK", Vector3(15, 0, 0))
	var ends = record(walk.finished)
	await seconds(0.5)
	quarry.body.free()
	check_equal([await outcome_of(walk), ends.size(), walk.agent], ["CANCELLED", 1, null])
	walk.succeed()
	walk.run_default()
	check_equal([await outcome_of(chase, 0.2), chase.subject], ["FAILED", null])
	walk = await order(walker, &"WALK", Vector3(15, 0, 0))
	level.remove_child(walker.body)
	check_equal([await outcome_of(walk, 0.2), walker.is_in_world()], ["CANCELLED", false])
	level.add_child(walker.body)
	check_equal(await outcome_of(await order(walker, &"RUN", Vector3(3, 0, 0))), "SUCCEEDED")


func test_any_signals_handler_may_free_the_agent_the_player_or_the_level():
	for signal_name in SIGNALS:
		for victim in ["agent", "player", "level"]:
			var cast = start_a_fight()
			var node = {"agent": cast[1].body, "player": cast[0].body, "level": level}[victim]
			var id = node.get_instance_id()
			# Godot itself objects to freeing the one whose signal it is.
			var source = world if victim == "agent" else cast[2] if victim == "player" else null
			var free = func(..._arguments): instance_from_id(id).call(&"free" if source else &"queue_free")
			(source if source else cast[1]).connect(signal_name, free, CONNECT_ONE_SHOT)
			await until(func(): return not is_instance_id_valid(id), 5, "%s by %s" % [victim, signal_name])
			await seconds(0.3)
			if victim != "level":
				level.free()


func test_a_tasks_handler_may_free_the_level():
	start_a_fight()
	world.set_task_handler(&"bark", func(_task): level.free())
	await until(func(): return not is_instance_valid(level), 3)


func test_any_signals_handler_may_save_load_reload_and_add_agents():
	for signal_name in SIGNALS:
		var cast = start_a_fight()
		var results = []
		var meddle = func(..._arguments):
			var save = world.save_to_bytes()
			person("guard", Vector3(9, 0, 9)).send_priority(&"KNOCKED_OUT")
			results.append_array([world.load_from_bytes(save), world.reload()])
		world.connect(signal_name, meddle, CONNECT_ONE_SHOT)
		var attackers = record(cast[0].struck)
		await until(func(): return [cast[1]] in attackers and [cast[2]] in attackers, 10, signal_name)
		check_equal([results, world.get_agents().size()], [[OK, OK], 3])
		level.free()


func test_the_scene_changes_in_a_fight():
	var cast = start_a_fight()
	level.reparent(get_tree().root)
	get_tree().current_scene = level
	await until(func(): return cast[1].state == &"Combat")
	var tasks = cast[1].get_tasks()
	get_tree().change_scene_to_file("res://guard.tscn")
	expect("/root/Guard/Agent does nothing until the scene has a MindstackWorld")
	await frames(3)
	check(not is_instance_valid(world) and not tasks.is_empty())
	check(tasks.all(func(task): return task.status == MindstackHostTask.Status.CANCELLED))
	get_tree().current_scene.add_child(MindstackWorld.new())
	await frames(2)
	check_equal(MindstackEntity.of(get_tree().current_scene).state, &"Idle")


func test_the_world_is_freed_and_another_takes_over():
	var cast = start_a_fight()
	await until(func(): return cast[1].state == &"Combat")
	world.free()
	await frames(2)
	expect("is not in a world")
	check_equal([cast[1].is_in_world(), cast[1].why(), cast[1].enemy], [false, "", null])
	level.add_child(MindstackWorld.new())
	await until(func(): return cast[1].enemy == cast[0])


func test_with_no_navigation_mesh_agents_walk_straight():
	expect("There is no navigation mesh")
	for has_empty_region in [false, true]:
		make_level(WALKER)
		if not has_empty_region:
			region.get_child(0).reparent(level)
			region.free()
		var walker = person("walker", Vector3.ZERO)
		var task = await order(walker, &"RUN", Vector3(0, 0, -6))
		await frames(20)
		if has_empty_region:
			check_equal(walker.get_velocity(), Vector3.ZERO)
			OS.delay_msec(3100)
		check_equal(await outcome_of(task), "SUCCEEDED")
		level.free()


func test_a_walk_waits_for_a_mesh_that_is_still_being_baked():
	make_level(WALKER)
	box(Vector3(0, 1.5, -3), Vector3(8, 3, 0.4))
	var task = await order(person("walker", Vector3.ZERO), &"RUN", Vector3(0, 0, -6))
	await frames(10)
	bake()
	check_equal(await outcome_of(task), "SUCCEEDED")


func test_a_broken_definition_stops_the_world_until_it_is_mended():
	expect("user://ai/test.plist:2:41")
	make_level("archetypes = { captain = { like = guard ] }; };")
	var captain = person("captain", Vector3.ZERO)
	await frames(3)
	check_equal([world.is_running(), captain.get_value(&"evidence"), world.get_agents()], [false, 0.0, []])
	write_definitions("archetypes = { captain = { like = guard; }; };")
	check_equal(world.reload(), OK)
	await frames(3)
	check_equal([captain.state, world.error], [&"Idle", ""])


func test_nodes_that_are_set_up_wrongly_say_so():
	expect("The folder of definitions res://nowhere does not exist")
	make_level("", {"definitions": "res://nowhere"})
	level.free()
	make_level()
	expect("Gaurd/Agent: there is no archetype or State 'gaurd'; did you mean 'guard'?")
	check_equal(person("gaurd", Vector3.ZERO).state, &"")
	expect("Its parent must be a Node2D")
	check(not thing(MindstackAgent2D.new(), Vector3.ZERO).is_in_world())
	expect("Its parent must be a Node3D or a Node2D")
	world.add_child(MindstackHidingPlace.new())
	expect("Its parent is 2D, but the world is not")
	var flat = Node2D.new()
	flat.add_child(MindstackAgent2D.new())
	level.add_child(flat)
	await frames(3)


func test_bad_arguments_are_errors():
	var guard = start_a_fight()[1]
	for text in ["nonsense", "finite", "is not an entity or a place", "main thread only"]:
		expect(text)
	guard.get_value(&"nonsense")
	guard.recall(&"nonsense")
	guard.raise_stimulus(&"nonsense")
	guard.archetype = &"nonsense"
	world.get_value(&"nonsense")
	guard.set_value(&"evidence", NAN)
	guard.post(&"GO_TO", Vector3.INF)
	guard.post(&"GO_TO", "over there")
	guard.walk_speed = INF
	var thread = Thread.new()
	thread.start(func(): return guard.get_value(&"evidence"))
	thread.wait_to_finish()
	check_equal([guard.archetype, guard.get_value(&"evidence"), guard.sees(null)], [&"guard", 0.0, false])
	await until(func(): return guard.state == &"Combat")


# The class is not public, but a script can reach it.
func test_the_native_class_survives_random_calls():
	var cast = start_a_fight()
	await seconds(2)
	Engine.print_error_messages = false
	seed(1)
	var values = [0, 1, -1, 1 << 40, 0.1, 1e30, NAN, "", "guard", "evidence", true, null, Vector3.ONE, Vector3.INF]
	values += [
		[], [[], 1], [[Vector3.ONE]], PackedByteArray([1, 2]), RID(), region.get_rid(), self, Callable(), print_verbose
	]
	values += [cast[0]._id, cast[1]._id, level.get_instance_id(), get_instance_id(), PhysicsRayQueryParameters2D.new()]
	var methods = ClassDB.class_get_method_list(&"MindstackRuntime", true)
	methods = methods.filter(func(method): return method.name != "start_debugger")
	for runtime in [MindstackRuntime.new(), world._runtime]:
		for attempt in 20000:
			var method = methods.pick_random()
			var pick = func(parameter):
				return values.filter(func(it): return parameter.type in [TYPE_NIL, typeof(it)]).pick_random()
			runtime.callv(method.name, method.args.map(pick))
	level.free()
	Engine.print_error_messages = true
	check(methods.size() > 50)


func test_a_flood_of_events_is_counted_and_not_printed():
	make_level(WALKER)
	var walker = person("walker", Vector3.ZERO)
	for index in 100:
		walker.post("MESSAGE_%d" % index)
	expect("is dropped")
	expect("58 more events were not printed")
	await seconds(1.1)
	check_equal(walker.state, &"Obey")


func test_every_script_compiles_beside_the_games_own_class_names():
	for folder in DirAccess.get_directories_at("res://addons/mindstack"):
		for file in DirAccess.get_files_at("res://addons/mindstack/" + folder):
			if file.ends_with(".gd"):
				check(load("res://addons/mindstack/%s/%s" % [folder, file]).get_instance_base_type() != &"", file)


func test_an_entity_that_is_nowhere_does_not_join():
	make_level()
	var guard = person("guard", Vector3.ZERO)
	expect("is not a number")
	expect("could not join the world")
	var lost = thing(MindstackEntity.new(), Vector3(NAN, 0, 0))
	check_equal([lost.is_in_world(), guard.enemy], [false, null])
	lost.body.free()
	check(not world.save_to_bytes().is_empty())
