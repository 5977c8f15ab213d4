@tool
extends EditorPlugin
## Puts the editor's parts together, and tells them when the scene or the definitions may have changed.

const _DefinitionsExport := preload("definitions_export.gd")
const _DefinitionsWatch := preload("definitions_watch.gd")
const _Gizmos2D := preload("gizmos_2d.gd")
const _Gizmos3D := preload("gizmos_3d.gd")
const _Sketchbook := preload("sketchbook.gd")
## Seconds between two looks at the definitions and at the whole scene.
const POLL_INTERVAL := 1.0
const TEXT_EXTENSIONS := "docks/filesystem/textfile_extensions"

var _export: _DefinitionsExport
var _gizmos: _Gizmos3D
var _sketchbook: _Sketchbook
var _watch: _DefinitionsWatch
var _until_poll := 0.0
var _is_edited := true


func _enter_tree() -> void:
	_export = _DefinitionsExport.new()
	_sketchbook = _Sketchbook.new()
	_gizmos = _Gizmos3D.new(_sketchbook)
	_watch = _DefinitionsWatch.new()
	add_export_plugin(_export)
	add_node_3d_gizmo_plugin(_gizmos)
	set_force_draw_over_forwarding_enabled()
	_sketchbook.changed.connect(_redraw)
	scene_changed.connect(_note_edit.unbind(1))
	get_undo_redo().history_changed.connect(_note_edit)
	get_undo_redo().version_changed.connect(_note_edit)
	EditorInterface.get_selection().selection_changed.connect(_note_edit)
	_show_plists_as_text()


func _exit_tree() -> void:
	remove_export_plugin(_export)
	remove_node_3d_gizmo_plugin(_gizmos)
	_watch.close()
	_export = null
	_gizmos = null
	_sketchbook = null
	_watch = null


func _disable_plugin() -> void:
	update_overlays()
	# A world warns while the plugin is off, which the settings say only after this call.
	get_tree().call_group_flags(SceneTree.GROUP_CALL_DEFERRED, MindstackWorld._GROUP, &"update_configuration_warnings")


func _process(delta: float) -> void:
	_until_poll -= delta
	if _is_edited or _until_poll <= 0.0:
		_poll()
	else:
		# A drag is no edit until it ends.
		_sketchbook.follow(EditorInterface.get_selection().get_selected_nodes())


func _forward_canvas_force_draw_over_viewport(canvas: Control) -> void:
	_Gizmos2D.draw(canvas, _sketchbook)


func _note_edit() -> void:
	_is_edited = true


func _poll() -> void:
	var nodes := _addon_nodes_in(EditorInterface.get_edited_scene_root())
	var have_definitions_changed := _watch.poll(nodes)
	for node in nodes:
		if have_definitions_changed or _is_edited:
			node.update_configuration_warnings()
		if have_definitions_changed and node is MindstackAgent:
			node.notify_property_list_changed()
	_sketchbook.survey(nodes)
	_is_edited = false
	_until_poll = POLL_INTERVAL


func _redraw(subject: Node) -> void:
	if subject is Node3D:
		_gizmos.refresh(subject as Node3D)
	else:
		update_overlays()


static func _addon_nodes_in(root: Node) -> Array[Node]:
	var nodes: Array[Node] = []
	if root != null and root.is_inside_tree():
		nodes.append(root)
		nodes.append_array(root.find_children("*", "", true, false))
	return nodes.filter(_is_of_addon)


static func _is_of_addon(node: Node) -> bool:
	return node is MindstackWorld or node is MindstackEntity or node is MindstackRoute3D or node is MindstackRoute2D


# The FileSystem dock hides files of unknown kinds. The setting serves all the user's projects, so it is only added to.
static func _show_plists_as_text() -> void:
	var settings := EditorInterface.get_editor_settings()
	var extensions: String = settings.get_setting(TEXT_EXTENSIONS)
	if "plist" not in extensions.split(","):
		settings.set_setting(TEXT_EXTENSIONS, (extensions + ",plist").trim_prefix(","))
