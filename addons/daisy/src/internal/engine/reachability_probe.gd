extends RefCounted
## Finds how near to a point an NPC could get, and how long the path there is. Position queries are
## made of these.

const Mover := preload("../motion/mover.gd")
const NavMap := preload("nav_map.gd")

## Metres under the navmesh at which the ground is still looked for.
const GROUND := Vector3(0.0, 1.0, 0.0)

var ticket: int
## The NPC's mover, or null if the NPC has gone.
var mover: Mover
## This reference keeps the map alive, because freeing a map during a search crashes Godot.
var map: NavMap
var iteration: int
var layers: int

var start: Vector3
var goal: Vector3
var end := Vector3.INF
var length := INF


func _init(table: Dictionary, index: int, its_mover: Mover) -> void:
	ticket = table.ticket[index]
	start = table.start[index]
	goal = table.goal[index]
	mover = its_mover


## Runs on the path worker.
func run(query: NavigationPathQueryParameters3D, result: NavigationPathQueryResult3D) -> void:
	if iteration == 0:
		return
	query.map = map.rid
	query.navigation_layers = layers
	query.start_position = start
	query.target_position = goal
	NavigationServer3D.query_path(query, result)
	end = result.path[-1] if result.path else Vector3.INF
	length = result.path_length


## Answers for a flier, which needs no navmesh, only a clear line.
func fly() -> void:
	if mover.probe().ray(start, goal).is_empty():
		end = goal
		length = start.distance_to(goal)


## Lowers the end to the floor. A navmesh floats above it, which would spoil lines of sight to the
## point.
func settle() -> void:
	if end.is_finite() and not mover.is_retired:
		end = mover.probe().ray(end + GROUND / 4.0, end - GROUND).get("position", end)
