class_name MindstackHostTask
extends MindstackCommand
## A command that takes time, such as a walk. The agent's Mind waits to hear whether it succeeded.
##
## A handler calls [method succeed] or [method fail], at once or in any later frame. If the Mind has cancelled the task
## by then, both methods do nothing.
## [codeblock]
## func _ready() -> void:
##     $MindstackAgent3D.set_task_handler(&"attack", swing)
##
## func swing(task: MindstackHostTask) -> void:
##     $AnimationPlayer.play(&"swing")
##     await $AnimationPlayer.animation_finished
##     task.succeed()
## [/codeblock]

## Emitted when another task interrupts this task. Pause the work until [signal resumed].
signal suspended
## Emitted when the interrupting task has ended. Continue the work.
signal resumed
## Emitted when the task ends, for whatever reason. See [member status].
signal finished

## Whether a task is still running, or how it ended.
enum Status {
	RUNNING,  ## It has not ended.
	SUCCEEDED,  ## The game has done it.
	FAILED,  ## The game could not do it.
	CANCELLED,  ## The Mind cancelled it, it timed out, the agent was removed, or a save was loaded.
}

const _Defaults := preload("../internal/default_tasks.gd")

## Whether the task is still running, or how it ended.
var status: MindstackHostTask.Status:
	get:
		return _status
## Whether the task is paused because another task has interrupted it.
var is_suspended: bool:
	get:
		return _is_suspended

var _status := Status.RUNNING
var _is_suspended := false
var _id := 0
var _runs_default := false


## Tells the Mind that the task is done.
func succeed() -> void:
	_report(Status.SUCCEEDED)


## Tells the Mind that the task cannot be done.
func fail() -> void:
	_report(Status.FAILED)


## Makes the default host carry out the task and report its outcome. Call this from a handler that only adds to the
## default behaviour, for example by playing a sound.
func run_default() -> void:
	if status == Status.RUNNING and not _runs_default and not _is_put_off(run_default):
		_runs_default = true
		_Defaults.start(self)


# The World cannot be called while a script's State is thinking.
func _is_put_off(retry: Callable) -> bool:
	if not agent._runtime.is_busy():
		return false
	retry.call_deferred()
	return true


func _report(outcome: MindstackHostTask.Status) -> void:
	if status == Status.RUNNING and not _is_put_off(_report.bind(outcome)):
		agent._runtime.finish_task(_id, outcome == Status.SUCCEEDED)
		_end(outcome)


func _end(outcome: MindstackHostTask.Status) -> void:
	agent._tasks.erase(_id)
	if _runs_default:
		agent._runtime.stop_chore(agent._id, _id)
	_status = outcome
	_announce_end()


func _announce_end() -> void:
	finished.emit()
	if agent != null:
		agent.task_finished.emit(self)
	if agent != null and agent.world != null:
		agent.world.task_finished.emit(self)


func _set_suspended(is_covered: bool) -> void:
	_is_suspended = is_covered
	agent._runtime.suspend_chore(agent._id, _id, is_covered)
	(suspended if is_covered else resumed).emit()
