extends CanvasLayer
## Shows what the agents on screen are doing, over the running game. It has no Control, so it takes no input.

const _Choice := preload("overlay_choice.gd")
const _Figures := preload("figures.gd")
const _Pen := preload("overlay_pen.gd")
const _Space := preload("space.gd")
## Milliseconds between two choices of the agents to show.
const CHOICE_INTERVAL := 250
## More cones than this would hide the game.
const MOST_CONES := 8
## The stealth kit's and the stock guard's ladders end just below this alert level.
const FULL_ALERT := 25.0
const RUNG_COLORS: Array[Color] = [
	Color(0.5, 1.0, 0.6), Color(1.0, 1.0, 0.4), Color(1.0, 0.75, 0.3), Color(1.0, 0.55, 0.3), Color(1.0, 0.45, 0.45)
]
const WAY_COLOR := Color(0.3, 0.9, 1.0)
const ENEMY_COLOR := Color(1.0, 0.2, 0.2)
## Metres from the point that others see to an agent's label.
const HEADROOM := 0.5
## How many lines of why() the panel has for an agent that is not under the pointer.
const SUMMARY_LINES := 3
const PANEL_HINT := "Point at an agent to explain it. To hide the panel, turn off the world's shows_overlay_panel."

## The agent that the panel explains is first. Any may have been freed.
var shown: Array[MindstackAgent] = []
## Those whose sight is drawn. An agent that is unconscious, dormant or blind has none.
var looking: Array[MindstackAgent] = []
## The panel about the first.
var details := ""
var status := ""

var _world: MindstackWorld
var _pen := _Pen.new()
var _next_choice := 0
var _choice: _Choice
var _agent_count := 0
## How far each shown agent's feet are above its parent's origin, which is slow to find.
var _feet := PackedFloat32Array()


func _init(world: MindstackWorld) -> void:
	_world = world
	layer = 120
	add_child(_pen)
	_pen.draw.connect(_draw_all)


func _process(_delta: float) -> void:
	_pen.queue_redraw()


func _draw_all() -> void:
	var can_see := _pen.begin(_world.is_2d())
	_choose(can_see)
	var feet: Dictionary[MindstackAgent, Vector3] = {}
	for index in shown.size():
		if can_see and _Choice.is_present(shown[index]):
			feet[shown[index]] = _Space.position_of(shown[index].body) + Vector3.UP * _feet[index]
	var agents: Array[MindstackAgent] = feet.keys()
	for agent in agents:
		if agent in looking:
			_draw_sight(agent, feet[agent], agent == agents[0])
	for agent in agents:
		_draw_aims(agent, feet[agent])
	_pen.status_line(status)
	if not agents.is_empty() and not details.is_empty():
		_pen.panel(details, feet[agents[0]])
	for agent in agents:
		_draw_label(agent, feet[agent])


func _choose(can_see: bool) -> void:
	if _choice == null and Time.get_ticks_msec() >= _next_choice:
		_next_choice = Time.get_ticks_msec() + CHOICE_INTERVAL
		var everyone := _world.get_agents()
		_agent_count = everyone.size()
		_choice = _Choice.new(everyone)
	if _choice == null or (can_see and not _choice.advance(_pen)):
		return
	shown = _choice.get_chosen()
	var has_panel := _world.shows_overlay_panel and not shown.is_empty()
	details = _describe(shown[0], _choice.is_pointing) if has_panel else ""
	_choice = null
	looking.clear()
	for agent in shown:
		if looking.size() < MOST_CONES and agent._runtime.is_looking(agent._id):
			looking.append(agent)
	_feet = PackedFloat32Array(shown.map(func(agent: MindstackAgent) -> float: return _Space.feet_of(agent.body)))
	status = _describe_world(can_see)


func _draw_sight(agent: MindstackAgent, feet: Vector3, is_first: bool) -> void:
	var corners := _Figures.sight(agent, feet)
	if is_first:
		_pen.triangles(_Figures.fan(corners), Color(_color_of(agent), 0.12))
	_pen.lines(_Figures.join(corners, true), Color(_color_of(agent), 1.0 if is_first else 0.5))


func _draw_aims(agent: MindstackAgent, feet: Vector3) -> void:
	var way := PackedVector3Array([feet])
	for corner: Variant in agent.call(&"get_way"):
		way.append(_Space.to_3d(corner))
	_pen.lines(_Figures.join(way, false), WAY_COLOR, 3.0)
	var enemy := agent.enemy
	if enemy != null and enemy.is_inside_tree():
		_pen.lines([_Space.position_of(agent.body), _Space.position_of(enemy.body)], ENEMY_COLOR, 1.5)


func _draw_label(agent: MindstackAgent, feet: Vector3) -> void:
	var up := Vector3.FORWARD * _world.get_units_per_metre() * HEADROOM
	if not _world.is_2d():
		up = Vector3.UP * (agent.height + HEADROOM)
	_pen.label(feet + up, _caption.bind(agent), agent.alert_level / FULL_ALERT, _color_of(agent))


static func _caption(agent: MindstackAgent) -> String:
	var activity := agent.get_activity()
	var doing := String(agent.state) if activity.is_empty() else "%s: %s" % [agent.state, activity]
	return "%s, rung %d, alert %d\n%s" % [agent.body.name, agent.rung, agent.alert_level, doing]


func _describe_world(can_see: bool) -> String:
	if not _world.is_running():
		return "Mindstack is not running. " + _world.error
	var cost := _world.get_frame_cost()
	var text := "Mindstack shows %d of %d agents. %.2f ms a frame" % [shown.size(), _agent_count, cost.total * 1000.0]
	for part: StringName in [&"thinking", &"physics", &"navigation"]:
		text += ", %s %.2f" % [part, cost[part] * 1000.0]
	text += ". Rays %d, paths %d." % [cost[&"rays"], cost[&"paths"]]
	if not can_see:
		text += " There is no camera."
	if not _world.can_process():
		text += " Paused."
	if not details.is_empty():
		text += "\n" + PANEL_HINT
	if not _world.debugger_address.is_empty():
		text += "\nLive debugger: " + _world.debugger_address
	return text


static func _describe(agent: MindstackAgent, is_in_full: bool) -> String:
	var tasks := PackedStringArray()
	for task in agent.get_tasks():
		var subject := "" if task.subject == null or task.subject.body == null else " %s" % task.subject.body.name
		tasks.append("%s%s%s" % [task.name, subject, " (suspended)" if task.is_suspended else ""])
	var listed := "none" if tasks.is_empty() else ", ".join(tasks)
	var why := agent.why().strip_edges()
	if not is_in_full:
		why = "\n".join(why.split("\n").slice(0, SUMMARY_LINES))
	var parts := [agent.body.name, agent.archetype, " > ".join(agent.stack), listed, why]
	return "%s (%s)\nStack: %s\nTasks: %s\n\n%s" % parts


static func _color_of(agent: MindstackAgent) -> Color:
	return RUNG_COLORS[mini(agent.rung, RUNG_COLORS.size() - 1)]
