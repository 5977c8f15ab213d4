extends "res://player.gd"

const GATE = Vector3(-6, 0, 17.2)
const PORCH = Vector3(-1, 0, 10)
const TOOL_SHED = Vector3(10.4, 0, 10.8)
const ATTIC_DOORWAY = Vector3(-5.2, UPSTAIRS, -7.4)


func test_a_guard_on_the_ground_floor_climbs_every_rung():
	await start()
	var porter = resident("Porter")
	await press("crouch")
	await provoke(porter, [Vector3(-10, 0, 11), Vector3(-11.2, 0, 11), Vector3(-8, 0, 11)])
	await walk_to(PORCH)
	await check_ladder(porter, 0.0)


func test_a_guard_upstairs_climbs_every_rung():
	await start()
	var archer = resident("Archer")
	await sneak_upstairs()
	await sneak_to(ATTIC_DOORWAY)
	await until(func(): return archer.position.z > 1.0 and archer.position.x < 0.0, 60)
	var landing = Vector3(-2.6, UPSTAIRS, -6.9)
	await provoke(archer, [landing, landing, landing])
	await walk_to(Vector3(-1.5, UPSTAIRS, -7.5))
	await check_ladder(archer, UPSTAIRS)

	# The camera now draws the upper storey, and the lamps of both have shone for the guards all along.
	check_equal(main.get_node("Camera").cull_mask, 3)
	check(world.get_light_at(Vector3(1.9, 1, -0.6)) > 0.8)


func test_a_body_is_found_by_another_guard_who_wakes_it():
	await start()
	var porter = resident("Porter")
	var barks = record(resident("Sentry").agent.barked)
	await sneak_to(Vector3(-5.5, 0, 14))
	await until(func(): return porter.position.x > -3.0 and porter.velocity.x > 1.0, 20)
	for attempt in 20:
		if hud("Prompt").text == "[E]  Knock out":
			break
		await sneak_to(porter.position + Vector3.LEFT)
	await use("Knock out")
	await seconds(0.5)
	check_equal(porter.agent.state, &"Unconscious")
	check(porter.get_node("Figure").rotation.x > 1.5, "he lies down")
	check_equal(porter.collision_layer, 0)

	# One pebble brings the sentry to the door, and another to where the porter lies.
	await click(Vector3(0, 0, 7))
	await sneak_to(Vector3(3, 0, 14.2))
	var sentry = resident("Sentry")
	await until(func(): return sentry.position.z > 6.0, 10)
	await click(porter.position + Vector3(-2.5, 0, 0))
	await until(func(): return sentry.agent.get_value("evidence") >= 3, 30)
	check_equal(sentry.agent.enemy, null)
	await until(func(): return not porter.is_down(), 30)
	check([&"wake_up"] in barks, "it is the sentry who wakes him")


func test_a_guard_feels_a_bump_and_then_cannot_be_knocked_out():
	await start()
	var porter = resident("Porter")
	var causes = record(porter.agent.rung_changed)
	await sneak_to(Vector3(-5.5, 0, 14))
	await until(func(): return porter.velocity.x > 1.0, 20)
	while causes.is_empty() and porter.position.x < 7.0:
		await sneak_to(porter.position + Vector3.LEFT * 0.3)
	check_equal(causes.back(), [4, 0, &"touch"])
	await press("use")
	check_equal(porter.agent.state, &"Combat")


func test_a_throw_draws_a_guard():
	await start()
	var porter = resident("Porter")
	var spot = Vector3(-9, 0, 10.6)
	await press("crouch")
	await seconds(3)
	await click(spot)
	check_equal(thief.hands.pebbles, 5)
	await until(func(): return porter.agent.state == &"Searching", 2)
	check(subtitles().any(func(line): return line.begins_with("Porter:")), "he is subtitled")
	await sneak_to(Vector3(-1, 0, 14.2))
	await until(func(): return porter.position.distance_to(spot) < 1.5, 10)
	check(not heist.was_spotted)


func test_a_lamp_is_put_out_and_lit_again():
	await start()
	await walk_to(Vector3(5.5, 0, 14.2))
	await sneak_to(Vector3(8.4, 0, 9.9))
	check(thief.agent.light > 0.6, "he is lit")
	await use("Put out the lamp")
	await seconds(0.3)
	check(thief.agent.light < 0.15, "he is in the dark")
	await sneak_to(TOOL_SHED)
	await use("Hide")
	await until(func(): return main.get_node("Manor/Garden/Lamps/Terrace/Flame").visible, 30)


func test_a_hidden_thief_is_unseen_until_a_guard_looks_inside():
	await start()
	var porter = resident("Porter")
	await walk_to(Vector3(5.5, 0, 14.2))
	await sneak_to(TOOL_SHED)
	await use("Hide")
	await until(func(): return porter.position.x > 7.5, 30)
	await seconds(1)
	check(world.get_light_at(thief.position + Vector3.UP) > 0.6, "he would be lit outside")
	check_equal(porter.agent.get_awareness(thief.agent), 0.0)
	check_equal(history.get(porter, {}).keys().filter(func(state): return state != &"Idle"), [])

	await until(func(): return porter.position.x < 4.0, 30)
	await use("Come out")
	await click(Vector3(9, 0, 11.5))
	await use("Hide")
	await until(func(): return not thief.is_hiding(), 30)
	await until(func(): return porter.agent.enemy == thief.agent, 1)


func test_the_game_is_won_unseen():
	await start()
	var causes = record(world.rung_changed)
	await walk_to(GATE)
	check(not heist.is_over(), "the gate is no way out without the crown")
	await steal_the_crown()
	check(hud("Objective").text.contains("gate"))
	await press("quick_save")
	await sneak_to(Vector3(-7, UPSTAIRS, 3))
	await sneak_to(Vector3(-9.3, 0, 7))
	await use("Open the door")
	await sneak_to(GATE)
	check_equal(heist.phase, Heist.Phase.WON)
	check(not heist.was_spotted)
	check(hud("Curtain").visible and get_tree().paused)
	check(causes.any(func(call): return call[3] == &"missing_item"), "the captain has missed the crown")

	await press("quick_load")
	check(thief.has_crown and thief.position.y > 3.0 and not hud("Curtain").visible)


func test_the_game_is_paused_lost_and_started_again():
	await start()
	await press("quick_load")
	check_equal(hud("Notice").text, "There is no save yet")
	await press("pause")
	var time = world.get_time()
	await seconds(0.5)
	check_equal(world.get_time(), time)
	await press("pause")
	await press("quick_save")

	await run_to(PORCH)
	await until(heist.is_over, 30)
	check_equal([heist.phase, thief.health, hud("Curtain/Lines/Title").text], [Heist.Phase.LOST, 0, "Caught"])
	await press("quick_load")
	await seconds(0.5)
	check_equal([heist.phase, thief.health, resident("Porter").agent.state], [Heist.Phase.PLAYING, 5, &"Idle"])

	await press("pause")
	press("restart")
	await meet_the_scene()
	check(world.get_time() < 0.5 and not get_tree().paused)
	await walk_to(Vector3(-8, 0, 15))


func test_guards_can_walk_to_every_thing_and_waypoint():
	await start()
	var manor = main.get_node("Manor")
	var places = manor.find_children("*", "MindstackEntity").map(func(entity): return entity.body)
	places += manor.find_children("*", "MindstackWaypoint3D")
	check(places.size() > 50)
	for place in places:
		var way = NavigationServer3D.map_get_path(manor.get_navigation_map(), GATE, place.global_position, true)
		check(way[-1].distance_to(place.global_position) < 1.2, str(place.get_path()))


func test_the_debugging_keys_work():
	await start()
	for is_on in [true, false]:
		await press("toggle_overlay")
		await press("toggle_debugger")
		check_equal([world.shows_overlay, world.live_debugger], [is_on, is_on])
		check_equal(hud("Notice").text.contains("http://"), is_on)


# He waits until the porter has turned his back on the kitchen door.
func sneak_upstairs():
	await sneak_to(Vector3(-9, 0, 9))
	await until(func(): return resident("Porter").velocity.x > 1.0, 30)
	await use("Open the door")
	await sneak_to(Vector3(-9.3, 0, 7))
	await use("Shut the door")
	await sneak_to(Vector3(-10.6, 0, -1))
	await sneak_to(Vector3(-10.6, UPSTAIRS, -7.7))


func steal_the_crown():
	var archer = resident("Archer")
	var captain = resident("Captain")
	await sneak_upstairs()
	await sneak_to(Vector3(-7, UPSTAIRS, -1))
	await until(func(): return archer.position.z < -2.0 and archer.position.x > 0.0 and captain.position.z < 2.0, 120)
	await sneak_to(Vector3(-5, UPSTAIRS, 4.6))
	await sneak_to(Vector3(3, UPSTAIRS, 5))
	await use("Open the door")
	await sneak_to(Vector3(7.2, UPSTAIRS, 4.3))
	await use("Steal the crown")


# Throws a pebble at each of three places, and each takes the guard a rung higher.
func provoke(guard, places):
	for rung in [1, 2, 3]:
		await click(places[rung - 1])
		await until(func(): return guard.agent.rung >= rung, 2)
		await seconds(2.5 if rung < 3 else 0.0)


func check_ladder(guard, height):
	await until(func(): return guard.agent.state == &"Combat", 15)
	check_equal(history[guard].keys(), LADDER)
	for state in history[guard]:
		check_near(history[guard][state], height, 0.2)
