extends "res://yard.gd"
# The default host: walking, seeing, hearing, light, pause and time.

const WALKER = """archetypes = { walker = { ai_type = Walk; }; }; trees = { Walk = {
	messages = { GO = ("switchTask: movement walkTo"); }; repeat = forever; wait = 100; }; };"""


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
