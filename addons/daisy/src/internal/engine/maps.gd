extends RefCounted
## Every navigation map in use: each world's own, one for each larger size of body, and filtered
## copies. A 2D world has only those of its NavigationMirror.

const LinkMaker := preload("link_maker.gd")
const Mover := preload("../motion/mover.gd")
const NavigationMirror := preload("2d/navigation_mirror.gd")
const NavMap := preload("nav_map.gd")
const NavmeshOutline := preload("navmesh_outline.gd")
const PlanarWorld := preload("2d/planar_world.gd")
const RegionStitcher := preload("region_stitcher.gd")
const FilteredMap := preload("filtered_map.gd")

const POLL_TICKS := 6
## Navmeshes baked for up to this radius go on the world's own map.
const ORDINARY := 0.6
## Metres by which a body may be wider than its navmesh was baked for.
const SQUEEZE := 0.15
## Ticks after which an unused world or filtered map is released.
const FORGET_TICKS := 1800

## Rises whenever a map has changed.
var revision := 0
var is_busy := false
## Outlines that the path worker has to build.
var outlines: Array[NavmeshOutline] = []
## Surveys for the path worker to [code]run()[/code], each with the link maker or stitcher whose
## [code]finish()[/code] takes it afterwards.
var surveys: Dictionary[RefCounted, RefCounted] = {}

## The links that bridge doorways. An NPC walks these like any floor.
var door_links: Dictionary[RID, bool] = {}

## The node that holds the regions which are made for 2D worlds.
var host: Node

var _lockstep: bool
var _mirrors: Dictionary[World3D, NavigationMirror] = {}
var _by_world: Dictionary[World3D, Array] = {}  # of NavMap, smallest bodies first
var _makers: Dictionary[NavMap, LinkMaker] = {}
var _stitchers: Dictionary[NavMap, RegionStitcher] = {}
var _filtered: Dictionary[Array, FilteredMap] = {}
var _used_at := {}  # the tick of the last use, by world or by the key of a filtered map


func _init(lockstep: bool) -> void:
	_lockstep = lockstep


## The map that a DaisyNavRegion with this navmesh belongs on.
func adopt(world: World3D, mesh: NavigationMesh) -> NavMap:
	var maps := _maps_of(world)
	var radius := maxf(mesh.agent_radius, ORDINARY)
	var index := maps.find_custom(func(each: NavMap) -> bool: return each.radius == radius)
	var map: NavMap = maps[index] if index >= 0 else NavMap.new(world)
	if index < 0:
		map.radius = radius
		maps.append(map)
		maps.sort_custom(func(a: NavMap, b: NavMap) -> bool: return a.radius < b.radius)
	NavMap.fit_cells(map.rid, mesh)
	map.wants_outlines = true
	if not _makers.has(map):
		_makers[map] = LinkMaker.new(map)
		_stitchers[map] = RegionStitcher.new(map, _lockstep)
	return map


## The map for bodies of ordinary size.
func own_map(world: World3D) -> NavMap:
	var maps := _maps_of(world)
	return _mirrors[world].get_any_map() if _mirrors.has(world) else maps[0]


## Call it before a search in 2D, where the level may have changed unnoticed, and again if the
## search [param has_failed].
func check_level(world: World3D, has_failed: bool) -> void:
	if _mirrors.has(world):
		_mirrors[world].check(has_failed)
		is_busy = is_busy or _mirrors[world].is_busy()


## The world's maps, the one for the smallest bodies first.
func all_in(world: World3D) -> Array:
	return _maps_of(world)


## The physics layers whose colliders went into that world's navmeshes.
func baked_layers_in(world: World3D) -> int:
	var layers := 0
	for map: NavMap in _maps_of(world):
		layers |= map.baked_layers
	return layers


## Gives the mover the map and the navigation layers that its profile calls for.
func assign(mover: Mover) -> void:
	if mover.is_2d:
		_maps_of(mover.world)
		mover.map = _mirrors[mover.world].map_for(mover)
		is_busy = is_busy or mover.map.is_awaiting_bake
	else:
		mover.map = _map_for(mover.world, mover.profile)
	mover.layers = _layers_for(mover.map, mover.profile)


## The smallest map that the profile fits, or else the largest.
func _map_for(world: World3D, profile: DaisyProfile) -> NavMap:
	var maps := _maps_of(world)
	var chosen: NavMap = maps[0]
	for map: NavMap in maps:
		if maps.size() == 1 or NavigationServer3D.map_get_regions(map.rid):
			chosen = map
			if profile.radius <= map.radius + SQUEEZE:
				break
	chosen.wants_outlines = true  # they keep avoidance and momentum on the navmesh
	return chosen


func _layers_for(map: NavMap, profile: DaisyProfile) -> int:
	var layers := profile.navigation_layers & (NavMap.SWIMMERS - 1)
	layers |= NavMap.SWIMMERS if profile.can_swim else 0
	if _makers.has(map):
		layers |= _makers[map].layer_for(Vector2(profile.max_drop, profile.max_jump))
	return layers


## The region nodes of the smallest size of body that has any. Asking does not create a map.
func regions_of(world: World3D) -> Array[NavigationRegion3D]:
	var found: Array[NavigationRegion3D] = []
	for rid in _rids_in(world):
		for node: NavigationRegion3D in _nodes_on(rid) if found.is_empty() else []:
			if node.enabled and node.navigation_mesh:
				found.append(node)
	return found


## The game's own region nodes in that world, for all sizes of body. Asking does not create a map.
func owners_in(world: World3D) -> Array[NavigationRegion3D]:
	var found: Dictionary[NavigationRegion3D, bool] = {}
	for rid in _rids_in(world):
		for node in _nodes_on(rid):
			found[NavMap.Region.owner_of(node)] = true
	return found.keys()


func kind_of_link(map: NavMap, link: RID) -> StringName:
	return _makers[map].kinds.get(link, &"link") if _makers.has(map) else &"link"


## A copy of the map without those links and doorways. It cannot be searched while it is busy.
func filtered_copy(map: NavMap, links: Array[RID], doorways: Array[Transform3D]) -> FilteredMap:
	var key := [map.rid, links, doorways]
	if not _filtered.has(key) or _filtered[key].original_iteration != map.iteration:
		_filtered[key] = FilteredMap.new(map, links, doorways)
	_used_at[key] = Engine.get_physics_frames()
	return _filtered[key]


func clear() -> void:
	for each: Variant in [_by_world, _makers, _stitchers, _filtered, _used_at, outlines, surveys]:
		each.clear()
	_mirrors.clear()


func update() -> void:
	var tick := Engine.get_physics_frames()
	for map in _stitchers:
		_stitchers[map].advance()
	if tick % POLL_TICKS != 0:
		return
	is_busy = false
	for world: World3D in _by_world.keys():
		var is_in_use := false
		if _mirrors.has(world):
			_mirrors[world].poll()
			is_in_use = _mirrors[world].has_level()
		for map: NavMap in _by_world[world]:
			revision += int(map.poll(_lockstep, outlines))
			is_in_use = is_in_use or not map.regions.is_empty()
			if _makers.has(map):
				_poll_makers(map)
				is_busy = is_busy or _stitchers[map].is_busy()
			is_busy = is_busy or map.is_busy or not surveys.is_empty()
		if not is_in_use and tick - _used_at[world] > FORGET_TICKS:
			for map: NavMap in _by_world[world]:
				_makers.erase(map)
				_stitchers.erase(map)
			_by_world.erase(world)
			_mirrors.erase(world)
			_used_at.erase(world)
	for key: Array in _filtered.keys():
		if tick - _used_at[key] > FORGET_TICKS:
			_filtered.erase(key)
			_used_at.erase(key)


## The world's navigation maps, the one for the smallest bodies first.
func _rids_in(world: World3D) -> Array[RID]:
	var rids: Array[RID] = [world.navigation_map]
	for map: NavMap in _by_world.get(world, []):
		if map.rid not in rids:
			rids.append(map.rid)
	return rids


func _nodes_on(map: RID) -> Array[NavigationRegion3D]:
	var nodes: Array[NavigationRegion3D] = []
	for each in NavigationServer3D.map_get_regions(map):
		var node := instance_from_id(NavigationServer3D.region_get_owner_id(each))
		if node is NavigationRegion3D and node.is_inside_tree():
			nodes.append(node)
	return nodes


func _poll_makers(map: NavMap) -> void:
	for maker: RefCounted in [_makers[map], _stitchers[map]]:
		var wanted := []
		maker.poll(wanted)
		for survey: RefCounted in wanted:
			surveys[survey] = maker


func _maps_of(world: World3D) -> Array:
	if not _by_world.has(world) and world is PlanarWorld:
		_mirrors[world] = NavigationMirror.new(world, host, ORDINARY)
		_mirrors[world].bakes = surveys
		_by_world[world] = _mirrors[world].maps
	elif not _by_world.has(world):
		_by_world[world] = [NavMap.new(world, world.navigation_map)]
		_by_world[world][0].radius = ORDINARY
		_by_world[world][0].poll(_lockstep, outlines)
	_used_at[world] = Engine.get_physics_frames()
	return _by_world[world]
