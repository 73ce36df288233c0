extends RefCounted
## Keeps a [code]Seam[/code] between each two DaisyNavRegions of one map that touch and lie still
## against each other.

const NavMap := preload("nav_map.gd")
const PhysicsThread := preload("physics_thread.gd")
const RegionStitch := preload("region_stitch.gd")

## For checking seams against the level, in one tick.
const BUDGET_USEC := 2000
## Metres, or a share of an axis, by which two regions may shift against each other and lie still.
const STILL := 0.02

var _map: NavMap
var _lockstep: bool
var _seams: Dictionary[Array, RegionStitch] = {}  # by the two regions' RIDs
var _iterations: Dictionary[RID, int] = {}  # at which each region's neighbours were last sought
var _checking: Array[RegionStitch] = []
var _links := 0  # a hash of the map's
var _is_pending := false


func _init(map: NavMap, lockstep: bool) -> void:
	_map = map
	_lockstep = lockstep


## Whether a seam may be about to appear.
func is_busy() -> bool:
	return _is_pending


## Adds the seams that the path worker is to survey.
func poll(surveys: Array) -> void:
	_is_pending = false
	if _map.regions.size() < 2 and _seams.is_empty():
		return
	_find_neighbours()
	for key: Array in _seams.keys():
		var seam := _seams[key]
		if not (_map.regions.has_all(key) and _are_neighbours(seam.first, seam.second)):
			_remove(seam)
			_seams.erase(key)
		elif _review(key) and _seams[key].first.outline and _seams[key].second.outline:
			_seams[key].begin(seam.first.get_owner().navigation_mesh)
			surveys.append(_seams[key])
		_is_pending = (
			_is_pending or (_seams.has(key) and _seams[key].stage != RegionStitch.Stage.DONE)
		)
	var links := NavigationServer3D.map_get_links(_map.rid).hash()
	if links != _links:
		_links = links
		for seam: RegionStitch in _seams.values():
			if is_instance_valid(seam.node):
				_yield_to_links(seam)


## The path worker has surveyed it.
func finish(seam: RegionStitch) -> void:
	if seam.stage == RegionStitch.Stage.SURVEYING:
		seam.stage = RegionStitch.Stage.CHECKING
		_checking.append(seam)


## Call it on each tick.
func advance() -> void:
	if _checking.is_empty():
		return
	PhysicsThread.catch_up(_map.world)
	var began := Time.get_ticks_usec()
	while _checking and (_lockstep or Time.get_ticks_usec() - began < BUDGET_USEC):
		var seam := _checking[0]
		if (
			seam.stage != RegionStitch.Stage.CHECKING
			or not _are_neighbours(seam.first, seam.second)
		):
			_checking.pop_front()
		elif not seam.check_some(_is_baked):
			seam.finish(_is_baked)
			if seam.node:
				seam.node.set_meta(NavMap.SEAM, true)
				seam.node.set_navigation_map(_map.rid)
				seam.first.get_owner().add_child(seam.node, false, Node.INTERNAL_MODE_BACK)
				_yield_to_links(seam)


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
			if not _seams.has(key) and _are_neighbours(region, _map.regions[other]):
				_seams[key] = _new_seam(key)


## Begins the seam afresh if its regions have changed. Returns whether it is due for a survey.
func _review(key: Array) -> bool:
	var seam := _seams[key]
	var change := seam.relative.affine_inverse() * _relative(seam)
	var drift := (
		change.origin.length()
		+ change.basis.x.distance_to(Vector3.RIGHT)
		+ change.basis.z.distance_to(Vector3.BACK)
	)
	if seam.state == _state(seam) and drift <= STILL:
		return seam.stage == RegionStitch.Stage.WAITING
	_remove(seam)
	_seams[key] = _new_seam(key)
	return false


func _new_seam(key: Array) -> RegionStitch:
	var seam := RegionStitch.new()
	seam.first = _map.regions[key[0]]
	seam.second = _map.regions[key[1]]
	seam.relative = _relative(seam)
	seam.state = _state(seam)
	return seam


func _relative(seam: RegionStitch) -> Transform3D:
	return seam.first.node.global_transform.affine_inverse() * seam.second.node.global_transform


func _state(seam: RegionStitch) -> int:
	return hash(
		[seam.first.mesh_hash, seam.second.mesh_hash, seam.first.layers, seam.second.layers]
	)


func _remove(seam: RegionStitch) -> void:
	seam.stage = RegionStitch.Stage.DONE
	if is_instance_valid(seam.node):
		seam.node.free()


func _joins(region: NavMap.Region) -> bool:
	var owner := region.get_owner()
	if owner == null or region.node.has_meta(NavMap.SEAM) or not owner.is_inside_tree():
		return false
	return (
		region.layers != 0 and region.bounds.has_surface() and owner.get(&"join_neighbours") == true
	)


func _are_neighbours(one: NavMap.Region, other: NavMap.Region) -> bool:
	if not (_joins(one) and _joins(other)) or one.get_owner() == other.get_owner():
		return false
	var mesh := one.get_owner().navigation_mesh
	return mesh and one.bounds.grow(RegionStitch.widest_gap(mesh)).intersects(other.bounds)


## A door that was kept out of the bakes does not part two regions.
func _is_baked(collider: Object) -> bool:
	if not (collider is StaticBody3D or collider is CSGShape3D or collider is GridMap):
		return false
	for region: NavMap.Region in _map.regions.values():
		if _joins(region) and region.get_baker().reads(collider):
			return true
	return false


## A gap that the game bridges with a link is a door, which has to be able to shut.
func _yield_to_links(seam: RegionStitch) -> void:
	var is_linked := false
	for link in NavigationServer3D.map_get_links(_map.rid):
		if NavigationServer3D.link_get_owner_id(link) != 0:
			var start := NavigationServer3D.link_get_start_position(link)
			is_linked = (
				is_linked
				or seam.is_crossed_by(start, NavigationServer3D.link_get_end_position(link))
			)
	seam.node.enabled = not is_linked
