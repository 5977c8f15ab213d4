class_name MindstackHostTask
extends MindstackCommand
## A command that takes time, such as a walk. The agent's Mind waits to hear how it went.
##
## A handler calls [method succeed] or [method fail], at once or on any later frame. The Mind may cancel the task
## meanwhile, and then both do nothing.
## [codeblock]
## func _ready() -> void:
##     $MindstackAgent3D.set_task_handler(&"attack", swing)
##
## func swing(task: MindstackHostTask) -> void:
##     $AnimationPlayer.play(&"swing")
##     await $AnimationPlayer.animation_finished
##     task.succeed()
## [/codeblock]

## Another task has covered this one, which should stand still.
signal suspended
## It is uncovered, and should go on.
signal resumed
## It has ended, for whatever reason. See [member status].
signal finished

## How a task stands.
enum Status {
	RUNNING,  ## It has not ended.
	SUCCEEDED,  ## The game has done it.
	FAILED,  ## The game could not do it.
	CANCELLED,  ## The Mind no longer wants it, or it timed out, or the agent has gone, or a save was loaded.
}

const _Defaults := preload("../internal/default_tasks.gd")

## How it stands.
var status: MindstackHostTask.Status:
	get:
		return _status
## Whether another task covers it.
var is_suspended: bool:
	get:
		return _is_suspended

var _status := Status.RUNNING
var _is_suspended := false
var _id := 0
var _runs_default := false


## Reports that it is done.
func succeed() -> void:
	_report(Status.SUCCEEDED)


## Reports that it cannot be done.
func fail() -> void:
	_report(Status.FAILED)


## Has the default host carry the task out, and report it. A handler that only adds to a task ends with this.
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
