extends "body_adapter.gd"
## The body adapter for one RigidBody3D. It pushes the body with impulses, so that the physics
## engine still has the last word. Call [method sense] first in each tick.

const Colliders := preload("colliders.gd")

## The least upward share of a normal that the body can stand on, which is a slope of 50 degrees.
const LEAST_FLAT := 0.64
## Metres under the body within which a surface counts as its floor.
const FLOOR_GAP := 0.06
## The most friction and damping that is made up for, in metres per second squared.
const MOST_DRAG := 25.0
const AT_REST := 0.01  # metres per second
## Radians per second at which a body rights itself, at most, and for each radian of its tilt.
const RIGHTING := Vector2(5.0, 30.0)

## The most that [method drive] changes the velocity by, in metres per second squared.
var acceleration := 30.0

var _body: RigidBody3D
var _floor_normal := Vector3.ZERO  # zero in the air
var _carried := Vector3.ZERO
var _expected := Vector3.INF  # the velocity after the last impulse; INF if there was none
var _surprise := Vector3.ZERO  # what the physics step has added to that
var _is_against_wall := false
var _contacts := KinematicCollision3D.new()


func _init(body: Node) -> void:
	_node = body
	_body = body as RigidBody3D


## Finds the floor, and what the last physics step did to the body's velocity.
func sense() -> void:
	_surprise = get_velocity() - _expected if _expected.is_finite() else Vector3.ZERO
	_expected = Vector3.INF
	_find_floor()


## Metres per second that something has added to the body's velocity since it was last driven. A
## wall or the floor that only stops the body adds nothing.
func jolt() -> float:
	var before := own_velocity() - _surprise
	var onward := before.normalized()
	var lost := clampf(-_surprise.dot(onward), 0.0, before.length())
	return minf((_surprise + onward * lost).length(), own_velocity().length())


func is_frozen() -> bool:
	return _node.freeze


## Whether the physics engine can tip the body over.
func can_topple() -> bool:
	return not (_body.lock_rotation or (_body.axis_lock_angular_x and _body.axis_lock_angular_z))


## Turns the body so that [param up], one of its directions, comes to point upward, and stops any
## other spin.
func right_itself(up: Vector3) -> void:
	var spin := Vector3.ZERO
	if can_topple():
		var axis := up.cross(Vector3.UP)
		var rate := minf(up.angle_to(Vector3.UP) * RIGHTING.y, RIGHTING.x)
		spin = (axis.normalized() if axis.length() > 1e-4 else Vector3.RIGHT) * rate
	if (spin - _body.angular_velocity).length() > AT_REST:
		_body.angular_velocity = spin


## Call it in each tick in which a knocked body is left to itself. In 3D, the floor slows it.
func tumble(_delta: float) -> void:
	pass


## The node's own property lacks the impulses since the last physics step.
func get_velocity() -> Vector3:
	return PhysicsServer3D.body_get_state(
		_body.get_rid(), PhysicsServer3D.BODY_STATE_LINEAR_VELOCITY
	)


func set_velocity(velocity: Vector3) -> void:
	_body.linear_velocity = velocity
	_expected = Vector3.INF


func is_grounded() -> bool:
	return _floor_normal != Vector3.ZERO


func is_against_wall() -> bool:
	return _is_against_wall


func can_stand_on(normal: Vector3) -> bool:
	return normal.y >= LEAST_FLAT


func carried_velocity() -> Vector3:
	return _carried


func own_velocity() -> Vector3:
	return get_velocity() - _carried


func drive(wanted: Vector3, falls: bool, delta: float) -> bool:
	var own := own_velocity()
	var fall := _get_gravity() * delta
	var change := wanted - own
	if wanted != Vector3.ZERO:
		var onward := wanted.normalized()
		change += onward * clampf(-_surprise.dot(onward), 0.0, MOST_DRAG * delta)
	if not falls:
		change = change.limit_length(acceleration * delta) - fall
	elif is_grounded():
		change.y -= _floor_normal.dot(wanted) / _floor_normal.y  # along the slope
		change = change.slide(_floor_normal).limit_length(acceleration * delta)
		if wanted == Vector3.ZERO and not _node.sleeping:
			change -= fall.slide(_floor_normal)
	else:
		change = Vector3(change.x, 0.0, change.z).limit_length(acceleration * delta)
	_expected = get_velocity()
	if change.length() > AT_REST:
		_expected += change
		_push(change)
	var is_slow := own.dot(wanted) < 0.8 * wanted.length_squared()
	_is_against_wall = is_slow and _meets_wall(wanted)
	return _is_against_wall


## A rigid body sinks a little into what it presses against, so only what is overhead counts.
func lift(metres: float) -> bool:
	for index in _count_contacts(Vector3.UP * metres):
		if can_stand_on(-_contacts.get_normal(index)):
			return false
	_body.global_position += Vector3.UP * metres
	return true


func points_in_walls(direction: Vector3) -> PackedVector3Array:
	var points := PackedVector3Array()
	for index in _count_contacts(direction.normalized() * INTO_STEP, INTO_STEP / 2.0):
		var normal := _contacts.get_normal(index)
		var inward := -(normal * Vector3(1, 0, 1)).normalized()
		if inward.dot(direction) <= 0.01 or Colliders.is_character(_contacts.get_collider(index)):
			continue
		if not can_stand_on(normal):
			points.append(_contacts.get_position(index) + inward * INTO_STEP)
	return points


func _find_floor() -> void:
	if _body.sleeping and is_grounded():
		return
	_floor_normal = Vector3.ZERO
	_carried = Vector3.ZERO
	for index in _count_contacts(Vector3.DOWN * FLOOR_GAP):
		if can_stand_on(_contacts.get_normal(index)):
			_floor_normal = _contacts.get_normal(index)
			if not Colliders.is_rigid(_contacts.get_collider(index)):  # its feet may kick debris
				_carried = _contacts.get_collider_velocity(index)
			return


func _meets_wall(direction: Vector3) -> bool:
	return not points_in_walls(direction).is_empty()


func _get_gravity() -> Vector3:
	return _body.get_gravity()


## Changes the body's velocity by that many metres per second.
func _push(change: Vector3) -> void:
	_body.apply_central_impulse(change * _body.mass)


## Fills [member _contacts] with what a move by [param motion] would meet, from [param rise] metres
## higher up.
func _count_contacts(motion: Vector3, rise := 0.0) -> int:
	var from := _body.global_transform.translated(Vector3.UP * rise)
	var is_met := from.is_finite() and _body.test_move(from, motion, _contacts, 0.001, true, 4)
	return _contacts.get_collision_count() if is_met else 0
