extends RefCounted
## Tells whether an NPC can do without physics for a stride: the ground is even and lies still, no
## solid is in the way, and nothing that could push a character is near.

const Carriers := preload("carriers.gd")
const Colliders := preload("colliders.gd")
const Mover := preload("../motion/mover.gd")
const Pixels := preload("2d/pixels.gd")
const Probe := preload("probe.gd")

## Metres around a character within which a body that can move keeps it in the physics engine.
const SURROUNDINGS := 4.5
## The same for another character, which stops itself when it runs into one.
const NEAR_CHARACTER := 1.5
## Seconds for which one survey of those holds.
const SURVEY_LASTS := 0.45
## The most colliders that are examined there. With more, the character stays in the engine.
const MOST_COLLIDERS := 48
## The steepest rise per metre for a character. On steeper ground the engine changes its speed.
const STEEPEST := 0.15
## Metres by which a character's test is raised, so that it does not touch the floor.
const LIFT := 0.03

## The ids of the character bodies that keep out of each other's way by avoidance.
var avoiding_bodies: Dictionary[int, bool] = {}

var _test := PhysicsTestMotionParameters3D.new()
var _surroundings := PhysicsShapeQueryParameters3D.new()
var _surroundings_2d := PhysicsShapeQueryParameters2D.new()


func _init() -> void:
	_test.recovery_as_collision = true
	_surroundings.shape = SphereShape3D.new()
	_surroundings.shape.radius = SURROUNDINGS
	_surroundings_2d.shape = CircleShape2D.new()


## Returns the level [param stride] as it lies on the ground, or zero if it is not open.
## [param spare] metres beyond it have to be free too.
func clear(mover: Mover, feet: Vector3, stride: Vector3, spare: float) -> Vector3:
	var reach := 1.0 + spare / stride.length()
	if mover.character == null:
		stride.y = mover.slope.dot(stride)
		return stride if mover.probe().is_open(feet, stride, stride * reach) else Vector3.ZERO
	if mover.is_2d:
		return Vector3.ZERO if mover.character.is_blocked(stride * reach) else stride
	var rise := _rise(mover, feet, stride)
	if is_nan(rise):
		return Vector3.ZERO
	stride.y = rise
	_test.from = mover.get_body_pose().translated(Vector3(0.0, LIFT, 0.0))
	_test.motion = stride * reach
	return Vector3.ZERO if PhysicsServer3D.body_test_motion(mover.body_rid, _test) else stride


## Whether a solid has come to overlap a character.
func is_touched(mover: Mover) -> bool:
	if mover.is_2d:
		return mover.character.is_blocked(Vector3.ZERO)
	_test.from = mover.get_body_pose().translated(Vector3(0.0, LIFT, 0.0))
	_test.motion = Vector3.ZERO
	return PhysicsServer3D.body_test_motion(mover.body_rid, _test)


## Whether a character stands on ground that is still and nearly level.
func has_floor(mover: Mover, feet: Vector3) -> bool:
	return mover.is_2d or not is_nan(_rise(mover, feet, Vector3.ZERO))


## Metres that the ground rises over a stride, or NAN unless it is still, even and nearly level.
func _rise(mover: Mover, feet: Vector3, stride: Vector3) -> float:
	var end := feet + stride
	var hit := mover.probe().ray(end + Vector3(0.0, 0.4, 0.0), end - Vector3(0.0, 0.4, 0.0))
	if hit.is_empty() or not _lies_still(hit["collider"]):
		return NAN
	var normal: Vector3 = hit["normal"]
	var uphill := Vector3(-normal.x, 0.0, -normal.z) / maxf(normal.y, 0.01)
	var rise := (hit["position"] as Vector3).y - feet.y
	var is_even := absf(rise - uphill.dot(stride)) <= Probe.EVEN
	return rise if is_even and uphill.length() <= STEEPEST else NAN


func _lies_still(ground: Object) -> bool:
	var fixed := ground as StaticBody3D
	if fixed and (fixed.constant_linear_velocity or fixed.constant_angular_velocity):
		return false  # a conveyor belt
	return not Carriers.can_move(ground)


## Whether the mover is a character, and near a body that can move and would not avoid it.
func is_pushable(mover: Mover, place: Vector3) -> bool:
	if mover.character == null:
		return false
	var now := Engine.get_physics_frames()
	if now >= mover.surveyed_until:
		mover.surveyed_until = now + ceili(SURVEY_LASTS * Engine.physics_ticks_per_second)
		mover.is_pushable = _has_moving_body(mover, place)
	return mover.is_pushable


func _has_moving_body(mover: Mover, place: Vector3) -> bool:
	var hits := _list_surroundings(mover, place)
	var own := mover.body.get_instance_id()
	var avoids := avoiding_bodies.has(own)
	for hit in hits:
		var id: int = hit["collider_id"]
		if id != own and not (avoids and avoiding_bodies.has(id)):
			var body: Object = hit["collider"]
			if Colliders.is_character_body(body):
				if (
					Colliders.Spatial.position_of(body).distance_to(place)
					< NEAR_CHARACTER + mover.speed * SURVEY_LASTS
				):
					return true
			elif Carriers.can_move(body) and not (Colliders.is_rigid(body) and body.sleeping):
				return true
	return hits.size() == MOST_COLLIDERS


func _list_surroundings(mover: Mover, place: Vector3) -> Array[Dictionary]:
	if not mover.is_2d:
		_surroundings.set_transform(Transform3D(Basis.IDENTITY, place))
		_surroundings.set_collision_mask(mover.solid_mask())
		return mover.world.direct_space_state.intersect_shape(_surroundings, MOST_COLLIDERS)
	if not is_equal_approx(_surroundings_2d.shape.radius, SURROUNDINGS * Pixels.per_metre):
		_surroundings_2d.shape.radius = SURROUNDINGS * Pixels.per_metre
	_surroundings_2d.set_transform(Transform2D(0.0, Pixels.of(place)))
	_surroundings_2d.set_collision_mask(mover.solid_mask())
	return mover.world.world_2d.direct_space_state.intersect_shape(_surroundings_2d, MOST_COLLIDERS)
