extends RefCounted
## Runs path searches on a thread of its own, one batch at a time.
## A task in the shared pool would hold up the engine's baking and avoidance.

const Mover := preload("../motion/mover.gd")


class Search:
	var mover: Mover  # also keeps the world alive: freeing a map under a search crashes Godot
	var ticket: int
	var map: RID
	var iteration: int
	var start: Vector3
	var goal: Vector3
	var path := PackedVector3Array()


var is_busy := false
## Microseconds that the thread has worked, in all.
var worked_usec := 0

var _thread: Thread
var _begun := Semaphore.new()
var _ended := Semaphore.new()
var _batch: Array[Search] = []
var _batch_usec := 0


func begin(batch: Array[Search]) -> void:
	if _thread == null:
		_thread = Thread.new()
		_thread.start(_work)
	_batch = batch
	is_busy = true
	_begun.post()


## The finished batch, or an empty one if it is still running and [param wait] is false.
func collect(wait: bool) -> Array[Search]:
	if not is_busy:
		return []
	if wait:
		_ended.wait()
	elif not _ended.try_wait():
		return []
	is_busy = false
	worked_usec += _batch_usec
	var batch := _batch
	_batch = []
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
	query.metadata_flags = NavigationPathQueryParameters3D.PATH_METADATA_INCLUDE_NONE
	query.path_search_max_polygons = 0  # the default gives up on a long way round
	query.simplify_path = true  # drops the points along straight stretches
	query.simplify_epsilon = 0.01
	while true:
		_begun.wait()
		if _batch.is_empty():
			return
		var started := Time.get_ticks_usec()
		for search in _batch:
			if search.iteration > 0:
				query.map = search.map
				query.start_position = search.start
				query.target_position = search.goal
				NavigationServer3D.query_path(query, result)
				search.path = result.path
		_batch_usec = Time.get_ticks_usec() - started
		_ended.post()
