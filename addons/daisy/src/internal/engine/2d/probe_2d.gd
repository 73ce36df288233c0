extends "../probe.gd"
## The probe of a 2D world, where a body is a circle and the floor is level and has no end.

const Pixels := preload("pixels.gd")
const PlanarRay := preload("planar_ray.gd")

var _line: PlanarRay
var _plane: PhysicsDirectSpaceState2D
var _circle := PhysicsShapeQueryParameters2D.new()


func ray(from: Vector3, to: Vector3) -> Dictionary:
	return _line.cast(from, to)


func is_open(feet: Vector3, _stride: Vector3, reach: Vector3) -> bool:
	return _cast_shape(feet, reach)[0] >= 1.0


func meets_only_ground(feet: Vector3, ahead: Vector3) -> bool:
	return _line.cast(feet, feet + ahead).is_empty()


## Nothing leaves the floor, so a flier's search stays on it too.
func share_clear(feet: Vector3, motion: Vector3) -> float:
	return 0.0 if absf(motion.y) > EVEN else _cast_shape(feet, motion)[0]


func share_past_characters(feet: Vector3, motion: Vector3) -> float:
	return _pass_characters(_circle, feet, motion, _cast_shape(feet, motion))


func _set_up(world: World3D, profile: DaisyProfile, mask: int, own_colliders: Array[RID]) -> void:
	_line = PlanarRay.new(world)
	_line.mask = mask
	_line.heeds_low_cover = false
	_line.set_excluded(own_colliders)
	_plane = world.world_2d.direct_space_state
	_circle.shape = CircleShape2D.new()
	_circle.shape.radius = maxf(profile.radius * (1.0 if profile.flies else SLIM), 0.01)
	_circle.shape.radius *= Pixels.per_metre
	_circle.collision_mask = mask
	_circle.exclude = own_colliders


func _cast_shape(feet: Vector3, motion: Vector3) -> PackedFloat32Array:
	var scale := Pixels.per_metre
	_circle.set_transform(Transform2D(0.0, Vector2(feet.x, feet.z) * scale))
	_circle.set_motion(Vector2(motion.x, motion.z) * scale)
	return _plane.cast_motion(_circle)


func _list_touched(feet: Vector3) -> Array[Dictionary]:
	_circle.transform = Transform2D(0.0, Pixels.of(feet))
	_circle.motion = Vector2.ZERO
	_circle.margin = EVEN * Pixels.per_metre
	var met := _plane.intersect_shape(_circle, MOST_PASSES)
	_circle.margin = 0.0
	return met
