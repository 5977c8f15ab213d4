extends RefCounted
## Saves a World with its nodes, and puts both back. An entity is found again by its key: the path that it had when it
## joined the world.

const _Packing := preload("packing.gd")
const _Roster := preload("roster.gd")
const _SaveFormat := preload("save_format.gd")

var _world: MindstackWorld
var _runtime: MindstackRuntime
var _roster: _Roster


func _init(world: MindstackWorld) -> void:
	_world = world
	_runtime = world._runtime
	_roster = world._roster


## The bytes are empty after a failure, which has been printed.
func save(data: Dictionary) -> PackedByteArray:
	for id: int in _roster.by_id.keys():
		if _is_doomed(_roster.find(id)):
			_roster.remove(_roster.find(id))
	_roster.settle()
	var minds := _runtime.save()
	if minds.is_empty() or not is_instance_valid(_world):
		return PackedByteArray()
	var records: Dictionary = {}
	for id in _roster.by_id:
		records[id] = _record_of(_roster.by_id[id])
	var contents := {
		"level": _level(),
		"space": _space(),
		"world": minds,
		"entities": records,
		"gone": _roster.gone.keys(),
		"data": _Packing.pack(data, _world),
	}
	return _SaveFormat.encode(contents)


## Returns the reason for a failure, after which nothing has changed; or "".
func restore(bytes: PackedByteArray) -> String:
	var decoded: Variant = _SaveFormat.decode(bytes)
	if decoded is String:
		return decoded
	var contents: Dictionary = decoded
	var records: Dictionary = contents.entities
	_roster.settle()
	var present: Array[MindstackEntity] = []
	present.assign(_roster.by_id.values().filter(func(it: Node) -> bool: return not _is_doomed(it)))
	var matches := _match(records, present)
	if contents.space != _space() or (matches.is_empty() and contents.level != _level()):
		return "it was made in %s, whose world and entities are not those of this scene" % contents.level
	var reason := _runtime.load(contents.world as PackedByteArray)
	if not reason.is_empty():
		return reason

	_world._is_restoring = true
	var cut_off := _roster.unbind_all()
	_roster.has_begun = true
	_roster.is_loading = true
	var remade := _bring_back(records, matches)
	# These came with a scene that was made again, so they are meant to be there.
	for entity in _roster.waiting:
		entity._is_late = false
		present.append(entity)
	_rebind(records, matches, remade)
	_roster.is_loading = false
	_roster.waiting.clear()
	_roster.gone.clear()
	for key: String in contents.gone:
		_roster.gone[key] = true
	_settle_strangers(present)
	_announce(cut_off, contents.data)
	return ""


func _announce(cut_off: Array[MindstackHostTask], data: Variant) -> void:
	var relay := _world._relay
	_Roster.announce_ends(cut_off)
	for id: int in _roster.by_id.keys():
		if _roster.find(id) != null:
			_roster.find(id)._announce_load()
		relay.announce_load(id)
	if is_instance_valid(_world):
		_world._finish_loading(_Packing.unpack(data, _world) as Dictionary)


## Whether the node will be freed at the end of this frame, while the world stays.
func _is_doomed(node: Node) -> bool:
	while node != null and not node.is_queued_for_deletion():
		node = node.get_parent()
	return node != null and node != _world and not node.is_ancestor_of(_world)


func _level() -> String:
	return (_world if _world.owner == null else _world.owner).scene_file_path


func _space() -> Array:
	return [_world.is_2d(), _world.get_units_per_metre()]


func _record_of(entity: MindstackEntity) -> Dictionary:
	var body := entity.body
	var record := {"key": entity._key, "is_late": entity._is_late, "state": _Packing.pack(entity._save(), _world)}
	record.transform = body.get(&"global_transform")
	# A thing that has never moved stays where a later version of the level puts it.
	record.has_moved = entity is MindstackAgent or record.transform != entity._first_transform
	if body is CharacterBody3D or body is CharacterBody2D:
		record.velocity = body.get(&"velocity")
	record.heading = _runtime.get_heading(entity._id)
	record.scene = "" if body.is_ancestor_of(_world) else body.scene_file_path
	record.parent = _world.get_path_to(body.get_parent())
	record.names = [body.name, entity.name]
	return record


## Pairs saved ids with the entities that have their keys.
static func _match(records: Dictionary, entities: Array[MindstackEntity]) -> Dictionary:
	var by_key: Dictionary[String, Array] = {}
	for entity in entities:
		(by_key.get_or_add(entity._key, []) as Array).append(entity)
	var matches := {}
	for id: int in records:
		var namesakes: Array = by_key.get(records[id].key, [])
		for entity: MindstackEntity in namesakes:
			if not entity._is_late or entity.body.scene_file_path == records[id].scene:
				matches[id] = entity
				namesakes.erase(entity)
				break
	return matches


## Makes the nodes that the save has and the scene lacks, and returns their ids. A scene may hold several entities.
func _bring_back(records: Dictionary, matches: Dictionary) -> Dictionary:
	var remade := {}
	for id in _outermost_first(records, records.keys().filter(func(it: int) -> bool: return not matches.has(it))):
		var record: Dictionary = records[id]
		var parent := _world.get_node_or_null(record.parent as NodePath)
		if parent == null or _is_doomed(parent):
			continue
		var body := parent.get_node_or_null(NodePath((record.names[0] as String).validate_node_name()))
		if _is_doomed(body):
			body.name = "Leaving%d" % body.get_instance_id()
		var entity := _entity_in(body, record)
		if entity == null or not _roster.waiting.has(entity):
			entity = _entity_in(_instantiate(record, parent), record)
		if entity != null:
			_roster.waiting.erase(entity)
			entity._key = record.key
			matches[id] = entity
			remade[id] = true
	return remade


## Parents come before their children, whose paths and places depend on theirs.
static func _outermost_first(records: Dictionary, ids: Array) -> Array[int]:
	var ranks := ids.map(func(id: int) -> Array: return [str(records[id].parent).length(), id])
	ranks.sort()
	var sorted: Array[int] = []
	sorted.assign(ranks.map(func(rank: Array) -> int: return rank[1]))
	return sorted


func _instantiate(record: Dictionary, parent: Node) -> Node:
	var scene := _Packing.load_own(record.scene as String) as PackedScene
	var body := null if scene == null else scene.instantiate()
	if body != null and (_entity_in(body, record) == null or not _world._suits(body)):
		body.free()
		return null
	if body != null:
		body.name = record.names[0]
		parent.add_child(body, true)
	return body if is_instance_valid(body) else null


static func _entity_in(body: Node, record: Dictionary) -> MindstackEntity:
	return null if body == null else body.get_node_or_null(NodePath(record.names[1] as String)) as MindstackEntity


func _rebind(records: Dictionary, matches: Dictionary, remade: Dictionary) -> void:
	var ids := _outermost_first(
		records, matches.keys().filter(func(id: int) -> bool: return is_instance_valid(matches[id]))
	)
	# With an id, an entity that changes its parent does not try to join again.
	for id in ids:
		matches[id]._id = id
	for id in ids:
		var entity: MindstackEntity = matches[id]
		var record: Dictionary = records[id]
		entity._is_late = record.is_late
		if remade.has(id):
			entity._first_transform = record.transform
		_put_back(entity.body, record, record.transform if record.has_moved else entity._first_transform)
		_roster.bind(entity, id, record.heading as Vector3)
	for id: int in _runtime.agents():
		if records.has(id) and _roster.find(id) == null:
			push_warning(
				(
					"Mindstack: %s is in the save, but not in the scene, and is left out. Reload the scene before loading."
					% records[id].key
				)
			)
			_runtime.remove(id)
	for id in ids:
		if _roster.find(id) != null:
			_roster.find(id)._load(_Packing.unpack(records[id].state, _world) as Dictionary)


func _put_back(body: Node, record: Dictionary, transform: Variant) -> void:
	var parent := _world.get_node_or_null(record.parent as NodePath)
	var can_move := parent != null and parent != body and not body.is_ancestor_of(parent) and not _is_doomed(parent)
	if can_move and parent != body.get_parent() and not body.is_ancestor_of(_world):
		body.reparent(parent)
	body.set(&"global_transform", transform)
	if record.has("velocity"):
		body.set(&"velocity", record.velocity)
	body.reset_physics_interpolation()


## An entity that the save does not know has come later, has gone before it, or is new in the level.
func _settle_strangers(entities: Array[MindstackEntity]) -> void:
	for index in entities.size():
		if not is_instance_valid(entities[index]) or entities[index]._id != 0:
			continue
		var entity := entities[index]
		if not (entity._is_late or _roster.gone.has(entity._key)):
			_roster.spawn(entity)
		elif entity._came_alone or entity.body.is_ancestor_of(_world) or _has_other_entity(entity):
			entity.queue_free()
		else:
			entity.body.queue_free()


static func _has_other_entity(entity: MindstackEntity) -> bool:
	return entity.body.get_children().any(func(it: Node) -> bool: return it is MindstackEntity and it.get(&"_id") != 0)
