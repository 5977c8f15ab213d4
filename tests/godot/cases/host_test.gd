extends "res://yard.gd"
# The default host: walking, seeing, hearing, light, pause and time.


func test_a_guard_with_no_script_climbs_the_ladder_and_strikes():
	make_level()
	bake()
	var guard = person("guard", Vector3.ZERO)
	var player = person("player", Vector3(0, 0, -9))
	var rungs = record(guard.rung_changed)
	var states = record(world.state_changed)
	var enemies = record(guard.enemy_changed)
	var barks = record(guard.barked)
	var blows = record(player.struck)
	await until(func(): return not blows.is_empty(), 15)
	check_equal(blows[0], [guard])
	check_equal(rungs[0], [1, 0, &"sight"])
	check_equal([guard.rung, guard.state, guard.enemy, guard.stack[0]], [4, &"Combat", player, "Idle"])
	check([guard, &"Suspicious", &"Idle"] in states)
	check_equal(enemies, [[player]])
	check(not barks.is_empty())
	check_equal(player.get_watchers(), {guard: 1.0})
	check_near(feet(player), Vector3(0, 0, -9), 0.001)
	check("Combat" in guard.why())


func test_the_stock_guard_sees_over_the_floor_and_strikes():
	make_level("", {"uses_stealth_kit": false})
	bake()
	person("guard", Vector3.ZERO)
	var thief = thing(MindstackEntity.new(), Vector3(0, 0, -6))
	thief.set_tag(&"Player")
	var blows = record(thief.struck)
	await until(func(): return not blows.is_empty(), 15)


func test_a_walk_goes_round_a_wall_at_the_walking_speed():
	make_level(WALKER)
	box(Vector3(0, 1.5, -3), Vector3(8, 3, 0.4))
	bake()
	for uses_physics in [true, false]:
		var walker = person("walker", Vector3.ZERO, {"uses_physics": uses_physics, "walk_speed": 2.0})
		var task = await order(walker, &"WALK", Vector3(0, 0, -6))
		await seconds(1)
		check_near(walker.get_velocity().length(), 2.0, 0.05)
		check_near(-walker.body.global_basis.z, walker.get_velocity().normalized(), 0.05)
		check(Array(walker.get_way()).any(func(corner): return absf(corner.x) > 4.0), "the way leads to the wall's end")
		check_equal(await outcome_of(task), "SUCCEEDED")
		check_near(feet(walker), Vector3(0, 0, -6), 0.35)
		await frames(3)
		check_equal([walker.get_velocity(), walker.body.velocity], [Vector3.ZERO, Vector3.ZERO])
		walker.body.free()


func test_a_walk_climbs_to_the_floor_above():
	make_level(WALKER)
	box(Vector3(0, 2.9, -5), Vector3(8, 0.2, 10))
	box(Vector3(0, 1.4, 4), Vector3(3, 0.2, 8.6)).rotation.x = atan2(3.0, 8.0)
	bake()
	for uses_physics in [true, false]:
		var walker = person("walker", Vector3(0, 0, -5), {"uses_physics": uses_physics})
		check_equal(await outcome_of(await order(walker, &"RUN", Vector3(0, 3, -5))), "SUCCEEDED")
		check_near(feet(walker).y, 3.0, 0.3)
		walker.body.free()


func test_a_walk_to_a_shut_room_goes_near_and_fails():
	make_level(WALKER)
	box(Vector3(0, 1.5, -3), Vector3(40, 3, 0.1))
	bake()
	var walker = person("walker", Vector3.ZERO)
	check_equal(await outcome_of(await order(walker, &"RUN", Vector3(0, 0, -3.3))), "FAILED")
	check_near(feet(walker).z, -2.3, 0.4)


func test_a_run_follows_its_subject():
	make_level(WALKER)
	bake()
	var walker = person("walker", Vector3.ZERO)
	var quarry = thing(MindstackEntity.new(), Vector3(0, 0, -8))
	var task = await order(walker, &"RUN", quarry.body)
	await seconds(1)
	quarry.body.position = Vector3(9, 0, 2)
	check_equal(await outcome_of(task), "SUCCEEDED")
	check_near(feet(walker), quarry.body.position, 1.01)


func test_two_who_meet_head_on_pass_one_another():
	make_level(WALKER)
	bake()
	var first = await order(person("walker", Vector3(0, 0, 5)), &"WALK", Vector3(0, 0, -8))
	var second = await order(person("walker", Vector3(0, 0, -5)), &"WALK", Vector3(0, 0, 8))
	check_equal([await outcome_of(first), await outcome_of(second)], ["SUCCEEDED", "SUCCEEDED"])


func test_a_walk_into_a_wall_that_the_mesh_lacks_is_given_up():
	make_level(WALKER)
	bake()
	box(Vector3(0, 1.5, -3), Vector3(40, 3, 0.4))
	check_equal(await outcome_of(await order(person("walker", Vector3.ZERO), &"WALK", Vector3(0, 0, -9))), "FAILED")


func test_turning_keeps_the_scale_and_heeds_the_models_front():
	make_level(WALKER)
	var walker = person("walker", Vector3.ZERO, {"uses_model_front": true, "uses_physics": false})
	walker.body.scale = Vector3(2, 2, 2)
	check_equal(await outcome_of(await order(walker, &"TURN", Vector3(5, 0, 0))), "SUCCEEDED")
	check_near(walker.body.global_basis.z, Vector3(2, 0, 0), 0.001)
	await order(walker, &"LOOK", Vector3(5, 0, 5))
	await seconds(1)
	check_near(walker.get_look_direction(), Vector3(1, 0, 1).normalized(), 0.001)
	check_near(walker.body.global_basis.z, Vector3(2, 0, 0), 0.001)
	await seconds(2)
	check_near(walker.get_look_direction(), Vector3.RIGHT, 0.001)


func test_a_guard_walks_its_route_from_where_it_was_put_after_joining():
	make_level()
	bake()
	var path = route([Vector3(-8, 0, 0), Vector3(8, 0, 0), Vector3(8, 0, 4)])
	path.turns_back = true
	path.get_child(1).wait = 1.5
	path.get_child(1).action = &"sit"
	path.get_child(1).faces_forward = true
	var guard = person("guard", Vector3(-9, 0, 0), {"route": path})
	guard.body.position = Vector3(7, 1, -2)
	var sentry = person("guard", Vector3.ZERO)
	sentry.body.position = Vector3(-15, 1, 15)
	var tasks = record(guard.task_started)
	await until(func(): return "sit" in names_of(tasks))
	check_near(feet(guard), Vector3(8, 0, 0), 0.35)
	check_near(guard.get_look_direction(), Vector3.FORWARD, 0.2)
	check_near(tasks.back()[0].number, 1.5, 0.01)
	await seconds(12)
	var walks = tasks.filter(func(call): return call[0].name == &"walkTo").map(func(call): return call[0].position)
	check_equal(walks.slice(0, 3), [Vector3(8, 0, 0), Vector3(8, 0, 4), Vector3(8, 0, 0)])
	check_near(feet(sentry), Vector3(-15, 0, 15), 0.01)


func test_walls_on_the_mask_block_sight_and_other_guards_do_not():
	make_level()
	var wall = box(Vector3(0, 1.5, -3), Vector3(8, 3, 0.2))
	var guard = person("guard", Vector3.ZERO, {"walk_speed": 0.0, "run_speed": 0.0})
	person("guard", Vector3(0, 0, -1.5), {"is_dormant": true})
	var player = person("player", Vector3(0, 0, -6))
	await seconds(0.5)
	check(not guard.sees(player))
	check("host" in guard.why_not_seen(player), guard.why_not_seen(player))
	wall.collision_layer = 2
	await until(func(): return guard.sees(player), 0.3)
	world.occluder_mask = 3
	await until(func(): return not guard.sees(player), 0.3)


func test_one_who_crouches_is_hidden_by_a_table():
	make_level()
	box(Vector3(0, 0.6, -5), Vector3(3, 1.2, 0.5))
	var guard = person("guard", Vector3.ZERO)
	var player = person("player", Vector3(0, 0, -6), {"height": 0.9})
	await seconds(1)
	check_equal(guard.get_awareness(player), 0.0)
	player.height = 1.6
	await until(func(): return guard.get_awareness(player) > 0.0, 0.3)


func test_lamps_light_what_they_reach():
	make_level("", {"ambient_light": 0.1})
	box(Vector3(3, 1.5, 0), Vector3(0.2, 3, 8))
	var player = person("player", Vector3(5, 0, 0))
	var lamp = OmniLight3D.new()
	lamp.omni_range = 10
	lamp.position = Vector3(0, 1.12, 0)
	level.add_child(lamp)
	await seconds(0.5)
	check_near(player.light, 0.6, 0.01)
	player.exposure = 0.5
	check_near(player.light, 0.3, 0.01)
	lamp.shadow_enabled = true
	await seconds(0.5)
	check_near(player.light, 0.05, 0.001)
	check_near(world.get_light_at(Vector3(-2, 1.12, 0)), 0.9, 0.01)
	lamp.hide()
	var spot = SpotLight3D.new()
	spot.position.y = 1
	level.add_child(spot)
	await seconds(0.2)
	check_near(world.get_light_at(Vector3(0, 1, -2.5)), 0.6, 0.01)
	check_near(world.get_light_at(Vector3(0, 1, 2.5)), 0.1, 0.001)
	spot.free()
	var sun = DirectionalLight3D.new()
	sun.rotation.y = PI / 2
	sun.shadow_enabled = true
	level.add_child(sun)
	await seconds(0.2)
	check_near(world.get_light_at(Vector3(5, 1, 0)), 1.0, 0.001)
	check_near(world.get_light_at(Vector3(0, 1, 0)), 0.1, 0.001)
	sun.sky_mode = DirectionalLight3D.SKY_MODE_SKY_ONLY
	await seconds(0.2)
	check_near(world.get_light_at(Vector3(5, 1, 0)), 0.1, 0.001)
	sun.sky_mode = DirectionalLight3D.SKY_MODE_LIGHT_ONLY
	sun.add_to_group(MindstackWorld.IGNORED_LIGHTS)
	await seconds(0.2)
	check_near(world.get_light_at(Vector3(5, 1, 0)), 0.1, 0.001)


func test_a_wall_muffles_a_sound():
	make_level()
	box(Vector3(2, 1.5, 0), Vector3(0.2, 3, 8))
	var behind = person("guard", Vector3(4, 0, 0))
	var before = person("guard", Vector3(-4, 0, 0))
	var sound = thing(MindstackSound.new(), Vector3.ZERO)
	sound.kind = &"clatter"
	var rungs = record(before.rung_changed)
	await frames(2)
	sound.play()
	await seconds(0.2)
	check(before.alert_level > behind.alert_level + 3 and behind.alert_level > 0)
	check_equal(rungs[0][2], &"clatter")


func test_footsteps_alert_only_those_for_whom_the_walker_is_a_threat():
	make_level()
	bake()
	var guard = person("guard", Vector3.ZERO)
	for archetype in ["civilian", "player"]:
		var walker = person(archetype, Vector3(-2, 0, 4), {"is_dormant": true})
		var steps = MindstackSound.new()
		steps.stride = 0.75
		walker.body.add_child(steps)
		var played = record(steps.played)
		for frame in 40:
			await frames(1)
			walker.body.position.x += 0.1
		check_equal([played.size(), guard.alert_level > 0], [4, archetype == "player"])


func test_a_guard_finds_one_who_hides_in_a_cupboard():
	make_level()
	var cupboard = MindstackHidingPlace.new()
	box(Vector3(0, 1, -8), Vector3(1, 2, 1)).add_child(cupboard)
	bake()
	var guard = person("guard", Vector3.ZERO)
	var player = person("player", Vector3(1.2, 0, -8))
	var inspections = record(cupboard.inspected)
	var leavings = record(cupboard.left)
	check(cupboard.enter(player) and not cupboard.enter(guard))
	await seconds(2)
	check_equal([guard.alert_level, player.light, player.hiding_place], [0.0, 0.0, cupboard])
	world.make_sound(Vector3(0, 0, -5), 50)
	await until(func(): return guard.enemy == player, 30)
	check_equal([inspections, leavings, cupboard.occupant, player.light], [[[guard, player]], [[player]], null, 1.0])


func test_a_guard_shuts_a_door_that_its_own_collider_does_not_hide():
	make_level()
	var door = MindstackNoticeable.new()
	box(Vector3(0, 1, -5), Vector3(1, 2, 0.2)).add_child(door)
	bake()
	var guard = person("guard", Vector3.ZERO)
	var changes = record(door.changed)
	var menders = record(door.put_right)
	door.is_amiss = true
	check(door.has_tag(&"Ajar"))
	await until(func(): return not door.is_amiss, 30)
	check_equal([changes, menders, door.has_tag(&"Ajar")], [[[true], [false]], [[guard]], false])


func test_the_world_follows_pause_and_the_time_scale():
	make_level(WALKER)
	bake()
	var walker = person("walker", Vector3.ZERO)
	await order(walker, &"WALK", Vector3(0, 0, -18))
	await seconds(0.5)
	for scale in [0.0, 0.5, 2.0]:
		Engine.time_scale = scale
		await frames(2)
		var before = [world.get_time(), feet(walker).z]
		await frames(60)
		check_near(world.get_time() - before[0], scale, 0.001)
		check_near(before[1] - feet(walker).z, 1.5 * scale, 0.01)
	get_tree().paused = true
	var paused_at = [world.get_time(), feet(walker)]
	await frames(30)
	check_equal([world.get_time(), feet(walker)], paused_at)
	get_tree().paused = false
	await frames(2)
	check(feet(walker) != paused_at[1])


func test_a_disabled_guard_neither_moves_nor_senses():
	make_level()
	bake()
	var guard = person("guard", Vector3.ZERO, {"route": route([Vector3(0, 0, -9)])})
	await seconds(1)
	guard.body.process_mode = PROCESS_MODE_DISABLED
	var place = feet(guard)
	person("player", Vector3(0, 0, -6))
	await seconds(1)
	check_equal([feet(guard), guard.alert_level], [place, 0.0])
	guard.body.process_mode = PROCESS_MODE_INHERIT
	await until(func(): return guard.alert_level > 0, 1)


func test_an_alarm_in_a_crowd_keeps_to_the_budgets():
	make_level("", {"query_budget": 40, "path_budget": 4})
	bake()
	var guards = range(100).map(
		func(index): return person("guard", Vector3(index % 10 - 5, 0, index / 10.0 + 5), {"uses_physics": false})
	)
	await seconds(0.2)
	world.make_sound(Vector3(0, 0, -15), 80)
	var most = 0.0
	for frame in 180:
		await frames(1)
		most = maxf(most, world.get_frame_cost().paths)
	check(most > 4 and most <= 44, str(most))
	check(guards.all(func(guard): return guard.get_velocity().length() > 0), "every guard has had its turn")


func test_one_who_starts_in_the_air_falls_and_walks():
	make_level(WALKER)
	bake()
	var walker = person("walker", Vector3(0, 4, 0))
	check_equal(await outcome_of(await order(walker, &"WALK", Vector3(0, 0, -6))), "SUCCEEDED")
	check_near(feet(walker), Vector3(0, 0, -6), 0.35)


# The mesh's diagonal puts a point of the path at the origin, under the one who stands there.
func test_a_walk_goes_round_one_who_stands_on_the_path():
	make_level(WALKER)
	bake()
	for offset in [0.0, 0.1, -0.1, 0.2, -0.2, 0.4, -0.4, 0.5, -0.5, 0.7]:
		var sentry = person("walker", Vector3(offset, 0, 0))
		var walker = person("walker", Vector3(0, 0, 5))
		check_equal(await outcome_of(await order(walker, &"WALK", Vector3(0, 0, -5)), 10), "SUCCEEDED")
		sentry.body.free()
		walker.body.free()


func test_one_who_stands_falls_only_if_it_is_asked_to():
	make_level()
	var carried = person("guard", Vector3(0, 2, 0))
	var dropped = person("guard", Vector3(5, 2, 0), {"falls_when_idle": true})
	await seconds(1)
	check_equal(feet(carried).y, 2.0)
	check_near(feet(dropped).y, 0.0, 0.01)


func test_a_walk_climbs_steps():
	make_level(WALKER)
	for step in 5:
		box(Vector3(0, 0.1 + 0.2 * step, -6 - 0.15 * step), Vector3(6, 0.2, 8 - 0.5 * step))
	bake()
	var walker = person("walker", Vector3.ZERO)
	check_equal(await outcome_of(await order(walker, &"WALK", Vector3(0, 1, -7)), 8), "SUCCEEDED")
	check_near(feet(walker), Vector3(0, 1, -7), 0.35)


func test_turning_keeps_pitch_and_roll_and_a_character_still_looks_level():
	make_level(WALKER)
	var walker = person("walker", Vector3.ZERO, {"uses_physics": false, "turn_rate": 45.0})
	walker.body.rotation = Vector3(-0.5, 0, 0.2)
	for place in [Vector3.LEFT, Vector3.BACK, Vector3.RIGHT]:
		check_equal(await outcome_of(await order(walker, &"TURN", place * 5)), "SUCCEEDED")
	check_near(walker.body.rotation, Vector3(-0.5, -PI / 2, 0.2), 0.0001)
	check_near(walker.body.scale, Vector3.ONE, 0.0001)
	check_near(walker.get_look_direction(), Vector3.RIGHT, 0.001)


func test_a_node_that_is_no_character_looks_along_its_pitch():
	make_level(
		"archetypes = { eye = { ai_type = KitPlayer; watched_tags = (Player); sight = { field_of_view = 40; }; }; };"
	)
	var eye = MindstackAgent3D.new()
	eye.archetype = &"eye"
	thing(eye, Vector3(0, 4, 0))
	var player = person("player", Vector3(0, 0, -4))
	# Each has a pitch, whether +z is the front, the player's z, and whether the player is seen.
	for row in [
		[0, false, -4, false],
		[-45, false, -4, true],
		[-45, false, -15, false],
		[45, true, 4, true],
		[-90, false, 0, true]
	]:
		eye.body.rotation_degrees.x = row[0]
		eye.uses_model_front = row[1]
		player.body.position.z = row[2]
		await seconds(1)
		check(eye.sees(player) == row[3], "%s: %s" % [row, eye.why_not_seen(player)])
		check_near(eye.get_look_direction(), eye.body.basis.z * (1 if row[1] else -1), 0.001)


func test_why_not_seen_says_that_the_target_is_hiding():
	make_level()
	var guard = person("guard", Vector3.ZERO)
	var player = person("player", Vector3(0, 0, -6))
	var cupboard = thing(MindstackHidingPlace.new(), Vector3(0, 0, -6))
	cupboard.body.name = "Cupboard"
	cupboard.enter(player)
	await seconds(0.5)
	check_equal(guard.why_not_seen(player), "Guard does not see Player, since the target is hiding in Cupboard.")
	guard.send_priority(&"KNOCKED_OUT")
	check("switched off" in guard.why_not_seen(player), guard.why_not_seen(player))


func test_a_waypoints_action_is_cancelled_when_its_wait_ends():
	make_level()
	bake()
	var path = route([Vector3.ZERO, Vector3(3, 0, 0)])
	path.get_child(0).action = &"dust"
	path.get_child(0).wait = 5.0
	path.get_child(1).action = &"dust"
	var guard = person("guard", Vector3.ZERO, {"route": path})
	var ends = []
	var dust = func(task):
		var start = world.get_time()
		await task.finished
		ends.append([task.status, world.get_time() - start])
	guard.set_task_handler(&"dust", dust)
	await until(func(): return ends.size() == 2, 15)
	check_equal([ends[0][0], ends[1][0]], [MindstackHostTask.Status.CANCELLED, MindstackHostTask.Status.CANCELLED])
	check_near(ends[0][1], 5.0, 0.2)
	check_near(ends[1][1], 2.0, 1.1)


func test_the_manuals_security_camera_pans_calls_the_guards_and_forgets():
	make_level("", {"definitions": "res://manual"})
	bake()
	var camera = MindstackAgent3D.new()
	camera.archetype = &"camera"
	camera.height = 0.0
	camera.turn_rate = 45.0
	camera.route = route([Vector3(-4, 0, -4), Vector3(5, 0, -4)])
	thing(camera, Vector3(0, 4, 0)).body.rotation_degrees.x = -35
	box(Vector3(0, 4.5, 0), Vector3(20, 0.2, 20))
	var guard = person("guard", Vector3(0, 0, 15))
	guard.set_sense_scales(0, 1)
	var player = person("player", Vector3(5, 0, -4))
	await seconds(2)
	check_equal([camera.sees(player), guard.rung], [false, 0])
	await until(func(): return guard.state == &"AgitatedSearching", 10, "the guard is called")
	check_equal([camera.enemy, player.get_watchers()], [player, {camera: 1.0}])
	check_near(camera.body.rotation_degrees.x, -35.0, 0.01)
	player.body.position = Vector3(-18, 1, 18)
	await until(func(): return camera.enemy == null and camera.get_awareness(player) == 0.0, 20, "the meter empties")
	await until(func(): return camera.get_look_direction().x < -0.5, 10, "it pans again")
