class_name ThiefStatus
extends Control
## Draws the light gem, which is as bright as the thief is to the guards, with his health and his pebbles beside it.

const GEM_CENTRE := Vector2(48.0, 48.0)
const DARK := Color("141a38")
const BRIGHT := Color("ffd24a")
const HEALTH := Color("e8434f")
const PEBBLE := Color("b9c0d0")
const GEM_EASING := 10.0

var thief: Thief

var _light := 0.0


func _process(delta: float) -> void:
	_light = lerpf(_light, thief.agent.light, 1.0 - exp(-GEM_EASING * delta))
	queue_redraw()


func _draw() -> void:
	var glow := DARK.lerp(BRIGHT, smoothstep(0.1, 0.8, _light))
	_draw_diamond(GEM_CENTRE, 38.0, Color("9c8248"))
	_draw_diamond(GEM_CENTRE, 34.0, glow.darkened(0.25))
	_draw_diamond(GEM_CENTRE, 21.0, glow)
	draw_string(get_theme_default_font(), Vector2(100.0, 30.0), _describe_light(), HORIZONTAL_ALIGNMENT_LEFT, -1.0, 18)
	for index in Thief.FULL_HEALTH:
		var color := HEALTH if index < thief.health else Color(HEALTH, 0.2)
		draw_rect(Rect2(100.0 + 24.0 * index, 42.0, 20.0, 12.0), color)
	for index in thief.hands.pebbles:
		draw_circle(Vector2(105.0 + 15.0 * index, 70.0), 5.0, PEBBLE, true, -1.0, true)


func _describe_light() -> String:
	if thief.is_hiding():
		return "Hidden"
	if _light < 0.25:
		return "In shadow"
	return "Half lit" if _light < 0.6 else "In plain sight"


func _draw_diamond(centre: Vector2, radius: float, color: Color) -> void:
	var corners := PackedVector2Array()
	for corner: Vector2 in [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]:
		corners.append(centre + corner * radius)
	draw_colored_polygon(corners, color)
