extends MindstackTask

var left = 0.0


func _start(order):
	left = order.number * order.position.x if order.name == &"count" else INF


func _think(delta):
	left -= delta
	return Status.RUNNING if left > 0 else Status.SUCCEEDED
