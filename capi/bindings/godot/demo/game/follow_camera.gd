extends Camera3D
## Follows the thief from above, and leaves the upper storey out while he is below it.

const OFFSET := Vector3(0.0, 20.0, 11.0)
const STIFFNESS := 6.0
## It looks at a point in this box, so that the level fills the screen when he is at its edge.
const BOUNDS := AABB(Vector3(-4.0, 0.0, -3.5), Vector3(8.0, 4.0, 16.0))

@export var thief: Thief


func _ready() -> void:
	global_position = _find_place()


func _physics_process(delta: float) -> void:
	global_position = global_position.lerp(_find_place(), 1.0 - exp(-STIFFNESS * delta))
	cull_mask = Storey.LOWER_LAYER | Storey.layer_at(thief.global_position)


func _find_place() -> Vector3:
	return thief.global_position.clamp(BOUNDS.position, BOUNDS.end) + OFFSET
