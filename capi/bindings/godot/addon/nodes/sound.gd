@tool
@icon("../icons/sound.svg")
class_name MindstackSound
extends Node
## A noise that agents can hear, made where its parent is. It plays no audio.
##
## If its parent has a [MindstackAgent], the noise is that agent's, and alerts only those for whom that one is a threat.
## Otherwise it alerts all who hear it, as a thrown bottle does.

## The noise has been made. Play your audio here.
signal played

const _Space := preload("../internal/space.gd")
# A parent that moves by more strides than this in one frame has been put there, and has not walked.
const _TELEPORT := 3.0

## 40 decibels carry 6 metres, 50 carry 16, and 60 carry 43. With 0 there is no noise.
@export_range(0.0, 100.0, 1.0, "suffix:dB") var loudness := 50.0
## The kind of stimulus, which [method MindstackAgent.why] and [signal MindstackAgent.rung_changed] give as the cause.
@export var kind := &"sound"
## For footsteps: it plays each time that its parent has moved this far. With 0, only [method play] plays it.
@export_range(0.0, 3.0, 0.05, "or_greater", "suffix:m") var stride := 0.0:
	set(value):
		stride = value
		_last_place = Vector3.INF
		set_physics_process(stride > 0.0 and not Engine.is_editor_hint())

var _world: MindstackWorld
var _last_place := Vector3.INF
var _walked := 0.0


## Makes the noise, which is heard in the next frame.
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
