@tool
extends RefCounted
## Keeps the catalogs of the edited scene up to date, and prints what is wrong with their definitions.

const _Catalog := preload("../internal/catalog.gd")
## By a finding's severity.
const THEME_COLORS: Array[StringName] = [&"font_color", &"warning_color", &"error_color"]
const REMEMBERED: Array[StringName] = [&"definitions", &"uses_stealth_kit", &"pixels_per_metre"]

## A scene with no world, such as a guard's, uses this copy of the world that was last edited, even in an earlier run.
var _stand_in := MindstackWorld.new()
var _remembered: Dictionary = EditorInterface.get_editor_settings().get_project_metadata("mindstack", "world", {})
## The revision of each catalog that the scene used at the last poll, by its instance id.
var _revisions: Dictionary[int, int] = {}
## What was last printed of each world, by its instance id.
var _reports: Dictionary[int, Array] = {}


func _init() -> void:
	_dress_stand_in()


func close() -> void:
	_Catalog.latest = null
	_stand_in.free()


## Returns whether the definitions that these nodes use have changed since the last call.
func poll(nodes: Array[Node]) -> bool:
	var worlds: Array[MindstackWorld] = []
	worlds.assign(nodes.filter(func(node: Node) -> bool: return node is MindstackWorld))
	if not worlds.is_empty():
		_remember(worlds[0])
	elif not nodes.is_empty():
		worlds.append(_stand_in)
	var revisions: Dictionary[int, int] = {}
	for world in worlds:
		var catalog := world._get_catalog()
		catalog.refresh()
		_Catalog.latest = catalog
		revisions[catalog.get_instance_id()] = catalog.revision
		if world != _stand_in:
			_report(world)
	var have_changed := revisions != _revisions
	_revisions = revisions
	return have_changed


func _report(world: MindstackWorld) -> void:
	var problems := world._get_catalog().get_problems()
	if problems == _reports.get(world.get_instance_id(), []):
		return
	_reports[world.get_instance_id()] = problems
	for problem: Array in problems:
		_print(problem[1] as String, THEME_COLORS[problem[0]])
	if problems.is_empty():
		_print("the definitions have no problems now.", &"success_color")


static func _print(text: String, theme_color: StringName) -> void:
	var color := EditorInterface.get_editor_theme().get_color(theme_color, &"Editor")
	# A bracket would be read as BBCode, and a terminal would show the escape for one as it is written.
	if "[" in text:
		print("Mindstack: ", text)
	else:
		print_rich("[color=#%s]Mindstack: %s[/color]" % [color.to_html(false), text])


func _remember(world: MindstackWorld) -> void:
	var settings := {&"scripts": {}}
	for setting in REMEMBERED:
		settings[setting] = world.get(setting)
	for name in world.scripts:
		if world.scripts[name] != null:
			settings.scripts[name] = world.scripts[name].resource_path
	if settings != _remembered:
		_remembered = settings
		EditorInterface.get_editor_settings().set_project_metadata("mindstack", "world", settings)
		_dress_stand_in()


func _dress_stand_in() -> void:
	for setting in REMEMBERED:
		_stand_in.set(setting, _remembered.get(setting, _stand_in.get(setting)))
	_stand_in.scripts.clear()
	var paths: Dictionary = _remembered.get(&"scripts", {})
	for name: StringName in paths:
		var path: String = paths[name]
		if ResourceLoader.exists(path, "Script"):
			_stand_in.scripts[name] = load(path)
