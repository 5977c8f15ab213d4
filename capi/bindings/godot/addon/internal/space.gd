@tool
extends RefCounted
## The native host works in 3D, with a 2D game's (x, y) as (x, 0, y). These functions hide the difference.


static func to_3d(place: Variant) -> Vector3:
	if place is Vector2:
		var flat: Vector2 = place
		return Vector3(flat.x, 0.0, flat.y)
	return place


static func to_2d(place: Vector3) -> Vector2:
	return Vector2(place.x, place.z)


## The place as the node's own kind of vector.
static func as_in(node: Node, place: Vector3) -> Variant:
	if node is Node2D:
		return to_2d(place)
	return place


static func is_spatial(node: Node) -> bool:
	return node is Node3D or node is Node2D


static func position_of(node: Node) -> Vector3:
	return to_3d(node.get(&"global_position"))


## The level direction of the node's -z in 3D, or of its +x in 2D.
static func forward_of(node: Node) -> Vector3:
	var forward := Vector3.ZERO
	if node is Node2D:
		forward = to_3d((node as Node2D).global_transform.x)
	else:
		forward = (-(node as Node3D).global_basis.z).slide(Vector3.UP)
	return Vector3.FORWARD if forward.is_zero_approx() else forward.normalized()


## How far above a node's origin its collision shapes begin. A capsule is often centred on the origin.
static func feet_of(node: Node) -> float:
	var lowest := INF
	for child in node.get_children():
		var holder := child as CollisionShape3D
		if holder != null and holder.shape != null:
			var bounds := holder.global_transform * holder.shape.get_debug_mesh().get_aabb()
			lowest = minf(lowest, bounds.position.y - position_of(node).y)
	return lowest if is_finite(lowest) else 0.0


static func colliders_of(node: Node) -> Array[RID]:
	var colliders: Array[RID] = []
	var kind := "CollisionObject2D" if node is Node2D else "CollisionObject3D"
	for part: Node in [node] + node.find_children("*", kind, true, false):
		if part.is_class(kind):
			colliders.append(part.call(&"get_rid"))
	return colliders


## The points of a route, as the native host takes them.
static func points_of(route: Node) -> Array[Array]:
	var points: Array[Array] = []
	for point in route.get_children().filter(is_spatial) as Array[Node]:
		var row: Array = [position_of(point), null, null, ""]
		if point is MindstackWaypoint3D or point is MindstackWaypoint2D:
			if point.get(&"faces_forward"):
				row[1] = forward_of(point)
			if point.get(&"wait") >= 0.0:
				row[2] = point.get(&"wait")
			row[3] = point.get(&"action")
		points.append(row)
	return points


static func route_warnings(route: Node) -> PackedStringArray:
	if route.get_children().any(is_spatial):
		return []
	return ["A route needs points. Add waypoints, or any markers, as its children."]
