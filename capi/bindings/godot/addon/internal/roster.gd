extends RefCounted
## Keeps a world's entities and the World's agents in step, as nodes come and go.

const _Space := preload("space.gd")

var by_id: Dictionary[int, MindstackEntity] = {}
## The keys of entities that were placed in the level and have gone since. Loading a save removes them again.
var gone: Dictionary[String, bool] = {}
## Whether the World has ticked. An entity that joins after that is no part of the level.
var has_begun := false
## While a save is being loaded, entities that would join are listed here instead.
var is_loading := false
var waiting: Dictionary[MindstackEntity, bool] = {}

var _runtime: MindstackRuntime
var _ray: RefCounted
var _namesakes: Dictionary[String, int] = {}
var _made_up_name := RegEx.create_from_string("@\\w+@\\d+")
var _newcomers: Array[int] = []
var _absent: Array[int] = []
## Rays pass through agents' bodies, since guards would otherwise hide the player from one another.
var _colliders: Dictionary[RID, bool] = {}
var _are_colliders_stale := false


func _init(runtime: MindstackRuntime, ray: RefCounted) -> void:
	_runtime = runtime
	_ray = ray


func find(id: int) -> MindstackEntity:
	return by_id.get(id)


## The key of an entity at this path. Godot numbers the names that it makes up anew in each run, so those are counted.
func make_key(path: NodePath) -> String:
	var key := _made_up_name.sub(str(path), "@", true)
	if "@" not in key:
		return key
	_namesakes[key] = _namesakes.get(key, 0) + 1
	return "%s %d" % [key, _namesakes[key]]


## Makes a new agent for the entity.
func spawn(entity: MindstackEntity) -> void:
	if is_loading:
		waiting[entity] = true
		return
	var id := _runtime.spawn(entity._key, entity._feet(), entity._forward())
	if id == 0:
		push_error("Mindstack: %s could not join the world, for the reason above." % entity.get_path())
		return
	bind(entity, id, entity._forward())
	introduce(entity)
	entity._begin()


## Gives the entity an agent that exists.
func bind(entity: MindstackEntity, id: int, heading: Vector3) -> void:
	by_id[id] = entity
	gone.erase(entity._key)
	entity._id = id
	entity._runtime = _runtime
	_runtime.add_body(id, entity.body.get_instance_id(), _Space.feet_of(entity.body), heading)
	entity._describe_body()
	for collider in entity._get_colliders():
		_colliders[collider] = true
		_are_colliders_stale = true


func introduce(entity: MindstackEntity) -> void:
	_runtime.set_label(entity._id, String(entity.body.name).left(200))
	_newcomers.append(entity._id)


## The node has left the tree. It keeps its Mind if it is back by the next frame, as it is when it changes parent.
func note_absence(entity: MindstackEntity) -> void:
	_absent.append(entity._id)


## Removes the entity's agent, now or as soon as the World can be called.
func remove(entity: MindstackEntity, is_urgent: bool = true) -> void:
	var id := entity._id
	for collider in entity._get_colliders():
		_are_colliders_stale = _colliders.erase(collider) or _are_colliders_stale
	if is_urgent and not _runtime.is_busy():
		_runtime.remove(id)
	else:
		_absent.append(id)
	by_id.erase(id)
	if is_instance_valid(entity):
		if not entity._is_late:
			gone[entity._key] = true
		announce_ends(entity._unbind())


## Forgets every agent, and returns the tasks that this has cut off.
func unbind_all() -> Array[MindstackHostTask]:
	var tasks: Array[MindstackHostTask] = []
	# A hiding place would otherwise tell the native host of an occupant that it has forgotten.
	for entity: MindstackEntity in by_id.values():
		entity._id = 0
	for entity: MindstackEntity in by_id.values():
		tasks.append_array(entity._unbind())
	by_id.clear()
	_newcomers.clear()
	_absent.clear()
	_colliders.clear()
	_are_colliders_stale = true
	return tasks


static func announce_ends(tasks: Array[MindstackHostTask]) -> void:
	for task in tasks:
		task._announce_end()


## Brings the World up to date with the tree. It is called before each frame and each save.
func settle() -> void:
	while not _absent.is_empty():
		var id: int = _absent.pop_back()
		var entity := find(id)
		if entity == null:
			_runtime.remove(id)
		elif not entity.is_inside_tree():
			remove(entity)
	while not _newcomers.is_empty():
		var entity := find(_newcomers.pop_back() as int)
		if entity != null and entity.is_inside_tree():
			entity._settle()
	if _are_colliders_stale:
		_are_colliders_stale = false
		_ray.set(&"exclude", _colliders.keys())
