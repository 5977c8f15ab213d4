extends RefCounted
## Chooses the agents that the overlay shows. A large crowd is gone through over several frames.

const _Pen := preload("overlay_pen.gd")
const _Space := preload("space.gd")
const MOST_AGENTS := 24
const AGENTS_A_FRAME := 128

var _agents: Array[MindstackAgent]
var _next := 0
## Each is a distance and an index, so that the engine's own sort can order them.
var _by_pointer := PackedVector2Array()
var _by_camera := PackedVector2Array()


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
			_by_pointer.append(Vector2(spot.distance_to(pointer), index))
			if pen.camera != null:
				_by_camera.append(Vector2(place.distance_to(pen.camera.global_position), index))
	_next = end
	return end == _agents.size()


## The agent nearest the pointer, and then those nearest the camera or, in 2D, the pointer.
func get_chosen() -> Array[MindstackAgent]:
	_by_pointer.sort()
	_by_camera.sort()
	var chosen: Array[MindstackAgent] = []
	for rank in _by_pointer.slice(0, 1) + (_by_pointer if _by_camera.is_empty() else _by_camera):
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
