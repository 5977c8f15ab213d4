class_name MindstackTarget
extends RefCounted
## What a task, a message or a blackboard entry is about. A target holds an entity, a place, both or neither.
##
## A method that [i]takes[/i] a target accepts any of these: a [MindstackEntity], a node that has an entity as its
## child, any other [Node3D] or [Node2D] (which gives its position), a [Vector3], a [Vector2], a [MindstackTarget], or
## [code]null[/code].

## The entity, or [code]null[/code] if there is none or it has been freed.
var subject: MindstackEntity:
	get:
		return subject if is_instance_valid(subject) else null
## Whether the target has a place.
var has_position := false
## The place in a 3D game, in global coordinates.
var position := Vector3.ZERO
## The place in a 2D game, in global coordinates.
var position_2d: Vector2:
	get:
		return Vector2(position.x, position.z)


## Makes a target from any of the forms that the class's description lists. Anything else prints an error, and gives an
## empty target.
static func of(target: Variant) -> MindstackTarget:
	var made := MindstackTarget.new()
	if typeof(target) == TYPE_OBJECT and not is_instance_valid(target):
		return made
	if target is MindstackTarget:
		return target
	if target is Node:
		var node: Node = target
		made.subject = MindstackEntity.of(node)
		if made.subject != null:
			return made
		if (node is Node3D or node is Node2D) and node.is_inside_tree():
			target = node.get(&"global_position")
	if target is Vector3 or target is Vector2:
		made._fill(null, MindstackEntity._Space.to_3d(target))
	elif target != null:
		push_error("Mindstack: %s is not an entity or a place, so it cannot be a target." % [target])
	return made


func _fill(entity: MindstackEntity, place: Variant) -> void:
	subject = entity
	has_position = place != null
	if has_position:
		position = place


func _subject_id() -> int:
	return 0 if subject == null else subject._id


func _place() -> Variant:
	if has_position:
		return position
	return null
