extends RefCounted
## Answers the server's path queries, and tells it how many more it may ask.

const Mover := preload("../motion/mover.gd")
const NavWatch := preload("nav_watch.gd")
const PathWorker := preload("path_worker.gd")
const Search := PathWorker.Search

var worker := PathWorker.new()
## Microseconds that the main thread has waited for the worker, in all.
var slept_usec := 0

var _lockstep: bool
var _quota: int
var _watch: NavWatch
var _waiting: Array[Search] = []
var _answers: Array[Search] = []
var _is_batch_stale := false


func _init(lockstep: bool, quota: int) -> void:
	_lockstep = lockstep
	_quota = quota
	_watch = NavWatch.new(lockstep)


func ask(mover: Mover, ticket: int, goal: Vector3) -> void:
	var search := Search.new()
	search.mover = mover
	search.ticket = ticket
	search.map = mover.world.navigation_map
	search.start = mover.anchor.global_position
	search.goal = goal
	if search.start.is_finite() and goal.is_finite():
		_watch.watch(mover.world)
		_waiting.append(search)


## Collects the last batch and begins the next. In lockstep each takes exactly one tick.
func update() -> void:
	_watch.update()
	if worker.is_busy:
		var batch := _collect()
		if _lockstep and batch.any(_has_map_changed):
			# Which of the two maps each search saw was down to timing.
			_begin(batch)
			batch = _collect()
		if not _is_batch_stale:
			_answers.append_array(batch)
	if _waiting and not worker.is_busy:
		_is_batch_stale = false
		_begin(_waiting)
		_waiting = []


func add_to(frame: Dictionary) -> void:
	frame.path_quota = maxi(_quota - _waiting.size(), 0)
	frame.navigation_busy = _watch.is_busy
	if _answers.is_empty():
		return
	var rows := PackedInt64Array()
	var tickets := PackedInt64Array()
	var counts := PackedInt64Array()
	var starts := PackedVector3Array()
	var walled_off := PackedByteArray()
	var points := PackedVector3Array()
	for search in _answers:
		rows.append(search.mover.row)
		tickets.append(search.ticket)
		counts.append(search.path.size())
		starts.append(search.start)
		walled_off.append(int(_is_walled_off(search)))
		points.append_array(search.path)
	_answers.clear()
	frame.paths = {
		"row": rows, "ticket": tickets, "count": counts, "start": starts, "walled_off": walled_off
	}
	frame.points = {"point": points}


## Drops what an earlier server asked.
func forget() -> void:
	_waiting.clear()
	_answers.clear()
	_is_batch_stale = true


func stop() -> void:
	worker.stop()
	forget()
	_watch.clear()


func _begin(batch: Array[Search]) -> void:
	for search in batch:
		search.iteration = NavigationServer3D.map_get_iteration_id(search.map)
	worker.begin(batch)


func _collect() -> Array[Search]:
	var before := Time.get_ticks_usec()
	var batch := worker.collect(_lockstep)
	slept_usec += Time.get_ticks_usec() - before
	return batch


func _has_map_changed(search: Search) -> bool:
	return search.iteration != NavigationServer3D.map_get_iteration_id(search.map)


## A path starts at the nearest polygon, even if that is on the other side of a wall.
func _is_walled_off(search: Search) -> bool:
	if search.path.is_empty():
		return false
	var from := search.start + Vector3.UP * search.mover.profile.height / 2.0
	var to := Vector3(search.path[0].x, maxf(search.path[0].y, from.y), search.path[0].z)
	if Vector2(to.x - from.x, to.z - from.z).length() < 0.05:
		return false
	return search.mover.active and not search.mover.probe().ray(from, to).is_empty()
