extends "res://test.gd"
# Plays the tutorial's level as its reader would. It is an autoload, since an exported game runs no other script.


func _ready():
	await frames(1)
	await _play(get_tree().current_scene)
	print("PASSED" if has_passed() else "FAILED")
	get_tree().quit()


# The navigation map is prepared on another thread, as it is by default, so the first frames take real time.
func _process(_delta):
	if Engine.get_process_frames() < 120:
		OS.delay_msec(8)


func _play(level):
	var guard = level.get_node("Guard/MindstackAgent3D")
	var player = level.get_node("Player/MindstackAgent3D")
	var states = record(guard.state_changed)
	var blows = record(player.struck)
	print("The %s sees %d m" % [guard.archetype, guard.get_sight_range()])
	check_equal(guard.body.get_script(), null)
	for point in guard.route.get_children():
		await until(_is_at.bind(guard, point), 20, "he walks to " + point.name)
	check_equal(guard.rung, 0)
	await _hold("ui_right", 2)
	await _hold("ui_up", 2)
	await until(func(): return not blows.is_empty(), 30, "he strikes")
	var names = states.map(func(arguments): return arguments[0])
	check("Suspicious" in names and "Combat" in names, str(names))


func _is_at(guard, point):
	return (guard.body.position - point.position).slide(Vector3.UP).length() < 1


func _hold(action, time):
	Input.action_press(action)
	await seconds(time)
	Input.action_release(action)
