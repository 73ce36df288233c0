extends "../body_adapter.gd"
## The body adapter for one CharacterBody2D, which is seen from above and so is always on the floor.

const Pixels := preload("pixels.gd")

## Radians from head-on within which a body that has begun to shake stops at a solid.
const SHAKE_ANGLE := 0.1

var _body: CharacterBody2D
var _slide := Vector2.ZERO  # its velocity along what it met on the last move, if it met anything
var _test := PhysicsTestMotionParameters2D.new()


## A body that Daisy moves is made to float. A grounded one would take the walls below it for
## floors, and other characters for moving platforms.
func _init(body: CharacterBody2D, is_manual: bool) -> void:
	_node = body
	_body = body
	_test.recovery_as_collision = true
	if not is_manual:
		body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		body.wall_min_slide_angle = 0.0


func get_velocity() -> Vector3:
	return Pixels.to_metres(_body.velocity)


func set_velocity(velocity: Vector3) -> void:
	_body.set_velocity(Vector2(velocity.x, velocity.z) * Pixels.per_metre)


func is_grounded() -> bool:
	return true


func is_against_wall() -> bool:
	return _body.get_slide_collision_count() > 0


func can_stand_on(normal: Vector3) -> bool:
	return normal.y > 0.0


func carried_velocity() -> Vector3:
	return Vector3.ZERO


func own_velocity() -> Vector3:
	return Pixels.to_metres(_body.get_real_velocity())


## A floating body slides at its full speed, which takes it past corners and other bodies. Pressed
## head-on against something, it would shake from side to side, so it stops once it slides back.
func drive(wanted: Vector3, _falls: bool, _delta: float) -> bool:
	_body.set_velocity(Vector2(wanted.x, wanted.z) * Pixels.per_metre)
	var has_met := _body.move_and_slide()
	var before := _slide
	_slide = _body.get_real_velocity() if has_met else Vector2.ZERO
	if not has_met or _slide.dot(before) < 0.0:
		_body.set_wall_min_slide_angle(SHAKE_ANGLE if has_met else 0.0)
	return has_met


func lift(_metres: float) -> bool:
	return false


func points_in_walls(_direction: Vector3) -> PackedVector3Array:
	return []


## Whether the body overlaps a solid, or would meet one along [param motion].
func is_blocked(motion: Vector3) -> bool:
	_test.set_from(_body.get_global_transform())
	_test.set_motion(Vector2(motion.x, motion.z) * Pixels.per_metre)
	return PhysicsServer2D.body_test_motion(_body.get_rid(), _test)
