class_name Resident
extends CharacterBody3D
## A guard or a servant. Its agent walks, searches and fights with no help, so this only makes the body show it.

const GROUP := &"residents"
const ARROW := preload("arrow.tscn")
## The colour of each rung of the ladder, from Idle to Combat.
const RUNG_COLORS: Array[Color] = [Color("cfe0ff"), Color("ffe45e"), Color("ffab3d"), Color("ff7038"), Color("ff3340")]

## The name in the subtitles.
@export var title := "Guard"

@onready var agent: MindstackAgent3D = $Agent
@onready var _figure: Figure = $Figure
@onready var _gaze: MeshInstance3D = $Gaze
@onready var _standing_layer := collision_layer


func _ready() -> void:
	add_to_group(GROUP)
	agent.task_started.connect(_on_task_started)


# This reads the agent and keeps nothing of its own, so it is right after a load too.
func _physics_process(_delta: float) -> void:
	collision_layer = 0 if is_down() else _standing_layer
	_figure.is_lying = is_down()
	_figure.speed = agent.get_velocity().length()
	_figure.head_turn = (-global_basis.z).signed_angle_to(agent.get_look_direction(), Vector3.UP)
	_gaze.visible = not is_down()
	_gaze.rotation.y = _figure.head_turn
	(_gaze.material_override as ShaderMaterial).set_shader_parameter(&"color", get_alert_color())


func is_down() -> bool:
	return agent.state == &"Unconscious"


func get_alert_color() -> Color:
	return RUNG_COLORS[-1] if agent.enemy != null else RUNG_COLORS[agent.rung]


func _on_task_started(task: MindstackHostTask) -> void:
	if task.name in [&"attack", &"inspect", &"relight", &"close", &"rouse", &"ring"]:
		_figure.swing_arm()
	elif task.name == &"shoot" and task.subject != null:
		var arrow: Arrow = ARROW.instantiate()
		add_sibling(arrow)
		arrow.fly(global_position, (task.subject.body as Node3D).global_position)
