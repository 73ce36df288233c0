extends RefCounted
## Finds a plain node's next short stride with rays and sweeps, where the ground is uneven or a
## solid is near.

const Mover := preload("../motion/mover.gd")
const Probe := preload("probe.gd")

## The stride lengths that are tried, in metres. The shorter one gets the NPC up stairs, and close
## to what stops it.
const STRIDES: PackedFloat64Array = [0.3, 0.08]
## Radians to either side that a stopped NPC tries, to get past what it only grazes.
const SIDESTEPS: PackedFloat64Array = [-0.8, 0.8]
## Metres below the route that ground is looked for. A navmesh floats above the floor.
const DEPTH := 1.0


## A short stride of at most [param distance], or zero if the NPC is stopped. [param beyond] is how
## much farther it is to the waypoint.
static func feel(
	mover: Mover, feet: Vector3, direction: Vector3, distance: float, beyond := 0.0
) -> Vector3:
	var stride := Vector3.ZERO
	for longest in STRIDES:
		var length := minf(longest, distance)
		stride = try_stride(
			mover, feet, direction * length, minf(mover.profile.radius, distance + beyond - length)
		)
		if stride != Vector3.ZERO or length <= STRIDES[-1]:
			break
	if stride == Vector3.ZERO:
		for angle in SIDESTEPS:
			var aside := direction.rotated(Vector3.UP, angle) * minf(STRIDES[-1], distance)
			stride = try_stride(mover, feet, aside, mover.profile.radius / cos(angle), true)
			if stride != Vector3.ZERO:
				break
	return stride


## Returns the level [param stride] as it lies on the ground, or zero if the NPC cannot take it with
## [param spare] metres left in front of its chest.
static func try_stride(
	mover: Mover, feet: Vector3, stride: Vector3, spare: float, needs_ground := false
) -> Vector3:
	var probe := mover.probe()
	var length := stride.length()
	var highest := mover.profile.step_height + Probe.STEP_TOLERANCE
	var top := feet + stride + Vector3.UP * (highest + length)
	var lowest := minf(feet.y, mover.route[mover.cursor].y) if mover.is_under_way() else feet.y
	var ground := probe.ray(top, Vector3(top.x, lowest - DEPTH, top.z))
	if ground.is_empty() and (needs_ground or not mover.is_under_way()):
		return Vector3.ZERO
	var slope := _slope(ground.normal) if ground else Vector3.ZERO
	stride.y = ground.position.y - feet.y if ground else _route_slope(mover) * length
	if stride.y > highest + length * slope.length():
		return Vector3.ZERO
	if not probe.is_clear(feet, stride, spare):
		var is_way_down := not needs_ground and lowest < feet.y and stride.y < -highest
		return _drop(mover, feet, stride, spare) if is_way_down else Vector3.ZERO
	mover.slope = slope
	mover.platform = ground.get("collider") as AnimatableBody3D
	return stride


## A stride down from something that the navmesh does not know of. The stride stays level until the
## body is clear of the edge.
static func _drop(mover: Mover, feet: Vector3, stride: Vector3, spare: float) -> Vector3:
	var level := Vector3(stride.x, 0.0, stride.z)
	if -stride.y > mover.profile.max_drop or not mover.probe().is_clear(feet, level, spare):
		return Vector3.ZERO
	return stride if mover.probe().share_clear(feet + level, stride - level) >= 1.0 else level


## A vector that points uphill, and is as long as the rise per metre.
static func _slope(normal: Vector3) -> Vector3:
	return (Vector3(-normal.x, 0.0, -normal.z) / maxf(normal.y, 0.01)).limit_length(1.5)


## The route's rise per metre. The NPC climbs by this where no collider is underfoot.
static func _route_slope(mover: Mover) -> float:
	var leg := mover.route[mover.cursor] - mover.route[mover.cursor - 1]
	return clampf(leg.y / maxf(Vector2(leg.x, leg.z).length(), 0.01), -1.0, 1.0)
