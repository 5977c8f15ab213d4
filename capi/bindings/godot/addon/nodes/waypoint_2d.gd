@tool
@icon("../icons/waypoint_2d.svg")
class_name MindstackWaypoint2D
extends Marker2D
## A point of a [MindstackRoute2D], and what is done there.

## How long an agent stays. With -1, it pauses as it usually does.
@export_range(-1.0, 60.0, 0.1, "or_greater", "suffix:s") var wait := -1.0
## Whether the agent turns to face along this node's +x.
@export var faces_forward := false
## The name of a task for the time of the wait, such as [code]sit[/code].
@export var action := &""


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is MindstackRoute2D else ["Its parent must be a MindstackRoute2D."]
