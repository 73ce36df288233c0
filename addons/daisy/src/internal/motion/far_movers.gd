extends RefCounted
## Moves the NPCs of the low and minimal tiers, without physics or avoidance. Each is visited now
## and then. One that may be seen slides along a line between visits, and the others take a long
## step at each visit. An NPC that meets a solid or unusual ground is left to the other movers.

## The NPC cannot be moved this way from where it stands.
signal baulked(mover: Mover)
## The NPC's route has ended or come to a link.
signal stopped(mover: Mover)

const Beat := preload("beat.gd")
const Colliders := preload("../engine/colliders.gd")
const GaitBlending := preload("gait_blending.gd")
const LineSliding := preload("line_sliding.gd")
const Mover := preload("mover.gd")
const Poses := preload("poses.gd")
const Turning := preload("turning.gd")
const Viewers := preload("../lod/viewers.gd")

## Metres that are probed ahead of a sliding NPC. A solid that appears within them is not noticed.
## They are multiplied by the ticks between its steps, up to LONGEST_STRIDE.
const STRIDE := 2.0
const LONGEST_STRIDE := 6.0
const AT_WAYPOINT := 0.01  # metres
const LEVEL := 0.01  # metres that a leg may rise without a ray to find the ground
const TELEPORT := 1.5  # metres off its route at which it needs a new one
const SHORT_OF_SOLID := 0.3  # metres
const SLIGHT_TURN := 0.3  # radians that a sliding NPC turns at once
## Visits in one tick beyond which those that can wait do, as when all have been given routes at
## once.
const MOST_VISITS := 192
## The number of rows from which the beats of visits are staggered.
const MANY := 2048
const WHEEL := 2048  # ticks for which visits can be booked ahead

var viewers: Viewers
## Whether so many NPCs are low that they too may slide in turns.
var is_crowded := false
var lines := LineSliding.new()
## Metres from a viewer within which nobody on screen takes a long step.
var reach := 0.0
## Seconds between long steps.
var interval := 1.0

var _tick := 0
var _clock := 0.0
var _delta := 1.0
var _short := 1  # ticks in a short beat
var _beat := Beat.new(1)
var _poses: Poses
var _turning: Turning
var _gait_blending: GaitBlending
var _wheel: Array[PackedInt32Array] = []  # the rows to visit, by tick

# By row.
var _movers: Array[Mover] = []
var _due := PackedInt64Array()
var _since := PackedFloat64Array()  # when it took its last long step, or INF


func _init(turning: Turning, poses: Poses, gait_blending: GaitBlending) -> void:
	_turning = turning
	_poses = poses
	_gait_blending = gait_blending
	for _index in WHEEL:
		_wheel.append(PackedInt32Array())


## Visits the mover on the next tick. Call it again whenever its route, speed or tier has changed.
func add(mover: Mover) -> void:
	var row := mover.row
	while row >= _movers.size():
		_movers.append(null)
		_due.append(0)
		_since.append(INF)
		_beat.is_staggered = row >= MANY
	_movers[row] = mover
	_stop(mover)
	if mover.active and mover.is_under_way():
		_since[row] = _clock
	_book(row, 1)


## Lets the mover go. The time that it has yet to walk stays with it, as its lag.
func remove(mover: Mover) -> void:
	_stop(mover)
	_movers[mover.row] = null
	_due[mover.row] = 0


## Brings the node's position up to date, if nobody can see that. Call it only within the tick.
func settle(mover: Mover) -> void:
	if _since[mover.row] < _clock or (mover.lag > 0.0 and _since[mover.row] < INF):
		_visit(mover)


## Puts an NPC that stops being far on the ground, which a level route does not follow exactly.
func land(mover: Mover) -> void:
	var feet := mover.get_feet()
	if feet.is_finite():
		var step := Vector3.UP * mover.profile.step_height
		var ground := mover.probe().ray(feet + step, feet - step)
		if ground and not Colliders.is_character(ground.collider):
			mover.shift(ground.position - feet)


func advance(delta: float) -> void:
	if delta != _delta:
		_delta = delta
		_short = Beat.short_period(delta)
		for row in lines.rows():
			_book(row, 1)
	_tick += 1
	var rows := _wheel[_tick % WHEEL]
	if rows:
		_wheel[_tick % WHEEL] = PackedInt32Array()
		var visits := 0
		for row in rows:
			if _due[row] != _tick:
				continue
			if visits < MOST_VISITS or lines.has(row):
				visits += 1
				_visit(_movers[row])
			else:
				_book(row, 1)
	lines.advance(_tick)
	_clock += delta


func _visit(mover: Mover) -> void:
	var row := mover.row
	var feet := mover.get_feet()
	if not (mover.active and mover.is_under_way()):
		_stand(mover, feet)
		return
	var route := mover.route
	var leg := Geometry3D.get_closest_point_to_segment(
		feet, route[mover.cursor - 1], route[mover.cursor]
	)
	if not Vector2(leg.x - feet.x, leg.z - feet.z).length() <= TELEPORT:
		_poses.drop_route(mover)
		stopped.emit(mover)
		return
	var owed := maxf(_clock - _since[row], 0.0) + mover.lag
	var span := mover.speed * maxf(owed, interval) + mover.profile.height
	if mover.must_slide or viewers.shows(feet, span, reach):
		if owed > 0.0:
			mover.lag = owed
			if not viewers.shows(feet, mover.speed * owed + mover.profile.height, reach):
				if not _step(mover, feet):
					return
				feet = mover.get_feet()
			_gait_blending.hurry(mover)
		_since[row] = INF
		_slide(mover, feet)
	else:
		mover.lag = owed
		lines.remove(row)
		if _step(mover, feet):
			_since[row] = _clock
			_book(row, mini(_ticks_to_turn(row), ceili(_seconds_left(mover) / _delta)))


func _stand(mover: Mover, feet: Vector3) -> void:
	_poses.report(mover.row)
	_book(
		mover.row, ceili(Poses.PERIOD / _delta) if mover.is_attentive else _ticks_to_turn(mover.row)
	)
	if typeof(mover.gaze) != TYPE_NIL:
		_turning.review(mover)
	if mover.character and mover.active and feet.is_finite():
		var ground := mover.probe().ray(feet + Vector3.UP * 0.3, feet + Vector3.DOWN * 0.5)
		if ground.is_empty() or Colliders.is_platform(ground.collider):
			baulked.emit(mover)  # to fall, or to ride


## Walks all of the mover's lag in one long step. Returns whether it is still on its way, and still
## a far mover.
func _step(mover: Mover, from: Vector3) -> bool:
	var route := mover.route
	var probe := mover.probe()
	var metres := mover.speed * mover.lag
	var feet := from
	var way := Vector3.ZERO
	var share := 1.0
	var goes_on := true
	_since[mover.row] = INF
	while goes_on:
		var corner := route[mover.cursor]
		var stride := Vector3(corner.x - feet.x, 0.0, corner.z - feet.z)
		var distance := stride.length()
		if distance > AT_WAYPOINT:
			way = stride / distance
			if metres <= AT_WAYPOINT:
				break
			var length := minf(distance, metres)
			stride = way * length
			if absf(corner.y - route[mover.cursor - 1].y) > LEVEL:
				stride.y = _rise(mover, feet, stride, distance - length)
			share = probe.share_past_characters(feet, stride)
			if share < 1.0:
				share = maxf(share - SHORT_OF_SOLID / length, 0.0)
			feet += stride * share
			metres -= length * share
			if share < 1.0 or length < distance:
				break
		goes_on = _poses.pass_waypoint(mover)
	mover.lag = metres / mover.speed if share < 1.0 else 0.0
	mover.shift(feet - from)
	if way != Vector3.ZERO:
		_head(mover, way * mover.speed, PI)
	_poses.report(mover.row)
	if not goes_on:
		stopped.emit(mover)
	elif share < 1.0:
		baulked.emit(mover)
	return goes_on and share >= 1.0


## Makes the mover slide along a line toward its waypoint, until the end of a stride.
func _slide(mover: Mover, feet: Vector3) -> void:
	var route := mover.route
	var row := mover.row
	var every := 1
	if not (mover.is_attentive or (mover.must_slide and not is_crowded)):
		every = lines.choose_period(viewers.distance_to(feet))
	var per_step := mover.speed * _delta * every
	var ahead := (route[mover.cursor] - feet) * Vector3(1, 0, 1)
	var distance := ahead.length()
	_poses.report(row)
	while distance <= AT_WAYPOINT or (distance < mover.speed * _delta and _may_cut_corner(mover)):
		if not _poses.pass_waypoint(mover):
			stopped.emit(mover)
			return
		ahead = (route[mover.cursor] - feet) * Vector3(1, 0, 1)
		distance = ahead.length()
	var longest := minf(STRIDE * every, LONGEST_STRIDE)
	if mover.is_attentive:
		longest = mover.speed * Poses.PERIOD
	var steps := maxi(int(minf(distance, longest) / per_step), 1)
	if distance > longest:
		var ticks := _beat.fit(_tick, row, 2 * _short, steps * every)
		steps = ceili(ticks / float(every))
	var length := minf(distance, steps * per_step)
	if distance - length < per_step / 2.0 and every > 1:
		length = distance
	var stride := ahead * (length / distance)
	if absf(route[mover.cursor].y - route[mover.cursor - 1].y) > LEVEL:
		stride.y = _rise(mover, feet, stride, distance - length)
	if mover.probe().share_past_characters(feet, stride * minf(distance / length, 1.15)) < 1.0:
		baulked.emit(mover)
		return
	lines.put(row, mover.body, mover.to_parent_space(stride / steps), every, _tick)
	_head(mover, stride / (steps * every * _delta), SLIGHT_TURN if every <= 2 else PI)
	_book(row, steps * every)


func _may_cut_corner(mover: Mover) -> bool:
	return mover.cursor < mover.route.size() - 1 and not mover.links.has(mover.route[mover.cursor])


## Sets the mover's velocity and turns it that way. A turn of up to [param at_once] radians takes no
## time.
func _head(mover: Mover, velocity: Vector3, at_once: float) -> void:
	if velocity.distance_squared_to(mover.velocity) < 1e-4:
		return
	mover.velocity = velocity
	mover.desired_velocity = velocity
	if mover.character:
		mover.character.set_velocity(velocity)
	if typeof(mover.gaze) == TYPE_NIL:
		_turning.face(mover, velocity, at_once)


## How much higher the ground is after [param stride], [param short] metres before its waypoint.
func _rise(mover: Mover, feet: Vector3, stride: Vector3, short: float) -> float:
	var end := mover.route[mover.cursor]
	var leg := end - mover.route[mover.cursor - 1]
	var slope := leg.y / maxf(Vector2(leg.x, leg.z).length(), AT_WAYPOINT)
	var on_route := Vector3(feet.x + stride.x, end.y - slope * short, feet.z + stride.z)
	var ground := mover.probe().ray(on_route + Vector3.UP * 0.5, on_route + Vector3.DOWN * 1.5)
	if ground.is_empty() or Colliders.is_character(ground.collider):
		return clampf(slope, -1.0, 1.0) * stride.length() * float(mover.cursor > 1)
	return ground.position.y - feet.y


## Seconds until the mover's route ends or comes to a link, if that is within one long step.
func _seconds_left(mover: Mover) -> float:
	var route := mover.route
	var from := mover.get_feet()
	var most := mover.speed * interval
	var metres := 0.0
	for index in range(mover.cursor, route.size()):
		metres += Vector2(route[index].x - from.x, route[index].z - from.z).length()
		from = route[index]
		if metres > most or (mover.links and mover.links.has(from)):
			break
	return metres / mover.speed


## Ticks until the row's next regular visit. The visits are spread evenly over the interval.
## Neighbouring rows share a tick, since their nodes lie close in memory too.
func _ticks_to_turn(row: int) -> int:
	var period := clampi(roundi(interval / _delta), 1, WHEEL - 1)
	return _beat.ticks_to(_tick + (row >> 3) * 14 * _short, row, period)


func _book(row: int, ticks: int) -> void:
	var due := _tick + clampi(ticks, 1, WHEEL - 1)
	if _due[row] != due:
		_due[row] = due
		_wheel[due % WHEEL].append(row)


func _stop(mover: Mover) -> void:
	var row := mover.row
	mover.lag = mover.lag + maxf(_clock - _since[row], 0.0) if mover.is_under_way() else 0.0
	_since[row] = INF
	lines.remove(row)
	if not (mover.active and mover.is_under_way()):
		mover.velocity = Vector3.ZERO
		mover.desired_velocity = Vector3.ZERO
		if mover.character and mover.active:
			mover.character.set_velocity(Vector3.ZERO)
