extends SceneTree
# Runs one test: godot -s run.gd -- FILE METHOD. It prints PASSED if the test came to its end with no failure.


func _initialize():
	var arguments = OS.get_cmdline_user_args()
	var script = load(arguments[0])
	if script == null or not script.can_instantiate():
		quit(1)
		return
	var test = script.new()
	root.add_child(test)
	await process_frame
	await test.call(arguments[1])
	await process_frame
	print("PASSED" if test.has_passed() else "FAILED")
	quit()
