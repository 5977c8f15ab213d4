class_name MindstackState
extends MindstackScripted
## A State written in GDScript. Add the script to [member MindstackWorld.scripts], and definitions can use it like any
## other State.
##
## A request to change State takes effect when the hook returns. If a hook makes several requests, only the first
## counts. Tasks run in lanes, which are named queues such as [code]movement[/code]. Only the task at the front of a
## lane runs. See [MindstackScripted] for what a hook may do, and [MindstackTarget] for what a target may be.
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

## How a task ended. A name that is also in [enum MindstackHostTask.Status] has the same number there.
enum Outcome {
	SUCCEEDED = 1,  ## The task was done.
	FAILED = 2,  ## It could not be done.
	CANCELLED = 3,  ## Its State cancelled it.
	TIMED_OUT = 4,  ## It took longer than its timeout.
}
enum _Verb { PUSH, SWITCH, LAST }


## Called when the State is entered. The argument holds the message or the target that the State was entered with.
func _enter(_cause: MindstackMessage) -> void:
	pass


## Called each time that the agent thinks while this State is on top, with the seconds since the previous think.
func _think(_delta: float) -> void:
	pass


## Called before another State is pushed on top of this State.
func _suspend() -> void:
	pass


## Called when this State is on top again, with the outcome of the State that ended.
func _resume(_outcome: StringName) -> void:
	pass


## Called when the State ends, or its agent is removed. It is not called when the whole world is freed, when a save is
## loaded, or when a hook frees the agent's node.
func _exit() -> void:
	pass


## Called for each message that arrives while this State is on top.
func _on_message(_message: MindstackMessage) -> void:
	pass


## Called when a task that this State handed out has ended.
func _on_task_finished(_task: StringName, _outcome: MindstackState.Outcome) -> void:
	pass


## Called for each sight, sound, alarm or other stimulus. Return [code]true[/code] to let the stimulus raise the agent's
## alert level as usual, or [code]false[/code] to ignore it.
func _on_stimulus(_stimulus: MindstackMessage) -> bool:
	return true


## Pushes another State on top of this State, which is suspended until the new State ends.
func push_state(state: StringName, target: Variant = null) -> void:
	_mst_change_state(_Verb.PUSH, state, target)


## Replaces this State with another.
func switch_state(state: StringName, target: Variant = null) -> void:
	_mst_change_state(_Verb.SWITCH, state, target)


## Ends this State. The State below it resumes with [param outcome].
func end_state(outcome: StringName = &"") -> void:
	_mst_change_state(_Verb.LAST, outcome, null)


## Starts a task at the front of a lane, and suspends the task that was there. [param timeout] is in seconds, or 0 for
## no limit.
func push_task(
	lane: StringName, task: StringName, target: Variant = null, number: float = 0.0, timeout: float = 0.0
) -> void:
	_mst_give_task(_Verb.PUSH, lane, task, target, number, timeout)


## Works like [method push_task], but cancels the task that was at the front of the lane.
func switch_task(
	lane: StringName, task: StringName, target: Variant = null, number: float = 0.0, timeout: float = 0.0
) -> void:
	_mst_give_task(_Verb.SWITCH, lane, task, target, number, timeout)


## Works like [method push_task], but the new task waits until the lane's other tasks have ended.
func queue_task(
	lane: StringName, task: StringName, target: Variant = null, number: float = 0.0, timeout: float = 0.0
) -> void:
	_mst_give_task(_Verb.LAST, lane, task, target, number, timeout)


## Cancels the tasks of a lane.
func clear_tasks(lane: StringName) -> void:
	if _mst_is_in_hook():
		_mst_world._runtime.clear_tasks(lane)


## Returns the number of seconds since this State was entered.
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
