extends RefCounted
## Paces a body that the game moves, if that can only go forward, as with root motion.
## At full speed it would swing wide at each corner, and circle a goal that it cannot turn into.
## So it is asked for no more speed than lets it turn in time, and for none while it faces away.

## Ticks in a row on which a body must go where it faces, not where it was sent, to count as
## forward-only.
const PROOF := 2
## Radians by which a body must face away from where it was sent for a tick to count as proof.
const TELLING := 0.3
## Radians by which a forward-only body may still slip sideways.
const SLIP := 0.04
## Metres that the body may swing out while it turns.
const SWING := 0.12
## The share of its speed under which the body is asked to stand, as long as it turns meanwhile.
const CREEP := 0.15
## The least turn rate that is assumed, in radians per second.
const SLOWEST_TURN := 0.2
## Radians that the body may turn on one spot before that no longer counts as progress.
const MOST_TURNING := 2.0 * TAU
## Metres after which the body is on another spot.
const SPOT := 0.5

var is_forward_only := false
## Whether the body is slow or standing because it has yet to face its way, and is turning there.
var is_turning := false

var _proof := 0
var _front := Vector3.ZERO
var _asked := Vector3.ZERO  # the direction, on the last tick
var _turn_rate := INF  # radians per second, as last seen
var _spot := Vector3.INF
var _turned := 0.0  # on that spot


## The velocity to ask for in place of [param velocity]. [param moved] is its last tick's motion,
## and [param metres] is how far off its waypoint is.
func pace(
	mover: RefCounted, velocity: Vector3, moved: Vector3, metres: float, delta: float
) -> Vector3:
	var front: Vector3 = (-mover.get_pose().basis.z * Vector3(1, 0, 1)).normalized()
	var turned := front.angle_to(_front)
	var gain := _front.angle_to(_asked) - front.angle_to(_asked)
	if _front.angle_to(_asked) > TELLING:
		_turn_rate = maxf(turned / delta, SLOWEST_TURN)
		if not (mover.character and mover.character.is_against_wall()):
			_judge(Vector3(moved.x, 0.0, moved.z), front, turned, delta)
	_front = front
	_asked = velocity.normalized()
	is_turning = false
	if not is_forward_only or velocity == Vector3.ZERO:
		return velocity
	var speed := velocity.length()
	var most := _fastest(front.angle_to(velocity), metres)
	is_turning = (most < speed / 2.0 and gain > 1e-5 and _may_turn_on(mover.get_feet(), turned))
	if most < speed * CREEP:  # some controllers turn only while they are asked to move
		most = 0.0 if turned > 1e-5 else speed * CREEP
	return velocity.limit_length(most)


func _judge(moved: Vector3, front: Vector3, turned: float, delta: float) -> void:
	if moved.length() > 0.05 * delta:
		_proof = _proof + 1 if moved.angle_to(front) <= turned + SLIP else 0
		is_forward_only = _proof >= PROOF


## The highest speed at which the body neither swings out too far, nor has a turning circle too wide
## to reach the waypoint.
func _fastest(error: float, metres: float) -> float:
	var radius := SWING / maxf(1.0 - cos(error), 1e-6)
	return _turn_rate * minf(radius, metres / maxf(4.0 * sin(minf(error, PI / 2.0)), 1e-6))


func _may_turn_on(feet: Vector3, turned: float) -> bool:
	if not feet.distance_to(_spot) < SPOT:
		_spot = feet
		_turned = 0.0
	_turned += turned
	return _turned < MOST_TURNING
