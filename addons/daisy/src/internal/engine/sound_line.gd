extends RefCounted
## The way from a sound to an ear, straight or along the navmesh.

const NavMap := preload("nav_map.gd")

## Metres above the navmesh at which a sound travels, and below an ear at which it is sought.
const LIFT := Vector3(0.0, 0.6, 0.0)
## Metres across the ground within which a path's end is under the sound or the ear.
const UNDER := 0.75

var ticket: int
## The number of walls at which counting stops.
var most: int
## The points from the sound to the ear. It is empty if there is no way.
var points: PackedVector3Array
## The map to search, or null for a straight line. This reference keeps the map alive, because
## freeing a map during a search crashes Godot.
var map: NavMap
var iteration: int

var _ends: PackedVector3Array


func _init(table: Dictionary, index: int) -> void:
	ticket = table.ticket[index]
	most = table.most[index]
	_ends = [table.start[index], table.end[index]]
	points = _ends


func length() -> float:
	var metres := 0.0 if points else INF
	for index in range(1, points.size()):
		metres += points[index - 1].distance_to(points[index])
	return metres


## Runs on the path worker. Where the navmesh falls short, the last leg goes straight on.
func find_way(query: NavigationPathQueryParameters3D, result: NavigationPathQueryResult3D) -> void:
	points = PackedVector3Array()
	if iteration == 0:
		return
	query.map = map.rid
	query.navigation_layers = 0xFFFFFFFF
	query.start_position = _ends[0]
	query.target_position = _ends[1] - LIFT
	NavigationServer3D.query_path(query, result)
	if result.path.is_empty():
		return
	points.append(_ends[0])
	for point in result.path:
		if not (_is_under(point, _ends[0]) or _is_under(point, _ends[1])):
			points.append(point + LIFT)
	points.append(_ends[1])


func _is_under(point: Vector3, end: Vector3) -> bool:
	return (
		Vector2(point.x - end.x, point.z - end.z).length() < UNDER and absf(point.y - end.y) < 2.0
	)
