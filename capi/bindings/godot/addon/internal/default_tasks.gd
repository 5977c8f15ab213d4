extends RefCounted
## What the default host does with each task. The native part moves bodies and counts seconds.

enum _Work { WALK, RUN, STEER, TURN, LOOK, WAIT }

const MOVES: Dictionary[StringName, _Work] = {
	&"walkTo": _Work.WALK, &"runTo": _Work.RUN, &"steerTo": _Work.STEER, &"turnTo": _Work.TURN, &"lookAt": _Work.LOOK
}
## The seconds that these take. Any other task takes as many as its number says.
const DURATIONS: Dictionary[StringName, float] = {
	&"attack": 0.4, &"shoot": 0.4, &"inspect": 1.0, &"close": 0.5, &"relight": 0.5, &"bark": 2.0
}


static func start(task: MindstackHostTask) -> void:
	var agent := task.agent
	var work: _Work = MOVES.get(task.name, _Work.WAIT)
	if work != _Work.WAIT and task.subject == null and not task.has_position:
		task.fail()
		return
	if work == _Work.WAIT and task.number <= 0.0 and not DURATIONS.has(task.name):
		agent.world._warn_once(
			"Nothing handles the task '%s', so it succeeds at once. See set_task_handler()." % task.name
		)
	var number: float = DURATIONS.get(task.name, task.number)
	agent._runtime.start_chore(agent._id, task._id, work, task._subject_id(), task.position, number)
	if task.is_suspended:
		agent._runtime.suspend_chore(agent._id, task._id, true)


## Called when the walk is over, or the time is up.
static func finish(task: MindstackHostTask, has_succeeded: bool) -> void:
	if has_succeeded and _take_effect(task):
		task.succeed()
	else:
		task.fail()


static func _take_effect(task: MindstackHostTask) -> bool:
	var subject := task.subject
	match task.name:
		&"attack", &"shoot":
			return subject != null and subject._id != 0 and _strike(task.agent, subject, task.name == &"shoot")
		&"inspect":
			if subject is MindstackHidingPlace:
				(subject as MindstackHidingPlace).inspect(task.agent)
		&"close", &"relight":
			if subject is MindstackNoticeable:
				MindstackNoticeable._put_right(subject as MindstackNoticeable, task.agent)
			elif subject != null and subject._id != 0:
				subject.set_tag(&"Ajar" if task.name == &"close" else &"Dark", false)
	return true


static func _strike(agent: MindstackAgent, victim: MindstackEntity, is_shot: bool) -> bool:
	if not (agent.sees(victim) if is_shot else agent._runtime.can_touch(agent._id, victim._id, agent.attack_reach)):
		return false
	if victim is MindstackAgent:
		(victim as MindstackAgent).post(&"ATTACKED", agent)
	if victim.hiding_place != null:
		victim.hiding_place.leave()
	if is_instance_valid(victim) and is_instance_valid(agent):
		victim.struck.emit(agent)
	return true
