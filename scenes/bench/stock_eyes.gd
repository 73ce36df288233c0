extends RefCounted
## A stock guard's sight: range, cone and one ray to each target, ten times a second.

const PERIOD := 0.1
const RANGE := 30.0
const COS_HALF_ANGLE := cos(deg_to_rad(55.0))
const EYE := Vector3(0.0, 1.67, 0.0)
const CHEST := Vector3(0.0, 1.3, 0.0)

var in_view := 0

var _targets: Array[Node3D]
var _ray := PhysicsRayQueryParameters3D.new()


func _init(targets: Array[Node3D]) -> void:
	_targets = targets
	_ray.collision_mask = 1


func look(guard: Node3D) -> void:
	var here := guard.global_position
	var front := -guard.global_basis.z
	in_view = 0
	for target in _targets:
		var offset := target.global_position - here
		if (
			offset.length_squared() <= RANGE * RANGE
			and front.dot(offset.normalized()) >= COS_HALF_ANGLE
		):
			_ray.from = here + EYE
			_ray.to = here + offset + CHEST
			if guard.get_world_3d().direct_space_state.intersect_ray(_ray).is_empty():
				in_view += 1
