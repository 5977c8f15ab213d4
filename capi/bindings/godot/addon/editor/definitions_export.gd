@tool
extends EditorExportPlugin
## Puts definitions in exports. Godot leaves out whatever is not a resource.

const _Definitions := preload("../internal/definitions.gd")
const SCENE_EXTENSIONS: PackedStringArray = ["tscn", "scn"]
## A pack has no empty folders, and a world refuses a folder that is missing. A world ignores hidden files.
const PLACEHOLDER := ".mindstack"

var _packed: Dictionary[String, bool] = {}


func _get_name() -> String:
	return "Mindstack"


# A script may choose a world's folder, so every .plist goes in, unless the preset excludes it.
func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_packed.clear()
	for path in _Definitions.files_in("res://"):
		if path.get_extension().to_lower() == "plist" and not _is_excluded(path):
			_pack(path)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if _packed.has(path):
		skip()
	_packed[path] = true
	var scene := load(path) as PackedScene if path.get_extension() in SCENE_EXTENSIONS else null
	if scene != null:
		for folder in _folders_of_worlds(scene.get_state()):
			_pack_folder(folder)


func _pack_folder(folder: String) -> void:
	if not folder.begins_with("res://") or not DirAccess.dir_exists_absolute(folder):
		return
	var paths := _Definitions.files_in(folder)
	for path in paths:
		_pack(path)
	if paths.is_empty() and not _packed.has(folder):
		_packed[folder] = true
		add_file(folder.path_join(PLACEHOLDER), "\n".to_utf8_buffer(), false)


func _pack(path: String) -> void:
	if not _packed.has(path):
		_packed[path] = true
		add_file(path, FileAccess.get_file_as_bytes(path), false)


func _is_excluded(path: String) -> bool:
	for filter in get_export_preset().get_exclude_filter().split(",", false):
		if path.matchn(filter.strip_edges()) or path.trim_prefix("res://").matchn(filter.strip_edges()):
			return true
	var folder := path.get_base_dir()
	while folder != "res://":
		if FileAccess.file_exists(folder.path_join(".gdignore")):
			return true
		folder = folder.get_base_dir()
	return false


static func _folders_of_worlds(state: SceneState) -> PackedStringArray:
	var folders := PackedStringArray()
	for node in state.get_node_count():
		var properties := {}
		for index in state.get_node_property_count(node):
			properties[state.get_node_property_name(node, index)] = state.get_node_property_value(node, index)
		var script: Script = properties.get(&"script")
		while script != null and script != MindstackWorld:
			script = script.get_base_script()
		# A node with no type belongs to another scene, which names its script.
		if properties.get(&"definitions") is String and (script != null or state.get_node_type(node).is_empty()):
			folders.append((properties[&"definitions"] as String).simplify_path())
	return folders
