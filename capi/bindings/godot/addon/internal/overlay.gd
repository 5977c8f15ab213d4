extends CanvasLayer
## Shows what the agents on screen are doing, over the running game. It has no Control, so it takes no input.

const Figures := preload("figures.gd")
const Pen := preload("overlay_pen.gd")
const Space := preload("space.gd")
const MOST_AGENTS := 32
## Milliseconds between two choices of the agents to show, which is the only work that grows with the crowd.
const CHOICE_INTERVAL := 250
## The stealth kit's and the stock guard's ladders end just below this alert level.
const FULL_ALERT := 25.0
const RUNG_COLORS: Array[Color] = [
	Color(0.5, 1.0, 0.6), Color(1.0, 1.0, 0.4), Color(1.0, 0.75, 0.3), Color(1.0, 0.55, 0.3), Color(1.0, 0.4, 0.4)
]
const WAY_COLOR := Color(0.3, 0.9, 1.0)
const ENEMY_COLOR := Color(1.0, 0.2, 0.2)
## Metres from the point that others see to an agent's label.
const HEADROOM := 0.5

## Instance ids, since agents may be freed. The nearest to the pointer is first.
var shown := PackedInt64Array()
## The panel about the first.
var details := ""
var status := ""

var _world: MindstackWorld
var _pen := Pen.new()
var _next_choice := 0
## How far each shown agent's feet are above its parent's origin, which is slow to find.
var _feet: Dictionary[int, float] = {}


func _init(world: MindstackWorld) -> void:
	_world = world
	layer = 120
	add_child(_pen)
	_pen.draw.connect(_draw_all)


func _process(_delta: float) -> void:
	_pen.queue_redraw()


func _draw_all() -> void:
	var can_see := _pen.begin(_world.is_2d())
	if Time.get_ticks_msec() >= _next_choice:
		_next_choice = Time.get_ticks_msec() + CHOICE_INTERVAL
		var everyone := _world.get_agents()
		shown = _choose(everyone) if can_see else PackedInt64Array()
		details = "" if shown.is_empty() else _describe(_find(shown[0]))
		status = _describe_world(everyone.size(), can_see)
	var agents: Array[MindstackAgent] = []
	for id in shown:
		if can_see and _find(id) != null:
			agents.append(_find(id))
	for agent in agents:
		_draw_lines(agent)
	for agent in agents:
		_draw_label(agent)
	_pen.panels(status, "" if agents.is_empty() else details)


func _find(id: int) -> MindstackAgent:
	var agent := instance_from_id(id) as MindstackAgent
	return agent if agent != null and agent.is_in_world() and agent.is_inside_tree() else null


func _choose(agents: Array[MindstackAgent]) -> PackedInt64Array:
	var screen := get_viewport().get_visible_rect()
	var pointer := get_viewport().get_mouse_position()
	if Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		pointer = screen.get_center()
	# Each is a distance and an index, so that the engine's own sort can order them.
	var ranks := PackedVector2Array()
	for index in agents.size():
		var agent := agents[index]
		# One with no State, such as the player, has nothing to show.
		if agent.is_inside_tree() and not agent._state.is_empty():
			var place := Space.position_of(agent.get_parent())
			var spot := _pen.project(place)
			if screen.has_point(spot):
				ranks.append(Vector2(spot.distance_to(pointer), index))
	ranks.sort()
	_feet.clear()
	for rank in ranks.slice(0, MOST_AGENTS):
		var agent := agents[int(rank.y)]
		_feet[agent.get_instance_id()] = Space.feet_of(agent.body)
	return PackedInt64Array(_feet.keys())


func _draw_lines(agent: MindstackAgent) -> void:
	var feet := _feet_of(agent)
	var corners := Figures.sight(agent, feet)
	var is_first := agent.get_instance_id() == shown[0]
	if is_first:
		_pen.triangles(Figures.fan(corners), Color(_color_of(agent), 0.12))
	# A crowd's cones would hide the game.
	_pen.lines(Figures.join(corners, true), Color(_color_of(agent), maxf(1.0 if is_first else 0.2, 1.5 / shown.size())))
	var way := PackedVector3Array([feet])
	for corner: Variant in agent.call(&"get_way"):
		way.append(Space.to_3d(corner))
	_pen.lines(Figures.join(way, false), WAY_COLOR, 2.0)
	var enemy := agent.enemy
	if enemy != null and enemy.is_inside_tree():
		_pen.lines([Space.position_of(agent.body), Space.position_of(enemy.body)], ENEMY_COLOR, 2.0)


func _draw_label(agent: MindstackAgent) -> void:
	var up := Vector3.FORWARD * _world.get_units_per_metre() * HEADROOM
	if not _world.is_2d():
		up = Vector3.UP * (agent.height + HEADROOM)
	var activity := agent.get_activity()
	var texts := PackedStringArray(
		[
			"%s, rung %d, alert %.1f" % [agent.body.name, agent.rung, agent.alert_level],
			String(agent.state) if activity.is_empty() else "%s: %s" % [agent.state, activity]
		]
	)
	_pen.label(_feet_of(agent) + up, texts, agent.alert_level / FULL_ALERT, _color_of(agent))


func _feet_of(agent: MindstackAgent) -> Vector3:
	return Space.position_of(agent.body) + Vector3.UP * _feet[agent.get_instance_id()]


func _describe_world(count: int, can_see: bool) -> String:
	if not _world.is_running():
		return "Mindstack is not running. " + _world.error
	var cost := _world.get_frame_cost()
	var text := "Mindstack: %d of %d agents shown. %.2f ms a frame" % [shown.size(), count, cost[&"total"] * 1000.0]
	for part: StringName in [&"thinking", &"physics", &"navigation"]:
		text += ", %s %.2f" % [part, cost[part] * 1000.0]
	text += ". Rays %d, paths %d." % [cost[&"rays"], cost[&"paths"]]
	if not can_see:
		text += " There is no camera."
	if not _world.can_process():
		text += " Paused."
	if not _world.debugger_address.is_empty():
		text += "\nLive debugger: " + _world.debugger_address
	return text


static func _describe(agent: MindstackAgent) -> String:
	var tasks := PackedStringArray()
	for task in agent.get_tasks():
		var subject := "" if task.subject == null or task.subject.body == null else " %s" % task.subject.body.name
		tasks.append("%s%s%s" % [task.name, subject, " (suspended)" if task.is_suspended else ""])
	var listed := "none" if tasks.is_empty() else ", ".join(tasks)
	var parts := [agent.body.name, agent.archetype, " > ".join(agent.stack), listed, agent.why().strip_edges()]
	return "%s (%s)\nStack: %s\nTasks: %s\n\n%s" % parts


static func _color_of(agent: MindstackAgent) -> Color:
	return RUNG_COLORS[mini(agent.rung, RUNG_COLORS.size() - 1)]
