class_name Subtitles
extends VBoxContainer
## Shows what is said within the thief's earshot.

const EARSHOT := 16.0
const MOST_LINES := 3
const LINE_TIME := 3.5
## The words for each line that the stealth kit barks.
const WORDS: Dictionary[StringName, String] = {
	&"quiet_night": "Not so much as an owl tonight.",
	&"cold_in_here": "All that gold, and he won't buy firewood.",
	&"heard_the_news": "They say the baron won that crown at dice.",
	&"stay_sharp": "Eyes open. He may still be about.",
	&"no_rest_tonight": "So much for my nap.",
	&"huh": "Eh?",
	&"hm": "Hmm...",
	&"nothing_there": "Jumping at shadows again.",
	&"must_be_rats": "That cat isn't earning its keep.",
	&"who_is_there": "Who goes there?",
	&"hello": "Is somebody there?",
	&"where_are_you": "I've got all night, you know.",
	&"show_yourself": "Step into the light!",
	&"better_look": "That wants looking into.",
	&"come_out": "Out you come, whoever you are.",
	&"watching_the_door": "You look. I'll cover the way out.",
	&"someone_is_here": "There's a stranger in the house!",
	&"search_the_place": "Every room, every cupboard! Move!",
	&"come_down_here": "Come over here and try that!",
	&"help": "Help! Somebody, help!",
	&"guards": "Guards! Guards, come quickly!",
	&"man_down": "One of ours is down!",
	&"wake_up": "On your feet. Who did this?",
	&"over_there": "Back there! Go and see!",
	&"there_he_is": "I see you, thief!",
	&"halt": "Stand where you are!",
	&"intruder": "Thief! To arms!",
	&"lost_him": "Blast, he's given me the slip.",
	&"where_did_he_go": "He was right here!",
}

var _listener: Node3D


func listen(world: MindstackWorld, listener: Node3D) -> void:
	_listener = listener
	world.barked.connect(_on_barked)
	world.loaded.connect(_keep_latest.bind(0).unbind(1))


func _on_barked(agent: MindstackAgent, line: StringName) -> void:
	var speaker := agent.body as Resident
	if speaker.global_position.distance_to(_listener.global_position) > EARSHOT:
		return
	# A guard's alert can rise faster than one reads, so his new line takes the place of his last.
	if has_node(NodePath(speaker.name)):
		get_node(NodePath(speaker.name)).free()
	var label := Label.new()
	label.name = speaker.name
	label.text = "%s:  %s" % [speaker.title, WORDS.get(line, line.capitalize())]
	label.theme_type_variation = &"Subtitle"
	label.size_flags_horizontal = SIZE_SHRINK_CENTER
	label.add_theme_color_override(&"font_color", speaker.get_alert_color().lightened(0.45))
	add_child(label)
	_keep_latest(MOST_LINES)
	var tween := label.create_tween()
	tween.tween_property(label, ^"modulate:a", 0.0, 0.4).set_delay(LINE_TIME)
	tween.tween_callback(label.queue_free)


func _keep_latest(count: int) -> void:
	while get_child_count() > count:
		get_child(0).free()
