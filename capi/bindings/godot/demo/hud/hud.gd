extends CanvasLayer
## Connects the parts of the HUD to the game, and shows the objective, the prompt and notices.

const NOTICE_TIME := 6.0
const PROMPT_DROP := 28.0

@export var heist: Heist

var _notice_tween: Tween

@onready var _thief := heist.thief
@onready var _objective: Label = $Objective
@onready var _prompt: Label = $Prompt
@onready var _notice: Label = $Notice
@onready var _controls: Label = $Controls
@onready var _wound: ColorRect = $Wound


func _ready() -> void:
	($Meters as Meters).thief = _thief
	($Status as ThiefStatus).thief = _thief
	($Subtitles as Subtitles).listen(heist.world, _thief)
	heist.phase_changed.connect(($Curtain as Curtain).show_phase.bind(heist))
	_thief.hurt.connect(_flash_wound)
	announce("Keep out of the light, and crouch to move in silence")


func _physics_process(_delta: float) -> void:
	_objective.text = (
		"Get back to the garden gate" if _thief.has_crown else "Steal the crown: upstairs, south-east room"
	)
	# The overlay writes its figures along the same edge.
	_controls.visible = not heist.world.shows_overlay
	var usable := _thief.hands.find_usable()
	_prompt.visible = usable != null and heist.phase == Heist.Phase.PLAYING
	if usable != null:
		_prompt.text = "[E]  " + usable.get_prompt(_thief)
		_prompt.reset_size()
		var feet := get_viewport().get_camera_3d().unproject_position(_thief.global_position)
		_prompt.position = feet + Vector2(-_prompt.size.x / 2.0, PROMPT_DROP)


func announce(text: String) -> void:
	if _notice_tween != null:
		_notice_tween.kill()
	_notice.text = text
	_notice.modulate.a = 1.0
	_notice_tween = create_tween()
	_notice_tween.tween_property(_notice, ^"modulate:a", 0.0, 0.5).set_delay(NOTICE_TIME)


func _flash_wound() -> void:
	create_tween().tween_property(_wound, ^"color:a", 0.0, 0.4).from(0.25)
