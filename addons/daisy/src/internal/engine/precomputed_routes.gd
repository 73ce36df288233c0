extends RefCounted
## The queue of precomputed routes, which wait for the path worker to have time to spare.

const Maps := preload("maps.gd")
const Mover := preload("../motion/mover.gd")
const PrecomputedRoute := preload("precomputed_route.gd")

## Legs that may wait to be computed ahead. The path cache holds no more.
const MOST_AHEAD := PrecomputedRoute.NavMap.PathCache.MOST_PATHS
## The most routes in a batch that has nothing else to do. A longer batch would hold up the next
## searches.
const SPARE := 4

var _maps: Maps
var _wanted: Array[PrecomputedRoute] = []
var _ahead: Dictionary[Array, PrecomputedRoute] = {}


func _init(maps: Maps) -> void:
	_maps = maps


## Queues a route on the world's own map. The caller polls its [code]is_done[/code].
func ask(world: World3D, layers: int, stops: PackedVector3Array) -> PrecomputedRoute:
	_wanted.append(PrecomputedRoute.new(_maps.own_map(world), layers, stops))
	return _wanted[-1]


func has_navmesh(world: World3D) -> bool:
	var map := _maps.own_map(world)
	return map.has_polygons and not map.is_busy


## Queues the paths between [param stops] for the path cache, for bodies like this mover's.
func compute_ahead(mover: Mover, stops: PackedVector3Array) -> void:
	if mover.profile.flies:
		return
	_maps.assign(mover)
	for index in range(1, stops.size()):
		var leg := stops.slice(index - 1, index + 1)
		if _ahead.size() < MOST_AHEAD and (leg[0] + leg[1]).is_finite():
			var route := PrecomputedRoute.new(mover.map, mover.layers, leg)
			route.is_ahead = true
			_ahead[[mover.map.rid, mover.layers, leg]] = route


func is_empty() -> bool:
	return _wanted.is_empty() and _ahead.is_empty()


## Takes the routes for a batch that has that many [param searches]. One route that was asked for
## always gets in.
func take(searches: int) -> Array[PrecomputedRoute]:
	var taken: Array[PrecomputedRoute] = []
	while _wanted and not _wanted[0].map.is_busy and taken.size() < maxi(SPARE - searches, 1):
		taken.append(_wanted.pop_front())
	if searches == 0 and taken.is_empty():
		for key in _ahead:
			if _ahead[key].map.has_polygons and not _ahead[key].map.is_busy:
				taken.append(_ahead[key])
				_ahead.erase(key)
			break
	return taken


func clear() -> void:
	_wanted.clear()
	_ahead.clear()
