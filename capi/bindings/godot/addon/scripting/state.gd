class_name MindstackState
extends MindstackScripted
## A State written in GDScript. Name it in [member MindstackWorld.scripts], and definitions can use it as any other.
##
## A request to change State takes effect when the hook returns, and only the first counts.
## See [MindstackScripted] for what a hook may do, and [MindstackTarget] for what a target may be.
## [codeblock]
## extends MindstackState
##
## var laps := 0
##
## func _enter(_cause: MindstackMessage) -> void:
##     push_task(&"movement", &"walkTo", Vector3(4, 0, 0))
##
## func _on_task_finished(_task: StringName, _outcome: MindstackState.Outcome) -> void:
##     laps += 1
##     end_state(&"done")
## [/codeblock]

## How a task has ended. Each word has the number that it has in [enum MindstackHostTask.Status].
enum Outcome {
	SUCCEEDED = 1,  ## The task was done.
	FAILED = 2,  ## It could not be done.
	CANCELLED = 3,  ## Its State took it back.
	TIMED_OUT = 4,  ## It took longer than its timeout.
}
enum _Verb { PUSH, SWITCH, LAST }


## Called when the State is entered, with the message or the target that it was entered with.
func _enter(_cause: MindstackMessage) -> void:
	pass


## Called at each think while it is on top, with the seconds since the last.
func _think(_delta: float) -> void:
	pass


## Called before another State covers it.
func _suspend() -> void:
	pass


## Called when it is uncovered, with the outcome of the State that ended.
func _resume(_outcome: StringName) -> void:
	pass


## Called when it ends, or its agent is removed. It is not called when the whole world goes, a save is
## loaded, or a hook frees the agent's node.
func _exit() -> void:
	pass


## Called for each message while it is on top.
func _on_message(_message: MindstackMessage) -> void:
	pass


## Called when a task that it handed out has ended.
func _on_task_finished(_task: StringName, _outcome: MindstackState.Outcome) -> void:
	pass


## Called for each sight, sound, alarm or other stimulus. Return whether the agent reacts as usual, by growing alert.
func _on_stimulus(_stimulus: MindstackMessage) -> bool:
	return true


## Covers this State with another.
func push_state(state: StringName, target: Variant = null) -> void:
	_mst_change_state(_Verb.PUSH, state, target)


## Replaces this State with another.
func switch_state(state: StringName, target: Variant = null) -> void:
	_mst_change_state(_Verb.SWITCH, state, target)


## Ends this State. The one below resumes with [param outcome].
func end_state(outcome: StringName = &"") -> void:
	_mst_change_state(_Verb.LAST, outcome, null)


## Starts a task, which covers the one at the front of the lane. [param timeout] is in seconds, or 0 for none.
func push_task(
	lane: StringName, task: StringName, target: Variant = null, number: float = 0.0, timeout: float = 0.0
) -> void:
	_mst_give_task(_Verb.PUSH, lane, task, target, number, timeout)


## As [method push_task], but it cancels the task at the front.
func switch_task(
	lane: StringName, task: StringName, target: Variant = null, number: float = 0.0, timeout: float = 0.0
) -> void:
	_mst_give_task(_Verb.SWITCH, lane, task, target, number, timeout)


## As [method push_task], but it waits behind the lane's last task.
func queue_task(
	lane: StringName, task: StringName, target: Variant = null, number: float = 0.0, timeout: float = 0.0
) -> void:
	_mst_give_task(_Verb.LAST, lane, task, target, number, timeout)


## Cancels the tasks of a lane.
func clear_tasks(lane: StringName) -> void:
	if _mst_is_in_hook():
		_mst_world._runtime.clear_tasks(lane)


## Seconds since it was entered.
func get_time_in_state() -> float:
	return _mst_world._runtime.time_in_state() if _mst_is_in_hook() else 0.0


func _mst_change_state(verb: _Verb, name: StringName, target: Variant) -> void:
	var aim := MindstackTarget.of(target)
	if _mst_is_in_hook():
		_mst_world._runtime.change_state(verb, name, aim._subject_id(), aim._place())


func _mst_give_task(
	verb: _Verb, lane: StringName, task: StringName, target: Variant, number: float, limit: float
) -> void:
	var aim := MindstackTarget.of(target)
	if _mst_is_in_hook():
		_mst_world._runtime.give_task(verb, lane, task, aim._subject_id(), aim._place(), number, limit)


func _mst_dispatch(hook: String, delta: float, arguments: Array) -> Variant:
	match hook:
		"_think":
			_think(delta)
		"_enter", "_on_message", "_on_stimulus":
			var message := MindstackMessage.new()
			message.name = arguments[0]
			message.sender = _mst_world._roster.find(arguments[1] as int)
			message._fill(_mst_world._roster.find(arguments[2] as int), arguments[3])
			message.number = arguments[4]
			return call(hook, message)
		_:
			callv(hook, arguments)
	return null
