extends Node3D
## Swings while a civilian rings it. The kit raises the alarm by itself.

const SWINGS := 6

@onready var _entity: MindstackEntity = $Entity
@onready var _yoke: Node3D = $Yoke


func _ready() -> void:
	MindstackWorld.find(self).task_started.connect(_on_task_started)


func _on_task_started(task: MindstackHostTask) -> void:
	if task.name != &"ring" or task.subject != _entity:
		return
	var tween := create_tween().set_loops(SWINGS)
	for angle: float in [0.7, 0.0, -0.7, 0.0]:
		tween.tween_property(_yoke, ^"rotation:z", angle, 0.1)
