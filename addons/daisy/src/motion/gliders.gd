extends RefCounted
## Moves plain nodes. Each goes in strides: straight lines that were probed once for ground and
## solids, so that an ordinary tick costs it one addition.

const Footing := preload("../space/footing.gd")
const Mover := preload("mover.gd")
const Turning := preload("turning.gd")

const AT_WAYPOINT := 0.01  # metres
const RETRY := 0.1  # seconds that a stopped NPC stands before it probes again
const MAX_STRIDES := 64  # per NPC and tick

var _clock := 0.0
var _footing := Footing.new()
var _turning: Turning
var _finished: Dictionary[int, bool]

# By slot.
var _movers: Array[Mover] = []
var _bodies: Array[Node3D] = []
var _velocities := PackedVector3Array()  # in the space of the body's parent
var _stride_ends := PackedFloat64Array()  # on _clock


func _init(turning: Turning, finished: Dictionary[int, bool]) -> void:
	_turning = turning
	_finished = finished


## Starts it on a new stride at the next tick.
func add(mover: Mover) -> void:
	if mover.slot < 0:
		mover.slot = _movers.size()
		_movers.append(mover)
		_bodies.append(mover.body)
		_velocities.append(Vector3.ZERO)
		_stride_ends.append(0.0)
	_stride_ends[mover.slot] = _clock


func remove(mover: Mover) -> void:
	var slot := mover.slot
	if slot < 0:
		return
	var last := _movers.size() - 1
	_movers[slot] = _movers[last]
	_bodies[slot] = _bodies[last]
	_velocities[slot] = _velocities[last]
	_stride_ends[slot] = _stride_ends[last]
	_movers[slot].slot = slot
	_movers.resize(last)
	_bodies.resize(last)
	_velocities.resize(last)
	_stride_ends.resize(last)
	mover.slot = -1
	mover.velocity = Vector3.ZERO


func advance(delta: float) -> void:
	var until := _clock + delta
	var velocities := _velocities
	var ends := _stride_ends
	var due: Array[Mover] = []
	var slot := 0
	# The hottest loop in the addon. The accessors are much faster than the property.
	for body in _bodies:
		if ends[slot] > until:
			body.set_position(body.get_position() + velocities[slot] * delta)
		else:
			due.append(_movers[slot])
		slot += 1
	for mover in due:
		_stride_on(mover, until)
	_clock = until


## Finishes the stride that ends within this tick, and spends the rest of the tick on the next.
func _stride_on(mover: Mover, until: float) -> void:
	var slot := mover.slot
	var body := mover.body
	var time := _clock
	for _stride in MAX_STRIDES:
		var end := minf(_stride_ends[slot], until)
		if end > time:
			body.set_position(body.get_position() + _velocities[slot] * (end - time))
			time = end
		if _stride_ends[slot] > until:
			return
		var seconds := _plan(mover)
		if seconds == 0.0:
			_finished[mover.row] = true
			remove(mover)
			return
		_velocities[slot] = mover.to_parent_space(mover.velocity)
		_stride_ends[slot] = time + seconds
	_stride_ends[slot] = until


## Sets the velocity of the next stride and returns how long it lasts: 0 at the end of the route.
func _plan(mover: Mover) -> float:
	var feet := mover.anchor.global_position
	var route := mover.route
	while mover.cursor < route.size() and feet.is_finite():
		var ahead := route[mover.cursor] - feet
		ahead.y = 0.0
		var distance := ahead.length()
		if distance <= AT_WAYPOINT:
			mover.cursor += 1
			continue
		_turning.face(mover, ahead)
		var stride := _footing.next_stride(mover, feet, ahead / distance, distance)
		var seconds := Vector2(stride.x, stride.z).length() / mover.speed
		if seconds == 0.0:
			seconds = RETRY
		mover.velocity = stride / seconds
		return seconds
	return 0.0
