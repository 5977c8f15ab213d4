class_name QuickSaves
extends Node
## Saves and loads at a key. The world saves every Mind, door and lamp, and other nodes add their own data when it
## emits [signal MindstackWorld.saving].

signal announced(text: String)

const PATH := "user://quick.save"

@export var world: MindstackWorld
@export var heist: Heist


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"quick_save") and not heist.is_over():
		announced.emit("Saved" if world.save_game(PATH) == OK else "The game could not be saved")
	elif event.is_action_pressed(&"quick_load"):
		if FileAccess.file_exists(PATH):
			announced.emit("Loaded" if world.load_game(PATH) == OK else "The save could not be loaded")
		else:
			announced.emit("There is no save yet")
