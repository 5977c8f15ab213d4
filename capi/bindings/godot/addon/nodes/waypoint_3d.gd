@tool
@icon("../icons/waypoint_3d.svg")
class_name MindstackWaypoint3D
extends Marker3D
## A point of a [MindstackRoute3D], at which an agent can wait, face a direction or do an action.

## How long an agent stays here. With -1, the stealth kit's guards stay for a random time of 1 to 3 seconds.
@export_range(-1.0, 60.0, 0.1, "or_greater", "suffix:s") var wait := -1.0
## Whether the agent turns to face along this node's -z.
@export var faces_forward := false
## The name of a task that the agent does while it waits, such as [code]sit[/code]. The task is cancelled when the wait
## ends, so set [member wait] to at least the time that the task needs.
@export var action := &""


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is MindstackRoute3D else ["Its parent must be a MindstackRoute3D."]
