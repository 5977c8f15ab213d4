@tool
@icon("../icons/waypoint_3d.svg")
class_name MindstackWaypoint3D
extends Marker3D
## A point of a [MindstackRoute3D], and what is done there.

## How long an agent stays. With -1, it pauses as it usually does.
@export_range(-1.0, 60.0, 0.1, "or_greater", "suffix:s") var wait := -1.0
## Whether the agent turns to face along this node's -z.
@export var faces_forward := false
## The name of a task for the time of the wait, such as [code]sit[/code].
@export var action := &""


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is MindstackRoute3D else ["Its parent must be a MindstackRoute3D."]
