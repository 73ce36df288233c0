@tool
@icon("../icons/nav_region.svg")
class_name DaisyNavRegion
extends NavigationRegion3D
## A [NavigationRegion3D] for one size of body, with area costs and with drop and jump links.
##
## Bake this node like any other region. If its navmesh is empty when the game starts, the region
## bakes itself.

## The sizes of body that a navmesh can be baked for.
enum Preset {
	HUMANOID,  ## The navmesh suits a body with a radius of 0.45 m and a height of 1.8 m.
	LARGE_CREATURE,  ## The navmesh suits a body with a radius of 1.5 m and a height of 3 m.
}

const _AreaCutter := preload("internal/engine/area_cutter.gd")
const _Core := preload("internal/runtime/core.gd")
const _NavMap := preload("internal/engine/nav_map.gd")
const _NavRegions := preload("internal/engine/nav_regions.gd")
const _RegionBaker := preload("internal/engine/region_baker.gd")
const _RegionParts := preload("internal/engine/region_parts.gd")
const _ShownWarnings := preload("internal/setup/shown_warnings.gd")

## The bake settings of each preset. Each radius is a whole number of cells, because Godot would
## otherwise round it up and warn.
const _PRESETS := {
	Preset.HUMANOID: {radius = 0.45, height = 1.8, max_slope = 45.0, max_climb = 0.4, cell = 0.15},
	Preset.LARGE_CREATURE:
	{radius = 1.5, height = 3.0, max_slope = 35.0, max_climb = 0.8, cell = 0.3},
}
const _POLL_TICKS := 10

## The size of body that the navmesh is baked for. Choosing a preset replaces the navmesh with an
## empty one that has the preset's bake settings. Each NPC walks on the smallest size of navmesh
## that its [DaisyProfile] fits.
@export var preset := Preset.HUMANOID:
	set(value):
		preset = value
		if is_node_ready():
			_apply_preset()
## The node whose static colliders are baked. If empty, this node's children are baked. Regions for
## several sizes of body can share one source.
@export var source: Node3D:
	set(value):
		source = value
		if is_node_ready():
			_link_source()
## Whether links are generated down from ledges and across gaps. An NPC uses those within its
## [member DaisyProfile.max_drop] and [member DaisyProfile.max_jump].
@export var generate_links := true
## Whether to bridge the gap that baking leaves between this region and any other [DaisyNavRegion]
## whose floor touches it. Two regions that a [NavigationLink3D] already connects there are not
## bridged.
@export var join_neighbours := true
## Whether the region bakes again, off the main thread, when a [NavigationObstacle3D] that affects
## the navmesh has appeared, gone, or moved and come to rest.
@export var rebake_for_obstacles := true

var _map: _NavMap
var _baker := _RegionBaker.new(self)
var _parts := _RegionParts.new(self)
var _cut_for := 0  # a hash of what the parts were cut from
var _mesh_version := 0


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(&"_daisy_regions")
			_baker.is_threaded = not (_Core.current and _Core.current.lockstep)
			if not bake_finished.is_connected(_baker.check_bake):
				bake_finished.connect(_baker.check_bake)
			if navigation_mesh == null:
				_apply_preset()
			_NavMap.fit_cells(get_navigation_map(), navigation_mesh)
			request_ready()
		NOTIFICATION_READY:
			_link_source()
			if _Core.current:
				_start()
		NOTIFICATION_PHYSICS_PROCESS:
			if _map and Engine.get_physics_frames() % _POLL_TICKS == 0:
				if rebake_for_obstacles:
					_baker.poll_obstacles()
				_cut_areas()
		NOTIFICATION_EXIT_TREE:
			if _map:
				get_tree().node_added.disconnect(_on_node_added)
				navigation_mesh_changed.disconnect(_on_mesh_changed)
				_map = null


func _get_configuration_warnings() -> PackedStringArray:
	return _ShownWarnings.of(self)


func _apply_preset() -> void:
	_baker.reset(_PRESETS[preset])
	if is_node_ready():
		_link_source()


func _link_source() -> void:
	_baker.set_source(source if is_instance_valid(source) else null)


func _covers(node: Node) -> bool:
	return is_ancestor_of(node) or (is_instance_valid(source) and source.is_ancestor_of(node))


func _start() -> void:
	_map = _Core.current.maps.adopt(get_world_3d(), navigation_mesh)
	_parts.put_region(_map.rid)
	_cut_for = 0
	_baker.obstacles.clear()
	for root: Node in [self, source] if source else [self]:
		for node in root.find_children("*", "", true, false):
			_on_node_added(node)
	get_tree().node_added.connect(_on_node_added)
	navigation_mesh_changed.connect(_on_mesh_changed)
	set_physics_process(true)
	if not _NavRegions.is_baked(self):
		# The bake is deferred twice, to come after the rest of the scene and after CSG, which
		# defers its own build.
		_baker.call_deferred(&"call_deferred", &"bake")
	else:
		_cut_areas.call_deferred()
	_baker.accept_obstacles()


func _on_mesh_changed() -> void:
	_mesh_version += 1
	_cut_areas()


func _on_node_added(node: Node) -> void:
	if node is NavigationObstacle3D and _covers(node):
		_baker.add_obstacle(node)
	elif node is NavigationLink3D and is_ancestor_of(node):
		_parts.put_link(node, _map.rid)


func _cut_areas() -> void:
	if _map == null or navigation_mesh == null:
		return
	var boxes: Array[_AreaCutter.Box] = []
	var state := [_mesh_version, enabled, navigation_layers, travel_cost]
	for area: Node in get_tree().get_nodes_in_group(DaisyArea._GROUP):
		if _covers(area):
			boxes.append(_AreaCutter.box_of(area, global_transform.affine_inverse()))
			state.append(boxes[-1].get_stamp())
	if hash(state) != _cut_for and (boxes or _parts.is_cut()):
		_cut_for = hash(state)
		_parts.cut(boxes, _map.rid)
