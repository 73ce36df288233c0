extends RefCounted
## A path as a search found it: its points, its links and its cost.

## Metres by which a point may be off the line between its neighbours and be left out.
const STRAIGHT := 0.01

var points := PackedVector3Array()
## The link, if any, on the leg that starts at each point.
var links: Array[RID] = []
## The length in metres, weighted by the regions' travel costs.
var cost := 0.0
## The regions that it begins and ends on.
var first_region: RID
var last_region: RID
## The place off the navmesh from which it was searched for, if that is not where the NPC stands.
var set_out_at := Vector3.INF


## Adds a result that starts where the path ends.
func extend(result: NavigationPathQueryResult3D, costs: Dictionary[RID, float]) -> void:
	var found := result.path
	var types := result.path_types
	var rids := result.path_rids
	if rids:
		first_region = rids[0] if points.is_empty() else first_region
		last_region = rids[-1]
	for index in found.size():
		var is_link := types[index] == NavigationPathQueryResult3D.PATH_SEGMENT_TYPE_LINK
		if index > 0:
			cost += found[index - 1].distance_to(found[index]) * costs.get(rids[index - 1], 1.0)
		add(found[index], rids[index] if is_link and index + 1 < found.size() else RID())


func add(point: Vector3, link := RID()) -> void:
	var count := points.size()
	if count >= 2 and not links[-1].is_valid() and not links[-2].is_valid():
		var nearest := Geometry3D.get_closest_point_to_segment(points[-1], points[-2], point)
		if nearest.distance_to(points[-1]) < STRAIGHT:
			points.resize(count - 1)
			links.resize(count - 1)
	points.append(point)
	links.append(link)


## A path from [param start] straight to the point [param index] of this one, and on along it.
func joined(start: Vector3, index: int) -> RefCounted:
	var other := new()
	other.points = PackedVector3Array([start]) + points.slice(index)
	other.links.append(RID())
	other.links.append_array(links.slice(index))
	other.cost = cost * other.length() / maxf(length(), STRAIGHT)
	other.first_region = first_region
	other.last_region = last_region
	return other


## This path with the points of [param lead] put in front.
func led_in(lead: Array[Vector3]) -> RefCounted:
	var other := self
	for index in range(lead.size() - 1, -1, -1):
		other = other.joined(lead[index], 0)
	return other


func length() -> float:
	var metres := 0.0
	for index in range(1, points.size()):
		metres += points[index - 1].distance_to(points[index])
	return metres


func distance_to(point: Vector3) -> float:
	var least := INF
	for index in range(1, points.size()):
		var nearest := Geometry3D.get_closest_point_to_segment(
			point, points[index - 1], points[index]
		)
		least = minf(least, nearest.distance_to(point))
	return least
