extends RefCounted
## Keeps a RegionStitch between each two DaisyNavRegions of one map that touch and do not move
## relative to each other.

const NavMap := preload("nav_map.gd")
const PhysicsThread := preload("physics_thread.gd")
const RegionStitch := preload("region_stitch.gd")

## Microseconds in one tick for checking stitches against the level.
const BUDGET_USEC := 2000
## Metres, or a share of an axis, by which two regions may shift relative to each other and still
## count as not moving.
const STILL := 0.02

var _map: NavMap
var _lockstep: bool
var _stitches: Dictionary[Array, RegionStitch] = {}  # by the two regions' RIDs
var _iterations: Dictionary[RID, int] = {}  # at which each region's neighbours were last sought
var _checking: Array[RegionStitch] = []
var _links := 0  # a hash of the map's links
var _is_pending := false


func _init(map: NavMap, lockstep: bool) -> void:
	_map = map
	_lockstep = lockstep


## Whether a stitch may be about to appear.
func is_busy() -> bool:
	return _is_pending


## Adds the stitches that the path worker is to survey.
func poll(surveys: Array) -> void:
	_is_pending = false
	if _map.regions.size() < 2 and _stitches.is_empty():
		return
	_find_neighbours()
	for key: Array in _stitches.keys():
		var stitch := _stitches[key]
		if not (_map.regions.has_all(key) and _are_neighbours(stitch.first, stitch.second)):
			_remove(stitch)
			_stitches.erase(key)
		elif _review(key) and _stitches[key].first.outline and _stitches[key].second.outline:
			_stitches[key].begin(stitch.first.get_owner().navigation_mesh)
			surveys.append(_stitches[key])
		_is_pending = (
			_is_pending or (_stitches.has(key) and _stitches[key].stage != RegionStitch.Stage.DONE)
		)
	var links := NavigationServer3D.map_get_links(_map.rid).hash()
	if links != _links:
		_links = links
		for stitch: RegionStitch in _stitches.values():
			if is_instance_valid(stitch.node):
				_yield_to_links(stitch)


## Queues a stitch that the path worker has surveyed, to be checked against the level.
func finish(stitch: RegionStitch) -> void:
	if stitch.stage == RegionStitch.Stage.SURVEYING:
		stitch.stage = RegionStitch.Stage.CHECKING
		_checking.append(stitch)


## Checks queued stitches, and adds those that are finished to the map. Call it on each tick.
func advance() -> void:
	if _checking.is_empty():
		return
	PhysicsThread.catch_up(_map.world)
	var began := Time.get_ticks_usec()
	while _checking and (_lockstep or Time.get_ticks_usec() - began < BUDGET_USEC):
		var stitch := _checking[0]
		if (
			stitch.stage != RegionStitch.Stage.CHECKING
			or not _are_neighbours(stitch.first, stitch.second)
		):
			_checking.pop_front()
		elif not stitch.check_some(_is_baked):
			stitch.finish(_is_baked)
			if stitch.node:
				stitch.node.set_meta(NavMap.STITCH, true)
				stitch.node.set_navigation_map(_map.rid)
				stitch.first.get_owner().add_child(stitch.node, false, Node.INTERNAL_MODE_BACK)
				_yield_to_links(stitch)


func _find_neighbours() -> void:
	for rid: RID in _iterations.keys().filter(
		func(each: RID) -> bool: return not _map.regions.has(each)
	):
		_iterations.erase(rid)
	for rid in _map.regions:
		var region := _map.regions[rid]
		var iteration := region.iteration * int(_joins(region))
		if _iterations.get(rid, 0) == iteration:
			continue
		_iterations[rid] = iteration
		for other in _map.regions:
			var key := [rid, other] if rid < other else [other, rid]
			if not _stitches.has(key) and _are_neighbours(region, _map.regions[other]):
				_stitches[key] = _new_stitch(key)


## Begins the stitch afresh if its regions have changed. Returns whether it is due for a survey.
func _review(key: Array) -> bool:
	var stitch := _stitches[key]
	var change := stitch.relative.affine_inverse() * _relative(stitch)
	var drift := (
		change.origin.length()
		+ change.basis.x.distance_to(Vector3.RIGHT)
		+ change.basis.z.distance_to(Vector3.BACK)
	)
	if stitch.state == _state(stitch) and drift <= STILL:
		return stitch.stage == RegionStitch.Stage.WAITING
	_remove(stitch)
	_stitches[key] = _new_stitch(key)
	return false


func _new_stitch(key: Array) -> RegionStitch:
	var stitch := RegionStitch.new()
	stitch.first = _map.regions[key[0]]
	stitch.second = _map.regions[key[1]]
	stitch.relative = _relative(stitch)
	stitch.state = _state(stitch)
	return stitch


func _relative(stitch: RegionStitch) -> Transform3D:
	return stitch.first.node.global_transform.affine_inverse() * stitch.second.node.global_transform


func _state(stitch: RegionStitch) -> int:
	return hash(
		[stitch.first.mesh_hash, stitch.second.mesh_hash, stitch.first.layers, stitch.second.layers]
	)


func _remove(stitch: RegionStitch) -> void:
	stitch.stage = RegionStitch.Stage.DONE
	if is_instance_valid(stitch.node):
		stitch.node.free()


func _joins(region: NavMap.Region) -> bool:
	var owner := region.get_owner()
	if owner == null or region.node.has_meta(NavMap.STITCH) or not owner.is_inside_tree():
		return false
	return (
		region.layers != 0 and region.bounds.has_surface() and owner.get(&"join_neighbours") == true
	)


func _are_neighbours(one: NavMap.Region, other: NavMap.Region) -> bool:
	if not (_joins(one) and _joins(other)) or one.get_owner() == other.get_owner():
		return false
	var mesh := one.get_owner().navigation_mesh
	return mesh and one.bounds.grow(RegionStitch.widest_gap(mesh)).intersects(other.bounds)


## Whether a bake has read the collider. A door that was kept out of the bakes does not part two
## regions.
func _is_baked(collider: Object) -> bool:
	if not (collider is StaticBody3D or collider is CSGShape3D or collider is GridMap):
		return false
	for region: NavMap.Region in _map.regions.values():
		if _joins(region) and region.get_baker().reads(collider):
			return true
	return false


## Disables the stitch if one of the game's links crosses it. Such a gap is a door, which has to be
## able to shut.
func _yield_to_links(stitch: RegionStitch) -> void:
	var is_linked := false
	for link in NavigationServer3D.map_get_links(_map.rid):
		if NavigationServer3D.link_get_owner_id(link) != 0:
			var start := NavigationServer3D.link_get_start_position(link)
			is_linked = (
				is_linked
				or stitch.is_crossed_by(start, NavigationServer3D.link_get_end_position(link))
			)
	stitch.node.enabled = not is_linked
