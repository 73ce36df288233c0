extends RefCounted
## The physics checks around a path search: which places to try, and which of the paths found can
## really be walked.

const Colliders := preload("colliders.gd")
const Path := preload("path.gd")
const Schema := preload("../protocol/schema.gd")
const PathSearch := preload("path_search.gd")
const NavmeshRecovery := preload("navmesh_recovery.gd")

const WIDE_REACH := 0.75  # metres
## The share of a search's reach within which an NPC is sure to have arrived.
const WELL_WITHIN := 0.92
const NEAR_MISS := 4.0  # metres
const DETOUR_RINGS: PackedFloat64Array = [2.0, 5.0, 11.0, 24.0]
## Metres from where an NPC stalled within which paths are checked for solids.
const SUSPECT := 12.0


## Picks the answer. Returns false if the search has to run again: to other places within reach of
## the goal, by ways round a solid, or from other places off the navmesh.
static func conclude(search: PathSearch) -> bool:
	if search.starts:
		var end := search.path.points[-1].distance_to(search.goal) + 0.3
		var no_worse := func(path: Path) -> bool:
			return path.points[-1].distance_to(search.goal) <= end
		search.is_walled_off = not NavmeshRecovery.join(search, search.found.filter(no_worse))
		return true
	if search.detours:
		for path in search.found:
			if path.points[-1].distance_to(search.path.points[-1]) < 0.3 and _is_free(search, path):
				search.path = path
				break
		return true
	if search.found.is_empty():
		return true
	var index := search.found.find_custom(_arrives.bind(search))
	if index >= 0 or search.ends.is_empty():
		search.path = search.found[maxi(index, 0)]
	if search.ends.is_empty() and (index < 0 or search.target) and _list_ends(search):
		return false
	search.is_walled_off = search.target and index < 0
	if (
		not search.is_walled_off
		and (NavmeshRecovery.is_needed(search) or _starts_behind_wall(search))
	):
		search.is_walled_off = not (
			NavmeshRecovery.is_needed(search) and NavmeshRecovery.join(search, [search.path])
		)
		search.starts = NavmeshRecovery.list_starts(search) if search.is_walled_off else []
		if search.starts:
			search.ends.clear()
			return false
	if search.is_wary and not search.is_walled_off and not _is_free(search, search.path):
		search.ends.clear()
		for radius in DETOUR_RINGS:
			search.detours.append_array(_ring(search.mover.stalled_at, radius, 12))
		return false
	return true


## Lists places on the floor around the goal for the search to end at, and returns whether it did. A
## search goes for the polygon nearest the goal, which may be a table top or behind a wall, so other
## ends are worth trying if the reach is wide.
static func _list_ends(search: PathSearch) -> bool:
	var miss := search.path.points[-1].distance_to(search.goal)
	if search.reach < WIDE_REACH or miss > search.reach + NEAR_MISS:
		return false
	var probe := search.mover.probe()
	search.ends.append(search.goal)
	for share: float in [0.6, WELL_WITHIN]:
		for place in _ring(search.goal, search.reach * share, 8):
			var ground := probe.ray(place + Vector3.UP * 0.3, place + Vector3.DOWN * 3.0)
			var feet: Vector3 = ground.position if ground else place
			if not is_instance_valid(search.target) or search.mover.can_touch(feet, search.target):
				search.ends.append(feet)
	return true


static func _ring(centre: Vector3, radius: float, count: int) -> PackedVector3Array:
	var ring := PackedVector3Array()
	for index in count:
		ring.append(centre + Vector3.RIGHT.rotated(Vector3.UP, TAU * index / count) * radius)
	return ring


static func _arrives(path: Path, search: PathSearch) -> bool:
	return _is_at_goal(search, path.points[-1] - _lift(search, path))


static func _is_at_goal(search: PathSearch, feet: Vector3) -> bool:
	var offset := search.goal - feet
	return (
		Vector2(offset.x, offset.z).length() < search.reach - 0.03
		and (
			absf(offset.y)
			<= search.mover.profile.arrival_height + (Schema.ARM if search.target else 0.0)
		)
		and (not is_instance_valid(search.target) or search.mover.can_touch(feet, search.target))
	)


## Whether a solid lies between the NPC and its path. A path starts at the nearest polygon, even if
## that is on the other side of a wall.
static func _starts_behind_wall(search: PathSearch) -> bool:
	var first := search.path.points[0]
	var from := search.start + Vector3.UP * search.mover.profile.height / 2.0
	var to := Vector3(first.x, maxf(first.y, from.y), first.z)
	if Vector2(to.x - from.x, to.z - from.z).length() < 0.05:
		return false
	var hit := search.mover.probe().ray(from, to)
	return hit and not Colliders.is_character(hit.collider)


## Whether no solid blocks the path. Near the place where the NPC stalled, any solid counts. Farther
## off only the one that was met there does, because a straight leg over a rise can run through the
## ground. What lies past the place of arrival does not count: the goal may be a body, and so a
## solid itself.
static func _is_free(search: PathSearch, path: Path) -> bool:
	var probe := search.mover.probe()
	var stall := search.mover.stalled_at
	var lift := _lift(search, path)
	for index in range(1, path.points.size()):
		if path.links[index - 1].is_valid():
			continue
		var from := path.points[index - 1] - lift
		var to := path.points[index] - lift
		var entry := Geometry3D.segment_intersects_sphere(
			from, to, search.goal, search.reach * WELL_WITHIN
		)
		var is_last := not entry.is_empty() and _is_at_goal(search, entry[0])
		if is_last:
			to = entry[0]
		if Geometry3D.get_closest_point_to_segment(stall, from, to).distance_to(stall) > SUSPECT:
			if search.blocker and probe.solid_between(from, to) == search.blocker:
				return false
		elif not probe.is_passable(from, to):
			if search.detours.is_empty():
				search.blocker = probe.solid_between(from, to)
			return false
		if is_last:
			break
	return true


## How far the navmesh floats above the floor.
static func _lift(search: PathSearch, path: Path) -> Vector3:
	return Vector3.UP * clampf(path.points[0].y - search.start.y, 0.0, 0.75)
