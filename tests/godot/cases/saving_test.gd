extends "res://yard.gd"

const PATH = "user://quick.save"


func test_a_load_puts_back_minds_bodies_things_and_the_games_data():
	make_level()
	bake()
	var guard = person("guard", Vector3.ZERO, {"route": route([Vector3(0, 0, -15), Vector3(9, 0, -15)])})
	var player = person("player", Vector3(15, 0, 15), {"height": 0.9})
	var cupboard = thing(MindstackHidingPlace.new(), Vector3(15, 0, 16))
	var door = thing(MindstackNoticeable.new(), Vector3(-15, 0, 15))
	world.saving.connect(func(data): data.merge({"health": 3, "last_seen_by": guard}))
	var loads = record(world.loaded)
	await seconds(2)
	cupboard.enter(player)
	door.is_amiss = true
	var saved = [world.get_time(), guard.body.transform, door.body.transform]
	var old_walk = guard.get_tasks()[0]
	check_equal(world.save_game(PATH), OK)
	cupboard.leave()
	player.height = 1.6
	door.is_amiss = false
	door.body.position.x = 0
	guard.archetype = &"archer"
	guard.raise_stimulus(&"touch", player)
	await until(func(): return guard.state == &"Combat", 1)
	var changes = record(door.changed)
	check_equal(world.load_game(PATH), OK)
	check_equal([world.get_time(), guard.body.transform, door.body.transform], saved)
	check_equal([guard.archetype, guard.state, guard.rung, guard.enemy], [&"guard", &"Idle", 0, null])
	check_equal([cupboard.occupant, player.light, player.height, changes], [player, 0.0, 0.9, [[true]]])
	check_equal(loads, [[{"health": 3, "last_seen_by": guard}]])
	var walk = guard.get_tasks()[0]
	check(walk != old_walk and walk.position == old_walk.position)
	check_equal(await outcome_of(walk), "SUCCEEDED")


func test_a_load_frees_those_who_came_later_and_brings_back_those_who_went():
	make_level()
	bake()
	var scene = load("res://guard.tscn")
	var spawn = func(place):
		var body = scene.instantiate()
		body.position = place
		level.add_child(body)
		return MindstackEntity.of(body)
	var placed = spawn.call(Vector3(-9, 1, 0))
	await frames(2)
	var late = spawn.call(Vector3(9, 1, 0))
	late.set_value(&"evidence", 2)
	await frames(2)
	var save = world.save_to_bytes()
	placed.body.queue_free()
	late.body.queue_free()
	var later = spawn.call(Vector3(0, 1, 9))
	await frames(2)
	for attempt in 2:
		check_equal(world.load_from_bytes(save), OK)
		await frames(2)
		var agents = world.get_agents()
		check_equal(
			agents.map(func(it): return [it.body.position.x, it.get_value(&"evidence")]), [[-9.0, 0.0], [9.0, 2.0]]
		)
		check_equal(
			[is_instance_valid(later), level.find_children("*", "CharacterBody3D", false, false).size()], [false, 2]
		)


func test_a_save_fits_a_fresh_level_that_has_since_been_edited():
	make_level()
	var guard = person("guard", Vector3.ZERO)
	var taken = thing(MindstackEntity.new(), Vector3.ONE)
	taken.body.name = "Loot"
	var doomed = person("civilian", Vector3(9, 0, 0))
	await frames(2)
	guard.set_value(&"evidence", 2)
	taken.body.free()
	await frames(2)
	var save = world.save_to_bytes()
	level.free()

	make_level()
	guard = person("guard", Vector3.ZERO)
	taken = thing(MindstackEntity.new(), Vector3.ONE)
	var archer = person("archer", Vector3(-9, 0, 0))
	expect("Civilian/Agent is in the save, but not in the scene")
	check_equal(world.load_from_bytes(save), OK)
	await frames(2)
	check_equal([guard.get_value(&"evidence"), archer.state, world.get_agents()], [2.0, &"Idle", [guard, archer]])
	check(not is_instance_valid(taken) and not is_instance_valid(doomed))


func test_a_guard_keeps_its_mind_when_it_is_carried_and_is_saved_so():
	make_level()
	var guard = person("guard", Vector3.ZERO)
	var player = person("player", Vector3(9, 0, 9))
	guard.post(&"KNOCKED_OUT")
	await seconds(0.3)
	var save = world.save_to_bytes()
	guard.body.reparent(player.body)
	player.body.position.x = -9
	await seconds(0.3)
	check_equal(guard.state, &"Unconscious")
	check_equal(world.load_from_bytes(save), OK)
	check_equal([feet(guard), feet(player), guard.state], [Vector3.ZERO, Vector3(9, 0, 9), &"Unconscious"])
	await frames(2)
	check_equal([guard.body.get_parent(), guard.state], [level, &"Unconscious"])


func test_a_bad_save_is_refused_and_changes_nothing():
	make_level()
	var guard = person("guard", Vector3.ZERO)
	var save = world.save_to_bytes()
	guard.set_value(&"evidence", 2)
	var flipped = save.duplicate()
	flipped[save.size() - 9] ^= 1
	var newer = save.duplicate()
	newer[8] = 2
	for text in ["it is not a saved game", "it is damaged or cut short", "it has version 2, and this release"]:
		expect("The save cannot be loaded: " + text)
	for bytes in [PackedByteArray(), "hello".to_utf8_buffer(), save.slice(0, 10), save.slice(0, -1), flipped, newer]:
		check_equal(world.load_from_bytes(bytes), ERR_INVALID_DATA)
	expect("user://none cannot be read: File not found")
	check_equal(world.load_game("user://none"), ERR_FILE_NOT_FOUND)
	expect("cannot be saved to user://no/such/folder")
	check(world.save_game("user://no/such/folder") != OK)
	check_equal(guard.get_value(&"evidence"), 2.0)


func test_a_save_of_another_level_is_refused():
	make_level()
	world.owner = level
	level.scene_file_path = "res://cellar.tscn"
	person("archer", Vector3.ZERO)
	var save = world.save_to_bytes()
	level.free()
	make_level()
	var guard = person("guard", Vector3.ZERO)
	expect("it was made in res://cellar.tscn")
	check_equal([world.load_from_bytes(save), world.get_agents()], [ERR_INVALID_DATA, [guard]])


# The file is from the first release of the addon, and is never written again.
func test_a_save_of_version_1_still_loads():
	make_level("", {"scripts": {&"Errand": load("res://scripts/errand.gd")}})
	bake()
	var guard = person("guard", Vector3.ZERO)
	var player = person("player", Vector3(0, 0, -9))
	var runner = person("Errand", Vector3(15, 0, 15))
	runner.set_value(&"trips", 0)
	var door = thing(MindstackNoticeable.new(), Vector3(-15, 0, 15))
	var loads = record(world.loaded)
	check_equal(world.load_game("res://version_1.save"), OK)
	check_equal([guard.state, guard.enemy, door.is_amiss, loads], [&"Combat", player, true, [[{"gold": 7}]]])
	var blows = record(player.struck)
	var reports = record(runner.command_issued)
	runner.post(&"REPORT")
	await until(func(): return not blows.is_empty())
	check_equal(reports[0][0].subject, guard)


func test_a_crowd_that_code_makes_is_found_again_in_a_fresh_level():
	var save
	for has_saved in [false, true]:
		make_level()
		var guards = range(5).map(func(index): return make_person("guard", Vector3(index * 2, 0, 0)))
		for guard in guards:
			level.add_child(guard.body)
		if has_saved:
			check_equal(world.load_from_bytes(save), OK)
			await frames(2)
			check_equal(
				world.get_agents().map(func(it): return [guards.find(it), it.get_value(&"mark")]),
				[[0, 0.0], [1, 1.0], [3, 3.0], [4, 4.0]]
			)
		else:
			for guard in guards:
				guard.set_value(&"mark", guards.find(guard))
			guards[2].body.free()
			save = world.save_to_bytes()
		level.free()


func test_what_is_freed_in_the_frame_of_a_load_comes_back_in_its_place():
	make_level()
	var scene = load("res://cupboard.tscn")
	var cupboard = scene.instantiate()
	cupboard.position = Vector3(7, 0, 3)
	level.add_child(cupboard)
	await frames(2)
	var save = world.save_to_bytes()
	for attempt in 2:
		level.get_node("Cupboard").queue_free()
		check_equal(world.load_from_bytes(save), OK)
		await frames(2)
		check_equal(level.get_node("Cupboard").position, Vector3(7, 0, 3))
		check(level.get_node("Cupboard/Place").has_tag(&"HidingPlace"))
		save = world.save_to_bytes()


func test_a_load_signals_only_once_all_is_back_and_cannot_be_saved_half_way():
	make_level()
	var door = thing(MindstackNoticeable.new(), Vector3.ZERO)
	var cupboard = thing(MindstackHidingPlace.new(), Vector3.ONE)
	var player = person("player", Vector3.ONE)
	cupboard.enter(player)
	var keys: Array[String] = ["cellar"]
	world.saving.connect(func(data): data["keys"] = keys)
	var save = world.save_to_bytes()
	door.is_amiss = true
	var seen = []
	door.changed.connect(func(_is_amiss): seen.append_array([cupboard.occupant, world.save_to_bytes()]))
	world.loaded.connect(func(data): seen.append(data["keys"].is_same_typed(keys) and data["keys"] == keys))
	expect("in a load")
	check_equal([world.load_from_bytes(save), seen], [OK, [player, PackedByteArray(), true]])


func test_a_state_that_grows_as_it_is_saved_is_saved_whole():
	var script = GDScript.new()
	var diary = "var diary = 'x'.repeat(200000):\n\tget:\n\t\tdiary += 'x'\n\t\treturn diary"
	script.source_code = "extends MindstackState\n" + diary
	script.reload()
	make_level("", {"scripts": {&"Diarist": script}})
	person("Diarist", Vector3.ZERO)
	check_equal([world.save_game(PATH), world.load_game(PATH)], [OK, OK])


func test_a_save_leaves_out_who_is_being_freed_and_a_load_spares_a_parent_that_was_there():
	make_level()
	var guard = person("guard", Vector3.ZERO)
	await frames(2)
	guard.body.queue_free()
	var save = world.save_to_bytes()
	level.free()
	make_level()
	person("guard", Vector3.ZERO)
	var door = box(Vector3.UP, Vector3.ONE)
	await frames(2)
	door.add_child(MindstackNoticeable.new())
	check_equal(world.load_from_bytes(save), OK)
	await frames(2)
	check_equal([world.get_agents(), MindstackEntity.of(door)], [[], null])


func test_a_load_emits_the_signals_for_whatever_it_changes():
	make_level()
	bake()
	var guard = person("guard", Vector3.ZERO)
	var bystander = person("civilian", Vector3(0, 0, 300), {"is_dormant": true})
	var player = person("player", Vector3(0, 0, 8))
	await seconds(0.3)
	var calm = world.save_to_bytes()
	guard.raise_stimulus(&"touch", player)
	await until(func(): return guard.state == &"Combat", 1)
	var fight = world.save_to_bytes()
	var calls = [record(guard.state_changed), record(guard.rung_changed), record(guard.enemy_changed)]
	var unchanged = record(bystander.state_changed)
	var relayed = record(world.enemy_changed)
	var counts = []
	world.loaded.connect(func(_data): counts.append(relayed.size()))
	for save in [calm, calm, fight, fight]:
		world.load_from_bytes(save)
		await frames(2)
	check_equal(calls[0], [[&"Idle", &"Combat"], [&"Combat", &"Idle"]])
	check_equal(calls[1], [[0, 4, &"load"], [4, 0, &"load"]])
	check_equal(calls[2], [[null], [player]])
	check_equal([relayed, unchanged, counts], [[[guard, null], [guard, player]], [], [1, 1, 2, 2]])
	guard.send_priority(&"KNOCKED_OUT")
	world.load_from_bytes(world.save_to_bytes())
	await seconds(0.5)
	check_equal([calls[0].slice(2), calls[2].slice(2)], [[[&"Unconscious", &"Combat"]], [[null]]])
	world.state_changed.connect(func(agent, _state, _previous): agent.body.free())
	check_equal([world.load_from_bytes(calm), is_instance_valid(guard)], [OK, false])


func test_a_world_that_failed_to_start_says_so_when_asked_to_save_or_load():
	expect("Mindstack: The folder of definitions res://nowhere does not exist")
	expect("cannot save or load, because it failed to start: The folder of definitions res://nowhere")
	make_level("", {"definitions": "res://nowhere"})
	check_equal([world.save_game(PATH), world.load_from_bytes([])], [ERR_UNAVAILABLE, ERR_UNAVAILABLE])
