extends RefCounted
## Moves plain nodes that avoid nobody. The work is done at three rates:
## every tick, each node adds its step to its position;
## every stride, the ground and the way ahead are probed, and if both are open the step stays;
## at a corner, on uneven ground or near a solid, a new step is worked out.
## The first two touch only arrays, since reaching into an object per NPC costs far more.

const BodySteps := preload("body_steps.gd")
const GroundProbe := preload("../engine/ground_probe.gd")
const Inertia := preload("inertia.gd")
const Mover := preload("mover.gd")
const Poses := preload("poses.gd")
const Probe := preload("../engine/probe.gd")
const PlatformRiding := preload("platform_riding.gd")
const Turning := preload("turning.gd")

## Metres between probes on open ground. A solid that appears within a stride is not noticed.
const STRIDE := 1.5
const AT_WAYPOINT := 0.01  # metres
const DISPLACED := 0.05  # metres off its line that show that the game has moved it
const TELEPORT := 1.0  # metres off its route at which it needs a new one
const RETRY := 0.1  # seconds that a stopped NPC stands before it probes again
const EASING := 0.05  # seconds that a stride takes while the NPC speeds up, brakes or turns
const ROUNDING := 0.5  # metres within which a waypoint that the NPC has swung past will do
const MAX_STRIDES := 64  # per NPC and tick

var _tick := 0
var _clock := 0.0
var _delta := 1.0
var _has_2d := false
var _turning: Turning
var _poses: Poses
var _riding: PlatformRiding

# By slot. Times are on _clock.
var _movers: Array[Mover] = []
var _bodies: Array[Node3D] = []
var _bodies_2d: Array[Node2D] = []
var _probes: Array[Probe] = []
var _steps := PackedVector3Array()  # per tick, in the space of the body's parent
var _velocities := PackedVector3Array()
var _line_ends := PackedVector3Array()  # where that velocity takes the feet by the arrival time
var _arrivals := PackedFloat64Array()
var _cleared := PackedFloat64Array()  # until when the way has been probed
var _due := PackedInt64Array()  # the tick in which that time falls


func _init(turning: Turning, poses: Poses, riding: PlatformRiding) -> void:
	_riding = riding
	_turning = turning
	_poses = poses


## Makes the mover work out a new step on the next tick.
func add(mover: Mover) -> void:
	if mover.slot < 0:
		mover.slot = _movers.size()
		for column: Variant in _columns():
			column.resize(mover.slot + 1)
		_movers[mover.slot] = mover
		_bodies[mover.slot] = mover.body as Node3D
		_bodies_2d[mover.slot] = mover.body as Node2D
		_has_2d = _has_2d or mover.is_2d
	_cleared[mover.slot] = _clock
	_arrivals[mover.slot] = _clock
	_due[mover.slot] = _tick + 1


func remove(mover: Mover) -> void:
	if mover.slot < 0:
		return
	var last := _movers.size() - 1
	_movers[last].slot = mover.slot
	for column: Variant in _columns():
		column[mover.slot] = column[last]
		column.resize(last)
	mover.slot = -1
	mover.velocity = Vector3.ZERO
	mover.desired_velocity = Vector3.ZERO


func advance(delta: float) -> void:
	if delta != _delta:
		_change_delta(delta)
	_tick += 1
	var changing := _probe_due()
	BodySteps.add(_steps, _bodies, _bodies_2d, _has_2d)
	for mover in changing:
		_change_step(mover)
	_clock += delta


func _columns() -> Array:
	return [
		_movers,
		_bodies,
		_bodies_2d,
		_probes,
		_steps,
		_velocities,
		_line_ends,
		_arrivals,
		_cleared,
		_due
	]


func _change_delta(delta: float) -> void:
	for slot in _steps.size():
		_steps[slot] *= delta / _delta
		_due[slot] = _tick + 1 + int((_cleared[slot] - _clock) / delta)
	_delta = delta


## Probes another stride for each mover whose last one ends in this tick. Returns the movers that
## need a new step instead.
func _probe_due() -> Array[Mover]:
	var changing: Array[Mover] = []
	var slot := _due.find(_tick)
	while slot >= 0:
		var left := _arrivals[slot] - _clock
		var velocity := _velocities[slot]
		var is_open := false
		if left > _delta and _cleared[slot] < _arrivals[slot]:
			var feet := _movers[slot].get_feet()
			var seconds := STRIDE / velocity.length()
			is_open = (
				seconds > _delta
				and (feet + velocity * left).distance_to(_line_ends[slot]) < DISPLACED
				and _probes[slot].is_open(
					feet, velocity * minf(seconds, left), velocity * minf(seconds * 1.25, left)
				)
			)
			if is_open:
				seconds = minf(seconds, left)
				_cleared[slot] = _clock + seconds
				_due[slot] = _tick + int(seconds / _delta)
		if not is_open:
			_steps[slot] = Vector3.ZERO
			changing.append(_movers[slot])
		slot = _due.find(_tick, slot + 1)
	return changing


## Walks what is left of the cleared stride, and spends the rest of the tick on new ones.
func _change_step(mover: Mover) -> void:
	var slot := mover.slot
	var time := _clock
	var until := _clock + _delta
	var velocity := mover.to_parent_space(_velocities[slot])
	for _stride in MAX_STRIDES:
		var end := minf(_cleared[slot], until)
		if end > time:
			mover.shift_locally(velocity * (end - time))
			time = end
		if end == until:
			break
		if not _plan(mover, time):
			mover.momentum = Vector3.ZERO
			remove(mover)
			_poses.report(mover.row)
			return
		velocity = mover.to_parent_space(mover.velocity)
	_steps[slot] = velocity * _delta
	_due[slot] = _tick + maxi(int((_cleared[slot] - _clock) / _delta), 1)


## Chooses the stride that begins at [param time]. Returns false at the end of the route.
func _plan(mover: Mover, time: float) -> bool:
	var feet := mover.get_feet()
	var route := mover.route
	var leg := Geometry3D.get_closest_point_to_segment(
		feet, route[mover.cursor - 1], route[mover.cursor]
	)
	if Vector2(leg.x - feet.x, leg.z - feet.z).length() > TELEPORT + mover.speed * 0.25:
		_poses.drop_route(mover)
		return false
	var ahead := (route[mover.cursor] - feet) * Vector3(1, 0, 1)
	while _is_done_with_waypoint(mover, feet, ahead.length()):
		if not _poses.pass_waypoint(mover):
			return false
		ahead = (route[mover.cursor] - feet) * Vector3(1, 0, 1)
	_turning.face(mover, ahead)
	var slot := mover.slot
	var probe := mover.probe()
	var wanted := _ease(mover, feet, ahead)
	var speed := wanted.length()
	var to_waypoint := ahead.length()
	var straight := to_waypoint - Inertia.approach_distance(mover)
	if straight > AT_WAYPOINT and wanted.distance_to(ahead.normalized() * mover.speed) < 0.001:
		ahead = ahead.normalized() * straight
	else:
		ahead = wanted * minf(EASING, to_waypoint / speed)
	var distance := ahead.length()
	var line := ahead + Vector3.UP * mover.slope.dot(ahead)
	var share := minf(STRIDE / distance, 1.0)
	var swept := minf(share * distance + STRIDE / 4.0, to_waypoint) / distance
	if mover.platform or not probe.is_open(feet, line * share, line * swept):
		line = GroundProbe.feel(mover, feet, ahead / distance, distance, to_waypoint - distance)
		_riding.note_platform(mover)
		distance = Vector2(line.x, line.z).length()
		share = 1.0
	var seconds := distance / speed if distance > 0.0 else RETRY
	mover.velocity = line / seconds
	mover.desired_velocity = wanted
	_probes[slot] = probe
	_velocities[slot] = line / seconds
	_line_ends[slot] = feet + line
	_arrivals[slot] = time + seconds
	_cleared[slot] = time + seconds * share
	return true


func _is_done_with_waypoint(mover: Mover, feet: Vector3, distance: float) -> bool:
	if not distance > AT_WAYPOINT:  # also if the game has made its position NaN
		return true
	if distance < ROUNDING and mover.has_passed_waypoint(feet):
		return true
	return distance < Inertia.turning_distance(mover) + AT_WAYPOINT


## The velocity for a stride toward the waypoint at the offset [param ahead]. It is never zero.
func _ease(mover: Mover, feet: Vector3, ahead: Vector3) -> Vector3:
	Inertia.toward(mover, ahead, EASING)
	var velocity := mover.momentum
	if velocity.normalized().dot(ahead.normalized()) < 0.9999:
		velocity = Inertia.fence(mover, feet, velocity, EASING)
	return velocity if velocity.length() > 0.01 else ahead.normalized() * minf(mover.speed, 0.1)
