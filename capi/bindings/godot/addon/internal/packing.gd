extends RefCounted
## Turns a script's variables into data that a save can hold, and back. Objects are saved by what finds them again.

const OBJECT := &"mindstack object"
## A deeper container is taken for one that holds itself.
const DEEPEST := 32


static func pack(value: Variant, world: MindstackWorld, outer: Array = []) -> Variant:
	match typeof(value):
		TYPE_OBJECT:
			return _pack_object(value as Object, world) if is_instance_valid(value) else null
		TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID:
			return _leave_out(type_string(typeof(value)), world)
		TYPE_ARRAY, TYPE_DICTIONARY:
			if outer.size() > DEEPEST or outer.any(is_same.bind(value)):
				return _leave_out("container that holds itself", world)
			return _map(value, pack.bind(world, outer + [value]))
	return value


static func unpack(value: Variant, world: MindstackWorld) -> Variant:
	if value is Dictionary and (value as Dictionary).has(OBJECT):
		return _unpack_object(value[OBJECT], world)
	if value is Array or value is Dictionary:
		return _map(value, unpack.bind(world))
	return value


## Sets a variable, and keeps the types of an array's or a dictionary's items.
static func assign(object: Object, variable: String, value: Variant) -> void:
	var present: Variant = object.get(variable)
	if typeof(present) == typeof(value) and (value is Array or value is Dictionary):
		@warning_ignore_start("unsafe_method_access")
		present = present.duplicate()
		present.assign(value)
		@warning_ignore_restore("unsafe_method_access")
		value = present
	object.set(variable, value)


## A container of plain items keeps its type.
static func _map(container: Variant, change: Callable) -> Variant:
	if container is Array:
		var array: Array = container
		return array if _is_plain(array.get_typed_builtin()) else array.map(change)
	var dictionary: Dictionary = container
	if _is_plain(dictionary.get_typed_key_builtin()) and _is_plain(dictionary.get_typed_value_builtin()):
		return dictionary
	var entries := {}
	for key: Variant in dictionary:
		entries[change.call(key)] = change.call(dictionary[key])
	return entries


static func _is_plain(type: int) -> bool:
	return type not in [TYPE_NIL, TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID, TYPE_ARRAY, TYPE_DICTIONARY]


static func _pack_object(object: Object, world: MindstackWorld) -> Variant:
	if object is MindstackEntity:
		return {OBJECT: (object as MindstackEntity)._id}
	if object is MindstackTarget:
		var target := object as MindstackTarget
		return {OBJECT: [target._subject_id(), target._place()]}
	if object is Node and (object as Node).is_inside_tree() and world.is_inside_tree():
		return {OBJECT: world.get_path_to(object as Node)}
	if object is Resource and (object as Resource).resource_path.begins_with("res://"):
		return {OBJECT: (object as Resource).resource_path}
	return _leave_out(object.get_class(), world)


static func _unpack_object(address: Variant, world: MindstackWorld) -> Object:
	match typeof(address):
		TYPE_INT:
			return world._roster.find(address as int)
		TYPE_ARRAY:
			var target := MindstackTarget.new()
			target._fill(world._roster.find(address[0] as int), address[1])
			return target
		TYPE_NODE_PATH:
			return world.get_node_or_null(address as NodePath)
	return load_own(str(address))


## A save may name only the game's own resources, since loading one can run its script.
static func load_own(path: String) -> Resource:
	var is_own := path.begins_with("res://") and not path.contains("..")
	return load(path) if is_own and ResourceLoader.exists(path) else null


static func _leave_out(kind: String, world: MindstackWorld) -> Variant:
	world._warn_once("A %s cannot be saved, so it will be null after a load or a reload." % kind)
	return null
