extends RefCounted
## Finds how far a plain node can stride: where the ground is, and whether a solid is in the way.

const Mover := preload("../motion/mover.gd")
const Probe := preload("probe.gd")

## Metres. The first is only taken over even ground; the last feels its way up stairs.
const STRIDES: PackedFloat64Array = [1.5, 0.3, 0.08]
## Metres by which the ground at the end of a long stride may leave the plane underfoot.
const EVEN := 0.03
## Metres below the route that ground is looked for. A navmesh floats above the floor.
const DEPTH := 1.0

var _probe := Probe.new()


## The longest stride toward a waypoint [param distance] away, or zero if it is stopped.
func next_stride(mover: Mover, feet: Vector3, direction: Vector3, distance: float) -> Vector3:
	_probe.use(mover)
	var profile := mover.profile
	for longest in STRIDES:
		var length := minf(longest, distance)
		var stride := direction * length
		var top := feet + stride
		top.y += profile.step_height + length
		var bottom := minf(feet.y, mover.route[mover.cursor].y) - DEPTH
		var ground := _probe.ray(top, Vector3(top.x, bottom, top.z))
		var normal: Vector3 = ground.normal if ground else Vector3.ZERO
		stride.y = ground.position.y - feet.y if ground else _route_slope(mover) * length
		if length > STRIDES[1] and not _is_even(mover.ground_normal, normal, stride):
			continue
		if ground and stride.y > profile.step_height + EVEN + length * _steepness(normal):
			continue
		if _probe.is_clear(feet, stride, minf(profile.radius, distance - length)):
			mover.ground_normal = normal
			return stride
	return Vector3.ZERO


func _is_even(here: Vector3, there: Vector3, stride: Vector3) -> bool:
	if here == Vector3.ZERO or there == Vector3.ZERO:
		return here == there
	return absf(here.dot(stride)) <= EVEN


func _steepness(normal: Vector3) -> float:
	return minf(Vector2(normal.x, normal.z).length() / maxf(normal.y, 0.01), 1.0)


## Where no collider is underfoot, it climbs as the navmesh does.
func _route_slope(mover: Mover) -> float:
	var leg := mover.route[mover.cursor] - mover.route[mover.cursor - 1]
	return clampf(leg.y / maxf(Vector2(leg.x, leg.z).length(), 0.01), -1.0, 1.0)
