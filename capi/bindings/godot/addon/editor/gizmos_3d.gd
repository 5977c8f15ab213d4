@tool
extends EditorNode3DGizmoPlugin
## Draws the sketchbook in the 3D viewports.

const _Sketchbook := preload("sketchbook.gd")
## Lines that lay on a floor would flicker.
const LIFT := Vector3(0.0, 0.05, 0.0)
## In metres. A line is one pixel wide, and is lost among the navigation mesh's, so each gets a ribbon too.
const RIBBON_WIDTH := 0.1

var _sketchbook: _Sketchbook
var _materials: Dictionary[StringName, StandardMaterial3D] = {}


func _init(sketchbook: _Sketchbook) -> void:
	_sketchbook = sketchbook
	for part in _Sketchbook.COLORS:
		_materials[part] = _make_material(_Sketchbook.COLORS[part])
	_materials[&"area"] = _make_material(Color(_Sketchbook.COLORS[&"sight"], _Sketchbook.FILL))


func refresh(subject: Node3D) -> void:
	var is_ours := func(gizmo: EditorNode3DGizmo) -> bool: return gizmo.get_plugin() == self
	# The editor asks only once whether a node has a gizmo, unless its gizmos are cleared.
	if _has_gizmo(subject) and not subject.get_gizmos().any(is_ours):
		subject.clear_gizmos()
	subject.update_gizmos()


func _get_gizmo_name() -> String:
	return "Mindstack"


func _has_gizmo(subject: Node3D) -> bool:
	return _sketchbook.sketches.has(subject.get_instance_id())


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var subject := gizmo.get_node_3d()
	if not _has_gizmo(subject) or subject.global_basis.determinant() == 0.0:
		return
	var sketch := _sketchbook.sketches[subject.get_instance_id()]
	var to_local := subject.global_transform.affine_inverse().translated_local(LIFT)
	for part in _materials:
		var points: PackedVector3Array = sketch.get(part, PackedVector3Array())
		if points.is_empty():
			continue
		if part == &"area":
			gizmo.add_mesh(_make_mesh(to_local * points), _materials[part])
		else:
			gizmo.add_mesh(_make_mesh(to_local * _ribbons(points)), _materials[part])
			gizmo.add_lines(to_local * points, _materials[part])
		if part == &"path":
			gizmo.add_collision_segments(to_local * points)


static func _ribbons(lines: PackedVector3Array) -> PackedVector3Array:
	var triangles := PackedVector3Array()
	for index in range(0, lines.size(), 2):
		var from := lines[index]
		var to := lines[index + 1]
		var side := (to - from).cross(Vector3.UP).normalized() * RIBBON_WIDTH / 2.0
		triangles.append_array([from - side, from + side, to + side, from - side, to + side, to - side])
	return triangles


static func _make_mesh(triangles: PackedVector3Array) -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = triangles
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh


static func _make_material(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.disable_fog = true
	# It is drawn after the navigation mesh, which floats above the floor and would pale it.
	material.render_priority = Material.RENDER_PRIORITY_MAX
	return material
