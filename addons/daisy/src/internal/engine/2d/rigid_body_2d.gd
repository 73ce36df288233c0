extends "../rigid_body.gd"
## The body adapter for one RigidBody2D, which is seen from above: it neither falls nor topples.

const Pixels := preload("pixels.gd")

## Metres per second squared by which the floor slows a body that has been knocked.
const FRICTION := 6.0

var _plane_body: RigidBody2D


## A body that Daisy moves loses its gravity, which would pull it down the screen, and its spin.
func _init(body: RigidBody2D, is_manual: bool) -> void:
	super(body)
	_plane_body = body
	_floor_normal = Vector3.UP
	if not is_manual:
		body.gravity_scale = 0.0
		body.lock_rotation = true


func can_topple() -> bool:
	return false


func right_itself(_up: Vector3) -> void:
	pass


func tumble(delta: float) -> void:
	_push(-get_velocity().limit_length(FRICTION * delta))


func get_velocity() -> Vector3:
	var state := PhysicsServer2D.BODY_STATE_LINEAR_VELOCITY
	return Pixels.to_metres(PhysicsServer2D.body_get_state(_plane_body.get_rid(), state))


func set_velocity(velocity: Vector3) -> void:
	_plane_body.linear_velocity = Pixels.of(velocity)
	_expected = Vector3.INF


func lift(_metres: float) -> bool:
	return false


func points_in_walls(_direction: Vector3) -> PackedVector3Array:
	return []


func _find_floor() -> void:
	pass


func _meets_wall(direction: Vector3) -> bool:
	var motion := Pixels.of(direction.normalized() * INTO_STEP)
	var from := _plane_body.global_transform
	return from.is_finite() and _plane_body.test_move(from, motion)


func _get_gravity() -> Vector3:
	return Vector3.ZERO


func _push(change: Vector3) -> void:
	_plane_body.apply_central_impulse(Pixels.of(change) * _plane_body.mass)
