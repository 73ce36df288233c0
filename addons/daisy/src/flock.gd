@tool
@icon("../icons/flock.svg")
class_name DaisyFlock
extends "internal/crowds/path_swarm.gd"
## Birds or fish that swarm around a point that follows this path. They are only visual, with no
## collision and no senses.
##
## On an open curve, the flock turns round at each end.

## Metres that members stray from the middle of the flock.
@export_range(0.0, 30.0, 0.5, "or_greater", "suffix:m") var radius := 4.0:
	set(value):
		if _Checks.accepts(self, &"radius", value):
			radius = value
			_is_stale = true
## Multiplies how fast members change places within the flock. With 0 they keep their places.
@export_range(0.0, 5.0, 0.05, "or_greater", "suffix:×") var restlessness := 1.0:
	set(value):
		if _Checks.accepts(self, &"restlessness", value):
			restlessness = value


func _pose_of(index: int, length: float) -> Transform3D:
	var here := _place_of(index, length, 0.0)
	var way := _place_of(index, length, 0.2) - here
	var is_level := absf(way.x) + absf(way.z) > 0.001
	return Transform3D(Basis.looking_at(way) if is_level else Basis.IDENTITY, here)


func _max_distance_from_curve() -> float:
	return radius + 2.0


func _make_placeholder_mesh() -> Mesh:
	return _InstancedMeshes.bird()


func _place_of(index: int, length: float, ahead: float) -> Vector3:
	var random := _random_vectors[index]
	var metres := _metres + speed * ahead + random.x * radius / 4.0
	var along := fposmod(metres, length) if curve.closed else pingpong(metres, length)
	var beat := (_time + ahead) * restlessness * (0.6 + 0.2 * random.y)
	var wander := Vector3(
		sin(beat + random.x * 9.0),
		sin(beat * 0.7 + random.y * 9.0) / 2.0,
		cos(beat + random.z * 9.0)
	)
	return curve.sample_baked(along) + wander * radius / 3.0 * (1.0 + random.z / 2.0)
