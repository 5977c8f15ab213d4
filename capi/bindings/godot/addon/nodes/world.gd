@tool
@icon("../icons/world.svg")
class_name MindstackWorld
extends Node
## Runs the Minds of a level's agents. Add one under the level's root.
##
## In each physics frame it moves the agents, lets them think, answers their questions with ray casts and paths, and
## then emits signals. It follows [member Engine.time_scale], and stands still while it cannot process, as when the tree
## is paused. It and its entities are for the main thread only.

# The internal scripts emit these signals.
@warning_ignore_start("unused_signal")

## Any agent's [signal MindstackAgent.state_changed].
signal state_changed(agent: MindstackAgent, state: StringName, previous: StringName)
## Any agent's [signal MindstackAgent.rung_changed].
signal rung_changed(agent: MindstackAgent, rung: int, previous: int, cause: StringName)
## Any agent's [signal MindstackAgent.enemy_changed].
signal enemy_changed(agent: MindstackAgent, enemy: MindstackEntity)
## Any agent's [signal MindstackAgent.barked].
signal barked(agent: MindstackAgent, line: StringName)
## Any agent's [signal MindstackAgent.faulted].
signal faulted(agent: MindstackAgent, message: String)
## Any agent's [signal MindstackAgent.command_issued].
signal command_issued(command: MindstackCommand)
## Any agent's [signal MindstackAgent.task_started].
signal task_started(task: MindstackHostTask)
## Any agent's [signal MindstackAgent.task_finished].
signal task_finished(task: MindstackHostTask)
## A definition's [code]spawn:[/code] has made an agent, from one of [member spawn_scenes].
signal agent_spawned(agent: MindstackAgent)
## The agents have taken up edited definitions.
signal reloaded
## A save is being made. Put the game's own data, such as the player's health, in [param data].
signal saving(data: Dictionary)
## A save has been loaded, with the data that [signal saving] was given.
signal loaded(data: Dictionary)

## The kind of game.
enum Dimensions {
	AUTOMATIC,  ## 2D if the world's parent is a 2D node, and otherwise 3D.
	THREE,  ## 3D, with y up.
	TWO,  ## 2D, seen from above.
}
## How one faction regards another.
enum Stance {
	NEUTRAL,  ## They ignore one another, but for watched tags.
	FRIENDLY,  ## They share alarms.
	ENEMY,  ## They are threats.
}

## Lights in this group light nobody, as far as agents can tell.
const IGNORED_LIGHTS := &"mindstack_ignored_lights"

const _Catalog := preload("../internal/catalog.gd")
const _Definitions := preload("../internal/definitions.gd")
const _ErrorTrap := preload("../internal/error_trap.gd")
const _Lighting := preload("../internal/lighting.gd")
const _Relay := preload("../internal/relay.gd")
const _Roster := preload("../internal/roster.gd")
const _SaveFormat := preload("../internal/save_format.gd")
const _Saving := preload("../internal/saving.gd")
const _Tools := preload("../internal/tools.gd")
const _GROUP := &"mindstack_worlds"

@export_group("Definitions")
## A folder of your own definitions: every [code].plist[/code], [code].json[/code] and [code].xml[/code] file in it
## and below it. It may be empty.
@export_dir var definitions := ""
## Whether [code]guard[/code] is the stealth kit's, with [code]archer[/code], [code]civilian[/code] and
## [code]player[/code] beside it. Otherwise it is the stock guard, which is simpler and cheaper.
@export var uses_stealth_kit := true
## Scripts that extend [MindstackState], [MindstackTask] or [MindstackInput], by the names that definitions use for
## them. After changing this or the two above in a running game, call [method reload].
@export var scripts: Dictionary[StringName, Script] = {}
## For each archetype that a definition spawns, a scene whose root has an agent as its child.
@export var spawn_scenes: Dictionary[StringName, PackedScene] = {}
## Seeds the agents' random choices. It is read when the world starts.
@export var random_seed := 0

@export_group("Space")
## Whether the game is in 3D or 2D. It is read when the world starts.
@export var dimensions := Dimensions.AUTOMATIC
## In 2D, how many pixels make one of the metres in which definitions and speeds are given. It is read at the start.
@export_range(1.0, 256.0, 1.0, "or_greater", "suffix:px") var pixels_per_metre := 32.0
## The physics layers that block sight and light, and muffle sound. Agents' own bodies never do.
@export_flags_3d_physics var occluder_mask := 1:
	set(value):
		occluder_mask = value
		_configure()
## The navigation layers that agents walk on.
@export_flags_3d_navigation var navigation_layers := 1:
	set(value):
		navigation_layers = value
		_configure()
## The light where no lamp shines. With 1 all is fully lit. Lower it, and the scene's lights count, with their shadows.
@export_range(0.0, 1.0, 0.01) var ambient_light := 1.0:
	set(value):
		ambient_light = value
		_configure()
## The part of a sound that gets through walls and floors.
@export_range(0.0, 1.0, 0.01) var through_walls := 0.3:
	set(value):
		through_walls = value
		_configure()

@export_group("Budgets")
## The most questions about sights, sounds and paths in one frame, or 0 for any number. The most urgent go first.
@export_range(0, 1000, 1, "or_greater") var query_budget := 200:
	set(value):
		query_budget = value
		_configure()
## The most walks that are planned in one frame. Other agents wait for their turn.
@export_range(1, 200, 1, "or_greater") var path_budget := 16:
	set(value):
		path_budget = value
		_configure()

@export_group("Debugging")
## Whether a running game takes up edited definitions, within a second. An exported game never does.
@export var reloads_when_edited := true
## Whether each agent's State, alert level, sight and path are drawn over the game.
@export var shows_overlay := false:
	set(value):
		shows_overlay = value
		_configure()
## Whether the live debugger runs, and prints the address to open in a browser. A release export has none.
@export var live_debugger := false:
	set(value):
		live_debugger = value
		_configure()
## The live debugger's port, or 0 for any that is free. It is read when the debugger starts.
@export_range(0, 65535) var debugger_port := 0
## Whether what happens is kept, so that [method MindstackAgent.why] can tell of it. The overlay turns this on too.
@export var traces := false:
	set(value):
		traces = value
		_configure()

## Why the definitions could not be read the last time, or an empty string. Until they are read, it stands still.
var error: String:
	get:
		return _error
## The live debugger's address while it runs, or an empty string.
var debugger_address: String:
	get:
		return "" if _tools == null else _tools.address

var _runtime: MindstackRuntime
var _definitions: _Definitions
var _roster: _Roster
var _relay: _Relay
var _lighting: _Lighting
var _tools: _Tools
var _trap: _ErrorTrap
var _catalog: _Catalog
var _ray: RefCounted
var _error := ""
var _is_restoring := false
var _is_running := false
var _is_2d := false
var _units_per_metre := 1.0
var _task_handlers: Dictionary[StringName, Callable] = {}
var _command_handlers: Dictionary[StringName, Callable] = {}
var _warnings: Dictionary[String, bool] = {}


## The world that a node belongs to: the one whose parent is its nearest ancestor, or else any in the same viewport.
static func find(node: Node) -> MindstackWorld:
	if node == null or not node.is_inside_tree():
		return null
	var nearest: MindstackWorld = null
	var deepest := -2
	for world: MindstackWorld in node.get_tree().get_nodes_in_group(_GROUP):
		var scope := world.get_parent()
		var depth := scope.get_path().get_name_count() if scope == node or scope.is_ancestor_of(node) else -1
		if depth > deepest and world.get_viewport() == node.get_viewport():
			nearest = world
			deepest = depth
	return nearest


## Whether it has read its definitions, and so has agents.
func is_running() -> bool:
	return _is_running


## Whether the game is in 2D. See [member dimensions].
func is_2d() -> bool:
	if _runtime != null:
		return _is_2d
	return dimensions == Dimensions.TWO or (dimensions == Dimensions.AUTOMATIC and get_parent() is CanvasItem)


## [member pixels_per_metre] in 2D, and 1 in 3D.
func get_units_per_metre() -> float:
	if _runtime != null:
		return _units_per_metre
	return pixels_per_metre if is_2d() else 1.0


## Seconds for which the agents have run.
func get_time() -> float:
	return _runtime.get_time() if _is_running else 0.0


## Its entities that have Minds.
func get_agents() -> Array[MindstackAgent]:
	var agents: Array[MindstackAgent] = []
	if _is_running:
		agents.assign(_roster.by_id.values().filter(func(it: MindstackEntity) -> bool: return it is MindstackAgent))
	return agents


## A world value, such as the stealth kit's [code]difficulty[/code].
func get_value(value_name: StringName) -> float:
	return _runtime.get_world_value(value_name) if _can_call() else 0.0


## Sets a world value that the definitions declare.
func set_value(value_name: StringName, number: float) -> void:
	if _can_call():
		_runtime.set_world_value(value_name, number)


## Sets how one faction regards another. It goes one way only.
func set_stance(faction: StringName, towards: StringName, stance: MindstackWorld.Stance) -> void:
	if _can_call():
		_runtime.set_stance(faction, towards, stance)


## Makes a noise that is nobody's, so it alerts all who hear it. [param place] is a vector or a node.
## 40 decibels carry 6 metres, 50 carry 16, and 60 carry 43.
func make_sound(place: Variant, loudness: float, kind: StringName = &"sound") -> void:
	var where := _place_of(place)
	if _can_call() and where.is_finite():
		_runtime.make_sound(where, loudness, 0, kind)


## The light at a place, from 0 to 1, as agents judge it. [param place] is a vector or a node.
func get_light_at(place: Variant) -> float:
	var where := _place_of(place)
	return _runtime.light_at(where) if _can_call() and where.is_finite() else 0.0


## Has [param handler] carry out one kind of task for every agent, in place of the default host. It is given the
## [MindstackHostTask]. An empty [Callable] takes it back.
func set_task_handler(task_name: StringName, handler: Callable) -> void:
	_task_handlers[task_name] = handler


## The same for a command, whose handler is given the [MindstackCommand].
func set_command_handler(command_name: StringName, handler: Callable) -> void:
	_command_handlers[StringName(command_name.trim_suffix(":"))] = handler


## Saves every Mind, where each entity stands, and what the handlers of [signal saving] add. The file is written whole
## or not at all. A failure is printed too.
func save_game(path: String) -> Error:
	var bytes := save_to_bytes()
	var result := ERR_UNAVAILABLE if bytes.is_empty() else _SaveFormat.write(path, bytes)
	if result != OK:
		push_error("Mindstack: the game cannot be saved to %s: %s." % [path, error_string(result)])
	return result


## Loads what [method save_game] wrote, in this process or another, and starts the open tasks again. Entities that have
## come since the save are freed, and those that have gone are made again from their scenes. A failure is printed,
## and changes nothing.
func load_game(path: String) -> Error:
	var bytes := FileAccess.get_file_as_bytes(path)
	var result := FileAccess.get_open_error()
	if result != OK:
		push_error("Mindstack: %s cannot be read: %s." % [path, error_string(result)])
		return result
	return _load(bytes, path)


## As [method save_game], for a game that has a save file of its own. It is empty after a failure.
func save_to_bytes() -> PackedByteArray:
	if not _can_change():
		return PackedByteArray()
	var data := {}
	var saver := _Saving.new(self)
	saving.emit(data)
	return saver.save(data)


## As [method load_game], for what [method save_to_bytes] gave.
func load_from_bytes(bytes: PackedByteArray) -> Error:
	return _load(bytes, "The save")


## Reads the definitions again. Agents keep their places by name. After a mistake, which is printed and kept in
## [member error], the running definitions stay.
func reload() -> Error:
	if _runtime == null:
		return OK if _start() else ERR_PARSE_ERROR
	if _is_running and not _can_change():
		return ERR_BUSY
	_error = _definitions.link(_runtime)
	if not error.is_empty():
		push_error("Mindstack: " + error)
		return ERR_PARSE_ERROR
	for warning: String in _runtime.link_warnings():
		_warn_once(warning)
	if _is_running:
		_report_losses()
		for agent in get_agents():
			agent._read_mind()
		reloaded.emit()
	else:
		_is_running = true
		_configure()
		get_tree().call_group_flags(SceneTree.GROUP_CALL_DEFERRED, MindstackEntity._GROUP, &"_join")
	return OK


## What the latest frame cost. In seconds, [code]total[/code] is all of it; [code]thinking[/code] is the Minds' part;
## and [code]physics[/code] and [code]navigation[/code] are Godot's work for the host. [code]rays[/code] and
## [code]paths[/code] are counts.
func get_frame_cost() -> Dictionary[StringName, float]:
	var cost: Dictionary[StringName, float] = {&"total": _relay.frame_cost if _is_running else 0.0}
	var parts := _runtime.get_costs() if _is_running else []
	var names: Array[StringName] = [&"thinking", &"physics", &"navigation", &"rays", &"paths"]
	for index in names.size():
		cost[names[index]] = parts[index] as float if index < parts.size() else 0.0
	return cost


# A script that extends this one may define _ready() and the like, so everything is done here.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(_GROUP)
			_configure()
		NOTIFICATION_POST_ENTER_TREE:
			_start()
		NOTIFICATION_PREDELETE:
			if _runtime != null:
				OS.remove_logger(_trap)
				if _tools.get_parent() == null:
					_tools.free()
				_Roster.announce_ends(_roster.unbind_all())


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if not _get_catalog().error.is_empty():
		warnings.append(_get_catalog().error.get_slice("\n", 0))
	var enabled: PackedStringArray = ProjectSettings.get_setting("editor_plugins/enabled", PackedStringArray())
	var plugin := (MindstackWorld as Script).resource_path.get_base_dir().get_base_dir().path_join("plugin.cfg")
	if plugin not in enabled:
		warnings.append("Enable Mindstack in Project Settings > Plugins. Without it, exports lack your definitions.")
	if get_parent() != null and owner != null:
		var siblings := get_parent().get_children()
		if siblings.filter(func(it: Node) -> bool: return it is MindstackWorld).size() > 1:
			warnings.append("Its parent has several worlds, and only the first gets the entities.")
		var region := "NavigationRegion2D" if is_2d() else "NavigationRegion3D"
		var mesh_sources := [region, "TileMapLayer", "GridMap"]
		if mesh_sources.all(func(kind: String) -> bool: return owner.find_children("*", kind, true, false).is_empty()):
			warnings.append("The scene has no %s, so agents will walk in straight lines." % region)
	return warnings


# Returns whether it runs. Entities that are ready before the world is call this too.
func _start() -> bool:
	if _runtime != null or Engine.is_editor_hint() or not is_inside_tree():
		return _is_running
	_is_2d = is_2d()
	_units_per_metre = get_units_per_metre()
	_runtime = MindstackRuntime.new()
	_ray = ClassDB.instantiate(&"PhysicsRayQueryParameters2D" if _is_2d else &"PhysicsRayQueryParameters3D")
	_trap = _ErrorTrap.new()
	OS.add_logger(_trap)
	_definitions = _Definitions.new(self)
	_roster = _Roster.new(_runtime, _ray)
	_relay = _Relay.new(self)
	_lighting = _Lighting.new(self)
	_tools = _Tools.new(self)
	# Its children may be entering the tree, and then it can take no more.
	add_child.call_deferred(_tools, false, INTERNAL_MODE_BACK)
	_configure()
	return reload() == OK


# Passes the settings on.
func _configure() -> void:
	if _tools == null or not is_inside_tree():
		return
	if _runtime.is_busy():
		_configure.call_deferred()
		return
	_tools.configure()
	if not _is_running:
		return
	var space: Resource = get_viewport().call(&"find_world_2d" if _is_2d else &"find_world_3d")
	_ray.set(&"collision_mask", occluder_mask)
	_runtime.set_space(_is_2d, space.get(&"space") as RID, space.get(&"navigation_map") as RID, navigation_layers, _ray)
	_runtime.set_budgets(maxi(query_budget, 0), maxi(path_budget, 1))
	_runtime.set_ambience(ambient_light, through_walls)
	_lighting.refresh()


func _load(bytes: PackedByteArray, source: String) -> Error:
	if not _can_change():
		return ERR_UNAVAILABLE
	var reason := _Saving.new(self).restore(bytes)
	if reason.is_empty():
		return OK
	push_error("Mindstack: %s cannot be loaded: %s." % [source, reason.trim_suffix(".")])
	return ERR_INVALID_DATA


func _finish_loading(data: Dictionary) -> void:
	var relay := _relay
	_report_losses()
	_configure()
	_is_restoring = false
	loaded.emit(data)
	relay.restart_open_tasks()


func _report_losses() -> void:
	var notes := _runtime.load_notes()
	if not notes.is_empty():
		push_warning("Mindstack: the definitions have changed. " + notes.strip_edges())


func _can_call() -> bool:
	if not _start() and error.is_empty() and not Engine.is_editor_hint():
		push_error("Mindstack: the world starts when it enters the tree, and can do nothing before.")
	return _is_running


func _can_change() -> bool:
	if not _can_call():
		return false
	var is_free := is_inside_tree() and not _runtime.is_busy() and not _is_restoring
	if not is_free:
		push_error(
			"Mindstack: saving and loading cannot be done in a think, in a load, or outside the tree. Use call_deferred()."
		)
	return is_free


func _place_of(place: Variant) -> Vector3:
	var target := MindstackTarget.of(place)
	if target.subject != null and target.subject.is_inside_tree():
		return target.subject._feet()
	return target.position if target.has_position else Vector3.INF


func _suits(node: Node) -> bool:
	return node is Node2D if is_2d() else node is Node3D


func _warn_once(message: String) -> void:
	if not _warnings.has(message):
		_warnings[message] = true
		push_warning("Mindstack: " + message)


func _get_catalog() -> _Catalog:
	if _catalog == null:
		_catalog = _Catalog.new(self)
	return _catalog


# An agent in a scene of its own, such as a guard's, knows the definitions of the world that was last edited.
static func _catalog_for(node: Node) -> _Catalog:
	var world := find(node)
	if world != null:
		_Catalog.latest = world._get_catalog()
	elif _Catalog.latest == null:
		world = MindstackWorld.new()
		_Catalog.latest = world._get_catalog()
		world.free()
	return _Catalog.latest
