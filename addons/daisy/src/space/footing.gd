extends RefCounted
## Feels a plain node's way where the ground is uneven or a solid is near.

const Mover := preload("../motion/mover.gd")
const Probe := preload("probe.gd")

## Metres. The shorter one gets it up stairs, and close to what stops it.
const STRIDES: PackedFloat64Array = [0.3, 0.08]
## Metres below the route that ground is looked for. A navmesh floats above the floor.
const DEPTH := 1.0


## A short stride toward a waypoint [param distance] away, or zero if it is stopped.
static func feel(mover: Mover, feet: Vector3, direction: Vector3, distance: float) -> Vector3:
	var probe := mover.probe()
	var profile := mover.profile
	for longest in STRIDES:
		var length := minf(longest, distance)
		var stride := direction * length
		var top := feet + stride
		top.y += profile.step_height + length
		var bottom := minf(feet.y, mover.route[mover.cursor].y) - DEPTH
		var ground := probe.ray(top, Vector3(top.x, bottom, top.z))
		var slope := _slope(ground.normal) if ground else Vector3.ZERO
		stride.y = ground.position.y - feet.y if ground else _route_slope(mover) * length
		if stride.y > profile.step_height + Probe.EVEN + length * slope.length():
			continue
		if probe.is_clear(feet, stride, minf(profile.radius, distance - length)):
			mover.slope = slope
			return stride
	return Vector3.ZERO


## Points uphill, and is as long as the rise per metre.
static func _slope(normal: Vector3) -> Vector3:
	return (Vector3(-normal.x, 0.0, -normal.z) / maxf(normal.y, 0.01)).limit_length(1.5)


## Where no collider is underfoot, it climbs as the navmesh does.
static func _route_slope(mover: Mover) -> float:
	var leg := mover.route[mover.cursor] - mover.route[mover.cursor - 1]
	return clampf(leg.y / maxf(Vector2(leg.x, leg.z).length(), 0.01), -1.0, 1.0)
