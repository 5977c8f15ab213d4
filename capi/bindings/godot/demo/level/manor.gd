extends NavigationRegion3D
## Bakes the navigation mesh at the start, so that walls and furniture can be moved with no further step.


func _ready() -> void:
	bake_navigation_mesh(false)
