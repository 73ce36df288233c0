extends RefCounted
## Runs path searches and other slow geometry on a thread of its own, one batch at a time.
## A task in the shared pool would hold up the engine's baking and avoidance.

const NavmeshOutline := preload("navmesh_outline.gd")
const ReachabilityProbe := preload("reachability_probe.gd")
const PathSearch := preload("path_search.gd")
const SoundLine := preload("sound_line.gd")
const PrecomputedRoute := preload("precomputed_route.gd")


class Batch:
	var outlines: Array[NavmeshOutline] = []
	var surveys: Array[RefCounted] = []
	var searches: Array[PathSearch] = []
	var ways: Array[SoundLine] = []
	var probes: Array[ReachabilityProbe] = []
	var precomputed_routes: Array[PrecomputedRoute] = []
	var usec := 0

	## The searches that nobody will walk.
	func unrouted() -> Array:
		return [] + ways + probes + precomputed_routes


var is_busy := false
## Microseconds that the thread has worked, in all.
var worked_usec := 0

var _thread: Thread
var _begun := Semaphore.new()
var _ended := Semaphore.new()
var _batch: Batch


func begin(batch: Batch) -> void:
	if _thread == null:
		_thread = Thread.new()
		_thread.start(_work)
	_batch = batch
	is_busy = true
	_begun.post()


## Returns once the batch is finished, and leaves it to be collected.
func finish() -> void:
	_ended.wait()
	_ended.post()


## The finished batch, or null if there is none and [param wait] is false.
func collect(wait: bool) -> Batch:
	if not is_busy:
		return null
	if wait:
		_ended.wait()
	elif not _ended.try_wait():
		return null
	is_busy = false
	var batch := _batch
	_batch = null
	worked_usec += batch.usec
	return batch


func stop() -> void:
	collect(true)
	if _thread:
		_begun.post()
		_thread.wait_to_finish()
		_thread = null


func _work() -> void:
	var query := NavigationPathQueryParameters3D.new()
	var result := NavigationPathQueryResult3D.new()
	query.path_search_max_polygons = 0  # the default gives up on a long way round
	while true:
		_begun.wait()
		if not is_busy:
			return
		_run_batch(query, result)
		_ended.post()


## This is a separate function so that the thread has dropped all its references before it signals
## that the batch has ended.
func _run_batch(
	query: NavigationPathQueryParameters3D, result: NavigationPathQueryResult3D
) -> void:
	var started := Time.get_ticks_usec()
	for outline in _batch.outlines:
		outline.build()
	for survey in _batch.surveys:
		survey.run()
	for search in _batch.searches:
		search.run(query, result)
	for way in _batch.ways:
		way.find_way(query, result)
	for probe in _batch.probes:
		probe.run(query, result)
	for route in _batch.precomputed_routes:
		route.run(query, result)
	_batch.usec = Time.get_ticks_usec() - started
