extends "res://test.gd"
# Builds a small 3D level for a test.

var level
var world
var region


# Writes the definitions, if any, and makes a level with a floor of 40 by 40 metres. `settings` are the world's.
func make_level(definitions = "", settings = {}):
	level = Node3D.new()
	level.name = "Level"
	world = MindstackWorld.new()
	if definitions != "":
		write_definitions(definitions)
		world.definitions = "user://ai"
	for setting in settings:
		if setting in ["scripts", "spawn_scenes"]:
			world.get(setting).assign(settings[setting])
		else:
			world.set(setting, settings[setting])
	region = NavigationRegion3D.new()
	level.add_child(region, true)
	level.add_child(world, true)
	box(Vector3(0, -0.5, 0), Vector3(40, 1, 40))
	add_child(level)


func write_definitions(sections):
	write("user://ai/test.plist", "{ mindstack = 1;\n%s\n}\n" % sections)


func write(path, text):
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func box(centre, size):
	var solid = StaticBody3D.new()
	var holder = CollisionShape3D.new()
	holder.shape = BoxShape3D.new()
	holder.shape.size = size
	solid.add_child(holder)
	solid.position = centre
	region.add_child(solid, true)
	return solid


func bake():
	var mesh = NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	region.navigation_mesh = mesh
	region.bake_navigation_mesh(false)


# A capsule that is centred on its origin, as Godot makes it by default, with an agent. `place` is that of its feet.
func make_person(archetype, place, settings = {}):
	var body = CharacterBody3D.new()
	var holder = CollisionShape3D.new()
	holder.shape = CapsuleShape3D.new()
	holder.shape.radius = 0.4
	body.add_child(holder, true)
	body.name = archetype.capitalize()
	body.position = place + Vector3.UP
	var agent = MindstackAgent3D.new()
	agent.archetype = archetype
	for setting in settings:
		agent.set(setting, settings[setting])
	body.add_child(agent, true)
	return agent


func person(archetype, place, settings = {}):
	var agent = make_person(archetype, place, settings)
	level.add_child(agent.body, true)
	return agent


func thing(entity, place):
	var body = Node3D.new()
	body.position = place
	body.add_child(entity, true)
	level.add_child(body, true)
	return entity


func route(places):
	var made = MindstackRoute3D.new()
	for place in places:
		var point = MindstackWaypoint3D.new()
		point.position = place
		made.add_child(point)
	level.add_child(made, true)
	return made


func feet(agent):
	return agent.body.global_position + Vector3.DOWN


func pack(agent, path):
	for child in agent.body.get_children():
		child.owner = agent.body
	var scene = PackedScene.new()
	scene.pack(agent.body)
	agent.body.free()
	ResourceSaver.save(scene, path)
	return load(path)


func names_of(calls):
	return calls.map(func(arguments): return String(arguments[0].name))
