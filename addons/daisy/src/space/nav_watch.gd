extends RefCounted
## Tells whether a navmesh in use is between two states, so that a failed search proves nothing.
## Godot bakes, builds regions and builds maps on other threads, and has no one flag for that.

const POLL_TICKS := 3
## How long a map must have stood still: in ticks and, unless in lockstep, in real time too.
const QUIET_TICKS := 9
const QUIET_MSEC := 200
## A world that nobody has searched for this long is let go.
const FORGET_TICKS := 7200


class Watched:
	var asked_at := 0
	var regions := 0  # a hash of the regions and their iterations
	var iteration := -1
	var is_behind := false  # regions changed, and the map has not been rebuilt since
	var changed_at := 0
	var changed_at_msec := 0
	var has_warned := false


var is_busy := false

var _lockstep: bool
var _tick := 0
var _worlds: Dictionary[World3D, Watched] = {}


func _init(lockstep: bool) -> void:
	_lockstep = lockstep


func watch(world: World3D) -> void:
	if not _worlds.has(world):
		_worlds[world] = Watched.new()
	_worlds[world].asked_at = _tick


func clear() -> void:
	_worlds.clear()


func update() -> void:
	_tick += 1
	if _tick % POLL_TICKS != 0:
		return
	is_busy = false
	for world: World3D in _worlds.keys():
		var watched := _worlds[world]
		if _tick - watched.asked_at > FORGET_TICKS:
			_worlds.erase(world)
		elif _is_changing(world.navigation_map, watched):
			is_busy = true


func _is_changing(map: RID, watched: Watched) -> bool:
	var regions := 0
	var is_building := false
	var has_polygons := false
	for region in NavigationServer3D.map_get_regions(map):
		var built := NavigationServer3D.region_get_iteration_id(region)
		var is_filled := NavigationServer3D.region_get_bounds(region).has_surface()
		regions = hash([regions, region, built])
		has_polygons = has_polygons or is_filled
		is_building = is_building or built == 0 or _is_ahead_of_server(region, is_filled)
	var iteration := NavigationServer3D.map_get_iteration_id(map)
	if is_building or regions != watched.regions or iteration != watched.iteration:
		watched.is_behind = iteration == watched.iteration and regions != watched.regions
		watched.regions = regions
		watched.iteration = iteration
		watched.changed_at = _tick
		watched.changed_at_msec = Time.get_ticks_msec()
	if watched.is_behind or _tick - watched.changed_at < QUIET_TICKS:
		return true
	if not _lockstep and Time.get_ticks_msec() - watched.changed_at_msec < QUIET_MSEC:
		return true
	if not has_polygons and not watched.has_warned and watched.asked_at > watched.changed_at:
		watched.has_warned = true
		push_warning("Daisy: there is no navmesh to walk on. Add a NavigationRegion3D and bake it.")
	return false


func _is_ahead_of_server(region: RID, is_filled: bool) -> bool:
	var node := (
		instance_from_id(NavigationServer3D.region_get_owner_id(region)) as NavigationRegion3D
	)
	if node == null or node.navigation_mesh == null:
		return false
	return node.is_baking() or (not is_filled and node.navigation_mesh.get_polygon_count() > 0)
