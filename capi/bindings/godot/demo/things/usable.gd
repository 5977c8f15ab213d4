@abstract class_name Usable
extends Node3D
## Something that the thief can use when he stands near it. Its origin is on the floor, outside any solid.

const GROUP := &"usables"

@export_range(0.5, 3.0, 0.1, "suffix:m") var reach := 1.5


func _enter_tree() -> void:
	add_to_group(GROUP)


## What using it would do, in a few words, or an empty string if it cannot be used now.
@abstract func get_prompt(thief: Thief) -> String

@abstract func use(thief: Thief) -> void
