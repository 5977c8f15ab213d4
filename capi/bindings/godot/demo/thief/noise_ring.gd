extends MeshInstance3D
## Shows each noise of a [MindstackSound] as a ring that spreads. The louder it is, the wider the ring.

const SPREAD_TIME := 0.45
## A noise of 40 decibels startles a guard at about this many metres, and every 7 more double that.
const RADIUS_AT_40 := 2.2

@export var sound: MindstackSound

var _tween: Tween


func _ready() -> void:
	hide()
	sound.played.connect(_spread)


func _spread() -> void:
	if _tween != null:
		_tween.kill()
	var radius := RADIUS_AT_40 * pow(2.0, (sound.loudness - 40.0) / 7.0)
	show()
	_tween = create_tween().set_ease(Tween.EASE_OUT).set_trans(Tween.TRANS_CUBIC)
	_tween.tween_property(self, ^"scale", Vector3(radius, 1.0, radius), SPREAD_TIME).from(Vector3(0.2, 1.0, 0.2))
	_tween.parallel().tween_property(material_override, ^"albedo_color:a", 0.0, 1.5 * SPREAD_TIME).from(0.7)
	_tween.tween_callback(hide)
