extends "res://test.gd"
# The same host in a 2D game, with 32 pixels to the metre.

var level = Node2D.new()
var world = MindstackWorld.new()


# A wall stands between y = -96 and y = 96, at x = 128.
func make_level(margin = 16):
	level.add_child(world, true)
	var wall = StaticBody2D.new()
	var holder = CollisionShape2D.new()
	holder.shape = RectangleShape2D.new()
	holder.shape.size = Vector2(16, 192)
	wall.add_child(holder)
	wall.position.x = 128
	var region = NavigationRegion2D.new()
	region.add_child(wall)
	region.navigation_polygon = NavigationPolygon.new()
	region.navigation_polygon.agent_radius = margin
	region.navigation_polygon.add_outline(
		[Vector2(-600, -600), Vector2(600, -600), Vector2(600, 600), Vector2(-600, 600)]
	)
	level.add_child(region)
	add_child(level)
	region.bake_navigation_polygon(false)


func person(archetype, place):
	var body = CharacterBody2D.new()
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	var holder = CollisionShape2D.new()
	holder.shape = CircleShape2D.new()
	body.add_child(holder)
	body.position = place
	var agent = MindstackAgent2D.new()
	agent.archetype = archetype
	body.add_child(agent, true)
	level.add_child(body, true)
	return agent


func test_a_guard_hears_goes_round_a_wall_and_strikes():
	make_level()
	var guard = person("guard", Vector2.ZERO)
	var player = person("player", Vector2(224, 0))
	var blows = record(player.struck)
	await seconds(1)
	check_equal([world.is_2d(), guard.alert_level, guard.get_sight_range()], [true, 0.0, 640.0])
	player.make_sound(60)
	await until(func(): return guard.get_way().size() > 1, 3)
	check(absf(guard.get_way()[0].y) > 96)
	await until(func(): return not blows.is_empty(), 20)
	check_near(guard.body.position, player.body.position, 64)
	check_near(guard.body.transform.x, guard.body.position.direction_to(player.body.position), 0.3)


func test_a_sprite_that_does_not_rotate_still_has_a_facing_which_is_saved():
	make_level()
	var path = MindstackRoute2D.new()
	path.add_child(MindstackWaypoint2D.new())
	path.position = Vector2(0, 320)
	level.add_child(path)
	var guard = person("guard", Vector2.ZERO)
	guard.turns_body = false
	guard.route = path
	var tasks = record(guard.task_started)
	await seconds(2)
	check_equal([guard.body.rotation, tasks[0][0].position_2d], [0.0, Vector2(0, 320)])
	check_near(guard.get_velocity(), Vector2(0, 48), 0.5)
	var place = guard.body.position
	var save = world.save_to_bytes()
	await seconds(2)
	check_equal(world.load_from_bytes(save), OK)
	check_equal(guard.body.position, place)
	check_near(guard.get_look_direction(), Vector2.DOWN, 0.01)


func test_a_point_light_reaches_as_far_as_its_texture():
	world.ambient_light = 0.0
	make_level()
	var lamp = PointLight2D.new()
	lamp.texture = GradientTexture2D.new()
	lamp.texture_scale = 10
	lamp.shadow_enabled = true
	level.add_child(lamp)
	await seconds(0.3)
	check_near(world.get_light_at(Vector2(-160, 0)), 0.5, 0.001)
	check_equal(world.get_light_at(Vector2(160, 0)), 0.0)


# A TileMapLayer's mesh is like this one.
func test_a_guard_rounds_the_corners_of_a_mesh_that_has_no_margin():
	make_level(0)
	for side in [-1, 1]:
		var guard = person("guard", Vector2(0, 20 * side))
		var post = Vector2(256, 20 * side)
		var ends = record(guard.task_finished)
		guard.set_home(post)
		await until(func(): return not ends.is_empty(), 12)
		check_near(guard.body.position, post, 12)
		guard.body.free()
