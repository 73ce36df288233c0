extends RefCounted
## Keeps NPCs with rigid bodies on their feet. One that is knocked is left to the physics engine
## until it has come down and slowed, and then gets up. SteeredMovers does the walking.

## The game has frozen or unfrozen the body, so the mover needs sorting again.
signal changed(mover: Mover)

const Mover := preload("mover.gd")
const Poses := preload("poses.gd")
const Tables := preload("../protocol/tables.gd")

## Metres per second that a blow must add to a body to knock it.
const KNOCK := 2.0
## Metres per second under which a knocked body has slowed enough to get up.
const SETTLED := 1.0
## Radians of tilt from which a body has toppled, and under which it is upright again.
const TOPPLED := 0.7
const UPRIGHT := 0.1
## Seconds for which a body tumbles at least and at most.
const TUMBLE := Vector2(0.25, 1.5)
## Seconds after a knock at which the NPC tries to walk, even if it could not get up.
const LONGEST_RECOVERY := 4.0
const KEEPS_MOVING := (
	"Daisy: something keeps moving the rigid body %s, so its NPC cannot walk. If that is its own "
	+ "script, remove the code that sets its velocity, or set Drive Mode to Manual."
)

var _has_warned := false
var _astray_for: Dictionary[Mover, float] = {}
var _poses: Poses
var _movers: Dictionary[Mover, bool] = {}  # with whether it has been upright since its last knock
var _knocked_for: Dictionary[Mover, float] = {}
var _untold: Dictionary[int, bool] = {}  # by row, whether the NPC is knocked


func _init(poses: Poses) -> void:
	_poses = poses


## Call it when the NPC has appeared, paused, died or left, or had its profile changed.
func review(mover: Mover) -> void:
	mover.rigid.acceleration = mover.get_acceleration()
	if not mover.active and mover.is_knocked:
		_set_knocked(mover, false)
	if mover.is_retired:
		_movers.erase(mover)
		_astray_for.erase(mover)
		_untold.erase(mover.row)
	else:
		_movers[mover] = true


func advance(delta: float) -> void:
	for mover in _movers:
		var rigid := mover.rigid
		if rigid.is_frozen() != (mover.character == null):
			mover.character = null if rigid.is_frozen() else rigid
			_set_knocked(mover, false)
			changed.emit(mover)
		if mover.character == null or not (mover.active or mover.is_parked or mover.is_propped):
			continue
		if mover.body.can_process():
			rigid.sense()
			if not mover.is_manual:
				_balance(mover, delta)
				_watch_for_rival(mover, delta)


func add_to(frame: Dictionary) -> void:
	for row in _untold:
		Tables.add_row(frame, "knocks", {"row": row, "is_knocked": _untold[row]})
	_untold.clear()


func _balance(mover: Mover, delta: float) -> void:
	var rigid := mover.rigid
	var up := mover.get_pose().basis.y
	var tilt := up.angle_to(Vector3.UP) if rigid.can_topple() else 0.0
	if mover.is_parked or mover.is_propped:
		rigid.drive(Vector3.ZERO, not mover.profile.flies, delta)
	elif mover.is_knocked:
		_recover(mover, up, tilt, delta)
		return
	elif not mover.is_held and (rigid.jolt() > KNOCK or (tilt > TOPPLED and _movers[mover])):
		_set_knocked(mover, true)
		return
	_movers[mover] = _movers[mover] or tilt < UPRIGHT
	rigid.right_itself(up)


## Warns once if a body keeps going where its NPC does not want to.
func _watch_for_rival(mover: Mover, delta: float) -> void:
	var own := mover.rigid.own_velocity()
	if (
		own.length() < SETTLED
		or own.dot(mover.desired_velocity) > 0.0
		or not mover.rigid.is_grounded()
	):
		_astray_for.erase(mover)
	elif not _has_warned:
		_astray_for[mover] = _astray_for.get(mover, 0.0) + delta
		if _astray_for[mover] > LONGEST_RECOVERY + own.length() / mover.get_acceleration():
			_has_warned = true
			push_warning(KEEPS_MOVING % mover.body.name)


func _recover(mover: Mover, up: Vector3, tilt: float, delta: float) -> void:
	var rigid := mover.rigid
	var flies := mover.profile.flies
	_knocked_for[mover] += delta
	var time := _knocked_for[mover]
	var is_down := flies or rigid.is_grounded()
	var is_slow := flies or rigid.own_velocity().length() < SETTLED or time > TUMBLE.y
	if time > TUMBLE.x and is_down and is_slow:
		rigid.right_itself(up)
		if tilt < TOPPLED or flies:  # a body that lies on the floor has to roll to get up
			rigid.drive(Vector3.ZERO, not flies, delta)
		if tilt < UPRIGHT and rigid.own_velocity().length() < SETTLED:
			time = INF
	else:
		rigid.tumble(delta)
	if time > LONGEST_RECOVERY:
		_movers[mover] = tilt < UPRIGHT
		_set_knocked(mover, false)


func _set_knocked(mover: Mover, is_knocked: bool) -> void:
	if is_knocked == mover.is_knocked:
		return
	mover.is_knocked = is_knocked
	_untold[mover.row] = is_knocked
	if is_knocked:
		_knocked_for[mover] = 0.0
	else:
		_knocked_for.erase(mover)
		if mover.route:  # it may have landed behind a wall, or on another floor
			_poses.drop_route(mover)
