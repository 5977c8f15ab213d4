class_name Meters
extends Control
## Draws a meter over each resident who is alert or aware of the thief. The ring fills as that one comes to recognise
## him, and its colour and sign give the rung. The meter of one who is off the screen stays at its edge.

const RADIUS := 15.0
const MARGIN := Vector2(24.0, 24.0)
const ABOVE_HEAD := Vector3(0.0, 2.2, 0.0)
const BACKING := Color(0.03, 0.03, 0.07, 0.8)
const SIGNS: Array[String] = ["", "?", "??", "?!", "!"]

var thief: Thief


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var watchers := thief.agent.get_watchers()
	for resident: Resident in get_tree().get_nodes_in_group(Resident.GROUP):
		var awareness: float = watchers.get(resident.agent, 0.0)
		if awareness > 0.0 or resident.agent.rung > 0:
			_draw_meter(resident, awareness)


func _draw_meter(resident: Resident, awareness: float) -> void:
	var camera := get_viewport().get_camera_3d()
	var head := resident.global_position + ABOVE_HEAD
	if camera.is_position_behind(head):
		return
	var centre := (camera.unproject_position(head) + Vector2.UP * 1.6 * RADIUS).clamp(MARGIN, size - MARGIN)
	var is_on_same_storey := Storey.layer_at(resident.global_position) == Storey.layer_at(thief.global_position)
	var opacity := 1.0 if is_on_same_storey else 0.3
	var color := Color(resident.get_alert_color(), opacity)
	draw_circle(centre, RADIUS + 4.0, Color(BACKING, BACKING.a * opacity), true, -1.0, true)
	draw_arc(centre, RADIUS, 0.0, TAU, 32, Color(color, 0.25 * opacity), 4.0, true)
	if awareness > 0.0:
		draw_arc(centre, RADIUS, -PI / 2.0, TAU * awareness - PI / 2.0, 32, color, 4.0, true)
	var text := SIGNS[-1] if resident.agent.enemy != null else SIGNS[resident.agent.rung]
	var corner := centre + Vector2(-RADIUS, 7.0)
	draw_string(get_theme_default_font(), corner, text, HORIZONTAL_ALIGNMENT_CENTER, 2.0 * RADIUS, 19, color)
