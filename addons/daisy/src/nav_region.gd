@tool
@icon("../icons/nav_region.svg")
class_name DaisyNavRegion
extends NavigationRegion3D
## A [NavigationRegion3D] for one size of body, with area costs and with drop and jump links.
##
## Bake it like any region. If its navmesh is empty when the game starts, it bakes itself.

enum Preset { HUMANOID, LARGE_CREATURE }

const _AreaCutter := preload("internal/engine/area_cutter.gd")
const _BakeCheck := preload("internal/engine/bake_check.gd")
const _Core := preload("internal/runtime/core.gd")
const _NavMap := preload("internal/engine/nav_map.gd")

## Godot rounds the radius up to whole cells, and warns if that changes it.
const _PRESETS := {
	Preset.HUMANOID: {radius = 0.45, height = 1.8, max_slope = 45.0, max_climb = 0.4, cell = 0.15},
	Preset.LARGE_CREATURE:
	{radius = 1.5, height = 3.0, max_slope = 35.0, max_climb = 0.8, cell = 0.3},
}
const _CELL_HEIGHT := 0.2
const _POLL_TICKS := 10

## Choosing one replaces the navmesh with an empty one that has the preset's bake settings.
## Each NPC walks on the smallest size of navmesh that its profile fits.
@export var preset := Preset.HUMANOID:
	set(value):
		preset = value
		if is_node_ready():
			_apply_preset()
## The node whose static colliders are baked. If empty: this node's children.
## Regions for several sizes can name the same one.
@export var source: Node3D:
	set(value):
		source = value
		if is_node_ready():
			_link_source()
## Add links down from ledges and across gaps, within each profile's Max Drop and Max Jump.
@export var generate_links := true
## Bridge the gap that baking leaves between this region and any other DaisyNavRegion whose floor
## touches it. Two that a [NavigationLink3D] already connects there are left apart.
@export var join_neighbours := true
## Bake again, off the main thread, when a [NavigationObstacle3D] that affects the navmesh has
## appeared, gone, or moved and come to rest.
@export var rebake_for_obstacles := true

var _map: _NavMap
var _parts: Array[NavigationRegion3D] = []  # stand in for this region while it has areas
var _cut_for := 0  # a hash of what the parts were cut from
var _mesh_version := 0
var _obstacles: Array[NavigationObstacle3D] = []
var _obstacles_seen := 0
var _obstacles_baked := 0
var _check: _BakeCheck  # of the latest bake, until it has finished
var _skips_check := false  # for the bake in progress, since only obstacles have changed


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(&"_daisy_regions")
			if not bake_finished.is_connected(_check_bake):
				bake_finished.connect(_check_bake)
			if navigation_mesh == null:
				_apply_preset()
			_NavMap.fit_cells(get_navigation_map(), navigation_mesh)
			request_ready()
		NOTIFICATION_READY:
			_link_source()
			if _Core.current:
				_start()
		NOTIFICATION_PHYSICS_PROCESS:
			if Engine.get_physics_frames() % _POLL_TICKS == 0:
				_watch_obstacles()
				_cut_areas()
		NOTIFICATION_EXIT_TREE:
			if _map:
				get_tree().node_added.disconnect(_on_node_added)
				navigation_mesh_changed.disconnect(_on_mesh_changed)
				_map = null


func _apply_preset() -> void:
	var settings: Dictionary = _PRESETS[preset]
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.geometry_collision_mask = 1
	mesh.cell_size = settings.cell
	mesh.cell_height = _CELL_HEIGHT
	for setting: String in ["radius", "height", "max_slope", "max_climb"]:
		mesh.set("agent_" + setting, settings[setting])
	if is_inside_tree():
		_NavMap.fit_cells(get_navigation_map(), mesh)
	navigation_mesh = mesh
	if is_node_ready():
		_link_source()


## Through a group, so that Godot's own Bake button and bake_navigation_mesh() find the source.
func _link_source() -> void:
	if navigation_mesh == null or not is_inside_tree():
		return
	if source:
		var group := StringName("_daisy_source_%d" % String(source.name).hash())
		source.add_to_group(group)
		navigation_mesh.geometry_source_group_name = group
		navigation_mesh.geometry_source_geometry_mode = (
			NavigationMesh.SOURCE_GEOMETRY_GROUPS_WITH_CHILDREN
		)
	elif navigation_mesh.geometry_source_group_name.begins_with("_daisy_source_"):
		navigation_mesh.geometry_source_geometry_mode = (
			NavigationMesh.SOURCE_GEOMETRY_ROOT_NODE_CHILDREN
		)


func _covers(node: Node) -> bool:
	return is_ancestor_of(node) or (is_instance_valid(source) and source.is_ancestor_of(node))


## Whether its bake takes in that collider.
func _bakes(collider: Node) -> bool:
	if (
		navigation_mesh.geometry_source_geometry_mode
		== NavigationMesh.SOURCE_GEOMETRY_ROOT_NODE_CHILDREN
	):
		return is_ancestor_of(collider)
	while collider and not collider.is_in_group(navigation_mesh.geometry_source_group_name):
		collider = collider.get_parent()
	return collider != null


func _start() -> void:
	_map = _Core.current.maps.adopt(get_world_3d(), navigation_mesh)
	NavigationServer3D.region_set_map(get_rid(), _map.rid)
	_cut_for = 0
	_obstacles.clear()
	for root: Node in [self, source] if source else [self]:
		for node in root.find_children("*", "", true, false):
			_on_node_added(node)
	get_tree().node_added.connect(_on_node_added)
	navigation_mesh_changed.connect(_on_mesh_changed)
	set_physics_process(true)
	if navigation_mesh.get_polygon_count() == 0:
		# Twice, to come after the rest of the scene and after CSG, which builds itself deferred.
		call_deferred(&"call_deferred", &"_bake_own_copy")
	else:
		_cut_areas.call_deferred()
	_obstacles_baked = _hash_obstacles()


func _bake_own_copy() -> void:
	if _map and not is_baking():
		navigation_mesh = navigation_mesh.duplicate()  # other instances of the scene share it
		bake_navigation_mesh(not _Core.current.lockstep)


func _check_bake() -> void:
	var is_due := not _skips_check and is_inside_tree() and navigation_mesh != null
	_skips_check = false
	if (
		is_due
		and navigation_mesh.sample_partition_type == NavigationMesh.SAMPLE_PARTITION_WATERSHED
	):
		_check = _BakeCheck.new()
		_check.finished.connect(_mend.bind(navigation_mesh), CONNECT_ONE_SHOT)
		_check.begin(
			self, Engine.is_editor_hint() or not (_Core.current and _Core.current.lockstep)
		)


## In place, as a bake is, since the navmesh may be a file of its own.
func _mend(whole: NavigationMesh, torn: NavigationMesh) -> void:
	_check = null
	if whole and torn == navigation_mesh:
		torn.sample_partition_type = whole.sample_partition_type
		if is_baking():
			bake_finished.connect(bake_navigation_mesh, CONNECT_ONE_SHOT | CONNECT_DEFERRED)
			return
		torn.vertices = whole.vertices
		torn.set("polygons", whole.get("polygons"))
		navigation_mesh = torn


func _on_mesh_changed() -> void:
	_mesh_version += 1
	_cut_areas()


func _on_node_added(node: Node) -> void:
	if node is NavigationObstacle3D and _covers(node) and node not in _obstacles:
		_obstacles.append(node)
	elif node is NavigationLink3D and is_ancestor_of(node):
		(node as NavigationLink3D).set_navigation_map(_map.rid)


func _hash_obstacles() -> int:
	var state := []
	for index in range(_obstacles.size() - 1, -1, -1):
		if not is_instance_valid(_obstacles[index]) or not _obstacles[index].is_inside_tree():
			_obstacles.remove_at(index)
		elif _obstacles[index].affect_navigation_mesh:
			var each := _obstacles[index]
			var place := global_transform.affine_inverse() * each.global_transform
			state.append([place.origin.snappedf(0.05), place.basis.x.snappedf(0.02)])
			state.append([each.radius, each.height, each.vertices, each.carve_navigation_mesh])
	return hash(state)


func _watch_obstacles() -> void:
	if not rebake_for_obstacles or _map == null:
		return
	var seen := _hash_obstacles()
	if seen != _obstacles_baked and seen == _obstacles_seen and not is_baking():
		_obstacles_baked = seen
		_skips_check = _check == null
		_bake_own_copy()
	_obstacles_seen = seen


## Godot's costs and layers are per region, so the navmesh is cut into one region for each.
func _cut_areas() -> void:
	if _map == null or navigation_mesh == null:
		return
	var boxes: Array[_AreaCutter.Box] = []
	var state := [_mesh_version, enabled, navigation_layers, travel_cost]
	for area: DaisyArea in get_tree().get_nodes_in_group(DaisyArea._GROUP):
		if _covers(area):
			var place := global_transform.affine_inverse() * area.global_transform
			var key := Vector2(area._travel_cost(), int(area.kind == DaisyArea.Kind.DEEP_WATER))
			boxes.append(_AreaCutter.Box.new(place, area.size, key))
			state.append(
				[place.origin.snappedf(0.05), place.basis.x.snappedf(0.02), area.size, key]
			)
	if hash(state) == _cut_for or (boxes.is_empty() and _parts.is_empty()):
		return
	_cut_for = hash(state)
	var meshes := _AreaCutter.cut(navigation_mesh, boxes) if boxes else {}
	while _parts.size() > meshes.size():
		_parts.pop_back().free()
	for index in meshes.size():
		_set_part(index, meshes.keys()[index], meshes.values()[index])
	NavigationServer3D.region_set_map(get_rid(), RID() if _parts else _map.rid)


func _set_part(index: int, key: Vector2, mesh: NavigationMesh) -> void:
	if index == _parts.size():
		_parts.append(NavigationRegion3D.new())
		_parts[index].set_meta(_NavMap.PART, true)
		add_child(_parts[index], false, INTERNAL_MODE_BACK)
	var part := _parts[index]
	part.set_navigation_map(_map.rid)
	part.enabled = enabled
	part.travel_cost = travel_cost * key.x
	part.navigation_layers = _NavMap.SWIMMERS if key.y > 0.0 else navigation_layers
	part.navigation_mesh = mesh
