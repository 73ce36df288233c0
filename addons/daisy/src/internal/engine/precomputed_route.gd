extends RefCounted
## Paths from stop to stop that no NPC is waiting for: routes computed ahead, and those of crowds.

const NavMap := preload("nav_map.gd")
const Path := preload("path.gd")

## This reference keeps the map alive, because freeing a map during a search crashes Godot.
var map: NavMap
var layers: int
var stops: PackedVector3Array
## Whether it is computed ahead of need, so that its paths are to stay in the path cache.
var is_ahead := false
var iteration: int
var costs: Dictionary[RID, float]
var charts: Array[NavMap.PathCache.Chart]

## The paths found. Each begins where the one before has ended, which may be short of its stop.
var legs: Array[Path] = []
var is_done := false


func _init(its_map: NavMap, its_layers: int, its_stops: PackedVector3Array) -> void:
	map = its_map
	layers = its_layers
	stops = its_stops


## Runs on the path worker.
func run(query: NavigationPathQueryParameters3D, result: NavigationPathQueryResult3D) -> void:
	legs = []
	query.map = map.rid
	query.navigation_layers = layers
	var start := stops[0]
	for stop in stops.slice(1) if iteration != 0 else []:
		var leg := map.path_cache.find(self, start, stop, query, result)
		if leg.points.is_empty():
			return
		legs.append(leg)
		start = leg.points[-1]
