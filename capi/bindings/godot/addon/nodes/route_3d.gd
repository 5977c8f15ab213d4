@tool
@icon("../icons/route_3d.svg")
class_name MindstackRoute3D
extends Node3D
## A patrol route. Its children are its points, in order: [MindstackWaypoint3D]s, or any other [Node3D]s.
##
## Several agents can share one. It has up to 1,024 points. After changing it in a running game, call
## [method MindstackAgent.refresh_route].

## Whether it is walked there and back. Otherwise it loops.
@export var turns_back := false


func _notification(what: int) -> void:
	if what == NOTIFICATION_CHILD_ORDER_CHANGED and Engine.is_editor_hint():
		update_configuration_warnings()


func _get_configuration_warnings() -> PackedStringArray:
	return MindstackEntity._Space.route_warnings(self)
