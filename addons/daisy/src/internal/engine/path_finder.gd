extends RefCounted
## Answers the server's path queries, and tells it how many more it may ask.

## In lockstep, the tick has waited that long for the search thread.
signal waited(usec: int)

const AirSearch := preload("air_search.gd")
const Falling := preload("../motion/falling.gd")
const FlightHeights := preload("../motion/flight_heights.gd")
const FloorSurvey := preload("floor_survey.gd")
const Maps := preload("maps.gd")
const PathChecks := preload("path_checks.gd")
const PathWorker := preload("path_worker.gd")
const ReachabilityProbe := preload("reachability_probe.gd")
const PathSearch := preload("path_search.gd")
const FilteredMap := preload("filtered_map.gd")
const SoundLine := preload("sound_line.gd")
const Tables := preload("../protocol/tables.gd")
const PrecomputedRoutes := preload("precomputed_routes.gd")

## Cells of open air that all fliers' searches together may examine in one tick.
const AIR_BUDGET := 48
## Ticks for which a search waits for a 2D navmesh that is being baked.
const LONGEST_HOLD := 30

var worker := PathWorker.new()
var precomputed_routes: PrecomputedRoutes
## Searches that may begin in one tick.
var quota: int
## The ticks whose quota one frame may use.
var ticks_per_frame := 1
## Microseconds that the main thread has waited for the worker, in all.
var slept_usec := 0
## Sound lines whose way round walls has been searched for. The code that asked empties this.
var found_ways: Array[SoundLine] = []

## Where the moving regions lay when the last frame was built, by node.
var deck_poses := {}
## By ticket, the doorways that a search must not lead through. See FilteredMap.
var detours: Dictionary[int, Array] = {}
## Returns how many rows of NPCs there are.
var count_npcs: Callable

var _lockstep: bool
var _maps: Maps
var _held: Array[PathSearch] = []  # until a link has been crossed, or a filtered map built
var _waiting: Array[PathSearch] = []
var _in_air: Dictionary[PathSearch, AirSearch] = {}
var _answers: Array[PathSearch] = []
var _ways: Array[SoundLine] = []
var _probes: Array[ReachabilityProbe] = []
var _probed: Array[ReachabilityProbe] = []
var _is_batch_stale := false
var _npcs := 0


func _init(lockstep: bool, per_tick: int, maps: Maps) -> void:
	_lockstep = lockstep
	quota = per_tick
	_maps = maps
	precomputed_routes = PrecomputedRoutes.new(maps)


func ask(search: PathSearch) -> void:
	search.deck_poses = deck_poses
	_held.append(search)


func ask_way(line: SoundLine, world: World3D) -> void:
	line.map = _maps.own_map(world)
	_ways.append(line)


## Returns the navmesh around a point as FloorSurvey lists it. [param mover] may be null.
func survey(mover: FloorSurvey.Mover, centre: Vector3, radius: float) -> Array:
	if mover:
		_maps.assign(mover)
	return FloorSurvey.around(mover, centre, radius)


func ask_place(probe: ReachabilityProbe) -> void:
	if probe.mover == null or not (probe.start + probe.goal).is_finite():
		_probed.append(probe)
	elif probe.mover.profile.flies:
		probe.fly()
		_probed.append(probe)
	else:
		_maps.assign(probe.mover)
		probe.map = probe.mover.map
		probe.layers = probe.mover.layers
		_probes.append(probe)


## Collects the last batch and begins the next. In lockstep each takes exactly one tick.
func query() -> void:
	_npcs = count_npcs.call()
	_maps.update()
	if worker.is_busy:
		_collect()
	if _held:
		_held = _held.filter(_must_wait)
	if _in_air:
		_fly()
	if worker.is_busy:
		return
	var spare: Array[PrecomputedRoutes.PrecomputedRoute] = []
	if not precomputed_routes.is_empty():
		spare = precomputed_routes.take(_waiting.size() + _probes.size())
	if _waiting or _ways or _probes or spare or _maps.outlines or _maps.surveys:
		var batch := PathWorker.Batch.new()
		batch.precomputed_routes = spare
		batch.outlines = _maps.outlines
		batch.surveys = _maps.surveys.keys()
		batch.searches = _waiting
		batch.ways = _ways
		batch.probes = _probes
		_ways = []
		_probes = []
		_maps.outlines = []
		_waiting = []
		_is_batch_stale = false
		_begin(batch)


func add_to(frame: Dictionary) -> void:
	frame.path_quota = maxi(quota * ticks_per_frame - _waiting.size() - _probes.size(), 0)
	frame.navigation_busy = _maps.is_busy
	frame.navigation_revision = _maps.revision
	if _probed:
		_add_probed(frame)
	if _answers.is_empty():
		return
	var paths := Tables.open(frame, "paths")
	var points := Tables.open(frame, "points")
	var links: PackedByteArray = points.link
	for search in _answers:
		paths.row.append(search.mover.row)
		paths.ticket.append(search.ticket)
		paths.count.append(search.path.points.size())
		paths.start.append(search.start)
		paths.walled_off.append(int(search.is_walled_off))
		points.point.append_array(search.path.points)
		for link in search.path.links:
			links.append(int(link.is_valid()))
	_answers.clear()


## Drops what an earlier server asked.
func start_over() -> void:
	for each: Variant in [_held, _waiting, _in_air, _answers, _ways, found_ways, _probes, _probed]:
		each.clear()
	detours.clear()
	_is_batch_stale = true


func stop() -> void:
	worker.stop()
	start_over()
	precomputed_routes.clear()
	_maps.clear()


func _add_probed(frame: Dictionary) -> void:
	var probed := Tables.open(frame, "probed")
	for probe in _probed:
		probed.ticket.append(probe.ticket)
		probed.end.append(probe.end)
		probed.length.append(probe.length)
	_probed.clear()


## Whether the search has to go on waiting. If not, it is queued, answered or dropped here.
func _must_wait(search: PathSearch) -> bool:
	var mover := search.mover
	if mover.is_retired:
		return false
	if mover.link or not mover.active:
		return true
	search.start = mover.get_feet()
	if not (search.start.is_finite() and search.goal.is_finite()):
		_answers.append(search)
	elif mover.profile.flies:
		_in_air[search] = AirSearch.new(
			mover.probe(), search.start, search.goal, search.reach, mover.profile.radius
		)
		_in_air[search].stays_above_ground = FlightHeights.applies_to(mover)
	else:
		_maps.assign(mover)
		if mover.is_2d and _awaits_bake(search):
			return true
		if search.map == null:
			var refused := mover.refused_links.keys()
			var doorways: Array[Transform3D] = []
			doorways.assign(detours.get(search.ticket, []))
			detours.erase(search.ticket)
			var is_filtered: bool = refused or doorways
			search.map = (
				_maps.filtered_copy(mover.map, refused, doorways) if is_filtered else mover.map
			)
		if search.map is FilteredMap and search.map.is_busy:
			search.map.poll(_lockstep, [])
			return true
		if not (mover.character and mover.character.is_grounded()):
			search.start = Falling.landing(mover, search.start)
		search.layers = mover.layers
		search.walking = mover.route.slice(mover.cursor)
		_waiting.append(search)
	return false


## A level that keeps changing is searched as it is after a while.
func _awaits_bake(search: PathSearch) -> bool:
	if search.held_for == 0:
		_maps.check_level(search.mover.world, false)
	search.held_for += 1
	return search.mover.map.is_outdated and search.held_for < LONGEST_HOLD


func _fly() -> void:
	var budget := AIR_BUDGET
	for search: PathSearch in _in_air.keys():
		var air := _in_air[search]
		_in_air.erase(search)
		if search.mover.is_retired:
			continue
		budget = air.advance(budget)
		if air.path == null:
			_in_air[search] = air  # at the back, so that a hopeless search holds up no other
			return
		search.path = air.path
		if FlightHeights.applies_to(search.mover):
			search.path = FlightHeights.fit_path(search.mover, air.path, search.mover.stays_low)
		_answer(search)


func _begin(batch: PathWorker.Batch) -> void:
	var charts := {}
	for job: RefCounted in [] + batch.searches + batch.precomputed_routes:
		if not charts.has(job.map):
			charts[job.map] = job.map.charts()
			job.map.path_cache.fit(_npcs)
		job.iteration = NavigationServer3D.map_get_iteration_id(job.map.rid)
		job.costs = job.map.costs
		job.charts = charts[job.map]
	for way: RefCounted in batch.unrouted():
		way.iteration = NavigationServer3D.map_get_iteration_id(way.map.rid)
	var before := Time.get_ticks_usec()
	worker.begin(batch)
	if _lockstep:  # or the search would see the map before or after a change, as timing has it
		worker.finish()
		var usec := Time.get_ticks_usec() - before
		slept_usec += usec
		waited.emit(usec)


func _collect() -> void:
	var batch := worker.collect(_lockstep)
	if batch == null:
		return
	for outline in batch.outlines:
		outline.is_built = true
	for survey in batch.surveys:
		_maps.surveys[survey].finish(survey)
		_maps.surveys.erase(survey)
	for route in batch.precomputed_routes:
		route.is_done = true
	if not _is_batch_stale:
		found_ways.append_array(batch.ways)
		for probe in batch.probes:
			probe.settle()
		_probed.append_array(batch.probes)
	for search in batch.searches:
		if _is_batch_stale or search.mover.is_retired:
			continue
		if PathChecks.conclude(search):
			_answer(search)
		else:
			_waiting.append(search)


## Queues the answer, and stores in the mover what the server need not know: the path's links, and
## the moving region that it lies on.
func _answer(search: PathSearch) -> void:
	var mover := search.mover
	var path := search.path
	if mover.is_2d and (search.is_wary or not search.has_arrived()):
		_maps.check_level(mover.world, true)
	var originals: Dictionary = search.map.originals if search.map is FilteredMap else {}
	mover.found_ticket = search.ticket
	mover.found_links = {}
	for index in path.links.size():
		var rid: RID = originals.get(path.links[index], path.links[index])
		if rid.is_valid() and not _maps.door_links.has(rid):
			var link := DaisyLink.new()
			link._rid = rid
			link.kind = _maps.kind_of_link(mover.map, link._rid)
			link._is_2d = mover.is_2d
			link._start = path.points[index]
			link._end = path.points[index + 1]
			if link._rid in NavigationServer3D.map_get_links(mover.map.rid):
				link._node_id = NavigationServer3D.link_get_owner_id(link._rid)
			mover.found_links[link._start] = link
	mover.found_deck = _deck_of(search) if search.map and mover.found_links.is_empty() else null
	if mover.found_deck:
		var pose := mover.found_deck.global_transform
		mover.found_deck_pose = search.deck_poses.get(mover.found_deck, pose)
	_answers.append(search)


## The moving region that the path lies on, or null. A ship may have several, which move as one.
func _deck_of(search: PathSearch) -> Node3D:
	var first: Maps.NavMap.Region = search.mover.map.regions.get(search.path.first_region)
	var last: Maps.NavMap.Region = search.mover.map.regions.get(search.path.last_region)
	return first.get_owner() if first and last and first.has_moved and last.has_moved else null
