class_name Storey
extends Node
## Keeps all that its parent draws on the render layer of the storey that the parent is on.
##
## The camera hides a storey by its layer. Making it invisible would put its lamps out for the guards too, since they
## judge light by the lights that are visible in the tree.

const LOWER_LAYER := 1
const UPPER_LAYER := 2
## The height on the stairs at which the upper storey begins.
const BORDER := 2.4

var _layer := 0

@onready var _parent: Node3D = get_parent()


static func layer_at(place: Vector3) -> int:
	return UPPER_LAYER if place.y > BORDER else LOWER_LAYER


func _process(_delta: float) -> void:
	var layer := layer_at(_parent.global_position)
	if layer != _layer:
		_layer = layer
		for visual: VisualInstance3D in _parent.find_children("*", "VisualInstance3D", true, false):
			visual.layers = layer
