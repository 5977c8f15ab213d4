extends RefCounted
## Tells the native host where the scene's lights are.

const _Space := preload("space.gd")
## Seconds between two looks at the lights.
const INTERVAL := 0.1
const ALL_ROUND := -1.0
const SUN := -1.0

var _world: MindstackWorld
var _lights: Dictionary[int, bool] = {}
var _is_watching := false
var _until_next := 0.0


func _init(world: MindstackWorld) -> void:
	_world = world


func advance(delta: float) -> void:
	_until_next -= delta
	if _until_next <= 0.0:
		refresh()


func refresh() -> void:
	_until_next = INTERVAL
	if _world.ambient_light >= 1.0 or not _world.is_inside_tree():
		return
	if not _is_watching:
		_is_watching = true
		_world.get_tree().node_added.connect(_note)
		for kind: String in ["Light3D", "Light2D"]:
			for light in _world.get_tree().root.find_children("*", kind, true, false):
				_note(light)
	_world._runtime.clear_lamps()
	for id: int in _lights.keys():
		var light := instance_from_id(id) as Node
		if light == null:
			_lights.erase(id)
		elif _shines(light):
			if light is Light3D:
				_add_3d(light as Light3D)
			else:
				_add_2d(light as Light2D)


func _note(node: Node) -> void:
	if node is Light3D or node is Light2D:
		_lights[node.get_instance_id()] = true


func _shines(light: Node) -> bool:
	return (
		light.is_inside_tree()
		and _world._suits(light)
		and light.get_viewport() == _world.get_viewport()
		and light.call(&"is_visible_in_tree")
		and not light.is_in_group(MindstackWorld.IGNORED_LIGHTS)
	)


func _add_3d(light: Light3D) -> void:
	var sun := light as DirectionalLight3D
	if light.light_negative or (sun != null and sun.sky_mode == DirectionalLight3D.SKY_MODE_SKY_ONLY):
		return
	var reach := SUN if sun != null else light.get_param(Light3D.PARAM_RANGE)
	var cone := cos(deg_to_rad((light as SpotLight3D).spot_angle)) if light is SpotLight3D else ALL_ROUND
	var direction := -light.global_basis.z.normalized()
	_world._runtime.add_lamp(light.global_position, direction, reach, cone, light.light_energy, light.shadow_enabled)


func _add_2d(light: Light2D) -> void:
	var point := light as PointLight2D
	if not light.enabled or light.blend_mode == Light2D.BLEND_MODE_SUB:
		return
	if point == null:
		_world._runtime.add_lamp(Vector3.ZERO, Vector3.DOWN, SUN, ALL_ROUND, light.energy, false)
	elif point.texture != null:
		var reach := 0.5 * point.texture.get_width() * point.texture_scale * absf(point.global_scale.x)
		var place := _Space.to_3d(point.to_global(point.offset))
		_world._runtime.add_lamp(place, Vector3.ZERO, reach, ALL_ROUND, point.energy, point.shadow_enabled)
