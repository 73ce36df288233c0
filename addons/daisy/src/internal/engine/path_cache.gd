extends RefCounted
## Caches the paths found on one map, by goal, until the map changes. An NPC that stands near a
## cached path to its own goal joins that path, so the searches of a crowd grow into one tree. Only
## the path worker may search it.

const NavmeshOutline := preload("navmesh_outline.gd")
const Path := preload("path.gd")

## Metres from a path beyond which it is never joined.
const FARTHEST_JOIN := 6.0
## A path is joined from within x metres plus the share y of its remaining length. The way is then
## longer by twice that distance at worst.
const NEAR := Vector2(0.8, 0.06)
const SAME := 0.01  # metres
## Metres that a navmesh may float above the feet.
const LIFT := 0.75
const MOST_PATHS := 16384
## The cache holds x paths and y more for each NPC, up to [constant MOST_PATHS].
const ROOM := Vector2i(256, 8)
const MOST_PER_GOAL := 64
## Most goals come up only once. This many such goals keep their paths.
const MOST_ON_TRIAL := 64
## This many such goals are remembered without their paths, to notice when one comes up again.
const MOST_NAMES := 4096


## One region's outline, with the region's transform and navigation layers.
class Chart:
	var outline: NavmeshOutline
	var place: Transform3D
	var layers: int


## The total numbers of searches run, and of paths answered from the cache.
var searches := 0
var hits := 0
## Whether a goal has come up twice, so that building charts is worth its cost.
var wants_charts := false

var _iteration := -1
var _paths: Dictionary[Vector4i, Array] = {}  # by goal and layers, the longest unused first
var _count := 0
var _room := ROOM.x
var _on_trial: Dictionary[Vector4i, Array] = {}
var _names: Dictionary[Vector4i, bool] = {}


func size() -> int:
	return _count


## Sizes the cache for that many NPCs. Call it only while the path worker is idle.
func fit(npcs: int) -> void:
	_room = mini(ROOM.x + ROOM.y * npcs, MOST_PATHS)


## The path from [param start] to [param goal]. [param job] has the map, its iteration, its costs
## and its charts as they were when the batch began, the layers, and whether it is ahead of need.
func find(
	job: RefCounted,
	start: Vector3,
	goal: Vector3,
	query: NavigationPathQueryParameters3D,
	result: NavigationPathQueryResult3D
) -> Path:
	if job.iteration != _iteration:
		_iteration = job.iteration
		_paths.clear()
		_on_trial.clear()
		_count = 0
	var cell := Vector3i((goal / SAME).round())
	var key := Vector4i(cell.x, cell.y, cell.z, job.layers)
	var is_lasting: bool = job.is_ahead or _paths.has(key) or _names.has(key)
	var known := _recall(key) if is_lasting else _put_on_trial(key)
	wants_charts = wants_charts or is_lasting
	var path := _join(known, start, job.charts, job.layers)
	if path:
		hits += 1
		return path
	searches += 1
	query.start_position = start
	query.target_position = goal
	NavigationServer3D.query_path(query, result)
	path = Path.new()
	path.extend(result, job.costs)
	known.append(path)
	if is_lasting:
		_count += 1
		_trim(known)
	return path


func _recall(key: Vector4i) -> Array:
	var known: Array = _paths.get(key, _on_trial.get(key, []))
	if not _paths.erase(key):
		_count += known.size()
	_on_trial.erase(key)
	_paths[key] = known
	return known


func _put_on_trial(key: Vector4i) -> Array:
	_names[key] = true
	_on_trial[key] = []
	if _names.size() > MOST_NAMES:
		_names.erase(_oldest(_names))
	if _on_trial.size() > MOST_ON_TRIAL:
		_on_trial.erase(_oldest(_on_trial))
	return _on_trial[key]


func _oldest(table: Dictionary) -> Vector4i:
	for key: Vector4i in table:
		return key
	return Vector4i.ZERO


func _trim(known: Array) -> void:
	if known.size() > MOST_PER_GOAL:
		known.pop_front()
		_count -= 1
	while _count > _room:
		var key := _oldest(_paths)
		_count -= _paths[key].size()
		_paths.erase(key)


func _join(known: Array, start: Vector3, charts: Array[Chart], layers: int) -> Path:
	var best: Path = null
	var best_leg := 0
	var onto := Vector3.ZERO
	var least := INF
	var lifted := start + Vector3.UP * LIFT / 2.0
	for path: Path in known:
		var points := path.points
		var left := 0.0
		for leg in range(points.size() - 2, -1, -1):
			var near := Geometry3D.get_closest_point_to_segment(
				lifted, points[leg], points[leg + 1]
			)
			var gap := Vector2(near.x - start.x, near.z - start.z).length()
			if gap < least and absf(near.y - lifted.y) <= LIFT + gap / 2.0:
				var way := left + near.distance_to(points[leg + 1])
				if (
					gap <= minf(NEAR.x + NEAR.y * way, FARTHEST_JOIN)
					and not path.links[leg].is_valid()
				):
					best = path
					best_leg = leg
					onto = near
					least = gap
			left += points[leg].distance_to(points[leg + 1])
	if best == null:
		return null
	if least < SAME and absf(onto.y - lifted.y) <= LIFT:
		return best.joined(onto, best_leg + 1)
	var corner := best.points[best_leg + 1]
	for chart in charts:
		var from := start * chart.place
		var height := chart.outline.height_under(from + Vector3.UP * LIFT)
		if chart.layers & layers and height >= from.y - LIFT / 2.0:
			from.y = height
			if chart.outline.is_open(from, corner * chart.place):
				return best.joined(chart.place * from, best_leg + 1)
	return null
