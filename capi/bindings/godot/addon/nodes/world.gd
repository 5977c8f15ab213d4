@tool
@icon("../icons/world.svg")
class_name MindstackWorld
extends Node
## Runs the Minds of a level's agents. Add one under the level's root.
##
## In each physics frame, the world moves the agents, lets them think, casts rays and finds paths for them, and then
## emits signals. It follows [member Engine.time_scale], and stops while it cannot process, as when the scene tree is
## paused. Use the world and its entities only from the main thread.

# The internal scripts emit these signals.
@warning_ignore_start("unused_signal")

## Emitted after any agent's [signal MindstackAgent.state_changed].
signal state_changed(agent: MindstackAgent, state: StringName, previous: StringName)
## Emitted after any agent's [signal MindstackAgent.rung_changed].
signal rung_changed(agent: MindstackAgent, rung: int, previous: int, cause: StringName)
## Emitted after any agent's [signal MindstackAgent.enemy_changed].
signal enemy_changed(agent: MindstackAgent, enemy: MindstackEntity)
## Emitted after any agent's [signal MindstackAgent.barked].
signal barked(agent: MindstackAgent, line: StringName)
## Emitted after any agent's [signal MindstackAgent.faulted].
signal faulted(agent: MindstackAgent, message: String)
## Emitted after any agent's [signal MindstackAgent.command_issued].
signal command_issued(command: MindstackCommand)
## Emitted after any agent's [signal MindstackAgent.task_started].
signal task_started(task: MindstackHostTask)
## Emitted after any agent's [signal MindstackAgent.task_finished].
signal task_finished(task: MindstackHostTask)
## Emitted when a definition's [code]spawn:[/code] command has created an agent from one of [member spawn_scenes].
signal agent_spawned(agent: MindstackAgent)
## Emitted when the definitions have been read again, and the agents have switched to them.
signal reloaded
## Emitted just before a save is made. Put your game's own data, such as the player's health, in [param data].
signal saving(data: Dictionary)
## Emitted when a save has been loaded. [param data] is what the handlers of [signal saving] put in the save.
signal loaded(data: Dictionary)

## The kind of game.
enum Dimensions {
	AUTOMATIC,  ## 2D if the world's parent is a 2D node, and otherwise 3D.
	THREE,  ## 3D, with y up.
	TWO,  ## 2D, seen from above.
}
## How one faction regards another.
enum Stance {
	NEUTRAL,  ## The other faction's members are ignored, unless they have a watched tag.
	FRIENDLY,  ## The other faction's members are friends, with whom alarms are shared.
	ENEMY,  ## The other faction's members are threats.
}

## Lights in this group are left out when the world measures how well an entity is lit.
const IGNORED_LIGHTS := &"mindstack_ignored_lights"

const _Catalog := preload("../internal/catalog.gd")
const _Definitions := preload("../internal/definitions.gd")
const _ErrorTrap := preload("../internal/error_trap.gd")
const _Lighting := preload("../internal/lighting.gd")
const _Relay := preload("../internal/relay.gd")
const _Roster := preload("../internal/roster.gd")
const _SaveFormat := preload("../internal/save_format.gd")
const _Saving := preload("../internal/saving.gd")
const _Spelling := preload("../internal/spelling.gd")
const _Tools := preload("../internal/tools.gd")
const _GROUP := &"mindstack_worlds"

@export_group("Definitions")
## The folder of your own definitions. The world reads every [code].plist[/code], [code].json[/code] and
## [code].xml[/code] file in the folder and its subfolders. Leave this empty if you have no definitions.
@export_dir var definitions := ""
## Whether to load the stealth kit, which has the archetypes [code]guard[/code], [code]archer[/code],
## [code]civilian[/code] and [code]player[/code]. Without the kit, [code]guard[/code] is the stock guard, which is
## simpler and cheaper.
@export var uses_stealth_kit := true
## Your scripts that extend [MindstackState], [MindstackTask] or [MindstackInput], each under the name that definitions
## use for it. A State's name must differ from that of every Tree, Machine, Brain and Flow, including the stealth kit's.
## After changing this, [member definitions] or [member uses_stealth_kit] in a running game, call [method reload].
@export var scripts: Dictionary[StringName, Script] = {}
## The scene to instantiate for each archetype that a definition spawns. The scene's root must have an agent as a child.
@export var spawn_scenes: Dictionary[StringName, PackedScene] = {}
## Seeds the agents' random choices. It is read when the world starts.
@export var random_seed := 0

@export_group("Space")
## Whether the game is in 3D or 2D. It is read when the world starts.
@export var dimensions := Dimensions.AUTOMATIC
## In 2D, the number of pixels in a metre. Definitions and speeds are given in metres. It is read when the world starts.
@export_range(1.0, 256.0, 1.0, "or_greater", "suffix:px") var pixels_per_metre := 32.0
## The physics layers that block sight and light, and muffle sound. An agent's own colliders are ignored, unless you add
## them after the agent has joined the world.
@export_flags_3d_physics var occluder_mask := 1:
	set(value):
		occluder_mask = value
		_configure()
## The navigation layers that agents walk on.
@export_flags_3d_navigation var navigation_layers := 1:
	set(value):
		navigation_layers = value
		_configure()
## The light level where no lamp shines. With 1, everything is fully lit. With less, the scene's lights and their
## shadows decide how well an entity can be seen.
@export_range(0.0, 1.0, 0.01) var ambient_light := 1.0:
	set(value):
		ambient_light = value
		_configure()
## The fraction of a sound that gets through walls and floors.
@export_range(0.0, 1.0, 0.01) var through_walls := 0.3:
	set(value):
		through_walls = value
		_configure()

@export_group("Budgets")
## The most checks of sight, sound and reachability in one frame, or 0 for no limit. The most urgent checks go first,
## and the rest wait for a later frame.
@export_range(0, 1000, 1, "or_greater") var query_budget := 200:
	set(value):
		query_budget = value
		_configure()
## The most paths that are planned for walking agents in one frame. Other agents wait for a later frame.
@export_range(1, 200, 1, "or_greater") var path_budget := 16:
	set(value):
		path_budget = value
		_configure()

@export_group("Debugging")
## Whether a running game reloads the definitions within a second of an edit. An exported game never does.
@export var reloads_when_edited := true
## Whether each agent's State, alert level, sight and path are drawn over the game.
@export var shows_overlay := false:
	set(value):
		shows_overlay = value
		_configure()
## Whether the overlay includes a panel that explains one agent. The panel gives a summary of the agent on the highest
## rung, or a longer explanation of the agent under the mouse pointer.
@export var shows_overlay_panel := true
## Whether the live debugger runs. The world prints the address to open in a browser. A release export has no debugger.
@export var live_debugger := false:
	set(value):
		live_debugger = value
		_configure()
## The live debugger's port, or 0 for any free port. It is read when the debugger starts.
@export_range(0, 65535) var debugger_port := 0
## Whether the world records the agents' recent steps, so that [method MindstackAgent.why] can say what led to a State.
## The world also records them while the overlay is shown.
@export var traces := false:
	set(value):
		traces = value
		_configure()

## The error from the latest attempt to read the definitions, or an empty string. The world does not run until it has
## read them successfully once.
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
var _spelling := _Spelling.new()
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


## Returns the world that a node belongs to. That is the world whose parent is the node's nearest ancestor, or else any
## world in the same viewport. Returns [code]null[/code] if there is none.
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


## Returns whether the world has read its definitions, so that agents can join it and think.
func is_running() -> bool:
	return _is_running


## Returns whether the game is in 2D. See [member dimensions].
func is_2d() -> bool:
	if _runtime != null:
		return _is_2d
	return dimensions == Dimensions.TWO or (dimensions == Dimensions.AUTOMATIC and get_parent() is CanvasItem)


## Returns [member pixels_per_metre] in 2D, and 1 in 3D.
func get_units_per_metre() -> float:
	if _runtime != null:
		return _units_per_metre
	return pixels_per_metre if is_2d() else 1.0


## Returns the number of seconds for which the world has run. A load restores this time.
func get_time() -> float:
	return _runtime.get_time() if _is_running else 0.0


## Returns the world's agents, which are the entities that have Minds.
func get_agents() -> Array[MindstackAgent]:
	var agents: Array[MindstackAgent] = []
	if _is_running:
		agents.assign(_roster.by_id.values().filter(func(it: MindstackEntity) -> bool: return it is MindstackAgent))
	return agents


## Returns a world value, such as the stealth kit's [code]difficulty[/code]. All agents share these numbers.
func get_value(value_name: StringName) -> float:
	return _runtime.get_world_value(value_name) if _can_call() else 0.0


## Sets a world value that the definitions declare.
func set_value(value_name: StringName, number: float) -> void:
	if _can_call():
		_runtime.set_world_value(value_name, number)


## Sets how [param faction] regards [param towards]. It does not change how [param towards] regards [param faction].
func set_stance(faction: StringName, towards: StringName, stance: MindstackWorld.Stance) -> void:
	if _can_call():
		_spelling.note(_Spelling.Kind.FACTION, faction)
		_spelling.note(_Spelling.Kind.FACTION, towards)
		_runtime.set_stance(faction, towards, stance)


## Makes a noise that no entity is the source of, such as a bottle breaking. It alerts every agent that hears it,
## whatever the agent's faction. [param place] is a vector or a node. A noise of 40 decibels carries 6 metres, 50
## carries 16, and 60 carries 43.
func make_sound(place: Variant, loudness: float, kind: StringName = &"sound") -> void:
	var where := _place_of(place)
	if _can_call() and where.is_finite():
		_runtime.make_sound(where, loudness, 0, kind)


## Returns the light level that agents see at a place, from 0 to 1. [param place] is a vector or a node.
func get_light_at(place: Variant) -> float:
	var where := _place_of(place)
	return _runtime.light_at(where) if _can_call() and where.is_finite() else 0.0


## Makes [param handler] carry out one kind of task for every agent, in place of the default host. The handler receives
## the [MindstackHostTask]. Pass an empty [Callable] to remove the handler.
func set_task_handler(task_name: StringName, handler: Callable) -> void:
	_task_handlers[task_name] = handler
	_spelling.note_handlers(_task_handlers, {})


## Makes [param handler] carry out one kind of command for every agent. The handler receives the [MindstackCommand].
## Pass an empty [Callable] to remove the handler.
func set_command_handler(command_name: StringName, handler: Callable) -> void:
	_command_handlers[StringName(command_name.trim_suffix(":"))] = handler
	_spelling.note_handlers({}, _command_handlers)


## Saves every Mind, each entity's position, rotation, height and exposure, and the data that the handlers of
## [signal saving] add. If saving fails, the reason is printed and any earlier file at [param path] is left as it was.
func save_game(path: String) -> Error:
	var bytes := save_to_bytes()
	# The reason has been printed.
	if bytes.is_empty():
		return ERR_UNAVAILABLE
	var result := _SaveFormat.write(path, bytes)
	if result != OK:
		push_error("Mindstack: the game cannot be saved to %s: %s." % [path, error_string(result)])
	return result


## Loads a file that [method save_game] wrote, in this run of the game or an earlier one. Tasks that were in progress
## start again. Entities that were added after the save are freed, and entities that were freed after it are created
## again from their scenes. If loading fails, the reason is printed and nothing changes.
func load_game(path: String) -> Error:
	var bytes := FileAccess.get_file_as_bytes(path)
	var result := FileAccess.get_open_error()
	if result != OK:
		push_error("Mindstack: %s cannot be read: %s." % [path, error_string(result)])
		return result
	return _load(bytes, path)


## Works like [method save_game], but returns the bytes, for a game that has its own save file. Returns an empty array
## if saving fails.
func save_to_bytes() -> PackedByteArray:
	if not _can_change():
		return PackedByteArray()
	var data := {}
	var saver := _Saving.new(self)
	saving.emit(data)
	return saver.save(data)


## Works like [method load_game], but loads the bytes that [method save_to_bytes] returned.
func load_from_bytes(bytes: PackedByteArray) -> Error:
	return _load(bytes, "The save")


## Reads the definitions again. Each agent carries on in the States that have the same names as before. If the new
## definitions have an error, it is printed and stored in [member error], and the previous definitions stay in use.
func reload() -> Error:
	if _runtime == null:
		return OK if _start() else ERR_PARSE_ERROR
	if _is_running and not _can_change():
		return ERR_BUSY
	_error = _definitions.link(_runtime)
	if not error.is_empty():
		push_error("Mindstack: " + error)
		return ERR_PARSE_ERROR
	_spelling.read(_runtime, scripts.values())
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


## Returns what the latest frame cost. Four entries are in seconds: [code]total[/code] is the whole cost,
## [code]thinking[/code] is the Minds' share, and [code]physics[/code] and [code]navigation[/code] are Godot's work for
## the addon. [code]rays[/code] and [code]paths[/code] count the ray casts and path searches.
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
		if not error.is_empty():
			push_error("Mindstack: the world cannot save or load, because it failed to start: " + error)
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
