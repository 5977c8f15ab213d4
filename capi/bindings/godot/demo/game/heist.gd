class_name Heist
extends Node
## The rules of the game: when it is won, lost or paused. It goes on processing while the tree is paused.

signal phase_changed(phase: Phase)

enum Phase { PLAYING, PAUSED, WON, LOST }

@export var world: MindstackWorld
@export var thief: Thief
@export var gate: Area3D

var phase := Phase.PLAYING:
	set(value):
		phase = value
		get_tree().paused = phase != Phase.PLAYING
		phase_changed.emit(phase)
## Whether anyone has ever recognised the thief.
var was_spotted := false


func _ready() -> void:
	phase = Phase.PLAYING
	thief.died.connect(func() -> void: phase = Phase.LOST)
	gate.body_entered.connect(_on_gate_entered)
	world.enemy_changed.connect(_on_enemy_changed)
	world.saving.connect(_on_saving)
	world.loaded.connect(_on_loaded)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"pause") and not is_over():
		phase = Phase.PAUSED if phase == Phase.PLAYING else Phase.PLAYING
	elif event.is_action_pressed(&"restart") and phase != Phase.PLAYING:
		get_tree().reload_current_scene.call_deferred()


func is_over() -> bool:
	return phase in [Phase.WON, Phase.LOST]


func _on_gate_entered(body: Node3D) -> void:
	if body == thief and thief.has_crown:
		phase = Phase.WON


func _on_enemy_changed(_agent: MindstackAgent, enemy: MindstackEntity) -> void:
	if enemy == thief.agent:
		was_spotted = true


func _on_saving(data: Dictionary) -> void:
	data.was_spotted = was_spotted


func _on_loaded(data: Dictionary) -> void:
	was_spotted = data.was_spotted
	phase = Phase.PLAYING
