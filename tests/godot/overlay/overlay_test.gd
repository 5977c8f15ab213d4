extends "res://test.gd"
# A headless Godot draws nothing, but it runs the code that draws.

var level
var world = MindstackWorld.new()
var overlay:
	get:
		return world._tools._overlay


func make_level(root_node):
	get_window().size = Vector2i(1280, 720)
	level = root_node
	world.shows_overlay = true
	level.add_child(world)
	add_child(level)


func person(archetype, place):
	var body = Node2D.new() if level is Node2D else Node3D.new()
	var agent = MindstackAgent2D.new() if level is Node2D else MindstackAgent3D.new()
	agent.archetype = archetype
	body.name = archetype.capitalize()
	body.position = place
	body.add_child(agent)
	level.add_child(body, true)
	return agent


# The overlay chooses by the wall clock, and these games run faster than that.
func redraw():
	await frames(10)
	overlay._next_choice = 0
	await frames(10)


func test_it_explains_a_guard_in_3d_whatever_becomes_of_the_game():
	expect("no navigation mesh")
	make_level(Node3D.new())
	var guard = person("guard", Vector3.ZERO)
	var player = person("player", Vector3(0, 0, -6))
	person("archer", Vector3(0, 0, 50))
	await redraw()
	check("no camera" in overlay.status and overlay.shown.is_empty(), overlay.status)
	var camera = Camera3D.new()
	level.add_child(camera)
	camera.look_at_from_position(Vector3(1, 9, -9), Vector3(0, 0, -4))
	await until(func(): return guard.enemy == player and not guard.get_way().is_empty())
	await redraw()
	check_equal(overlay.shown, [guard])
	check_near(overlay._pen.project(Vector3(2, 1, -3)), camera.unproject_position(Vector3(2, 1, -3)), 0.01)
	for text in ["Guard (guard)", "Combat", "Tasks: ", guard.get_tasks()[0].name, ".plist:"]:
		check(text in overlay.details, "%s is not in %s" % [text, overlay.details])
	check_equal(overlay.find_children("*", "Control", true, false), [])
	get_tree().paused = true
	await redraw()
	check("Paused" in overlay.status and overlay.shown.size() == 1, overlay.status)
	get_tree().paused = false
	player.body.free()
	await frames(2)
	guard.body.free()
	await redraw()
	check_equal([overlay.shown.size(), overlay.details], [0, ""])
	camera.free()
	await frames(2)
	world.shows_overlay = false
	await frames(2)
	check_equal(overlay, null)


func test_the_panel_is_about_the_agent_under_the_pointer_or_else_the_most_alert():
	make_level(Node2D.new())
	var sleeper = person("guard", Vector2(100, 100))
	var fighter = person("guard", Vector2(1100, 600))
	var player = person("player", Vector2(1130, 600))
	await redraw()
	check_equal(overlay.looking, [sleeper, fighter])
	sleeper.post(&"KNOCKED_OUT")
	await until(func(): return fighter.enemy == player)
	await redraw()
	check_equal([overlay.shown, overlay.looking], [[fighter, sleeper], [fighter]])
	check("Combat" in overlay.details and overlay.details.count("\n") < 8, overlay.details)
	check("Point at an agent" in overlay.status and "shows_overlay_panel" in overlay.status, overlay.status)
	sleeper.body.position = get_viewport().get_mouse_position() + Vector2(10, 10)
	await redraw()
	check("Unconscious" in overlay.details and overlay.details.count("\n") >= 8, overlay.details)
	world.shows_overlay_panel = false
	await redraw()
	check_equal([overlay.details, overlay.shown.size(), "panel" in overlay.status], ["", 2, false])


func test_it_shows_only_the_nearest_of_a_crowd_in_2d():
	make_level(Node2D.new())
	get_viewport().canvas_transform = Transform2D(0.0, Vector2(0.5, 0.5), 0.0, Vector2(10, 10))
	var guards = range(1000).map(func(index): return person("guard", Vector2(index % 40, index / 40) * 40))
	await seconds(0.3)
	await redraw()
	check_equal([overlay.shown.size(), overlay.shown[0]], [24, guards[0]])
	check_equal(overlay._pen.project(Vector3(100, 0, 40)), Vector2(60, 30))
	check("24 of 1000" in overlay.status, overlay.status)
	overlay._next_choice = 0
	await frames(3)
	guards[0].body.free()
	guards[-1].body.free()
	await redraw()
	check("24 of 998" in overlay.status, overlay.status)


func test_it_says_why_a_world_is_not_running():
	expect("does not exist")
	world.definitions = "res://nowhere"
	world.shows_overlay = true
	add_child(world)
	await frames(3)
	var made = world._tools._overlay
	check("not running" in made.status and "res://nowhere" in made.status, made.status)
