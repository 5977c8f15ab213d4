extends Node2D
## Draws the overlay's lines and texts on the screen, given places in a 3D or a 2D game.

const FONT_SIZE := 13
const MARGIN := 8.0
const PADDING := Vector2(5.0, 3.0)
const BAR := Vector2(32.0, 4.0)
const PANEL_WIDTH := 460.0
const BACKDROP := Color(0.05, 0.05, 0.08, 0.8)
const TROUGH := Color(0.3, 0.3, 0.33)

var _font := ThemeDB.fallback_font
var _camera: Camera3D
## It takes a 3D game's places to the camera's space, or a 2D game's straight to the screen.
var _view := Transform3D.IDENTITY
var _projection := Projection.IDENTITY
var _size := Vector2.ZERO
var _labels: Array[Rect2] = []


## Begins a frame, and returns whether places can be drawn.
func begin(is_2d: bool) -> bool:
	_labels.clear()
	_size = get_viewport_rect().size
	_camera = null if is_2d else get_viewport().get_camera_3d()
	if _camera != null:
		_view = _camera.get_camera_transform().affine_inverse()
		_projection = _camera.get_camera_projection()
	elif is_2d:
		var flat := get_viewport().canvas_transform
		var origin := Vector3(flat.origin.x, flat.origin.y, 0.0)
		_view = Transform3D(Vector3(flat.x.x, flat.x.y, 0.0), Vector3.ZERO, Vector3(flat.y.x, flat.y.y, 0.0), origin)
	return is_2d or _camera != null


## Where a place is on the screen. It is infinite for one behind the camera.
func project(place: Vector3) -> Vector2:
	var seen := _view * place
	return Vector2.INF if _camera != null and seen.z > -_camera.near else _to_screen(seen)


## The ends of the lines come in pairs.
func lines(ends: PackedVector3Array, color: Color, width: float = -1.0) -> void:
	var seen := _view * ends
	var spots := PackedVector2Array()
	var is_clipped := _camera != null
	var near := Plane(Vector3.BACK, -_camera.near) if is_clipped else Plane()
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
		if _camera != null:
			shape = Geometry3D.clip_polygon(shape, Plane(Vector3.BACK, -_camera.near))
		var spots := PackedVector2Array()
		for corner in shape:
			spots.append(_to_screen(corner))
		if spots.size() >= 3:
			draw_primitive(spots, [color], [])


## Texts over a bar that is filled from 0 to 1. Where they would cover an earlier label, only a short bar is drawn.
func label(place: Vector3, texts: PackedStringArray, fill: float, color: Color) -> void:
	var spot := project(place).round()
	if not spot.is_finite():
		return
	var text := "\n".join(texts)
	var size := _measure(text, -1.0) + Vector2(0.0, BAR.y)
	var box := Rect2(spot - Vector2(roundf(size.x / 2.0), size.y), size)
	box.position = box.position.min(_size - size).maxf(0.0)
	var bar := Rect2(spot - Vector2(BAR.x / 2.0, BAR.y), BAR)
	if not _labels.any(box.intersects):
		_labels.append(box)
		_write(box, text, -1.0, color)
		bar = Rect2(box.position.x, box.end.y - BAR.y, size.x, BAR.y)
	elif _labels.any(bar.intersects):
		return
	draw_rect(bar, TROUGH)
	draw_rect(Rect2(bar.position, bar.size * Vector2(clampf(fill, 0.0, 1.0), 1.0)), color)


## The status goes at the bottom left, and the details, cut to half of the screen's height, at the top right.
func panels(status: String, details: String) -> void:
	var width := _size.x - 2.0 * (MARGIN + PADDING.x)
	var size := _measure(status, width)
	_write(Rect2(Vector2(MARGIN, _size.y - MARGIN - size.y), size), status, width, Color.WHITE)
	if not details.is_empty():
		var most_lines := maxi(3, int(_size.y / 2.0 / _font.get_height(FONT_SIZE)))
		width = minf(PANEL_WIDTH, _size.x * 0.4)
		size = Vector2(width + 2.0 * PADDING.x, _measure(details, width, most_lines).y)
		_write(Rect2(Vector2(_size.x - MARGIN - size.x, MARGIN), size), details, width, Color.WHITE, most_lines)


func _to_screen(seen: Vector3) -> Vector2:
	if _camera == null:
		return Vector2(seen.x, seen.y)
	var clip := _projection * Vector4(seen.x, seen.y, seen.z, 1.0)
	return Vector2(clip.w + clip.x, clip.w - clip.y) * _size / (2.0 * clip.w)


func _measure(text: String, width: float, most_lines: int = -1) -> Vector2:
	return (
		_font.get_multiline_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, width, FONT_SIZE, most_lines) + 2.0 * PADDING
	)


func _write(box: Rect2, text: String, width: float, color: Color, most_lines: int = -1) -> void:
	draw_rect(box, BACKDROP)
	var start := box.position + PADDING + Vector2(0.0, _font.get_ascent(FONT_SIZE))
	draw_multiline_string(_font, start, text, HORIZONTAL_ALIGNMENT_LEFT, width, FONT_SIZE, most_lines, color)
