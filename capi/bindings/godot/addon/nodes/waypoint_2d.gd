@tool
@icon("../icons/waypoint_2d.svg")
class_name MindstackWaypoint2D
extends Marker2D
## A point of a [MindstackRoute2D], at which an agent can wait, face a direction or do an action.

## How long an agent stays here. With -1, the stealth kit's guards stay for a random time of 1 to 3 seconds.
@export_range(-1.0, 60.0, 0.1, "or_greater", "suffix:s") var wait := -1.0
## Whether the agent turns to face along this node's +x.
@export var faces_forward := false
## The name of a task that the agent does while it waits, such as [code]sit[/code]. The task is cancelled when the wait
## ends, so set [member wait] to at least the time that the task needs.
@export var action := &""


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is MindstackRoute2D else ["Its parent must be a MindstackRoute2D."]
