extends RefCounted
## Turns bodies at their profile's rate. Only those that are turning or gazing cost anything.

const Beat := preload("beat.gd")
const Mover := preload("mover.gd")
const Poses := preload("poses.gd")

const ALIGNED := 0.002  # radians
## Seconds after a fast turn in which a body turns back only slowly. Turning to and fro any sooner
## looks like a twitch.
const SETTLING := 0.18
## Radians per second up to which a turn counts as slow.
const SLOW := 1.0
## Radians per second under which the direction of a gaze changes too slowly to need following in
## each tick, and the same in the medium tier.
const DRIFT := 0.05
const MEDIUM_DRIFT := 0.4

var _poses: Poses
var _tick := 0
var _clock := 0.0
var _turning: Dictionary[Mover, Vector4] = {}  # with its axis, and the angle that is left
var _gazing: Dictionary[Mover, bool] = {}  # with whether it was facing its gaze on the last tick
var _adjusting: Dictionary[Mover, bool] = {}  # those of them that are checked on every tick


func _init(poses: Poses) -> void:
	_poses = poses


## Turns the mover toward [param direction], unless it has a gaze. A turn of up to [param at_once]
## radians takes no time.
func face(mover: Mover, direction: Vector3, at_once := 0.0) -> void:
	if not mover.is_gazing():
		mover.desired_facing = Vector3(direction.x, 0.0, direction.z).normalized()
		var angle := 0.0 if mover.is_turned_by_game else mover.angle_to(direction)
		_turning.erase(mover)
		if absf(angle) > ALIGNED:
			var up := mover.to_parent_space(Vector3.UP).normalized()
			if absf(angle) <= at_once:
				mover.rotate(up, angle)
			else:
				_turning[mover] = Vector4(up.x, up.y, up.z, angle)


## Call it when the mover has stopped, paused or had its gaze changed.
func review(mover: Mover) -> void:
	if mover.active and typeof(mover.gaze) != TYPE_NIL:
		_gazing[mover] = false
		_adjusting[mover] = true
		_turning.erase(mover)
		return
	_gazing.erase(mover)
	_adjusting.erase(mover)
	if not (mover.active and (mover.is_under_way() or mover.is_held)):
		_turning.erase(mover)
		mover.desired_facing = Vector3.ZERO


## Call it when the point that the mover gazes at has moved.
func follow_gaze(mover: Mover) -> void:
	if mover.is_far or not _gazing.has(mover):
		review(mover)


func advance(delta: float) -> void:
	_clock += delta
	for mover: Mover in _turning.keys():
		if mover.is_knocked:
			_turning.erase(mover)
			mover.desired_facing = Vector3.ZERO
			continue
		var turn := _turning[mover]
		var most := _allow(mover, turn.w, delta)
		var angle := clampf(turn.w, -most, most)
		mover.rotate(Vector3(turn.x, turn.y, turn.z), angle)
		if absf(turn.w) <= most:
			_turning.erase(mover)
		else:
			_turning[mover] = turn - Vector4(0.0, 0.0, 0.0, angle)
	if _gazing:
		_advance_gazes(delta)


## Those who faced their gaze already are checked only on every long Beat.
func _advance_gazes(delta: float) -> void:
	_tick += 1
	var is_beat := _tick % (2 * Beat.short_period(delta)) == 0
	for mover: Mover in _gazing.keys() if is_beat else _adjusting.keys():
		if mover.is_knocked or (mover.is_turned_by_game and not mover.is_gazing()):
			continue
		var before := mover.desired_facing
		mover.desired_facing = mover.to_gaze().normalized()
		var is_facing := _turn_to_gaze(mover, delta)
		if is_facing and not _gazing[mover]:
			_poses.report(mover.row)
		_gazing[mover] = is_facing
		var drift := (
			before.distance_to(mover.desired_facing)
			/ (delta if _adjusting.has(mover) else 2.0 * Beat.SHORT)
		)
		if (
			is_facing
			and drift < (MEDIUM_DRIFT if mover.is_coarse else DRIFT)
			and not mover.is_turned_by_game
		):
			_adjusting.erase(mover)
		else:
			_adjusting[mover] = true
		if is_facing and mover.is_far and not mover.is_under_way():
			_gazing.erase(mover)  # until its next visit
			_adjusting.erase(mover)


## Returns whether it now faces as desired.
func _turn_to_gaze(mover: Mover, delta: float) -> bool:
	if mover.desired_facing == Vector3.ZERO:
		return true
	var angle := mover.angle_to(mover.desired_facing)
	var most := _allow(mover, angle, delta)
	if not mover.is_turned_by_game and absf(angle) > ALIGNED / 10.0:
		var up := mover.to_parent_space(Vector3.UP).normalized()
		mover.rotate(up, clampf(angle, -most, most))
	return absf(angle) <= most


## Returns the radians that the mover may turn in this tick toward [param angle], and notes the turn
## if that makes it a fast one.
func _allow(mover: Mover, angle: float, delta: float) -> float:
	var most := deg_to_rad(mover.profile.turn_speed) * delta
	if absf(angle) <= SLOW * delta:
		return most
	if angle * mover.turn_side < 0.0 and _clock < mover.turned_at + SETTLING:
		return minf(most, SLOW * delta)
	mover.turn_side = signf(angle)
	mover.turned_at = _clock
	return most
