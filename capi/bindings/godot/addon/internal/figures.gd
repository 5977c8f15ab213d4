@tool
extends RefCounted
## The shapes that the gizmos and the overlay draw, in global coordinates, with a 2D game's (x, y) as (x, 0, y).

const _Space := preload("space.gd")
## The most degrees between two corners of an arc.
const ARC_STEP := 7.5
## These two are in metres.
const ARROW_HEAD := 0.7
const FACING_LENGTH := 2.0


## The corners of what an agent sees: its feet, and then the arc. It is empty for one that sees nothing.
static func sight(agent: MindstackAgent, feet: Vector3) -> PackedVector3Array:
	var reach := _Space.to_3d(agent.call(&"get_look_direction")) * agent.get_sight_range()
	var degrees := minf(agent.get_field_of_view(), 360.0)
	if reach.is_zero_approx() or degrees <= 0.0:
		return []
	var corners := PackedVector3Array([feet])
	# The fan of a tilted camera is tilted too.
	var right := reach.cross(Vector3.UP)
	var axis := (Vector3.RIGHT if right.is_zero_approx() else right).cross(reach).normalized()
	var steps := ceili(degrees / ARC_STEP)
	for step in steps + 1:
		corners.append(feet + reach.rotated(axis, deg_to_rad(degrees) * (float(step) / steps - 0.5)))
	return corners


## The ends of the lines that join the corners, in pairs.
static func join(corners: PackedVector3Array, is_closed: bool) -> PackedVector3Array:
	var lines := PackedVector3Array()
	for index in corners.size() - (0 if is_closed and corners.size() > 2 else 1):
		lines.append(corners[index])
		lines.append(corners[(index + 1) % corners.size()])
	return lines


## The corners of the triangles that fill a shape which can all be seen from its first corner.
static func fan(corners: PackedVector3Array) -> PackedVector3Array:
	var triangles := PackedVector3Array()
	for index in range(2, corners.size()):
		triangles.append_array([corners[0], corners[index - 1], corners[index]])
	return triangles


## A route's legs, each with an arrowhead for each way in which it is walked.
static func path(route: Node, units_per_metre: float) -> PackedVector3Array:
	var corners := PackedVector3Array(_Space.points_of(route).map(func(row: Array) -> Vector3: return row[0]))
	var turns_back: bool = route.get(&"turns_back")
	var lines := join(corners, not turns_back)
	for index in range(0, lines.size(), 2):
		var from := lines[index]
		var to := lines[index + 1]
		lines.append_array(_arrowhead(from, from.lerp(to, 0.6), units_per_metre))
		if turns_back or corners.size() == 2:
			lines.append_array(_arrowhead(to, to.lerp(from, 0.6), units_per_metre))
	return lines


## An arrow for each of a route's points at which agents turn to face one way.
static func facings(route: Node, units_per_metre: float) -> PackedVector3Array:
	var lines := PackedVector3Array()
	for row in _Space.points_of(route):
		if row[1] != null:
			var place: Vector3 = row[0]
			var tip: Vector3 = place + row[1] * FACING_LENGTH * units_per_metre
			lines.append_array([place, tip])
			lines.append_array(_arrowhead(place, tip, units_per_metre))
	return lines


static func _arrowhead(from: Vector3, tip: Vector3, units_per_metre: float) -> PackedVector3Array:
	var back := (from - tip).limit_length(ARROW_HEAD * units_per_metre)
	var side := back.cross(Vector3.UP) / 2.0
	return [tip, tip + back + side, tip, tip + back - side]
