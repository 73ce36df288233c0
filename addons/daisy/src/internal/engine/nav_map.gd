extends RefCounted
## One navigation map: its regions, and whether it is in the middle of a change.
## Godot bakes, builds regions and builds maps on other threads, and has no single flag for that.

const NavmeshOutline := preload("navmesh_outline.gd")
const PathCache := preload("path_cache.gd")

## The navigation layer of deep water. The eight above it are for generated links.
const SWIMMERS := 1 << 23
## Metres per step by which feet that have been shoved over an edge are drawn back.
const PULL := 0.015
## How long a map must have stood still: in ticks and, unless in lockstep, in real time too.
const QUIET_TICKS := 9
const QUIET_MSEC := 200
## Ticks after which a region is given its navmesh again, if the engine still has it empty.
const RESEND_TICKS := 45
## Ticks after its last move at which a region counts as lying still again.
const REST_TICKS := 120
const DOORWAY_CELL := Vector3(0.25, 1.0, 0.25)  # metres
## The metadata of a region that bridges the gap between two others.
const STITCH := &"_daisy_stitch"
## The metadata of a region that stands in for a piece of its parent.
const PART := &"_daisy_part"


class Region:
	var node: NavigationRegion3D  # null if it was made on the server alone
	var iteration := -1
	var layers := 0  # 0 while the region is disabled
	var baked_layers := 0
	var place := Transform3D.IDENTITY
	var bounds: AABB
	var vicinity: AABB  # the bounds, grown by a storey
	var has_moved := false  # within the last REST_TICKS
	var moved_at := 0
	var mesh_hash := 0
	var outline: NavmeshOutline
	var resend_at := INF

	## The game's own node for [param any]: its parent if Daisy made it as a part or a stitch, and
	## else itself.
	static func owner_of(any: NavigationRegion3D) -> NavigationRegion3D:
		return any.get_parent() if any.has_meta(PART) or any.has_meta(STITCH) else any

	## The game's own node for this region, or null if there is none.
	func get_owner() -> NavigationRegion3D:
		return owner_of(node) if is_instance_valid(node) else null

	## The RegionBaker of its owner, or null if that is not a DaisyNavRegion.
	func get_baker() -> RefCounted:
		var owner := get_owner()
		return owner.get(&"_baker") if owner and owner.is_in_group(&"_daisy_regions") else null


var rid: RID
var world: World3D
## The radius in metres of the widest body that the map was baked for.
var radius := 0.0
var regions: Dictionary[RID, Region] = {}
## Travel costs by region. It is replaced and never changed, so the path worker may hold it.
var costs: Dictionary[RID, float] = {}
var iteration := -1
## Whether the map is changing. While it is, a failed search proves nothing.
var is_busy := true
## Whether a bake that Godot knows nothing of is going to change it.
var is_awaiting_bake := false
## Whether searches still find what it was before such a bake.
var is_outdated := false
var has_polygons := false
## The physics layers whose colliders went into its navmeshes.
var baked_layers := 0
## Whether anything needs the regions' outlines. They are not built until then.
var wants_outlines := false
## The cells around doorways, where feet may leave the navmesh, each with how many doors it is near.
var doorway_cells: Dictionary[Vector3i, int] = {}
var path_cache := PathCache.new()

var _is_own: bool
var _is_behind := false  # regions changed, and the map has not been rebuilt since
var _changed_at := 0
var _changed_at_msec := 0


## Without [param existing] it makes a map, and frees it when nothing refers to it any more.
func _init(map_world: World3D, existing := RID()) -> void:
	world = map_world
	_is_own = not existing.is_valid()
	rid = NavigationServer3D.map_create() if _is_own else existing
	if _is_own:
		for setting: String in [
			"cell_size",
			"cell_height",
			"merge_rasterizer_cell_scale",
			"use_edge_connections",
			"edge_connection_margin",
			"link_connection_radius",
			"use_async_iterations",
		]:
			var value: Variant = NavigationServer3D.call("map_get_" + setting, world.navigation_map)
			NavigationServer3D.call("map_set_" + setting, rid, value)
		NavigationServer3D.map_set_active(rid, true)


## A map with coarser cells than a navmesh would merge its edges wrongly.
static func fit_cells(map: RID, mesh: NavigationMesh) -> void:
	if mesh.cell_size < NavigationServer3D.map_get_cell_size(map):
		NavigationServer3D.map_set_cell_size(map, mesh.cell_size)
	if mesh.cell_height < NavigationServer3D.map_get_cell_height(map):
		NavigationServer3D.map_set_cell_height(map, mesh.cell_height)


static func cell_of(point: Vector3) -> Vector3i:
	return Vector3i((point / DOORWAY_CELL).round())


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _is_own:
		NavigationServer3D.free_rid(rid)


## Returns whether the map has changed. Adds outlines that need building to [param unbuilt].
func poll(lockstep: bool, unbuilt: Array[NavmeshOutline]) -> bool:
	var rids := NavigationServer3D.map_get_regions(rid)
	var have_changed := rids.size() != regions.size()
	var is_building := is_awaiting_bake
	has_polygons = false
	for each in rids:
		var region: Region = regions.get(each)
		if region == null:
			region = Region.new()
			region.node = (
				instance_from_id(NavigationServer3D.region_get_owner_id(each)) as NavigationRegion3D
			)
			regions[each] = region
		have_changed = _update(each, region) or have_changed
		var is_filled := region.bounds.has_surface()
		has_polygons = has_polygons or is_filled
		_resend_if_lost(each, region, is_filled)
		is_building = is_building or region.iteration == 0 or _is_ahead_of_server(region, is_filled)
		if (
			(wants_outlines or path_cache.wants_charts)
			and region.outline == null
			and is_filled
			and _mesh_of(region)
		):
			region.outline = NavmeshOutline.new(_mesh_of(region))
			unbuilt.append(region.outline)
	if have_changed:
		_list_regions(rids)
	var latest := NavigationServer3D.map_get_iteration_id(rid)
	var has_changed := latest != iteration
	var tick := Engine.get_physics_frames()
	if is_building or have_changed or has_changed:
		_is_behind = not has_changed and (have_changed or _is_behind)
		iteration = latest
		_changed_at = tick
		_changed_at_msec = Time.get_ticks_msec()
	is_outdated = is_outdated and (is_building or have_changed or _is_behind)
	is_busy = _is_behind or tick - _changed_at < QUIET_TICKS
	is_busy = is_busy or (not lockstep and Time.get_ticks_msec() - _changed_at_msec < QUIET_MSEC)
	return has_changed


## The charts that the path cache uses, of the regions that are not moving.
func charts() -> Array[PathCache.Chart]:
	var found: Array[PathCache.Chart] = []
	if path_cache.wants_charts and not is_busy:
		for region: Region in regions.values():
			if region.outline and region.outline.is_built and not region.has_moved:
				found.append(PathCache.Chart.new())
				found[-1].outline = region.outline
				found[-1].place = region.place
				found[-1].layers = region.layers
	return found


## Shortens and turns [param step] so that it does not take the feet off the navmesh.
func fence(feet: Vector3, step: Vector3, layers: int) -> Vector3:
	if doorway_cells and doorway_cells.has(cell_of(feet)):
		return step
	for each in regions:
		var region := regions[each]
		if not (region.vicinity.has_point(feet) and _is_near(region, feet, layers)):
			continue
		var place := region.node.global_transform if region.has_moved else region.place
		var here := feet * place + Vector3(0.0, 0.3, 0.0)
		var edges := region.outline.near(here)
		if edges.is_empty():
			continue
		var local := step * place.basis
		for attempt in 3:
			var before := local
			for index in range(0, edges.size(), 3):
				var outward := edges[index + 2]
				var room := outward.dot(edges[index] - here)
				var outgoing := outward.dot(local)
				var allowed := maxf(room, -PULL)
				if room < -NavmeshOutline.OVERSTEP or outgoing <= allowed + 1e-4:
					continue
				var crossing := here + local * (room / outgoing) if room > 0.0 else here
				if not NavmeshOutline.is_beside(crossing, edges[index], edges[index + 1]):
					continue
				if NavmeshOutline.brushes_corner(edges, index, crossing, local):
					continue
				if not _continues_at(region, place * crossing, place.basis * outward, layers):
					local -= outward * (outgoing - allowed)
			if local == before:
				break
			if attempt == 2:
				return Vector3.ZERO  # wedged in a corner
		step = place.basis * local
	return step


## Whether a straight [param stride] of any length keeps the feet on the navmesh.
func holds(feet: Vector3, stride: Vector3, layers: int) -> bool:
	var pieces := ceili(stride.length() / NavmeshOutline.MARGIN)
	var step := stride / pieces
	for piece in pieces:
		if fence(feet + step * piece, step, layers).distance_to(step) > 0.001:
			return false
	return true


func _is_near(region: Region, point: Vector3, layers: int) -> bool:
	if region.layers & layers == 0 or region.outline == null or not region.outline.is_built:
		return false
	return region.vicinity.has_point(point) and is_instance_valid(region.node)


## Whether the border of one region is where another begins.
func _continues_at(region: Region, point: Vector3, outward: Vector3, layers: int) -> bool:
	for other: Region in regions.values():
		if other != region and _is_near(other, point, layers):
			if other.outline.has_way_in(point * other.place, outward * other.place.basis):
				return true
	return false


func _update(each: RID, region: Region) -> bool:
	var built := NavigationServer3D.region_get_iteration_id(each)
	var tick := Engine.get_physics_frames()
	if built == region.iteration:
		region.has_moved = region.has_moved and tick - region.moved_at < REST_TICKS
		return false
	var place := NavigationServer3D.region_get_transform(each)
	if region.iteration > 0 and place != region.place:
		region.has_moved = true
		region.moved_at = tick
	region.iteration = built
	region.place = place
	region.bounds = NavigationServer3D.region_get_bounds(each)
	region.vicinity = region.bounds.grow(NavmeshOutline.STOREY)
	region.layers = NavigationServer3D.region_get_navigation_layers(each)
	region.layers *= int(NavigationServer3D.region_get_enabled(each))
	var mesh := _mesh_of(region)
	var has_colliders := (
		mesh and mesh.geometry_parsed_geometry_type != NavigationMesh.PARSED_GEOMETRY_MESH_INSTANCES
	)
	region.baked_layers = mesh.geometry_collision_mask if has_colliders else 0
	var mesh_hash := hash([mesh.get_vertices(), mesh.get_polygon_count()]) if mesh else 0
	if mesh_hash != region.mesh_hash:
		region.mesh_hash = mesh_hash
		region.outline = null
	return true


func _list_regions(rids: Array[RID]) -> void:
	costs = {}
	baked_layers = 0
	for each in rids:
		baked_layers |= regions[each].baked_layers
		costs[each] = NavigationServer3D.region_get_travel_cost(each)
	for each: RID in regions.keys():
		if not costs.has(each):
			regions.erase(each)


func _mesh_of(region: Region) -> NavigationMesh:
	return region.node.navigation_mesh if is_instance_valid(region.node) else null


func _is_ahead_of_server(region: Region, is_filled: bool) -> bool:
	var mesh := _mesh_of(region)
	var baker: RefCounted = region.get_baker() if mesh else null
	if baker and baker.is_checking():
		return true  # the navmesh may yet be mended
	return mesh and (region.node.is_baking() or (not is_filled and mesh.get_polygon_count() > 0))


## Godot 4.6 can drop a navmesh that it is given while it builds the region, as after a quick bake.
func _resend_if_lost(each: RID, region: Region, is_filled: bool) -> void:
	var mesh := _mesh_of(region)
	var tick := Engine.get_physics_frames()
	if is_filled or mesh == null or mesh.get_polygon_count() == 0:
		region.resend_at = INF
	elif region.resend_at == INF:
		region.resend_at = tick + RESEND_TICKS
	elif tick >= region.resend_at:
		region.resend_at = INF
		NavigationServer3D.region_set_navigation_mesh(each, mesh)
