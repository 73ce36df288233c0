extends RefCounted
## Drives CharacterBody3Ds: steering, gravity and [method CharacterBody3D.move_and_slide].

const Mover := preload("mover.gd")
const Poses := preload("poses.gd")
const Turning := preload("turning.gd")

const AT_WAYPOINT := 0.02  # metres
## A body wider than the bake allowed for cannot stand on a corner's waypoint. It may round one
## from this far.
const ROUNDING := 0.5

var _movers: Dictionary[Mover, bool] = {}
var _turning: Turning
var _poses: Poses


func _init(turning: Turning, poses: Poses) -> void:
	_turning = turning
	_poses = poses


func set_member(mover: Mover, member: bool) -> void:
	if member:
		_movers[mover] = true
	else:
		_movers.erase(mover)


func advance(delta: float) -> void:
	for mover in _movers:
		var body := mover.character
		if not body.can_process():
			continue
		var velocity := _steer(mover, delta) if mover.is_under_way() else Vector3.ZERO
		if body.motion_mode == CharacterBody3D.MOTION_MODE_GROUNDED:
			velocity.y = body.velocity.y
			if not body.is_on_floor():
				velocity.y += body.get_gravity().y * delta
		body.velocity = velocity
		body.move_and_slide()


func _steer(mover: Mover, delta: float) -> Vector3:
	var feet := mover.anchor.global_position
	if not feet.is_finite():
		return Vector3.ZERO
	while mover.is_under_way():
		var ahead := mover.route[mover.cursor] - feet
		ahead.y = 0.0
		var distance := ahead.length()
		if distance > ROUNDING or (distance > AT_WAYPOINT and not mover.has_passed_waypoint(feet)):
			_turning.face(mover, ahead)
			return ahead * minf(mover.speed / distance, 1.0 / delta)
		_poses.pass_waypoint(mover)
	_poses.report(mover.row)
	return Vector3.ZERO
