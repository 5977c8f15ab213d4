@tool
extends RefCounted
## Keeps what is to be drawn for each route, and for each parent of an agent, in the edited scene.

## The subject's sketch is new, different or gone. The subject is null if it has been freed.
signal changed(subject: Node)

const _Figures := preload("../internal/figures.gd")
const _Space := preload("../internal/space.gd")
const COLORS: Dictionary[StringName, Color] = {
	&"sight": Color(1.0, 0.55, 0.1), &"path": Color(0.2, 0.45, 1.0), &"facings": Color(1.0, 0.25, 0.7)
}
## The opacity of the area that a selected agent sees.
const FILL := 0.18

## By each subject's instance id. A sketch has global lines under some of the names in COLORS; "area", which is
## triangles; and the subject's "transform".
var sketches: Dictionary[int, Dictionary] = {}


## Sketches the subjects of these nodes, and forgets all others.
func survey(nodes: Array[Node]) -> void:
	var subjects: Dictionary[int, bool] = {}
	for id in sketches:
		subjects[id] = true
	for node in nodes:
		subjects[(node.get_parent() if node is MindstackAgent else node).get_instance_id()] = true
	for id in subjects:
		_update(id)


## Sketches again only what a drag of these nodes is likely to change.
func follow(nodes: Array[Node]) -> void:
	var ids: Dictionary[int, bool] = {}
	for node in nodes:
		if node.is_inside_tree():
			ids[node.get_instance_id()] = true
			ids[node.get_parent().get_instance_id()] = true
	for id in ids:
		if sketches.has(id):
			_update(id)


## Whether the subject or one of its children is selected.
static func is_selected(subject: Node) -> bool:
	var selected := EditorInterface.get_selection().get_selected_nodes()
	return selected.any(func(node: Node) -> bool: return node == subject or node.get_parent() == subject)


func _update(id: int) -> void:
	var subject := instance_from_id(id) as Node
	var sketch := _sketch(subject) if subject != null and subject.is_inside_tree() else {}
	if sketch == sketches.get(id, {}):
		return
	if sketch.is_empty():
		sketches.erase(id)
	else:
		sketches[id] = sketch
	changed.emit(subject)


static func _sketch(subject: Node) -> Dictionary:
	if not _Space.is_spatial(subject) or not subject.call(&"is_visible_in_tree"):
		return {}
	var sketch := {}
	if subject is MindstackRoute3D or subject is MindstackRoute2D:
		var units_per_metre := MindstackWorld._catalog_for(subject).units_per_metre_of(subject)
		sketch.path = _Figures.path(subject, units_per_metre)
		sketch.facings = _Figures.facings(subject, units_per_metre)
	for child in subject.get_children():
		if child is MindstackAgent3D if subject is Node3D else child is MindstackAgent2D:
			var agent: MindstackAgent = child
			var corners := _Figures.sight(agent, agent._feet())
			sketch.sight = _Figures.join(corners, true)
			sketch.area = _Figures.fan(corners) if is_selected(subject) else PackedVector3Array()
	if not sketch.is_empty():
		sketch.transform = subject.get(&"global_transform")
	return sketch
