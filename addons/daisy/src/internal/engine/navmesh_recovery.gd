extends RefCounted
## Gets an NPC that stands off the navmesh back onto it, over whatever floor there is.

const Mover := preload("../motion/mover.gd")
const Path := preload("path.gd")
const Probe := preload("probe.gd")
const Schema := preload("../protocol/schema.gd")
const PathSearch := preload("path_search.gd")

## Metres from the navmesh beyond which no way back is sought.
const FARTHEST := 40.0
## Radii in metres of the rings of places that the NPC may go by if it cannot go straight, and the
## number of places on each ring.
const RINGS: PackedFloat64Array = [2.0, 5.0, 11.0]
const DIRECTIONS := 8
## Metres between two checks of the floor.
const STRIDE := 0.3
## Metres by which a navmesh may float above the floor.
const LIFT := 0.75


static func is_needed(search: PathSearch) -> bool:
	return _across(search.start, search.path.points[0]) > Schema.START_DISTANCE


## Puts the way back in front of the first of those paths that has one. Returns whether any has.
static func join(search: PathSearch, paths: Array[Path]) -> bool:
	for path in paths:
		var is_by_way := path.set_out_at.is_finite()
		var landing := _walk(
			search.mover, path.set_out_at if is_by_way else search.start, path.points[0]
		)
		if absf(path.points[0].y - landing.y) <= LIFT + search.mover.profile.step_height:
			var lift := Vector3.UP * clampf(path.points[0].y - landing.y, 0.0, LIFT)
			var lead: Array[Vector3] = [search.start + lift]
			if is_by_way:
				lead.append(path.set_out_at + lift)
			search.path = path.led_in(lead)
			return true
	return false


## The places around the NPC that it can walk straight to.
static func list_starts(search: PathSearch) -> PackedVector3Array:
	var starts := PackedVector3Array()
	for index in DIRECTIONS if _across(search.start, search.path.points[0]) <= FARTHEST else 0:
		var feet := search.start
		for radius in RINGS:
			var offset := Vector3.RIGHT.rotated(Vector3.UP, TAU * index / DIRECTIONS) * radius
			feet = _walk(search.mover, feet, search.start + offset)
			if not feet.is_finite():
				break
			starts.append(feet)
	return starts


## Where the NPC's feet are after a straight walk, or INF if there is a solid, a gap or a high step.
static func _walk(mover: Mover, from: Vector3, toward: Vector3) -> Vector3:
	var probe := mover.probe()
	var metres := _across(from, toward)
	var strides := maxi(ceili(metres / STRIDE), 1)
	var stride := (toward - from) * Vector3(1, 0, 1) / strides
	var step := Vector3.UP * (mover.profile.step_height + Probe.STEP_TOLERANCE)
	var feet := from if metres <= FARTHEST else Vector3.INF
	for _stride in strides if feet.is_finite() else 0:
		var ground := probe.ground(feet + stride + step, feet + stride - step)
		if not ground.is_finite() or probe.share_past_characters(feet, ground - feet) < 1.0:
			return Vector3.INF
		feet = ground
	return feet


static func _across(a: Vector3, b: Vector3) -> float:
	return Vector2(a.x - b.x, a.z - b.z).length()
