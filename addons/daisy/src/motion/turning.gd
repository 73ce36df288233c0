extends RefCounted
## Turns bodies at their profile's rate. Only those that are turning cost anything.

const Mover := preload("mover.gd")

const ALIGNED := 0.001  # radians

var _wanted: Dictionary[Mover, Vector3] = {}


func face(mover: Mover, direction: Vector3) -> void:
	if absf(_angle_to(mover, direction)) > ALIGNED:
		_wanted[mover] = direction
	else:
		_wanted.erase(mover)


func stop(mover: Mover) -> void:
	_wanted.erase(mover)


func advance(delta: float) -> void:
	for mover: Mover in _wanted.keys():
		var angle := _angle_to(mover, _wanted[mover])
		var most := deg_to_rad(mover.profile.turn_speed) * delta
		mover.body.rotate(
			mover.to_parent_space(Vector3.UP).normalized(), clampf(angle, -most, most)
		)
		if absf(angle) <= most:
			_wanted.erase(mover)


func _angle_to(mover: Mover, direction: Vector3) -> float:
	var back := mover.anchor.global_basis.z
	return Vector2(-back.z, -back.x).angle_to(Vector2(direction.z, direction.x))
