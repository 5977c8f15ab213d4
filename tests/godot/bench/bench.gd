extends SceneTree
# What a frame of guards costs. They patrol a hall of 72 by 48 metres with 40 walls in it. The player stands in a shut
# booth in the middle, so those who face it cast rays.

const WARM_FRAMES = 300
const FRAMES = 600
const HALL = Vector2(72, 48)
const COLUMNS = ["addon", "thinking", "physics", "navigation", "frame", "worst", "moving"]

var _level
var _world
var _random = RandomNumberGenerator.new()


func _initialize():
	await process_frame
	print("Milliseconds a frame. 'addon' leaves out 'physics' and 'navigation', and includes 'thinking'.")
	print("'frame' is all of Godot's frame, 'worst' the slowest one, and 'moving' the share of guards that walk.")
	print("%-44s" % "" + "%11s".repeat(COLUMNS.size()) % COLUMNS)
	for count in [60, 1000]:
		await _measure("%d nodes with a NavigationAgent3D" % count, count, "plain")
		await _measure("%d stock guards" % count, count, "stock")
		await _measure("%d kit guards" % count, count, "kit")
		await _measure("%d kit guards, with move_and_slide" % count, count, "kit", true)
		await _measure("%d kit guards, after an alarm" % count, count, "kit", false, true)
	quit()


func _measure(title, count, kind, slides = false, has_alarm = false):
	_make_hall(kind == "kit")
	_random.seed = 1
	for index in count:
		_add_guard(kind, slides)
	for frame in WARM_FRAMES:
		await physics_frame
	if has_alarm:
		_world.make_sound(Vector3(6, 0, 3), 100)
	var sums = {"addon": 0.0, "thinking": 0.0, "physics": 0.0, "navigation": 0.0, "frame": 0.0}
	var worst = 0.0
	for frame in FRAMES:
		var start = Time.get_ticks_usec()
		await physics_frame
		var elapsed = (Time.get_ticks_usec() - start) * 1e-6
		var cost = _world.get_frame_cost()
		worst = maxf(worst, elapsed)
		sums.frame += elapsed
		sums.addon += cost.total - cost.physics - cost.navigation
		for part in ["thinking", "physics", "navigation"]:
			sums[part] += cost[part]
	var moving = _world.get_agents().filter(func(agent): return agent.get_velocity().length() > 0.1).size()
	var figures = sums.values().map(func(sum): return "%.3f" % (sum * 1000 / FRAMES))
	figures += ["%.1f" % (worst * 1000), "%d%%" % (100.0 * moving / count)]
	if kind == "plain":
		figures = ["", "", "", ""] + figures.slice(4, 6) + [""]
	print("%-44s" % title + "%11s".repeat(COLUMNS.size()) % figures)
	_level.free()


func _make_hall(uses_kit):
	_level = Node3D.new()
	_world = MindstackWorld.new()
	_world.uses_stealth_kit = uses_kit
	_level.add_child(_world)
	var region = NavigationRegion3D.new()
	_level.add_child(region)
	_add_box(region, Vector3(0, -0.5, 0), Vector3(HALL.x, 1, HALL.y))
	for column in 8:
		for row in 5:
			var size = Vector3(4, 3, 0.3) if (column + row) % 2 == 0 else Vector3(0.3, 3, 4)
			_add_box(region, Vector3(column * 8 - 28, 1.5, row * 8 - 16), size)
	_add_box(region, Vector3(0, 1.5, 0), Vector3(0.9, 3, 0.9))
	var player = Node3D.new()
	player.add_child(MindstackEntity.new())
	player.get_child(0).starting_tags = ["Player"]
	_level.add_child(player)
	root.add_child(_level)
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	region.bake_navigation_mesh(false)


func _add_box(region, centre, size):
	var solid = StaticBody3D.new()
	var holder = CollisionShape3D.new()
	holder.shape = BoxShape3D.new()
	holder.shape.size = size
	solid.add_child(holder)
	solid.position = centre
	region.add_child(solid)


# Its route has four points, each at a crossing of the aisles or near one, and within 16 metres of its start.
func _add_guard(kind, slides):
	var start = Vector3(_random.randi_range(-2, 2) * 8, 0, _random.randi_range(-2, 1) * 8 + 4)
	var points: Array[Vector3] = []
	for index in 5:
		var aisle = Vector3(_random.randi_range(-2, 2), 0, _random.randi_range(-1, 1)) * 8
		points.append(start + aisle + Vector3(_random.randf_range(-2, 2), 0, _random.randf_range(-2, 2)))
	var body = CharacterBody3D.new() if slides else Node3D.new()
	body.position = points.pop_back()
	if kind == "plain":
		body.set_script(preload("plain_patrol.gd"))
		body.points = points
	else:
		var agent = MindstackAgent3D.new()
		agent.route = MindstackRoute3D.new()
		for point in points:
			agent.route.add_child(Node3D.new())
			agent.route.get_child(-1).position = point
		_level.add_child(agent.route)
		body.add_child(agent)
	if slides:
		var holder = CollisionShape3D.new()
		holder.shape = CapsuleShape3D.new()
		holder.shape.radius = 0.3
		holder.position.y = 1
		body.add_child(holder)
	_level.add_child(body)
