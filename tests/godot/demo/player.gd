extends "res://test.gd"
# Plays the demo through its input actions, as a person does. It only reads the game's state, and never sets any.

const UPSTAIRS = 3.25
const LADDER = [&"Idle", &"Suspicious", &"Searching", &"AgitatedSearching", &"Combat"]

var main
var world
var thief
var heist
# Each State that a resident has been in, by name, with the height at which it was entered.
var history = {}


func start():
	process_mode = PROCESS_MODE_ALWAYS
	get_tree().change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	await meet_the_scene()


func meet_the_scene():
	await get_tree().scene_changed
	main = get_tree().current_scene
	world = main.get_node("World")
	thief = main.get_node("Thief")
	heist = main.get_node("Heist")
	world.state_changed.connect(_note_state)
	await frames(10)


func resident(title):
	return main.get_node("Manor/People/" + title)


func hud(path):
	return main.get_node("Hud/" + path)


func subtitles():
	return hud("Subtitles").get_children().map(func(label): return label.text)


func press(action):
	for is_pressed in [true, false]:
		var event = InputEventAction.new()
		event.action = action
		event.pressed = is_pressed
		Input.parse_input_event(event)
		await frames(2)


# Clicks on the screen, where the camera shows a place.
func click(place):
	for is_pressed in [true, false]:
		var event = InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_pressed
		event.position = get_viewport().get_camera_3d().unproject_position(place)
		get_viewport().push_input(event, true)
		await frames(2)


# Presses the key, if the HUD offers what is expected.
func use(prompt):
	await frames(2)
	check(hud("Prompt").visible, "there is no prompt to " + prompt)
	check_equal(hud("Prompt").text, "[E]  " + prompt)
	await press("use")


func sneak_to(place):
	await _set_crouching(true)
	await _go_to(place)


func walk_to(place):
	await _set_crouching(false)
	await _go_to(place)


func run_to(place):
	Input.action_press("run")
	await _go_to(place)
	Input.action_release("run")


func _set_crouching(is_crouching):
	if thief.is_crouching != is_crouching:
		await press("crouch")


# The navigation mesh stands in for a person's eyes. It stops early if the game ends.
func _go_to(place):
	var corners = NavigationServer3D.map_get_path(thief.get_world_3d().navigation_map, thief.position, place, true)
	var deadline = world.get_time() + 30.0
	for corner in corners:
		while _way_to(corner).length() > 0.2 and world.get_time() < deadline and not heist.is_over():
			_tilt_stick(_way_to(corner).normalized())
			await frames(1)
	_tilt_stick(Vector2.ZERO)
	if not heist.is_over():
		check_near(thief.position, place, 0.7)


func _way_to(place):
	return Vector2(place.x - thief.position.x, place.z - thief.position.z)


func _tilt_stick(way):
	var strengths = {"move_left": -way.x, "move_right": way.x, "move_up": -way.y, "move_down": way.y}
	for action in strengths:
		if strengths[action] > 0.0:
			Input.action_press(action, strengths[action])
		else:
			Input.action_release(action)


func _note_state(agent, state, _previous):
	history.get_or_add(agent.body, {})[state] = agent.body.global_position.y
	var note = "%6.2f  %s is %s at %.1v; the thief is at %.1v"
	print(note % [world.get_time(), agent.body.name, state, agent.body.global_position, thief.position])
