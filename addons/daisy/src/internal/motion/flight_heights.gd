extends RefCounted
## Keeps a flier within its profile's range of heights above the ground. In 2D there is no other
## height than 0.

const Mover := preload("mover.gd")
const Path := preload("../engine/path.gd")

## Metres within which the ground is looked for.
const DEEPEST := 200.0
## Metres between the points of a path at which the ground is measured, unless there would be more
## than [constant MOST_SAMPLES].
const SPACING := 1.0
const MOST_SAMPLES := 96
## Metres that are kept from a ceiling.
const CLEARANCE := 0.1


static func applies_to(mover: Mover) -> bool:
	var profile := mover.profile
	var has_range := profile.min_flight_height > 0.0 or profile.max_flight_height > 0.0
	return profile.flies and (has_range or mover.is_2d)


## Returns the place within the range that is straight above or below [param goal]. A goal under
## the ground comes up through it.
static func fit_goal(mover: Mover, goal: Vector3) -> Vector3:
	if not goal.is_finite():
		return goal
	var ground := _ground_under(mover, goal)
	if ground == -INF:
		var above := mover.probe().ground(goal + Vector3.UP * DEEPEST, goal)
		if above.is_finite():
			goal = above
			ground = above.y
	return _fit(mover, goal, ground)


## Returns [param path] raised and lowered into the range, wherever there is room for that. If it
## [param touches] something at its end, it still ends there.
static func fit_path(mover: Mover, path: Path, touches: bool) -> Path:
	var samples := _sample(path)
	var grounds: Array[float] = []
	for point in samples:
		grounds.append(_ground_under(mover, point))
	var fitted := Path.new()
	fitted.add(samples[0])
	for index in range(1, samples.size()):
		# The neighbours count, so that the flier has climbed before it comes to a ledge.
		var near := grounds.slice(index - 1, index + 2)
		var point := _fit(mover, samples[index], near.max())
		var from := fitted.points[-1]
		if mover.probe().share_clear(from, point - from) < 1.0:
			fitted.add(samples[index - 1])
			fitted.add(samples[index])
		fitted.add(point)
	if touches:
		fitted.add(samples[-1])
	return fitted


## Returns [param velocity] corrected for the range. Avoidance may not push a flier under it, and
## one that has nowhere to go drifts back into it.
static func hold(mover: Mover, feet: Vector3, velocity: Vector3, wanted: Vector3) -> Vector3:
	var is_idle := not (mover.is_under_way() or mover.stays_low)
	if feet.is_finite() and (is_idle or velocity.y < wanted.y):
		var rise := _fit(mover, feet, _ground_under(mover, feet)).y - feet.y
		if is_idle and absf(rise) > CLEARANCE / 2.0:
			velocity.y = clampf(rise * 4.0, -mover.profile.walk_speed, mover.profile.walk_speed)
		elif rise > 0.0:
			velocity.y = maxf(velocity.y, wanted.y)
	return velocity


static func _ground_under(mover: Mover, point: Vector3) -> float:
	var top := point + Vector3.UP * mover.profile.height / 2.0
	var ground := mover.probe().ground(top, point + Vector3.DOWN * DEEPEST)
	return ground.y if ground.is_finite() else -INF


static func _fit(mover: Mover, point: Vector3, ground: float) -> Vector3:
	if mover.is_2d:
		return point * Vector3(1, 0, 1)
	if ground == -INF:
		return point
	var least := mover.profile.min_flight_height
	var most := mover.profile.max_flight_height
	var height := maxf(minf(point.y - ground, most if most > 0.0 else INF), least)
	var rise := ground + height - point.y
	if absf(rise) > 0.001:
		var reach := rise + CLEARANCE * signf(rise)
		var free := absf(reach) * mover.probe().share_clear(point, Vector3.UP * reach)
		point.y += signf(rise) * maxf(free - CLEARANCE, 0.0)
	return point


static func _sample(path: Path) -> PackedVector3Array:
	var spacing := maxf(SPACING, path.length() / MOST_SAMPLES)
	var samples := path.points.slice(0, 1)
	for index in range(1, path.points.size()):
		var from := path.points[index - 1]
		var count := maxi(ceili(from.distance_to(path.points[index]) / spacing), 1)
		for step in count:
			samples.append(from.lerp(path.points[index], (step + 1.0) / count))
	return samples
