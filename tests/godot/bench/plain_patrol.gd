extends Node3D
# For comparison: a patrol as Godot's manual would have it, with no senses and no decisions.

var points: Array[Vector3] = []
var _next := 0
var _agent := NavigationAgent3D.new()


func _ready() -> void:
	add_child(_agent)
	_agent.target_position = points[0]


func _physics_process(delta: float) -> void:
	if _agent.is_navigation_finished():
		_next = (_next + 1) % points.size()
		_agent.target_position = points[_next]
	var step := (_agent.get_next_path_position() - global_position).slide(Vector3.UP).limit_length(1.5 * delta)
	if not step.is_zero_approx():
		look_at_from_position(global_position + step, global_position + 2.0 * step)
