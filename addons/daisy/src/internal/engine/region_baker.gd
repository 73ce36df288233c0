@tool
extends RefCounted
## Bakes the navmesh of one DaisyNavRegion: sets it up, mends a bake that has torn it, and bakes
## again when obstacles have changed.

const BakeCheck := preload("bake_check.gd")
const NavMap := preload("nav_map.gd")

const CELL_HEIGHT := 0.2  # metres
const SOURCE_GROUP := "_daisy_source_"

## Whether bakes run on another thread. In lockstep they do not, so that a run repeats exactly.
var is_threaded := true
## The obstacles that the region covers. Some may have been freed.
var obstacles: Array[NavigationObstacle3D] = []

var _region: NavigationRegion3D
var _obstacles_seen := 0  # a hash of the obstacles at the last poll
var _obstacles_baked := 0  # a hash of the obstacles at the last bake
var _check: BakeCheck  # the check of the latest bake, until it has finished
var _skips_check := false  # the bake in progress needs none, since only obstacles have changed


func _init(region: NavigationRegion3D) -> void:
	_region = region


## Gives the region an empty navmesh. [param settings] has the keys radius, height, max_slope,
## max_climb and cell.
func reset(settings: Dictionary) -> void:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.geometry_collision_mask = 1
	mesh.cell_size = settings.cell
	mesh.cell_height = CELL_HEIGHT
	for setting: String in ["radius", "height", "max_slope", "max_climb"]:
		mesh.set("agent_" + setting, settings[setting])
	if _region.is_inside_tree():
		NavMap.fit_cells(_region.get_navigation_map(), mesh)
	_region.navigation_mesh = mesh


## Makes bakes read the colliders under [param source], or under the region if that is null.
## It uses a group, so that Godot's own Bake button and bake_navigation_mesh() find the source too.
func set_source(source: Node) -> void:
	var mesh := _region.navigation_mesh
	if mesh == null or not _region.is_inside_tree():
		return
	if source:
		var group := StringName(SOURCE_GROUP + str(String(source.name).hash()))
		source.add_to_group(group)
		mesh.geometry_source_group_name = group
		mesh.geometry_source_geometry_mode = NavigationMesh.SOURCE_GEOMETRY_GROUPS_WITH_CHILDREN
	elif mesh.geometry_source_group_name.begins_with(SOURCE_GROUP):
		mesh.geometry_source_geometry_mode = NavigationMesh.SOURCE_GEOMETRY_ROOT_NODE_CHILDREN


## Whether a bake of the region reads that collider.
func reads(collider: Node) -> bool:
	var mesh := _region.navigation_mesh
	if mesh.geometry_source_geometry_mode == NavigationMesh.SOURCE_GEOMETRY_ROOT_NODE_CHILDREN:
		return _region.is_ancestor_of(collider)
	while collider and not collider.is_in_group(mesh.geometry_source_group_name):
		collider = collider.get_parent()
	return collider != null


## Bakes into a copy of the navmesh, because other instances of the scene share the original.
func bake() -> void:
	if _region.is_inside_tree() and not _region.is_baking():
		_region.navigation_mesh = _region.navigation_mesh.duplicate()
		_region.bake_navigation_mesh(is_threaded)


## Whether the latest bake is still being checked, so that the navmesh may yet be replaced.
func is_checking() -> bool:
	return _check != null


## Begins to check a bake that has just finished, whoever started it.
func check_bake() -> void:
	var mesh := _region.navigation_mesh
	var is_due := not _skips_check and _region.is_inside_tree() and mesh != null
	_skips_check = false
	if is_due and mesh.sample_partition_type == NavigationMesh.SAMPLE_PARTITION_WATERSHED:
		_check = BakeCheck.new()
		_check.finished.connect(_mend.bind(mesh), CONNECT_ONE_SHOT)
		_check.begin(_region, is_threaded)


func add_obstacle(obstacle: Node) -> void:
	if obstacle not in obstacles:
		obstacles.append(obstacle)


## Takes the navmesh to be up to date with the obstacles as they are now.
func accept_obstacles() -> void:
	_obstacles_baked = _hash_obstacles()


## Bakes again if the obstacles have changed since the last bake, but not since the last poll.
func poll_obstacles() -> void:
	var seen := _hash_obstacles()
	if seen != _obstacles_baked and seen == _obstacles_seen and not _region.is_baking():
		_obstacles_baked = seen
		_skips_check = _check == null
		bake()
	_obstacles_seen = seen


## Changes the torn navmesh in place, as a bake does, since it may be a file of its own.
func _mend(whole: NavigationMesh, torn: NavigationMesh) -> void:
	_check = null
	if whole and torn == _region.navigation_mesh:
		torn.sample_partition_type = whole.sample_partition_type
		if _region.is_baking():
			_region.bake_finished.connect(
				_region.bake_navigation_mesh, CONNECT_ONE_SHOT | CONNECT_DEFERRED
			)
			return
		torn.vertices = whole.vertices
		torn.set("polygons", whole.get("polygons"))
		_region.navigation_mesh = torn


func _hash_obstacles() -> int:
	var state := []
	for index in range(obstacles.size() - 1, -1, -1):
		if not is_instance_valid(obstacles[index]) or not obstacles[index].is_inside_tree():
			obstacles.remove_at(index)
		elif obstacles[index].affect_navigation_mesh:
			var each := obstacles[index]
			var place := _region.global_transform.affine_inverse() * each.global_transform
			state.append([place.origin.snappedf(0.05), place.basis.x.snappedf(0.02)])
			state.append([each.radius, each.height, each.vertices, each.carve_navigation_mesh])
	return hash(state)
