extends SceneTree
# Compiles the scripts in the folders that are given as arguments, with Godot's warnings as errors.

const PREFIX = "debug/gdscript/warnings/"
# Godot leaves these off unless it is asked.
const STRICT = ["untyped_declaration", "unsafe_property_access", "unsafe_method_access", "unsafe_call_argument"]


func _initialize():
	for property in ProjectSettings.get_property_list():
		var setting = property.name
		if setting.begins_with(PREFIX) and property.type == TYPE_INT:
			if ProjectSettings.get_setting(setting) == 1 or setting.trim_prefix(PREFIX) in STRICT:
				ProjectSettings.set_setting(setting, 2)
	ProjectSettings.set_setting(PREFIX + "directory_rules", {})
	await ProjectSettings.settings_changed
	await process_frame
	var count = 0
	for folder in OS.get_cmdline_user_args():
		count += _compile(folder)
	print("COMPILED ", count)
	quit()


func _compile(folder):
	var count = 0
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			ResourceLoader.load(folder.path_join(file), "", ResourceLoader.CACHE_MODE_IGNORE)
			count += 1
	for inner in DirAccess.get_directories_at(folder):
		count += _compile(folder.path_join(inner))
	return count
