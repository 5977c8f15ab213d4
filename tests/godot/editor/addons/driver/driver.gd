@tool
extends EditorPlugin
# An editor is slow to start, so one runs all the tests that are given as arguments.

var _calm_frames = 0


# The first scan reloads every script, which would cancel an await.
func _process(_delta):
	_calm_frames = 0 if EditorInterface.get_resource_filesystem().is_scanning() else _calm_frames + 1
	if _calm_frames == 30:
		set_process(false)
		_run()


func _run():
	for method in OS.get_cmdline_user_args():
		var test = load("res://editor_test.gd").new()
		add_child(test)
		print("BEGIN ", method)
		await test.call(method)
		print("PASSED " if test.has_passed() else "FAILED ", method)
		test.free()
	get_tree().quit()
