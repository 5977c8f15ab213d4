extends Node2D
## Draws the overlay's lines and texts on the screen, given places in a 3D or a 2D game.

const FONT_SIZE := 12
const MARGIN := 8.0
const PADDING := Vector2(5.0, 3.0)
const BAR := Vector2(32.0, 4.0)
## About as large as a label is.
const LABEL := Vector2(130.0, 44.0)
const PANEL_WIDTH := 400.0
const BACKDROP := Color(0.05, 0.05, 0.08, 0.8)
const TROUGH := Color(0.35, 0.35, 0.42)

## It is null in a 2D game.
var camera: Camera3D

var _font := ThemeDB.fallback_font
## It takes a 3D game's places to the camera's space, or a 2D game's straight to the screen.
var _view := Transform3D.IDENTITY
var _projection := Projection.IDENTITY
var _size := Vector2.ZERO
var _boxes: Array[Rect2] = []
var _is_panel_left := false


## Begins a frame, and returns whether places can be drawn.
func begin(is_2d: bool) -> bool:
	_boxes.clear()
	_size = get_viewport_rect().size
	camera = null if is_2d else get_viewport().get_camera_3d()
	if camera != null:
		_view = camera.get_camera_transform().affine_inverse()
		_projection = camera.get_camera_projection()
	elif is_2d:
		var flat := get_viewport().canvas_transform
		var origin := Vector3(flat.origin.x, flat.origin.y, 0.0)
		_view = Transform3D(Vector3(flat.x.x, flat.x.y, 0.0), Vector3.ZERO, Vector3(flat.y.x, flat.y.y, 0.0), origin)
	return is_2d or camera != null


## Where a place is on the screen. It is infinite for one behind the camera.
func project(place: Vector3) -> Vector2:
	var seen := _view * place
	return Vector2.INF if camera != null and seen.z > -camera.near else _to_screen(seen)


## The ends of the lines come in pairs.
func lines(ends: PackedVector3Array, color: Color, width: float = -1.0) -> void:
	var seen := _view * ends
	var spots := PackedVector2Array()
	var is_clipped := camera != null
	var near := Plane(Vector3.BACK, -camera.near) if is_clipped else Plane()
	for index in range(0, seen.size(), 2):
		var from := seen[index]
		var to := seen[index + 1]
		if is_clipped and maxf(from.z, to.z) > near.d:
			if minf(from.z, to.z) >= near.d:
				continue
			var crossing := from.lerp(to, inverse_lerp(from.z, to.z, near.d))
			from = from if from.z < to.z else to
			to = crossing
		spots.append(_to_screen(from))
		spots.append(_to_screen(to))
	if not spots.is_empty():
		draw_multiline(spots, color, width)


func triangles(corners: PackedVector3Array, color: Color) -> void:
	var seen := _view * corners
	for index in range(0, seen.size(), 3):
		var shape := seen.slice(index, index + 3)
		if camera != null:
			shape = Geometry3D.clip_polygon(shape, Plane(Vector3.BACK, -camera.near))
		var spots := PackedVector2Array()
		for corner in shape:
			spots.append(_to_screen(corner))
		if spots.size() >= 3:
			draw_primitive(spots, [color], [])


## A caption over a bar that is filled from 0 to 1. Where it would cover an earlier text, only a short bar is drawn, and
## the caption is not asked for.
func label(place: Vector3, caption: Callable, fill: float, color: Color) -> void:
	var spot := project(place).round()
	if not spot.is_finite():
		return
	var bar := _above(spot, BAR)
	if not _boxes.any(_above(spot, LABEL).intersects):
		var text: String = caption.call()
		var box := _above(spot, _measure(text, -1.0) + Vector2(0.0, BAR.y))
		_write(box, text, -1.0, color)
		bar = Rect2(box.position.x, box.end.y - BAR.y, box.size.x, BAR.y).grow(-1.0).grow_side(SIDE_TOP, 2.0)
	elif _boxes.any(bar.intersects):
		return
	draw_rect(bar.grow(1.0), BACKDROP)
	draw_rect(bar, TROUGH)
	draw_rect(Rect2(bar.position, bar.size * Vector2(clampf(fill, 0.0, 1.0), 1.0)), color)


func status_line(text: String) -> void:
	var width := _size.x - 2.0 * (MARGIN + PADDING.x)
	var size := _measure(text, width)
	_write(Rect2(Vector2(MARGIN, _size.y - MARGIN - size.y), size), text, width, Color.WHITE)


## It is at the top, and changes sides to keep clear of a place. Its text is cut to half of the screen's height.
func panel(text: String, place: Vector3) -> void:
	var most_lines := maxi(3, int(_size.y / 2.0 / _font.get_height(FONT_SIZE)))
	var width := minf(PANEL_WIDTH, _size.x * 0.3)
	var size := Vector2(width + 2.0 * PADDING.x, _measure(text, width, most_lines).y)
	var across := project(place).x
	if absf(across - _size.x / 2.0) > _size.x / 2.0 - size.x - LABEL.x / 2.0:
		_is_panel_left = across > _size.x / 2.0
	var corner := Vector2(MARGIN if _is_panel_left else _size.x - MARGIN - size.x, MARGIN)
	_write(Rect2(corner, size), text, width, Color.WHITE, most_lines)


func _above(spot: Vector2, size: Vector2) -> Rect2:
	return Rect2((spot - Vector2(roundf(size.x / 2.0), size.y)).min(_size - size).maxf(0.0), size)


func _to_screen(seen: Vector3) -> Vector2:
	if camera == null:
		return Vector2(seen.x, seen.y)
	var clip := _projection * Vector4(seen.x, seen.y, seen.z, 1.0)
	return Vector2(clip.w + clip.x, clip.w - clip.y) * _size / (2.0 * clip.w)


func _measure(text: String, width: float, most_lines: int = -1) -> Vector2:
	return (
		_font.get_multiline_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, width, FONT_SIZE, most_lines) + 2.0 * PADDING
	)


func _write(box: Rect2, text: String, width: float, color: Color, most_lines: int = -1) -> void:
	_boxes.append(box)
	draw_rect(box, BACKDROP)
	var start := box.position + PADDING + Vector2(0.0, _font.get_ascent(FONT_SIZE))
	draw_multiline_string(_font, start, text, HORIZONTAL_ALIGNMENT_LEFT, width, FONT_SIZE, most_lines, color)
