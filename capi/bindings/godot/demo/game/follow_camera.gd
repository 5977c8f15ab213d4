extends Camera3D
## Follows the thief from above, and leaves the upper storey out while he is below it.

const OFFSET := Vector3(0.0, 20.0, 11.0)
const STIFFNESS := 6.0

@export var thief: Thief


func _ready() -> void:
	global_position = thief.global_position + OFFSET


func _physics_process(delta: float) -> void:
	global_position = global_position.lerp(thief.global_position + OFFSET, 1.0 - exp(-STIFFNESS * delta))
	cull_mask = Storey.LOWER_LAYER | Storey.layer_at(thief.global_position)
