@tool
extends RefCounted
## Reads a world's definitions and scripts into its runtime.

const EXTENSIONS: PackedStringArray = ["plist", "json", "xml"]
## The sections whose definitions are States, with the word for one of each.
const STATE_SECTIONS: Dictionary[String, String] = {
	"machines": "Machine", "brains": "Brain", "flows": "Flow", "trees": "Tree"
}
## Deeper folders are taken for a link that leads back to itself.
const DEEPEST := 32

## Lint's findings, each as [severity, text], if they were asked for. 0 is a note, 1 a warning and 2 an error.
var findings: Array = []

var _world: MindstackWorld
var _fingerprint := ""


func _init(world: MindstackWorld) -> void:
	_world = world


## The definitions files in a folder and below it, in the order in which they are loaded.
static func files_in(folder: String, depth: int = 0) -> PackedStringArray:
	var paths := PackedStringArray()
	if folder.is_empty() or depth > DEEPEST or not DirAccess.dir_exists_absolute(folder):
		return paths
	for file in DirAccess.get_files_at(folder):
		if not file.begins_with(".") and file.get_extension().to_lower() in EXTENSIONS:
			paths.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		if not inner.begins_with(".") and inner != "__MACOSX":
			paths.append_array(files_in(folder.path_join(inner), depth + 1))
	paths.sort()
	return paths


## Whether a file or a setting has changed since [method link]. It reads every file, since dates are too coarse.
func is_stale() -> bool:
	return _fingerprint != _take_fingerprint()


## Makes or reloads the runtime's World. Returns the reason for a failure, or "".
func link(runtime: MindstackRuntime, lints: bool = false) -> String:
	_fingerprint = _take_fingerprint()
	findings = []
	var folder := _world.definitions
	if not folder.is_empty() and not DirAccess.dir_exists_absolute(folder):
		var advice := " Enable the Mindstack plugin, and export again." if OS.has_feature("template") else ""
		return "The folder of definitions %s does not exist.%s" % [folder, advice]
	runtime.begin_library()
	if _world.uses_stealth_kit:
		runtime.load_kit("stealth")
	var mistake := _add_scripts(runtime)
	if not mistake.is_empty():
		return mistake
	var files: Array[Array] = []
	for path in files_in(folder):
		files.append([path, FileAccess.get_file_as_bytes(path)])
		if FileAccess.get_open_error() != OK:
			return "%s cannot be read: %s." % [path, error_string(FileAccess.get_open_error())]
	if lints and not files.is_empty():
		findings = runtime.lint(files)
	mistake = runtime.load_files(files)
	if mistake.is_empty():
		mistake = _find_clash(runtime, "in " + folder)
	return mistake if not mistake.is_empty() else runtime.link(_world.random_seed, _world.get_units_per_metre())


func _take_fingerprint() -> String:
	var parts: Array = [_world.definitions, _world.uses_stealth_kit, _world.scripts, _world.get_units_per_metre()]
	for path in files_in(_world.definitions):
		parts.append_array([path, FileAccess.get_md5(path)])
	return str(parts)


func _add_scripts(runtime: MindstackRuntime) -> String:
	var mistake := _find_clash(runtime, "that comes with Mindstack")
	for name in _world.scripts:
		if mistake.is_empty():
			mistake = _add_script(runtime, name, _world.scripts[name])
	return mistake


# One State would replace the other, and any error would then point at a file that never mentions the script.
func _find_clash(runtime: MindstackRuntime, origin: String) -> String:
	for section in STATE_SECTIONS:
		for name: String in runtime.names(section):
			var script: Script = _world.scripts.get(name)
			if _base_of(script) == MindstackState:
				return (
					"The script %s is named '%s' in the world's scripts, but so is a %s %s. Give the script another name there."
					% [script.resource_path, name, STATE_SECTIONS[section], origin]
				)
	return ""


static func _base_of(script: Script) -> Script:
	while script != null and script not in [MindstackState, MindstackTask, MindstackInput]:
		script = script.get_base_script()
	return script


func _add_script(runtime: MindstackRuntime, name: StringName, script: Script) -> String:
	if name.is_empty() or script == null:
		return "Each of the world's scripts needs a name and a script, and '%s' lacks one." % name
	var base := _base_of(script)
	if base == null or not (Engine.is_editor_hint() or script.can_instantiate()):
		return (
			"%s, the script of '%s', has an error, or does not extend MindstackState, MindstackTask or MindstackInput."
			% [script.resource_path, name]
		)
	if base == MindstackState:
		runtime.add_state(name, script.resource_path, _make.bind(name, script), _overrides(script, "_on_stimulus"))
	elif base == MindstackTask:
		runtime.add_task(name, script.resource_path, _make.bind(name, script))
	else:
		var takes_target := _overrides(script, "_evaluate_target")
		var input: MindstackInput = null if Engine.is_editor_hint() else script.call(&"new")
		runtime.add_input(name, _evaluate.bind(input, takes_target), takes_target)
	return ""


# The list has a method once for each class that defines it.
static func _overrides(script: Script, method: String) -> bool:
	var names := script.get_script_method_list().map(func(it: Dictionary) -> String: return it.name)
	return names.count(method) > 1


# The editor links too, but runs none of the game's scripts.
func _make(name: StringName, script: Script) -> MindstackScripted:
	if Engine.is_editor_hint() or not is_instance_valid(_world):
		return null
	var scripted: MindstackScripted = script.call(&"new")
	scripted._mst_world = _world
	if scripted is MindstackTask:
		(scripted as MindstackTask)._mst_name = name
	return scripted


func _evaluate(agent_id: int, target_id: int, input: MindstackInput, takes_target: bool) -> float:
	if input == null or not is_instance_valid(_world):
		return 0.0
	var agent := _world._roster.find(agent_id) as MindstackAgent
	var target := _world._roster.find(target_id)
	if agent == null or (takes_target and target == null):
		return 0.0
	var trap := _world._trap
	var errors := trap.count
	var number := input._evaluate_target(agent, target) if takes_target else input._evaluate(agent)
	if trap.count == errors:
		return number
	if is_instance_valid(_world):
		_world._relay.queue_fault(agent_id, trap.latest)
	return 0.0
