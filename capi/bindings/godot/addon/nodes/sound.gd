@tool
@icon("../icons/sound.svg")
class_name MindstackSound
extends Node
## A noise that agents can hear, made at its parent's position. It plays no audio.
##
## If the parent has a [MindstackAgent], that agent makes the noise, and only the agents that regard it as a threat are
## alerted. Otherwise the noise alerts every agent that hears it, as a thrown bottle does.

## Emitted when the noise is made. Play your audio here.
signal played

const _Space := preload("../internal/space.gd")
# A parent that moves by more strides than this in one frame has been put there, and has not walked.
const _TELEPORT := 3.0

## How loud the noise is. A noise of 40 decibels carries 6 metres, 50 carries 16, and 60 carries 43. With 0 there is no
## noise.
@export_range(0.0, 100.0, 1.0, "suffix:dB") var loudness := 50.0
## The kind of stimulus, which [method MindstackAgent.why] and [signal MindstackAgent.rung_changed] give as the cause.
@export var kind := &"sound"
## For footsteps: the noise is made each time that the parent has moved this far. With 0, only [method play] makes it.
@export_range(0.0, 3.0, 0.05, "or_greater", "suffix:m") var stride := 0.0:
	set(value):
		stride = value
		_last_place = Vector3.INF
		set_physics_process(stride > 0.0 and not Engine.is_editor_hint())

var _world: MindstackWorld
var _last_place := Vector3.INF
var _walked := 0.0


## Makes the noise. Agents hear it in the next frame.
func play() -> void:
	var world := MindstackWorld.find(self)
	if world == null or not _Space.is_spatial(get_parent()):
		push_error("Mindstack: the sound %s needs a Node3D or Node2D as its parent, and a MindstackWorld." % name)
		return
	if loudness <= 0.0:
		return
	var source := MindstackEntity.of(get_parent()) as MindstackAgent
	if source != null:
		source.make_sound(loudness, kind)
	else:
		world.make_sound(_Space.position_of(get_parent()), loudness, kind)
	played.emit()


func _ready() -> void:
	stride = stride


func _physics_process(_delta: float) -> void:
	if not is_instance_valid(_world):
		_world = MindstackWorld.find(self)
	if _world == null or not _Space.is_spatial(get_parent()):
		return
	var place := _Space.position_of(get_parent())
	var strides := _Space.to_2d(place - _last_place).length() / (stride * _world.get_units_per_metre())
	_last_place = place
	if strides < _TELEPORT:
		_walked += strides
	if _walked >= 1.0:
		_walked = 0.0
		play()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if _Space.is_spatial(get_parent()) else ["Its parent must be a Node3D or a Node2D: where the noise is."]
