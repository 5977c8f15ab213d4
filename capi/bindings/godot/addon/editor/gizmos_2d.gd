@tool
extends RefCounted
## Draws the sketchbook over the 2D viewport.

const _Sketchbook := preload("sketchbook.gd")
const _Space := preload("../internal/space.gd")
const LINE_WIDTH := 1.5


static func draw(canvas: Control, sketchbook: _Sketchbook) -> void:
	for id in sketchbook.sketches:
		var subject := instance_from_id(id) as Node2D
		if subject == null or not subject.is_inside_tree():
			continue
		var sketch := sketchbook.sketches[id]
		var area := project(subject, sketch, &"area")
		for index in range(0, area.size(), 3):
			canvas.draw_primitive(area.slice(index, index + 3), [Color(_Sketchbook.COLORS.sight, _Sketchbook.FILL)], [])
		for part in _Sketchbook.COLORS:
			var lines := project(subject, sketch, part)
			if not lines.is_empty():
				canvas.draw_multiline(lines, _Sketchbook.COLORS[part], LINE_WIDTH * EditorInterface.get_editor_scale())


## One part of a sketch, in the viewport's pixels.
static func project(subject: Node2D, sketch: Dictionary, part: StringName) -> PackedVector2Array:
	var points := PackedVector2Array()
	for point: Vector3 in sketch.get(part, []):
		points.append(_Space.to_2d(point))
	return EditorInterface.get_editor_viewport_2d().global_canvas_transform * subject.get_canvas_transform() * points
