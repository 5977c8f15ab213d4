class_name MindstackTask
extends MindstackScripted
## A Task written in GDScript, which runs inside the Mind and is saved with it. Add the script to
## [member MindstackWorld.scripts], and States can hand it out by name.
##
## For a task that waits for something in the scene, such as an animation, use [method MindstackAgent.set_task_handler]
## instead.

## What [method _think] returns.
enum Status {
	RUNNING,  ## It is not done yet.
	SUCCEEDED,  ## It is done.
	FAILED,  ## It cannot be done.
}

var _mst_name: StringName


## Called when the task first reaches the front of its lane. The argument holds the task's target, number and text.
func _start(_order: MindstackCommand) -> void:
	pass


## Called each time that the agent thinks while this task is at the front of its lane, with the seconds since the
## previous think. An error here fails the task.
func _think(_delta: float) -> MindstackTask.Status:
	return Status.SUCCEEDED


## Called when another task is pushed in front of this task.
func _suspend() -> void:
	pass


## Called when this task is at the front of its lane again.
func _resume() -> void:
	pass


## Called when the task ends, for whatever reason.
func _stop(_outcome: MindstackState.Outcome) -> void:
	pass


func _mst_dispatch(hook: String, delta: float, arguments: Array) -> Variant:
	if hook == "_think":
		return _think(delta)
	if hook == "_start":
		var order := MindstackCommand.new()
		order.agent = agent
		order.name = _mst_name
		order.text = arguments[0]
		order.number = arguments[1]
		order._fill(_mst_world._roster.find(arguments[2] as int), arguments[3])
		_start(order)
	else:
		callv(hook, arguments)
	return null
