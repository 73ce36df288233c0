extends RefCounted
## The body adapter for one CharacterBody3D: moves it, and tells what it touched on its last move.
## A plain node has no physics body. It feels its way with probe.gd and ground_probe.gd.

## Metres past the face of a step at which its top is looked for.
const INTO_STEP := 0.05

## The velocity of its next move, in metres per second. The game's animations may read it too.
var velocity: Vector3:
	get:
		return _body.velocity
	set(value):
		_body.velocity = value

var _body: CharacterBody3D


## The adapter for [param node], or null if that is not a character body.
static func of(node: Node) -> RefCounted:
	return new(node) if node is CharacterBody3D else null


func _init(body: CharacterBody3D) -> void:
	_body = body


func is_grounded() -> bool:
	return _body.is_on_floor()


func is_against_wall() -> bool:
	return _body.is_on_wall()


## Whether a surface with that normal is flat enough to be its floor.
func can_stand_on(normal: Vector3) -> bool:
	return normal.angle_to(Vector3.UP) <= _body.floor_max_angle


## The physics layers that stop it.
func solid_mask() -> int:
	return _body.collision_mask


## The velocity of the platform that carries it, or zero.
func carried_velocity() -> Vector3:
	return _body.get_platform_velocity()


## The velocity of its last move, not counting what carries it.
func own_velocity() -> Vector3:
	return _body.get_real_velocity() - _body.get_platform_velocity()


## Moves it for one tick, sliding along what it meets. Returns whether it ends against a wall.
## If it [param falls], gravity sets its vertical speed, unless its motion mode is Floating.
func drive(wanted: Vector3, falls: bool, delta: float) -> bool:
	var body := _body
	if falls and body.motion_mode == CharacterBody3D.MOTION_MODE_GROUNDED:
		wanted.y = body.velocity.y
		if not body.is_on_floor():
			wanted.y += body.get_gravity().y * delta
	body.set_velocity(wanted)
	body.move_and_slide()
	return body.is_on_wall()


## Raises it by [param metres] if nothing is in the way. Returns whether it rose.
func lift(metres: float) -> bool:
	if _body.move_and_collide(Vector3.UP * metres, true):
		return false
	_body.move_and_collide(Vector3.UP * metres)
	return true


## A point just inside each steep surface that its last move ran into, going in [param direction].
## Other characters are left out.
func points_in_walls(direction: Vector3) -> PackedVector3Array:
	var points := PackedVector3Array()
	for index in _body.get_slide_collision_count():
		var collision := _body.get_slide_collision(index)
		var inward := -(collision.get_normal() * Vector3(1, 0, 1)).normalized()
		if inward.dot(direction) <= 0.01 or collision.get_collider() is CharacterBody3D:
			continue
		if collision.get_angle() > _body.floor_max_angle:
			points.append(collision.get_position() + inward * INTO_STEP)
	return points
