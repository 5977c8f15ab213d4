extends Node
## A hidden child of each world, which steps it. It runs while the game is paused too, to serve the live debugger, show
## the overlay and watch for edits.

const _Overlay := preload("overlay.gd")
## Milliseconds between two looks at the definitions.
const WATCH_INTERVAL := 1000

## The live debugger's, while it runs.
var address := ""

var _world: MindstackWorld
var _overlay: _Overlay
var _wants_debugger := false
var _is_tracing := false
var _next_look := 0


func _init(world: MindstackWorld) -> void:
	_world = world
	process_mode = PROCESS_MODE_ALWAYS
	# The game's own nodes move first, so that agents sense this frame's scene.
	process_physics_priority = 100


func configure() -> void:
	var runtime := _world._runtime
	if _world.shows_overlay and _overlay == null:
		_overlay = _Overlay.new(_world)
		add_child(_overlay)
	elif not _world.shows_overlay and _overlay != null:
		_overlay.queue_free()
		_overlay = null
	if not _world.is_running():
		return
	if _is_tracing != (_world.traces or _world.shows_overlay):
		_is_tracing = not _is_tracing
		runtime.set_tracing(_is_tracing)
	if _wants_debugger != _world.live_debugger:
		_wants_debugger = _world.live_debugger
		_switch_debugger(runtime)


func _switch_debugger(runtime: MindstackRuntime) -> void:
	address = ""
	runtime.stop_debugger()
	if _wants_debugger and not OS.is_debug_build():
		push_warning("Mindstack: a release export has no live debugger.")
	elif _wants_debugger:
		var answer := runtime.start_debugger(_world.debugger_port)
		if answer.begins_with("http://"):
			address = answer
			print("Mindstack's live debugger is at ", address)


func _process(_delta: float) -> void:
	if OS.has_feature("template") or not _world.reloads_when_edited or Time.get_ticks_msec() < _next_look:
		return
	_next_look = Time.get_ticks_msec() + WATCH_INTERVAL
	if _world._definitions.is_stale():
		_world.reload()


func _physics_process(delta: float) -> void:
	if not _world.is_running():
		return
	if _world._runtime.has_missed_the_mesh():
		_world._warn_once(
			"There is no navigation mesh on the world's layers, so agents walk in straight lines. Bake a region's mesh."
		)
	# A signal's handler may free the world, and so this node. Only the local variable is safe to use afterwards.
	var relay := _world._relay
	var is_paused := not _world.can_process()
	if (address.is_empty() or _world._runtime.serve_debugger()) and not is_paused:
		relay.step(delta)
