@tool
@icon("../icons/agent.svg")
@abstract class_name MindstackAgent
extends MindstackEntity
## A [MindstackEntity] that has a Mind, which decides what it does. Use [MindstackAgent3D] or [MindstackAgent2D].
##
## The Mind hands out tasks, and the addon's built-in code (the default host) carries them out: it walks the agent's
## parent over the navigation mesh, turns it, and attacks.[br]
## Signals are emitted after all agents have thought, so their handlers may call anything. As elsewhere in Godot, free
## the node that emitted the signal with [method Node.queue_free]. A load also emits [signal state_changed],
## [signal rung_changed] and [signal enemy_changed] for whatever it changes, and a handler cannot save or load then.[br]
## See [MindstackTarget] for what a target may be.

# The internal scripts emit these signals.
@warning_ignore_start("unused_signal")

## Emitted when a different State is on top of the agent's stack. [param previous] is empty for the first State.
signal state_changed(state: StringName, previous: StringName)
## Emitted when the agent moves to another rung (stage) of its alert ladder. [param cause] is a stimulus such as
## [code]sight[/code], or [code]decay[/code] when the agent calms down, or [code]load[/code] when a save is loaded.
signal rung_changed(rung: int, previous: int, cause: StringName)
## Emitted when the agent's enemy changes. [param enemy] is [code]null[/code] if it no longer has one.
signal enemy_changed(enemy: MindstackEntity)
## Emitted when the agent says a line, such as [code]who_is_there[/code]. Play the audio or show the subtitle here.
signal barked(line: StringName)
## Emitted when the agent's Mind gives a command, which is an instant order that needs no answer.
signal command_issued(command: MindstackCommand)
## Emitted when the agent's Mind hands out a task. After a load, it is emitted again for each task that was in progress.
signal task_started(task: MindstackHostTask)
## Emitted when a task ends, for whatever reason. See [member MindstackHostTask.status].
signal task_finished(task: MindstackHostTask)
## Emitted when a script or a definition has an error while it runs for this agent. The message is printed too, and the
## agent carries on.
signal faulted(message: String)

## The kind of character: the name of an archetype in the world's definitions, or of a State. Setting it while the game
## runs gives the agent a new Mind.
@export var archetype := &"guard":
	set = _set_archetype

@export_group("Moving")
## The agent's speed in the tasks [code]walkTo[/code] and [code]steerTo[/code].
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m/s") var walk_speed := 1.5:
	set(value):
		walk_speed = value
		_describe_body()
## The agent's speed in the task [code]runTo[/code].
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m/s") var run_speed := 4.0:
	set(value):
		run_speed = value
		_describe_body()
## How fast the agent turns its body and its head.
@export_range(1.0, 1080.0, 1.0, "or_greater", "suffix:°/s") var turn_rate := 360.0:
	set(value):
		turn_rate = value
		_describe_body()
## If this is on and the parent is a character body, the parent is moved with [code]move_and_slide()[/code], so it
## collides as it walks. Turn this off for a crowd. The parent is then placed directly on its path, which is far
## cheaper.
@export var uses_physics := true:
	set(value):
		uses_physics = value
		_describe_body()
## Whether [code]move_and_slide()[/code] is also called while the agent stands still, so that it falls and rides
## platforms. If this is off, your game can carry the body or lay it down while it is not walking.
@export var falls_when_idle := false:
	set(value):
		falls_when_idle = value
		_describe_body()
## Whether the parent is rotated when the agent turns. A turn keeps the parent's pitch and roll. Turn this off for a
## sprite with four views, and choose the view from [code]get_look_direction()[/code].
@export var turns_body := true:
	set(value):
		turns_body = value
		_describe_body()
## How near the enemy must be at the end of an [code]attack[/code] for the blow to land.
@export_range(0.0, 5.0, 0.1, "or_greater", "suffix:m") var attack_reach := 2.2

## The name of the State on top of the agent's stack, as the latest [signal state_changed] gave it.
var state: StringName:
	get:
		return _state
## The agent's rung on its alert ladder, as the latest [signal rung_changed] gave it. Rung 0 is calm.
var rung: int:
	get:
		return _rung
## The names of the agent's States, from the bottom of its stack to the top.
var stack: PackedStringArray:
	get:
		return PackedStringArray(_runtime.stack(_id) if _id != 0 and not _runtime.is_busy() else [])
## How alert the agent is. If you change this, the agent moves to the matching rung the next time that it thinks.
var alert_level: float:
	get:
		return _runtime.get_alert_level(_id) if _id != 0 else 0.0
	set(value):
		if _can_call():
			_runtime.set_alert_level(_id, value)
## The entity that the agent treats as its enemy, or [code]null[/code].
var enemy: MindstackEntity:
	get:
		return world._roster.find(_runtime.get_enemy(_id)) if _id != 0 else null
	set(value):
		if _can_call():
			_runtime.set_enemy(_id, 0 if value == null else value._id)
## A dormant agent does not think, see or hear. An agent is also dormant while its node cannot process, as when the node
## is disabled.
var is_dormant := false:
	set(value):
		is_dormant = value
		_apply_dormancy()

var _state := &""
var _rung := 0
# What its signals last said. The enemy is an instance id, since a load may give an agent's id to another node.
@warning_ignore_start("unused_private_class_variable")
var _announced_state := &""
var _announced_rung := 0
var _announced_enemy := 0
@warning_ignore_restore("unused_private_class_variable")
var _tasks: Dictionary[int, MindstackHostTask] = {}
var _task_handlers: Dictionary[StringName, Callable] = {}
var _command_handlers: Dictionary[StringName, Callable] = {}
var _colliders: Array[RID] = []
var _has_settled := false
var _has_own_home := false
var _is_reading_archetype := false
# These two are set if a definition's `spawn:` has made the agent before its node.
var _spawned_id := 0
var _spawned_at := Vector3.ZERO


## Makes [param handler] carry out one kind of task for this agent, in place of the world's handler or the default host.
## The handler receives the [MindstackHostTask]. Pass an empty [Callable] to remove the handler.
func set_task_handler(task_name: StringName, handler: Callable) -> void:
	_task_handlers[task_name] = handler
	_note_handlers()


## Makes [param handler] carry out one kind of command for this agent, in place of the world's handler. The handler
## receives the [MindstackCommand]. Pass an empty [Callable] to remove the handler.
func set_command_handler(command_name: StringName, handler: Callable) -> void:
	_command_handlers[StringName(command_name.trim_suffix(":"))] = handler
	_note_handlers()


## Returns the tasks that the agent has handed out and that have not ended.
func get_tasks() -> Array[MindstackHostTask]:
	return _tasks.values()


## Sends the agent a message, such as the stealth kit's [code]KNOCKED_OUT[/code]. The agent reads it the next time that
## it thinks.
func post(message: StringName, target: Variant = null, number: float = 0.0) -> void:
	_send(message, false, MindstackTarget.of(target), number)


## Works like [method post], but the agent handles the message at once. Any signals that result come in the next frame.
func send_priority(message: StringName, target: Variant = null, number: float = 0.0) -> void:
	_send(message, true, MindstackTarget.of(target), number)


## Makes the agent notice something that only your game knows about. [param kind] names a stimulus, such as
## [code]touch[/code], [code]projectile[/code] or [code]missing_item[/code].
func raise_stimulus(kind: StringName, target: Variant = null) -> void:
	var aim := MindstackTarget.of(target)
	if _can_call():
		_runtime.raise_stimulus(_id, kind, aim._subject_id(), aim._place())


## Returns the entity or place in one entry of the agent's blackboard. The archetype declares the entries.
func recall(entry: StringName) -> MindstackTarget:
	var target := MindstackTarget.new()
	var row := _runtime.recall(_id, entry) if _can_call() else []
	if not row.is_empty():
		target._fill(world._roster.find(row[0] as int), row[1])
	return target


## Writes an entry of the agent's blackboard. Pass [code]null[/code] to clear the entry.
func remember(entry: StringName, target: Variant) -> void:
	var aim := MindstackTarget.of(target)
	if _can_call():
		_runtime.remember(_id, entry, aim._subject_id(), aim._place())


## Returns how aware the agent is of an entity, from 0 to 1. At 1, the agent has recognised the entity.
func get_awareness(target: MindstackEntity) -> float:
	return _runtime.get_awareness(_id, target._id) if _can_ask_about(target) else 0.0


## Returns whether the agent sees an entity now.
func sees(target: MindstackEntity) -> bool:
	return _can_ask_about(target) and _runtime.sees(_id, target._id)


## Returns the entities within the [code]neighbor_radius[/code] of the agent's archetype.
func get_neighbors() -> Array[MindstackEntity]:
	var neighbors: Array[MindstackEntity] = []
	for id: int in _runtime.neighbors(_id) if _can_call() else []:
		if world._roster.find(id) != null:
			neighbors.append(world._roster.find(id))
	return neighbors


## Multiplies the agent's sight and hearing, as for a guard who is drunk or dazzled. A scale of 0 switches that sense
## off.
func set_sense_scales(sight: float, hearing: float) -> void:
	if _can_call():
		_runtime.set_sense_scales(_id, sight, hearing)


## Sets the agent's home, the post that it returns to. By default, that is where it stood on its first frame. If
## [param place] is a node, the agent also faces the way that the node faces.
func set_home(place: Variant) -> void:
	var aim := MindstackTarget.of(place)
	var node: Node = aim.subject.body if aim.subject != null else place if place is Node else null
	if _can_call() and (aim.has_position or aim.subject != null):
		_has_own_home = true
		var facing := _runtime.get_heading(_id) if node == null else _Space.forward_of(node)
		_runtime.set_home(_id, aim.position if aim.subject == null else aim.subject._feet(), facing)


## Reads the points of the agent's route again. Call this after you move, add or remove points. The agent continues from
## the nearest point.
func refresh_route() -> void:
	if _id == 0 or not _has_settled:
		return
	var path: Node = get(&"route") if is_instance_valid(get(&"route")) else null
	if path != null and path.is_inside_tree():
		var points := _Space.points_of(path)
		for point in points:
			_world._spelling.add_action(point[3] as StringName)
		_runtime.set_route(_id, points, path.get(&"turns_back") as bool)
	else:
		_runtime.set_route(_id, [], false)


## Returns how far the agent sees in full light, in the game's units.
func get_sight_range() -> float:
	return _describe_sight().x


## Returns the width of the agent's field of view, in degrees.
func get_field_of_view() -> float:
	return _describe_sight().y


## Returns the name of what the top State is doing: a Tree's node, a Machine's state or a Brain's behaviour.
func get_activity() -> StringName:
	return _runtime.activity(_id) if _can_call() else &""


## Explains in words why the agent is in its State, with file names and line numbers. The explanation says more if
## [member MindstackWorld.traces] is on.
func why() -> String:
	var words := _runtime.why(_id) if _can_call() else ""
	return words.replace("Call start_tracing() first", "Turn on the world's traces")


## Explains in words why the agent does or does not see an entity.
func why_not_seen(target: MindstackEntity) -> String:
	if not _can_ask_about(target):
		return ""
	# The World knows a hidden entity only as one that has no light on it.
	if target.hiding_place != null and _runtime.is_looking(_id) and not sees(target):
		var names := [body.name, target.body.name, target.hiding_place.body.name]
		return "%s does not see %s, since the target is hiding in %s." % names
	return _runtime.why_not_seen(_id, target._id)


func _notification(what: int) -> void:
	if what in [NOTIFICATION_DISABLED, NOTIFICATION_ENABLED, NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED]:
		_apply_dormancy.call_deferred()


func _validate_property(property: Dictionary) -> void:
	if property.name == "archetype" and Engine.is_editor_hint():
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(MindstackWorld._catalog_for(self).archetypes)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	var nearest := MindstackWorld.find(self)
	if nearest != null and nearest._get_catalog().error.is_empty():
		var mistake: String = nearest._get_catalog().describe(archetype).error
		if not mistake.is_empty():
			warnings.append(mistake)
	if archetype.is_empty():
		warnings.append("It has no archetype, so it will do nothing. Choose one, such as guard.")
	if body is RigidBody3D or body is RigidBody2D:
		if archetype != &"player":
			warnings.append("The default host cannot walk a rigid body. Use a character body, or handle its tasks.")
	if body != null and body.get_children().filter(func(it: Node) -> bool: return it is MindstackAgent).size() > 1:
		warnings.append("Its parent has several agents, which will each try to move it.")
	return warnings


func _set_archetype(value: StringName) -> void:
	if _id != 0 and not _is_reading_archetype:
		var reason := _runtime.set_archetype(_id, value)
		if not reason.is_empty():
			push_error("Mindstack: %s: %s" % [get_path() if is_inside_tree() else NodePath(name), reason])
			return
		if _id != 0:
			_read_mind()
	archetype = value
	if Engine.is_editor_hint() and is_inside_tree():
		update_configuration_warnings()
		if body is Node3D:
			(body as Node3D).update_gizmos()


func _describe_sight() -> Vector2:
	if Engine.is_editor_hint():
		var catalog := MindstackWorld._catalog_for(self)
		var description := catalog.describe(archetype)
		var metres: float = description.sight_range
		return Vector2(metres * catalog.units_per_metre_of(body), description.field_of_view as float)
	var info := _runtime.describe_archetype(_id) if _can_call() else []
	return Vector2.ZERO if info.is_empty() else Vector2(info[1] as float, info[2] as float)


func _send(message: StringName, has_priority: bool, aim: MindstackTarget, number: float) -> void:
	if _can_call():
		_world._spelling.note(_Spelling.Kind.MESSAGE, message)
		_runtime.send(_id, message, has_priority, aim._subject_id(), aim._place(), number)


func _note_handlers() -> void:
	if _id != 0:
		_world._spelling.note_handlers(_task_handlers, _command_handlers)


func _can_ask_about(target: MindstackEntity) -> bool:
	return _can_call() and target != null and target._id != 0 and target.world == world


# When the whole tree is paused the world does not tick, so no agent need sleep.
func _apply_dormancy() -> void:
	if _id == 0 or not is_inside_tree() or not world.is_inside_tree():
		return
	if _runtime.is_busy():
		_apply_dormancy.call_deferred()
	else:
		_runtime.set_dormant(_id, is_dormant or (world.can_process() and not can_process()))


func _get_colliders() -> Array[RID]:
	return _colliders


func _usual_height() -> float:
	return 1.6


# Radians from its parent's forward to the way that it faces.
func _front() -> float:
	return 0.0


func _forward() -> Vector3:
	return super().rotated(Vector3.DOWN, _front())


func _describe_body() -> void:
	super()
	if _id != 0:
		_runtime.set_gait(_id, walk_speed, run_speed, turn_rate, uses_physics, falls_when_idle, turns_body, _front())


func _take_agent() -> void:
	_colliders = _Space.colliders_of(body)
	if _spawned_id == 0:
		super()
		return
	var place := _spawned_at + Vector3.DOWN * _Space.feet_of(body)
	body.set(&"global_position", _Space.as_in(body, place))
	world._roster.bind(self, _spawned_id, _forward())
	world._roster.introduce(self)
	_spawned_id = 0
	_apply_starting_data()
	_read_mind()
	_read_archetype()


func _begin() -> void:
	_has_settled = false
	_has_own_home = false
	super()
	_set_archetype(archetype)
	if _id != 0:
		# An archetype puts its own number in place of a 0.
		for value_name in starting_values:
			if starting_values[value_name] == 0.0:
				set_value(value_name, 0.0)
		_apply_dormancy()


func _settle() -> void:
	super()
	_has_settled = true
	_note_handlers()
	if not _has_own_home:
		_runtime.set_home(_id, _feet(), _forward())
	if get(&"route") != null:
		refresh_route()


# Brings the properties up to date with a Mind that has changed without signals.
func _read_mind() -> void:
	var names := _runtime.stack(_id)
	_state = &"" if names.is_empty() else names.back()
	_rung = _runtime.rung(_id)


# For an agent that a load or a definition has made, whose archetype may not be the node's.
func _read_archetype() -> void:
	var actual: String = _runtime.describe_archetype(_id)[0]
	if not actual.is_empty():
		_is_reading_archetype = true
		archetype = actual
		_is_reading_archetype = false


func _unbind() -> Array[MindstackHostTask]:
	super()
	var tasks := get_tasks()
	_tasks.clear()
	for task in tasks:
		task._status = MindstackHostTask.Status.CANCELLED
	return tasks


func _save() -> Dictionary:
	return super().merged({"is_dormant": is_dormant})


func _load(saved: Dictionary) -> void:
	super(saved)
	_has_settled = true
	is_dormant = saved.get("is_dormant", false)
	_read_mind()
	_read_archetype()
