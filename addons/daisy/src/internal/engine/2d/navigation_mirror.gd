extends RefCounted
## Keeps the navigation maps of one 2D world: a MirroredMap for each size of body that is in use.

const AvoidanceMirror := preload("avoidance_mirror.gd")
const LevelScanner := preload("level_scanner.gd")
const MirroredMap := preload("mirrored_map.gd")
const Mover := preload("../../motion/mover.gd")
const NavMap := preload("../nav_map.gd")
const Pixels := preload("pixels.gd")
const PlanarWorld := preload("planar_world.gd")
const RegionBaker2D := preload("region_baker_2d.gd")

## Microseconds in each tick that looking for changed tiles may cost on average.
const SCAN_BUDGET := 10.0
## Ticks between two scans at the least.
const SCAN_GAP := 6
## Pixels that are added to a body's clearance, so that it does not rub along walls.
const PADDING := 0.3
## The greatest ratio between a body's clearances along x and y. A bake loses that much precision.
const SLIMMEST := 3.0
## The clearance in metres of the map that is made if there is no NPC to go by.
const USUAL_CLEARANCE := 0.4

## The maps, the one for the smallest bodies first. The array is always the same one.
var maps: Array[NavMap] = []
## The bakes for the path worker to run, each with the object whose `finish` takes it afterwards.
var bakes: Dictionary[RefCounted, RefCounted]

var _world: PlanarWorld
var _host: Node
var _least_radius: float
var _level: LevelScanner
var _avoidance: AvoidanceMirror
var _mirrors: Dictionary[Array, MirroredMap] = {}  # by clearance, layers, mask and scale
var _regions: Dictionary[int, RegionBaker2D] = {}  # by the id of a DaisyNavRegion2D
var _scanned_at := -SCAN_GAP
var _iteration := -1  # of the 2D world's own map at that scan
var _is_behind := false  # a map was baking then


## No map counts as being for bodies of less than [param least_radius] metres.
func _init(world: PlanarWorld, host: Node, least_radius: float) -> void:
	_world = world
	_host = host
	_least_radius = least_radius
	_level = LevelScanner.new(world.world_2d)
	_avoidance = AvoidanceMirror.new(world)


## Layer 1 is always solid, as it is to a bake in 3D.
func map_for(mover: Mover) -> NavMap:
	var layers := mover.profile.navigation_layers & (NavMap.SWIMMERS - 1)
	var mirror := _mirror_for(mover.measure_clearance(), layers, mover.solid_mask() | 1)
	mirror.users[mover.get_instance_id()] = true
	return mirror.map


## The map for searches that belong to no body.
func get_any_map() -> NavMap:
	if maps.is_empty():
		_mirror_for(Vector2.ONE * USUAL_CLEARANCE * Pixels.per_metre, NavMap.SWIMMERS - 1, 1)
	return maps[0]


func has_level() -> bool:
	return not _level.sources.is_empty()


## Whether the maps may be about to change.
func is_busy() -> bool:
	return _level.is_stale or _is_behind or maps.any(func(map: NavMap) -> bool: return map.is_busy)


## Call it a few times a second. A large level is scanned less often, unless Godot's own map has
## changed.
func poll() -> void:
	_avoidance.update()
	_drop_unused()
	var has_changed := (
		NavigationServer2D.map_get_iteration_id(_world.world_2d.navigation_map) != _iteration
	)
	var is_due := Engine.get_physics_frames() - _scanned_at >= _level.cost / SCAN_BUDGET
	if has_changed or is_due or _is_behind or _level.is_stale:
		_scan()


## Looks for changes out of turn. In a large level it does so only if it [param has_cause], or a
## node has come or gone.
func check(has_cause: bool) -> void:
	var is_cheap := _level.cost < SCAN_BUDGET * SCAN_GAP
	if is_cheap or has_cause or _level.is_stale or _is_behind:
		if Engine.get_physics_frames() - _scanned_at >= (1 if is_cheap else SCAN_GAP):
			_scan()


func _mirror_for(pixels: Vector2, layers: int, mask: int) -> MirroredMap:
	var whole := (pixels.maxf(maxf(pixels.x, pixels.y) / SLIMMEST) - Vector2.ONE * 0.01).ceil()
	var clearance := whole + Vector2.ONE * PADDING
	var key := [clearance, layers, mask, Pixels.per_metre]
	if not _mirrors.has(key):
		_mirrors[key] = MirroredMap.new(_world, _host, clearance, layers, mask)
		var radius := minf(clearance.x, clearance.y) / Pixels.per_metre
		_mirrors[key].map.radius = maxf(radius, _least_radius)
		_is_behind = true
		_list_maps()
	return _mirrors[key]


func _list_maps() -> void:
	var keys := _mirrors.keys()
	keys.sort()
	maps.assign(keys.map(func(key: Array) -> NavMap: return _mirrors[key].map))


## The last map stays, since waves and sounds may need one.
func _drop_unused() -> void:
	for key: Array in _mirrors.keys():
		var mirror := _mirrors[key]
		var is_outdated: bool = key[3] != Pixels.per_metre
		if (
			(is_outdated or (_mirrors.size() > 1 and not _is_used(mirror)))
			and not mirror.is_baking()
		):
			_mirrors.erase(key)
			_list_maps()


func _is_used(mirror: MirroredMap) -> bool:
	var gone: Array[int] = []
	for id in mirror.users:
		var mover := instance_from_id(id) as Mover
		if mover and mover.map == mirror.map and not mover.is_retired:
			break
		gone.append(id)
	for id in gone:
		mirror.users.erase(id)
	return not mirror.users.is_empty()


func _scan() -> void:
	_scanned_at = Engine.get_physics_frames()
	_iteration = NavigationServer2D.map_get_iteration_id(_world.world_2d.navigation_map)
	_is_behind = false
	_level.scan()
	for mirror: MirroredMap in _mirrors.values():
		var job := mirror.update(_level)
		if job:
			bakes[job] = mirror
		_is_behind = _is_behind or (job == null and mirror.is_baking())
	var known := _regions
	_regions = {}
	for region in _level.covered:
		var id := region.get_instance_id()
		_regions[id] = known[id] if known.has(id) else RegionBaker2D.new(region)
		if _regions[id].update(_level.covered[region]):
			bakes[_regions[id]] = _regions[id]
