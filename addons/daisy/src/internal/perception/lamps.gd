extends RefCounted
## The scene's own omni and spot lights, where a DaisyWorld opts in.

const Tables := preload("../protocol/tables.gd")

const GROUP := &"daisy_lights"

var _lights: Dictionary[int, bool] = {}  # by id
var _tree: SceneTree  # set while the tree is watched for new lights


## Returns the table of lamps, or nothing if none shines. If [param all] is false, only the lights
## in the group count.
func table(tree: SceneTree, world: World3D, all: bool, strength: float) -> Dictionary:
	if _tree == null:
		_tree = tree
		tree.node_added.connect(_on_node_added)
		for light in tree.root.find_children("*", "Light3D", true, false):
			_on_node_added(light)
	var lamps := Tables.blank("lamps")
	for id: int in _lights.keys():
		var light := instance_from_id(id) as Light3D
		if light == null or not light.is_inside_tree():
			_lights.erase(id)
		elif (all or light.is_in_group(GROUP)) and _shines(light, world):
			_add(lamps, light, strength)
	return lamps if lamps.position else {}


func stop_watching() -> void:
	if _tree:
		_tree.node_added.disconnect(_on_node_added)
		_tree = null
		_lights.clear()


func _shines(light: Light3D, world: World3D) -> bool:
	return (
		light.is_visible_in_tree()
		and not (light.light_negative or light.editor_only)
		and light.light_energy > 0.0
		and light.get_world_3d() == world
		and light.global_position.is_finite()
	)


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
	if node is OmniLight3D or node is SpotLight3D:
		_lights[node.get_instance_id()] = true
