@tool
@icon("../icons/route_2d.svg")
class_name MindstackRoute2D
extends Node2D
## A patrol route. Its children are its points, in order: [MindstackWaypoint2D]s, or any other [Node2D]s.
##
## Several agents can share a route. A route can have up to 1,024 points. After changing a route in a running game, call
## [method MindstackAgent.refresh_route].

## If this is on, agents turn back at the last point. Otherwise they go on to the first point, in a loop.
@export var turns_back := false


func _notification(what: int) -> void:
	if what == NOTIFICATION_CHILD_ORDER_CHANGED and Engine.is_editor_hint():
		update_configuration_warnings()


func _get_configuration_warnings() -> PackedStringArray:
	return MindstackEntity._Space.route_warnings(self)
