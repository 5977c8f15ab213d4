class_name Thief
extends CharacterBody3D
## The player's body: how it moves, how well it is seen and heard, and what it can take.
##
## It reads no input. Set [member direction], [member wants_to_run] and [member is_crouching] to move it.

signal hurt
signal died

enum Gait { SNEAK, WALK, RUN }

const SPEEDS: Dictionary[Gait, float] = {Gait.SNEAK: 1.9, Gait.WALK: 3.0, Gait.RUN: 5.4}
const FOOTSTEP_DECIBELS: Dictionary[Gait, float] = {Gait.SNEAK: 0.0, Gait.WALK: 37.0, Gait.RUN: 48.0}
const ACCELERATION := 35.0
const TURN_SPEED := 14.0
const STANDING_HEIGHT := 1.6
## This is lower than the tables and crates, so they hide him.
const CROUCHING_HEIGHT := 0.7
const CROUCHING_EXPOSURE := 0.7
const FULL_HEALTH := 5

## Where he wants to go, along x and z. Its length is at most 1.
var direction := Vector2.ZERO
var wants_to_run := false
var is_crouching := false
var health := FULL_HEALTH
var has_crown := false

@onready var agent: MindstackAgent3D = $Agent
@onready var hands: Hands = $Hands
@onready var _footsteps: MindstackSound = $Footsteps
@onready var _figure: Figure = $Figure
@onready var _loot: Node3D = $Figure/Torso/Head/Crown
@onready var _solid_layer := collision_layer


func _ready() -> void:
	agent.struck.connect(_on_struck)
	agent.world.saving.connect(_on_saving)
	agent.world.loaded.connect(_on_loaded)
	hands.moved.connect(_figure.swing_arm)


func _physics_process(delta: float) -> void:
	var gait := get_gait()
	_footsteps.loudness = FOOTSTEP_DECIBELS[gait]
	agent.height = CROUCHING_HEIGHT if gait == Gait.SNEAK else STANDING_HEIGHT
	agent.exposure = CROUCHING_EXPOSURE if gait == Gait.SNEAK else 1.0
	collision_layer = 0 if is_hiding() else _solid_layer
	if is_hiding():
		velocity = Vector3.ZERO
	else:
		_move(SPEEDS[gait], delta)
	_figure.visible = not is_hiding()
	_figure.is_crouching = gait == Gait.SNEAK
	_figure.speed = velocity.length()
	_loot.visible = has_crown


func get_gait() -> Gait:
	if wants_to_run and direction != Vector2.ZERO:
		return Gait.RUN
	return Gait.SNEAK if is_crouching else Gait.WALK


func is_hiding() -> bool:
	return agent.hiding_place != null


func _move(speed: float, delta: float) -> void:
	var level := Vector2(velocity.x, velocity.z).move_toward(direction * speed, ACCELERATION * delta)
	velocity = Vector3(level.x, velocity.y, level.y) + get_gravity() * delta
	move_and_slide()
	if direction != Vector2.ZERO:
		rotation.y = rotate_toward(rotation.y, atan2(-direction.x, -direction.y), TURN_SPEED * delta)


func _on_struck(_attacker: MindstackAgent) -> void:
	health = maxi(health - 1, 0)
	hurt.emit()
	if health == 0:
		died.emit()


# The world saves where he stands and where he hides.
func _on_saving(data: Dictionary) -> void:
	data.thief = {"health": health, "is_crouching": is_crouching, "has_crown": has_crown, "pebbles": hands.pebbles}


func _on_loaded(data: Dictionary) -> void:
	var saved: Dictionary = data.thief
	health = saved.health
	is_crouching = saved.is_crouching
	has_crown = saved.has_crown
	hands.pebbles = saved.pebbles
