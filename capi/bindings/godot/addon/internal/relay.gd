extends RefCounted
## Runs one frame, and turns the World's rows into signals and tasks. Any handler may free any node, so each step looks
## its nodes up again. The native part calls the methods that start with _on_.

enum _Row { COMMAND, TASK_START, TASK_SUSPEND, TASK_RESUME, TASK_CANCEL, REMOVED, SPAWNED }
enum _Transition { STATE, RUNG, ENEMY }

const _Defaults := preload("default_tasks.gd")
const _ErrorTrap := preload("error_trap.gd")
const _Roster := preload("roster.gd")
const _Spelling := preload("spelling.gd")
const FAULT_EVENT := 0
## A crowd can raise thousands of events in a frame, and printing them all would stall the game.
const PRINTED_A_SECOND := 10

## Seconds that the latest frame took.
var frame_cost := 0.0

var _world: MindstackWorld
var _runtime: MindstackRuntime
var _roster: _Roster
var _trap: _ErrorTrap
var _spelling: _Spelling
var _faults: Array[Array] = []
var _events_this_second := 0
var _second := 0.0


func _init(world: MindstackWorld) -> void:
	_world = world
	_runtime = world._runtime
	_roster = world._roster
	_trap = world._trap
	_spelling = world._spelling


func step(delta: float) -> void:
	var start := Time.get_ticks_usec()
	_world._lighting.advance(delta)
	_roster.settle()
	_roster.has_begun = true
	if _spelling.has_news:
		_spelling.warn()
	_runtime.move(delta, self)
	# A handler may have freed a node, whose agent should not think again.
	_roster.settle()
	_runtime.tick(delta)
	_runtime.drain(self)
	while not _faults.is_empty():
		var fault: Array = _faults.pop_front()
		_on_event(FAULT_EVENT, fault[0] as int, fault[1] as String)
	_second += delta
	if _second >= 1.0:
		if _events_this_second > PRINTED_A_SECOND:
			push_warning("Mindstack: %d more events were not printed." % (_events_this_second - PRINTED_A_SECOND))
		_second = 0.0
		_events_this_second = 0
	frame_cost = (Time.get_ticks_usec() - start) * 1e-6


func restart_open_tasks() -> void:
	_runtime.list_open_tasks(self)


## A load queues no transitions, so this emits the signals for whatever differs from what the agent last announced.
func announce_load(id: int) -> void:
	var agent := _agent(id)
	if agent != null and agent._state != agent._announced_state:
		_on_transition(_Transition.STATE, id, agent._state, agent._announced_state, 0, 0, "", 0)
	agent = _agent(id)
	if agent != null and agent._rung != agent._announced_rung:
		_on_transition(_Transition.RUNG, id, "", "", agent._rung, agent._announced_rung, "load", 0)
	agent = _agent(id)
	if agent != null and _instance_id_of(agent.enemy) != agent._announced_enemy:
		_on_transition(_Transition.ENEMY, id, "", "", 0, 0, "", _runtime.get_enemy(id))


## For an error in a script that the World does not know to have failed.
func queue_fault(id: int, reason: String) -> void:
	var agent := _agent(id)
	if agent != null:
		_faults.append([id, "%s: fault: %s" % [agent.body.name, reason]])


func _agent(id: int) -> MindstackAgent:
	return _roster.find(id) as MindstackAgent


static func _instance_id_of(entity: MindstackEntity) -> int:
	return 0 if entity == null else entity.get_instance_id()


## Emits the agent's signal, and then the world's of the same name.
func _announce(id: int, signal_name: StringName, arguments: Array) -> void:
	var agent := _agent(id)
	if agent != null:
		agent.emit_signal.callv([signal_name] + arguments)
	if is_instance_valid(agent) and is_instance_valid(_world) and _world.has_connections(signal_name):
		_world.emit_signal.callv([signal_name, agent] + arguments)


func _on_transition(
	kind: int, id: int, name: String, previous: String, rung: int, previous_rung: int, cause: String, subject: int
) -> void:
	var agent := _agent(id)
	if agent == null:
		return
	# A save holds the transitions that were still waiting, and the load has already announced where they lead.
	match kind:
		_Transition.STATE:
			agent._state = name
			if name != agent._announced_state or previous in [name, ""]:
				agent._announced_state = name
				_announce(id, &"state_changed", [StringName(name), StringName(previous)])
		_Transition.RUNG:
			agent._rung = rung
			if rung != agent._announced_rung:
				agent._announced_rung = rung
				_announce(id, &"rung_changed", [rung, previous_rung, StringName(cause)])
		_Transition.ENEMY when _instance_id_of(_roster.find(subject)) != agent._announced_enemy:
			agent._announced_enemy = _instance_id_of(_roster.find(subject))
			_announce(id, &"enemy_changed", [_roster.find(subject)])


func _on_row(
	kind: int, id: int, task_id: int, name: String, text: String, number: float, subject: int, place: Variant
) -> void:
	if kind == _Row.SPAWNED:
		_give_body(id, name, place as Vector3)
		return
	if kind == _Row.REMOVED and _roster.find(id) != null:
		_take_away(_roster.find(id))
		return
	var agent := _agent(id)
	if agent == null:
		return
	var task: MindstackHostTask = agent._tasks.get(task_id)
	if kind == _Row.COMMAND or (kind == _Row.TASK_START and task == null):
		var command := MindstackCommand.new() if kind == _Row.COMMAND else MindstackHostTask.new()
		command.agent = agent
		command.name = name.trim_suffix(":")
		command.text = text
		command.number = number
		command._fill(_roster.find(subject), place)
		if kind == _Row.COMMAND:
			_carry_out(command)
		else:
			_start(command as MindstackHostTask, task_id)
	elif task != null and kind == _Row.TASK_CANCEL:
		task._end(MindstackHostTask.Status.CANCELLED)
	elif task != null and (kind == _Row.TASK_SUSPEND or kind == _Row.TASK_RESUME):
		task._set_suspended(kind == _Row.TASK_SUSPEND)


func _carry_out(command: MindstackCommand) -> void:
	command.agent.command_issued.emit(command)
	if is_instance_valid(_world):
		_world.command_issued.emit(command)
	if command.agent == null or command.agent._id == 0:
		return
	var handler := _handler(command.name, command.agent._command_handlers, _world._command_handlers)
	if handler.is_valid():
		_call(handler, command)
	elif not command.agent.command_issued.has_connections() and not _world.command_issued.has_connections():
		_world._warn_once("Nothing handles the command '%s'. See set_command_handler()." % command.name)


func _start(task: MindstackHostTask, task_id: int) -> void:
	var id := task.agent._id
	task._id = task_id
	task.agent._tasks[task_id] = task
	task.agent.task_started.emit(task)
	if is_instance_valid(_world):
		_world.task_started.emit(task)
	if task.name == &"bark":
		_announce(id, &"barked", [StringName(task.text)])
	if task.status != MindstackHostTask.Status.RUNNING:
		return
	var handler := _handler(task.name, task.agent._task_handlers, _world._task_handlers)
	if not handler.is_valid():
		task.run_default()
	elif not _call(handler, task):
		task.fail()


static func _handler(name: StringName, own: Dictionary, shared: Dictionary) -> Callable:
	var handler: Callable = own.get(name, Callable())
	return handler if handler.is_valid() else shared.get(name, Callable())


## Returns whether the handler ran without an error.
func _call(handler: Callable, command: MindstackCommand) -> bool:
	var id := command.agent._id
	var errors := _trap.count
	_invoke(handler, command)
	if _trap.count != errors:
		queue_fault(id, _trap.latest)
	return _trap.count == errors


# A handler with the wrong parameters is an error in the function that calls it, which ends there.
static func _invoke(handler: Callable, command: MindstackCommand) -> void:
	handler.call(command)


func _on_chore_finished(id: int, task_id: int, has_succeeded: bool) -> void:
	var agent := _agent(id)
	if agent != null and agent._tasks.has(task_id):
		_Defaults.finish(agent._tasks[task_id], has_succeeded)


func _on_event(kind: int, id: int, text: String) -> void:
	_events_this_second += 1
	if _events_this_second <= PRINTED_A_SECOND:
		(push_error if kind == FAULT_EVENT else push_warning).call("Mindstack: " + text)
	if kind == FAULT_EVENT:
		_announce(id, &"faulted", [text])


func _take_away(entity: MindstackEntity) -> void:
	var body := entity.body
	_roster.remove(entity)
	if is_instance_valid(entity):
		entity.removed.emit()
	if is_instance_valid(body):
		body.queue_free()


func _give_body(id: int, archetype: StringName, place: Vector3) -> void:
	if not is_instance_valid(_world):
		return
	var scene: PackedScene = _world.spawn_scenes.get(archetype)
	var body := scene.instantiate() if scene != null else null
	var agent := MindstackEntity.of(body) as MindstackAgent
	if agent == null or agent.get_parent() != body or not _world._suits(body):
		push_error(
			(
				"Mindstack: '%s' was spawned, but the world's spawn_scenes has no scene for it whose root has an agent."
				% archetype
			)
		)
		_runtime.remove(id)
		if body != null:
			body.free()
		return
	agent._spawned_id = id
	agent._spawned_at = place
	_world.get_parent().add_child(body, true)
	if is_instance_valid(_world) and is_instance_valid(agent):
		_world.agent_spawned.emit(agent)
