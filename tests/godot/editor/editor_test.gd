@tool
extends "res://test.gd"
# These run in order in one editor, and each leaves the level as it found it.

const Gizmos2D = preload("res://addons/mindstack/editor/gizmos_2d.gd")
const Plugin = preload("res://addons/mindstack/editor/plugin.gd")
const CAST = "res://ai/cast.plist"

var root:
	get:
		return EditorInterface.get_edited_scene_root()
var plugin:
	get:
		return get_parent().get_parent().get_children().filter(func(it): return it is Plugin).front()


func open(path):
	EditorInterface.open_scene_from_path(path)
	await settle()


# The editor announces each edit so, and the plugin then looks without waiting for its next poll.
func settle():
	EditorInterface.get_editor_undo_redo().history_changed.emit()
	for frame in 4:
		await get_tree().process_frame


func add(node, parent = root):
	parent.add_child(node, true)
	node.owner = root
	return node


func write(path, text):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func sketch(subject):
	return plugin._sketchbook.sketches.get(subject.get_instance_id(), {})


func has_gizmo(subject):
	return subject.get_gizmos().any(func(it): return it.get_plugin().has_method("refresh"))


func find_in(holder, kind):
	return holder.find_children("*", kind, true, false)


func output():
	return find_in(find_in(get_tree().root, "EditorLog")[0], "RichTextLabel")[0].get_parsed_text()


func archetypes_in_inspector():
	var fields = find_in(EditorInterface.get_inspector(), "EditorProperty")
	var field = fields.filter(func(it): return it.get_edited_property() == "archetype")[0]
	var list = find_in(field, "OptionButton")[0]
	return range(list.item_count).map(list.get_item_text)


# What the Scene dock shows, which is stale unless the plugin has had it updated.
func warning_in_dock(node):
	var tree = find_in(find_in(get_tree().root, "SceneTreeDock")[0], "Tree")[0]
	var item = tree.get_root()
	while item != null:
		if item.get_metadata(0) == node.get_path():
			return "".join(
				range(item.get_button_count(0)).map(func(index): return item.get_button_tooltip_text(0, index))
			)
		item = item.get_next_in_tree()
	return ""


func check_warns(node, text):
	var warnings = "".join(node._get_configuration_warnings())
	check(text in warnings, "'%s' is not in '%s'" % [text, warnings])


func test_the_archetype_is_chosen_from_a_list():
	await open("res://level.tscn")
	EditorInterface.edit_node(root.get_node("Guard/Agent"))
	await settle()
	for archetype in ["archer", "captain", "civilian", "guard", "player"]:
		check(archetype in archetypes_in_inspector(), archetype)
	check("Mindstack:" not in output(), output())


func test_the_sight_gizmo_follows_the_archetype_and_the_body():
	var guard = root.get_node("Guard")
	check(has_gizmo(guard) and not has_gizmo(root))
	check_near(sketch(guard).sight[1], Vector3(0, 0, -20).rotated(Vector3.UP, deg_to_rad(-75)), 0.001)
	check_near(sketch(guard).sight[-2], Vector3(0, 0, -20).rotated(Vector3.UP, deg_to_rad(75)), 0.001)
	guard.get_node("Agent").archetype = "captain"
	guard.get_node("Agent").uses_model_front = true
	await settle()
	check_near(sketch(guard).sight[21], Vector3(0, 0, 24), 0.001)
	guard.position.x = 5
	await frames(3)
	check_near(sketch(guard).sight[21], Vector3(5, 0, 24), 0.001)
	guard.position.x = 0
	guard.get_node("Agent").uses_model_front = false


func test_a_body_has_a_gizmo_for_as_long_as_it_has_an_agent():
	var body = add(Node3D.new())
	await settle()
	var agent = add(MindstackAgent3D.new(), body)
	await settle()
	check(has_gizmo(body))
	agent.free()
	await settle()
	check_equal(sketch(body), {})
	body.free()


func test_the_route_gizmo_shows_the_direction_and_facings():
	var route = root.get_node("Route")
	var corners = [Vector3.ZERO, Vector3(10, 0, 0), Vector3(10, 0, 10)]
	check(has_gizmo(route))
	check_equal(Array(sketch(route).path.slice(0, 6)), [0, 1, 1, 2, 2, 0].map(func(index): return corners[index]))
	check_equal([sketch(route).path.size(), sketch(route).facings.size()], [6 + 3 * 4, 0])
	check(sketch(route).path[7].x < sketch(route).path[6].x, "the first arrow points along +x")
	route.turns_back = true
	route.get_node("A").faces_forward = true
	route.get_node("B").position.y = 2
	await settle()
	check_equal([sketch(route).path.size(), sketch(route).path[1]], [4 + 4 * 4, Vector3(10, 2, 0)])
	check_near(sketch(route).facings[1], Vector3(0, 0, -2), 0.001)


func test_nodes_that_are_set_up_wrongly_warn():
	for path in ["World", "Guard/Agent", "Route", "Route/A"]:
		check_equal(root.get_node(path)._get_configuration_warnings(), PackedStringArray())
	var holder = add(Node.new())
	check_warns(add(MindstackAgent3D.new(), holder), "must be a Node3D")
	check_warns(add(MindstackWaypoint3D.new(), holder), "must be a MindstackRoute3D")
	check_warns(add(MindstackRoute3D.new(), holder), "needs points")
	check_warns(add(MindstackAgent2D.new(), add(Node2D.new(), holder)), "is 2D, but the world is not")
	var stranger = add(MindstackAgent3D.new(), add(Node3D.new(), holder))
	stranger.archetype = "gaurd"
	check_warns(stranger, "gaurd")
	stranger.archetype = ""
	check_warns(stranger, "no archetype")
	root.get_node("Region").free()
	await settle()
	await until(func(): return "no NavigationRegion3D" in warning_in_dock(root.get_node("World")), 3)
	holder.free()
	add(NavigationRegion3D.new())
	await settle()


func test_an_edit_on_disk_is_linted_once_and_refreshes_the_editor():
	var good = FileAccess.get_file_as_string(CAST)
	var world = root.get_node("World")
	EditorInterface.edit_node(root.get_node("Guard/Agent"))
	write(CAST, good.replace("like = guard", 'like = "[b]gaurd[/b]"'))
	await until(func(): return "Mindstack: res://ai/cast.plist:3:" in output(), 5)
	await settle()
	await settle()
	check_equal(output().count("no archetype '[b]gaurd[/b]'"), 1)
	check_equal(sketch(root.get_node("Guard")).sight.size(), 0)
	await until(func(): return "cast.plist:3:" in warning_in_dock(world), 3)
	write(CAST, good.replace("24; }; };", "12; }; }; sergeant = { like = guard; };"))
	await settle()
	await settle()
	check_equal(output().count("no problems now"), 1)
	check("sergeant" in archetypes_in_inspector())
	check_near(sketch(root.get_node("Guard")).sight[21], Vector3(0, 0, -12), 0.001)
	await until(func(): return "cast.plist" not in warning_in_dock(world), 3)


func test_a_scripts_state_is_an_archetype_and_is_not_run():
	var agent = root.get_node("Guard/Agent")
	root.get_node("World").scripts["Rest"] = load("res://rest.gd")
	await settle()
	agent.archetype = "Rest"
	await settle()
	check_equal(agent._get_configuration_warnings(), PackedStringArray())
	agent.archetype = "captain"
	root.get_node("World").scripts.clear()
	await settle()


func test_a_plist_is_listed_in_the_file_system_dock():
	check_equal(EditorInterface.get_resource_filesystem().get_file_type(CAST), "TextFile")


func test_a_saved_scene_holds_only_what_was_set():
	var holder = add(Node3D.new())
	for kind in [MindstackEntity, MindstackNoticeable, MindstackHidingPlace, MindstackSound]:
		add(kind.new(), holder)
	EditorInterface.save_scene_as("res://level.tscn", false)
	var names = {}
	for line in FileAccess.get_file_as_string("res://level.tscn").split("\n"):
		check("groups=" not in line, line)
		if " = " in line:
			names[line.get_slice(" = ", 0)] = true
	# Its default differs by class, so Godot always stores it.
	names.erase("height")
	check_equal(root.get_node("Guard/Agent").property_get_revert("height"), 1.6)
	names.sort()
	check_equal(names.keys(), ["archetype", "definitions", "faces_forward", "script", "transform", "turns_back"])


func test_a_2d_guard_with_no_world_knows_the_definitions_of_a_closed_level():
	EditorInterface.close_scene()
	await settle()
	await open("res://flat_guard.tscn")
	EditorInterface.edit_node(root.get_node("Agent"))
	await settle()
	check("sergeant" in archetypes_in_inspector())
	check_equal(root.get_node("Agent")._get_configuration_warnings(), PackedStringArray())
	var to_screen = EditorInterface.get_editor_viewport_2d().global_canvas_transform
	check_near(Gizmos2D.project(root, sketch(root), "sight")[21], to_screen * Vector2(20 * 32, 0), 0.01)


func test_each_node_has_an_icon():
	for entry in ProjectSettings.get_global_class_list():
		if entry.path.begins_with("res://addons/mindstack/nodes/"):
			check(load(entry.icon) is Texture2D, entry.path)


func test_the_plugin_can_be_turned_off_and_on():
	await open("res://level.tscn")
	EditorInterface.set_plugin_enabled("mindstack", false)
	await settle()
	check(not has_gizmo(root.get_node("Guard")))
	await until(func(): return "Enable Mindstack" in warning_in_dock(root.get_node("World")), 3)
	EditorInterface.set_plugin_enabled("mindstack", true)
	await settle()
	check(has_gizmo(root.get_node("Guard")))
	await until(func(): return "Enable Mindstack" not in warning_in_dock(root.get_node("World")), 3)
