extends CanvasLayer


func _init(_world: MindstackWorld) -> void:
	pass
