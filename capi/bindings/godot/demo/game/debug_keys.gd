class_name DebugKeys
extends Node
## Switches Mindstack's overlay and its live debugger on and off.

signal announced(text: String)

@export var world: MindstackWorld


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"toggle_overlay"):
		world.shows_overlay = not world.shows_overlay
	elif event.is_action_pressed(&"toggle_debugger"):
		world.live_debugger = not world.live_debugger
		var address := world.debugger_address
		announced.emit("The live debugger is off" if address.is_empty() else "The live debugger is at " + address)
