class_name MindstackTask
extends MindstackScripted
## A Task written in GDScript, which runs inside the Mind and is saved with it. Name it in
## [member MindstackWorld.scripts], and States can hand it out.
##
## For a task that waits on the scene, such as an animation, use [method MindstackAgent.set_task_handler] instead.

## What [method _think] returns.
enum Status {
	RUNNING,  ## It is not done yet.
	SUCCEEDED,  ## It is done.
	FAILED,  ## It cannot be done.
}

var _mst_name: StringName


## Called when it first comes to the front of its lane, with what it was given.
func _start(_order: MindstackCommand) -> void:
	pass


## Called at each think while it is at the front, with the seconds since the last. An error here fails the task.
func _think(_delta: float) -> MindstackTask.Status:
	return Status.SUCCEEDED


## Called when another task covers it.
func _suspend() -> void:
	pass


## Called when it is uncovered.
func _resume() -> void:
	pass


## Called when it ends, for whatever reason.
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
