extends RefCounted
## A flier's way through open air: A* over a grid of sweeps, a little at a time, because physics
## queries belong on the main thread.

const Path := preload("path.gd")
const Probe := preload("probe.gd")

const MAX_NODES := 1500
const FARTHEST_GROUND := 200.0  # metres
const GREED := 1.6
const MOVES: Array[Vector3i] = [
	Vector3i.UP, Vector3i.DOWN, Vector3i.LEFT, Vector3i.RIGHT, Vector3i.FORWARD, Vector3i.BACK
]

## The result, which is null until the search is over. If the goal was not reached, it ends at the
## nearest point that was.
var path: Path
## Whether the search leaves out the space under the level, where there is ground only overhead.
var stays_above_ground := false

var _probe: Probe
var _start: Vector3
var _goal: Vector3
var _reach: float
var _sizes: Array[float]  # cell sizes still to try: coarse for distance, fine for narrow gaps
var _open: Array[Vector4] = []  # negated estimate, then cell; sorted, so the best is last
var _came_from: Dictionary[Vector3i, Vector3i] = {}
var _steps: Dictionary[Vector3i, int] = {}
var _nearest := Vector3i.ZERO


func _init(probe: Probe, start: Vector3, goal: Vector3, reach: float, radius: float) -> void:
	_probe = probe
	_start = start
	_goal = goal
	_reach = reach
	_sizes = [
		maxf(radius * 2.0, 0.75), maxf(start.distance_to(goal) / 8.0, maxf(radius * 4.0, 2.5))
	]
	_restart()


## Examines up to [param budget] cells, and returns how many are left of that.
func advance(budget: int) -> int:
	while budget > 0 and path == null:
		budget -= 1
		if _open.is_empty() or _steps.size() - _open.size() > MAX_NODES:
			if _sizes.size() == 1:
				_finish(_nearest, _place(_nearest))
			else:
				_sizes.pop_back()
				_restart()
		else:
			var best: Vector4 = _open.pop_back()
			_examine(Vector3i(int(best.y), int(best.z), int(best.w)))
	return budget


func _restart() -> void:
	_open = [Vector4.ZERO]
	_came_from.clear()
	_steps = {Vector3i.ZERO: 0}
	_nearest = Vector3i.ZERO


func _place(cell: Vector3i) -> Vector3:
	return _start + Vector3(cell) * _sizes[-1]


func _examine(cell: Vector3i) -> void:
	var here := _place(cell)
	if stays_above_ground and cell != Vector3i.ZERO and _is_under_level(here):
		return
	var toward := here.lerp(_goal, _probe.share_clear(here, _goal - here))
	if toward.distance_to(_goal) <= _reach * 0.7:
		_finish(cell, toward if toward == _goal else toward.move_toward(here, 0.03))
		return
	if here.distance_to(_goal) < _place(_nearest).distance_to(_goal):
		_nearest = cell
	for move in MOVES:
		var next := cell + move
		if not _steps.has(next) and _probe.share_clear(here, _place(next) - here) >= 1.0:
			_steps[next] = _steps[cell] + 1
			_came_from[next] = cell
			var estimate := _steps[next] * _sizes[-1] + GREED * _place(next).distance_to(_goal)
			var entry := Vector4(-estimate, next.x, next.y, next.z)
			_open.insert(_open.bsearch(entry), entry)


func _is_under_level(place: Vector3) -> bool:
	var reach := Vector3.UP * FARTHEST_GROUND
	return (
		_probe.ray(place + Vector3.UP * 0.1, place - reach).is_empty()
		and _probe.ray(place + reach, place)
	)


func _finish(cell: Vector3i, end: Vector3) -> void:
	var points: Array[Vector3] = [end, _place(cell)]
	while _came_from.has(cell):
		cell = _came_from[cell]
		points.append(_place(cell))
	path = Path.new()
	var at := points.size() - 1
	path.add(points[at])
	while at > 0:  # straight to the farthest point in sight
		var next := 0
		while next < at - 1 and _probe.share_clear(points[at], points[next] - points[at]) < 1.0:
			next += 1
		at = next
		path.add(points[at])
