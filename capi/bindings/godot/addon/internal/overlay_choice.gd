extends RefCounted
## Chooses the agents that the overlay shows. A large crowd is gone through over several frames.

const _Pen := preload("overlay_pen.gd")
const _Space := preload("space.gd")
const MOST_AGENTS := 24
const AGENTS_A_FRAME := 128
## The pointer is on an agent within this many pixels of it.
const POINTER_REACH := 40.0

## Whether the first of the chosen agents is under the pointer. [method get_chosen] sets it.
var is_pointing := false

var _agents: Array[MindstackAgent]
var _next := 0
## Each is a distance and an index, so that the engine's own sort can order them.
var _by_pointer := PackedVector2Array()
var _by_camera := PackedVector2Array()
## The same, after the negated rung, so that the highest rung comes first.
var _by_rung := PackedVector3Array()


func _init(agents: Array[MindstackAgent]) -> void:
	_agents = agents


## Looks at some more agents, and returns whether that was all of them.
func advance(pen: _Pen) -> bool:
	var viewport := pen.get_viewport()
	var screen := viewport.get_visible_rect()
	var pointer := (
		screen.get_center() if Input.mouse_mode == Input.MOUSE_MODE_CAPTURED else viewport.get_mouse_position()
	)
	var end := mini(_next + AGENTS_A_FRAME, _agents.size())
	for index in range(_next, end):
		# The player would often be the nearest, and has nothing to show.
		if not is_present(_agents[index]) or _agents[index].archetype == &"player":
			continue
		var place := _Space.position_of(_agents[index].body)
		var spot := pen.project(place)
		if screen.has_point(spot):
			var head := pen.project(place + Vector3.UP * _agents[index].height)
			var nearest := Geometry2D.get_closest_point_to_segment(pointer, spot, head) if head.is_finite() else spot
			_by_pointer.append(Vector2(nearest.distance_to(pointer), index))
			_by_rung.append(Vector3(-_agents[index].rung, nearest.distance_to(pointer), index))
			if pen.camera != null:
				_by_camera.append(Vector2(place.distance_to(pen.camera.global_position), index))
	_next = end
	return end == _agents.size()


## The first is the agent under the pointer, or else the agent on the highest rung. Then come those nearest the camera
## or, in 2D, the pointer.
func get_chosen() -> Array[MindstackAgent]:
	_by_pointer.sort()
	_by_camera.sort()
	_by_rung.sort()
	var first := _by_pointer.slice(0, 1)
	is_pointing = not first.is_empty() and first[0].x <= POINTER_REACH
	if not first.is_empty() and not is_pointing:
		first[0] = Vector2(_by_rung[0].y, _by_rung[0].z)
	var chosen: Array[MindstackAgent] = []
	for rank in first + (_by_pointer if _by_camera.is_empty() else _by_camera):
		if is_present(_agents[int(rank.y)]) and _agents[int(rank.y)] not in chosen:
			chosen.append(_agents[int(rank.y)])
		if chosen.size() == MOST_AGENTS:
			break
	return chosen


## The agent may have been freed.
static func is_present(agent: Variant) -> bool:
	if not is_instance_valid(agent):
		return false
	var entity: MindstackEntity = agent
	return entity.is_in_world() and entity.is_inside_tree()
