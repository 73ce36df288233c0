@tool
@icon("../icons/traffic.svg")
class_name DaisyTraffic
extends "internal/crowds/path_swarm.gd"
## Vehicles that drive along this path and keep their distance. They are only visual, with no
## collision and no senses.
##
## On an open curve, vehicles vanish at one end and appear at the other, so hide both ends.

## Whether every second vehicle drives in the opposite direction, on the other side of the curve.
@export var two_way := true:
	set(value):
		two_way = value
		_is_stale = true
## Metres to the right of the curve at which vehicles drive. With a negative value they keep left.
@export_range(-10.0, 10.0, 0.05, "suffix:m") var lane_offset := 1.2:
	set(value):
		if _Checks.accepts(self, &"lane_offset", value, -1000.0, 1000.0):
			lane_offset = value
			_is_stale = true
## How much the gaps between vehicles vary, from 0 to 1. With 0 the gaps are even, and with 1 two
## vehicles may touch.
@export_range(0.0, 1.0, 0.01) var irregularity := 0.5:
	set(value):
		if _Checks.accepts(self, &"irregularity", value, 0.0, 1.0):
			irregularity = value
			_is_stale = true


func _pose_of(index: int, length: float) -> Transform3D:
	var direction := -1.0 if two_way and index % 2 == 1 else 1.0
	var gaps := index + _random_vectors[index].x * irregularity * (1.0 if two_way else 0.5)
	var along := fposmod(gaps * length / count + _metres * direction, length)
	var here := curve.sample_baked(along)
	var way := (_sample(along + 1.5, length) - _sample(along - 1.5, length)) * direction
	var turn := Basis.looking_at(way) if absf(way.x) + absf(way.z) > 0.001 else Basis.IDENTITY
	return Transform3D(turn, here + turn.x * lane_offset)


func _max_distance_from_curve() -> float:
	return absf(lane_offset) + 5.0


func _make_placeholder_mesh() -> Mesh:
	return _InstancedMeshes.car()


func _sample(along: float, length: float) -> Vector3:
	return curve.sample_baked(fposmod(along, length) if curve.closed else along)
