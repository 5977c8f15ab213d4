extends "res://test.gd"
# Builds a small 3D level for a test.

# An archetype that does as it is told.
const WALKER = """archetypes = { walker = { ai_type = Obey; values = { mood = 1; }; blackboard = (spot); }; };
trees = { Obey = { repeat = forever; wait = 100; messages = {
	WALK = ("switchTask: movement walkTo"); RUN = ("switchTask: movement runTo 1"); TURN = ("switchTask: movement turnTo");
	LOOK = ("switchTask: senses lookAt 2"); DETOUR = ("pushTask: movement dance 1"); STOP = ("clearTasks: movement");
	SHOUT = ("shout: 7 times"); }; }; };"""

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
	agent.name = "Agent"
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


# Sends the message, and gives the task that it leads to.
func order(agent, message, target = null):
	var started = record(agent.task_started)
	agent.post(message, target)
	await until(func(): return not started.is_empty(), 1)
	return started[0][0]


func outcome_of(task, time = 20.0):
	await until(func(): return task.status != MindstackHostTask.Status.RUNNING, time)
	return MindstackHostTask.Status.find_key(task.status)
