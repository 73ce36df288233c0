extends RefCounted
## One path query from the server, and the part of answering it that runs on the path worker.

const Mover := preload("../motion/mover.gd")
const NavMap := preload("nav_map.gd")
const Path := preload("path.gd")

## Metres from the route being walked at which a new one goes another way.
const OTHER_WAY := 1.0
## The route being walked is kept unless it costs more than x times the new one plus y metres.
const LOYALTY := Vector2(1.15, 1.0)

var mover: Mover
var ticket: int
var start: Vector3
var goal: Vector3
var reach: float
var is_wary: bool
var held_for := 0  # ticks
var is_ahead := false  # the path cache reads this; it is false since an NPC is waiting
## What the NPC is to interact with from the end of the path, or null.
var target: Node
## The poses of the moving regions, by node, at the time for which [member goal] holds.
var deck_poses := {}

## This reference keeps the map alive, because freeing a map during a search crashes Godot.
var map: NavMap
var iteration: int
var costs: Dictionary[RID, float]
var charts: Array[NavMap.PathCache.Chart]
var layers: int
## What is left of the route being walked.
var walking := PackedVector3Array()
## Places to try ending at, or else to try going by way of. With neither there is one plain search.
var ends := PackedVector3Array()
var detours := PackedVector3Array()
## Places off the navmesh to try beginning at.
var starts := PackedVector3Array()

## The solid that the detours are to get round.
var blocker: Object

## The paths found, cheapest first.
var found: Array[Path] = []
## The path that is chosen as the answer.
var path := Path.new()
var is_walled_off := false


func run(query: NavigationPathQueryParameters3D, result: NavigationPathQueryResult3D) -> void:
	found = []
	if iteration == 0:
		return
	query.map = map.rid
	query.navigation_layers = layers
	for from in starts:
		found.append(_through([goal], query, result, from))
		found[-1].set_out_at = from
		found[-1].cost += (
			start.distance_to(from) + from.distance_to(found[-1].points[0])
			if found[-1].points
			else INF
		)
	for end in ends:
		found.append(_through([end], query, result))
	for via in detours:
		found.append(_through([via, path.points[-1]], query, result))
	if found.is_empty():
		found.append(_loyal(map.path_cache.find(self, start, goal, query, result), query, result))
	found = found.filter(func(each: Path) -> bool: return not each.points.is_empty())
	found.sort_custom(func(a: Path, b: Path) -> bool: return a.cost < b.cost)


## Whether the chosen path ends within reach of the goal.
func has_arrived() -> bool:
	return not path.points.is_empty() and path.points[-1].distance_to(goal) <= reach


## Prefers the route being walked to [param direct]. Between two ways that cost about the same, the
## search's choice would flip with every step.
func _loyal(
	direct: Path, query: NavigationPathQueryParameters3D, result: NavigationPathQueryResult3D
) -> Path:
	var via := Vector3.INF
	var farthest := OTHER_WAY
	for index in walking.size() - 1:
		var distance := direct.distance_to(walking[index])
		if distance > farthest and distance < INF:
			farthest = distance
			via = walking[index]
	if not via.is_finite():
		return direct
	var same_way := _through([via, goal], query, result)
	if same_way.points.is_empty() or same_way.points[-1].distance_to(direct.points[-1]) > 0.1:
		return direct
	# A detour to the old corner and back again is not the same way.
	var is_spur := same_way.points.size() > 2 and _turns_back(same_way, via)
	return direct if is_spur or same_way.cost > direct.cost * LOYALTY.x + LOYALTY.y else same_way


func _turns_back(way: Path, via: Vector3) -> bool:
	for index in range(1, way.points.size() - 1):
		if way.points[index].distance_to(via) < 0.1:
			return (via - way.points[index - 1]).dot(way.points[index + 1] - via) < 0.0
	return false


func _through(
	stops: PackedVector3Array,
	query: NavigationPathQueryParameters3D,
	result: NavigationPathQueryResult3D,
	from := start
) -> Path:
	var way := Path.new()
	for stop in stops:
		query.start_position = way.points[-1] if way.points else from
		query.target_position = stop
		NavigationServer3D.query_path(query, result)
		way.extend(result, costs)
	return way
