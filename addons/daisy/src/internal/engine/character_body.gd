extends "body_adapter.gd"
## The body adapter for one CharacterBody3D: moves it, and tells what it touched on its last move.

const Colliders := preload("colliders.gd")

var _body: CharacterBody3D


func _init(body: CharacterBody3D) -> void:
	_node = body
	_body = body


func get_velocity() -> Vector3:
	return _body.velocity


func set_velocity(velocity: Vector3) -> void:
	_body.velocity = velocity


func is_grounded() -> bool:
	return _body.is_on_floor()


func is_against_wall() -> bool:
	return _body.is_on_wall()


func can_stand_on(normal: Vector3) -> bool:
	return normal.angle_to(Vector3.UP) <= _body.floor_max_angle


func carried_velocity() -> Vector3:
	return _body.get_platform_velocity()


func own_velocity() -> Vector3:
	return _body.get_real_velocity() - _body.get_platform_velocity()


## A body whose motion mode is Floating never falls.
func drive(wanted: Vector3, falls: bool, delta: float) -> bool:
	var body := _body
	if falls and body.motion_mode == CharacterBody3D.MOTION_MODE_GROUNDED:
		wanted.y = body.velocity.y
		if not body.is_on_floor():
			wanted.y += body.get_gravity().y * delta
	body.set_velocity(wanted)
	body.move_and_slide()
	return body.is_on_wall()


func lift(metres: float) -> bool:
	if _body.move_and_collide(Vector3.UP * metres, true):
		return false
	_body.move_and_collide(Vector3.UP * metres)
	return true


func points_in_walls(direction: Vector3) -> PackedVector3Array:
	var points := PackedVector3Array()
	for index in _body.get_slide_collision_count():
		var collision := _body.get_slide_collision(index)
		var inward := -(collision.get_normal() * Vector3(1, 0, 1)).normalized()
		if inward.dot(direction) <= 0.01 or Colliders.is_character(collision.get_collider()):
			continue
		if collision.get_angle() > _body.floor_max_angle:
			points.append(collision.get_position() + inward * INTO_STEP)
	return points
