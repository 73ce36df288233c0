extends RefCounted
## The scene's own omni, spot and 2D point lights, and its CanvasModulate, where a DaisyWorld opts
## in.

const Spatial := preload("../engine/spatial.gd")
const Tables := preload("../protocol/tables.gd")

const GROUP := &"daisy_lights"
## The height in metres at which a 2D light hangs. That is above low cover.
const HEIGHT_IN_2D := 1.5
## A 2D light is as bright as this share of its energy at 1 m, and this is the power of the distance
## by which that falls. With these it is close to a texture that fades evenly to its edge.
const SHARE_IN_2D := 0.9
const DECAY_IN_2D := 0.25

var _lights: Dictionary[int, bool] = {}  # by id
var _dimmers: Dictionary[int, bool] = {}  # the ids of the CanvasModulates
var _tree: SceneTree  # set while the tree is watched for new lights


## Returns the table of lamps, or nothing if none shines. If [param all] is false, only the lights
## in the group count.
func table(tree: SceneTree, world: World3D, all: bool, strength: float) -> Dictionary:
	if _tree == null:
		_tree = tree
		tree.node_added.connect(_on_node_added)
		for type: String in ["Light3D", "PointLight2D", "CanvasModulate"]:
			tree.root.find_children("*", type, true, false).map(_on_node_added)
	var lamps := Tables.blank("lamps")
	for id: int in _lights.keys():
		var light := instance_from_id(id) as Node
		if light == null or not light.is_inside_tree():
			_lights.erase(id)
		elif (all or light.is_in_group(GROUP)) and _shines(light, world):
			(_add_in_2d if light is Node2D else _add).call(lamps, light, strength)
	return lamps if lamps.position else {}


## The share of the ambient light that the world's CanvasModulate leaves. Call [method table] first.
func find_canvas_light(world: World3D) -> float:
	var light := 1.0
	for id: int in _dimmers.keys():
		var dimmer := instance_from_id(id) as CanvasModulate
		if dimmer == null or not dimmer.is_inside_tree():
			_dimmers.erase(id)
		elif _is_shown_in(dimmer, world) and dimmer.get_canvas() == world.world_2d.canvas:
			light = clampf(dimmer.color.get_luminance(), 0.0, 1.0)
	return light


func stop_watching() -> void:
	if _tree:
		_tree.node_added.disconnect(_on_node_added)
		_tree = null
		_lights.clear()
		_dimmers.clear()


func _shines(light: Node, world: World3D) -> bool:
	if light.editor_only or not _is_shown_in(light, world):
		return false
	if light is PointLight2D:
		var adds: bool = light.blend_mode != Light2D.BLEND_MODE_SUB
		return adds and light.enabled and light.energy > 0.0 and light.texture != null
	return not light.light_negative and light.light_energy > 0.0


func _is_shown_in(node: Node, world: World3D) -> bool:
	return (
		node.is_visible_in_tree()
		and Spatial.world_of(node) == world
		and node.global_position.is_finite()
	)


## The light is taken to be round, and to reach the nearer edge of its texture.
func _add_in_2d(lamps: Dictionary, light: PointLight2D, strength: float) -> void:
	var size := light.texture.get_size() * light.texture_scale * light.global_scale.abs()
	var place := Spatial.Pixels.to_metres(light.to_global(light.offset))
	lamps.position.append(place + Vector3.UP * HEIGHT_IN_2D)
	lamps.direction.append(Vector3.DOWN)
	lamps.reach.append(maxf(minf(size.x, size.y) / 2.0 / Spatial.Pixels.per_metre, 0.01))
	lamps.energy.append(light.energy * strength * light.color.v * light.color.a * SHARE_IN_2D)
	lamps.decay.append(DECAY_IN_2D)
	lamps.angle.append(0.0)
	lamps.rim_decay.append(1.0)


func _add(lamps: Dictionary, light: Light3D, strength: float) -> void:
	var color := light.light_color
	var rim := light.get_param(Light3D.PARAM_SPOT_ATTENUATION)
	lamps.position.append(light.global_position)
	lamps.direction.append(-light.global_basis.z.normalized())
	lamps.reach.append(maxf(light.get_param(Light3D.PARAM_RANGE), 0.01))
	lamps.energy.append(light.light_energy * strength * maxf(color.r, maxf(color.g, color.b)))
	lamps.decay.append(light.get_param(Light3D.PARAM_ATTENUATION))
	lamps.angle.append(maxf(light.spot_angle, 0.01) if light is SpotLight3D else 0.0)
	lamps.rim_decay.append(1.0 / maxf(rim, 0.001))


func _on_node_added(node: Node) -> void:
	if node is OmniLight3D or node is SpotLight3D or node is PointLight2D:
		_lights[node.get_instance_id()] = true
	elif node is CanvasModulate:
		_dimmers[node.get_instance_id()] = true
