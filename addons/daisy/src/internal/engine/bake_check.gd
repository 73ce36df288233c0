@tool
extends RefCounted
## Finds out whether a bake has torn its navmesh, by baking the same level in another way.
## Watershed, Godot's default, makes the cleanest polygons, but loses or garbles floor that winds
## over itself, as on a spiral stair. Monotone never does, but leaves slivers in cluttered levels.

## [param whole] is the monotone navmesh if the other was torn, and else null.
signal finished(whole: NavigationMesh)

const NavmeshOutline := preload("navmesh_outline.gd")

## Square metres of floor that have to be missing.
const LEAST_LOSS := 1.5
## Metres by which the two navmeshes' heights may differ over the same floor.
const TOLERANCE := 0.75
## Cells by which their borders may. A narrower triangle proves nothing.
const NARROW := 1.5

var _baked: NavigationMesh
var _other: NavigationMesh


func begin(region: NavigationRegion3D, on_thread: bool) -> void:
	_baked = region.navigation_mesh
	_other = _baked.duplicate()
	_other.clear()
	_other.sample_partition_type = NavigationMesh.SAMPLE_PARTITION_MONOTONE
	var source := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(_other, source, region)
	if not source.has_data() or source.get_bounds().size.y < _baked.agent_height:
		finished.emit(null)
	elif on_thread:
		NavigationServer3D.bake_from_source_geometry_data_async(_other, source, _conclude)
	else:
		NavigationServer3D.bake_from_source_geometry_data(_other, source)
		_conclude()


func _conclude() -> void:
	var is_torn := _joins_storeys(_baked) or _lost_floor() > LEAST_LOSS
	finished.emit(_other if is_torn and _other.get_polygon_count() > 0 else null)


## Whether an edge is too steep for any floor.
static func _joins_storeys(mesh: NavigationMesh) -> bool:
	var vertices := mesh.get_vertices()
	var slope := tan(deg_to_rad(minf(mesh.agent_max_slope, 80.0)))
	var leeway := mesh.agent_max_climb + mesh.agent_height / 2.0
	for polygon: PackedInt32Array in mesh.get("polygons"):
		for corner in polygon.size():
			var edge := vertices[polygon[corner]] - vertices[polygon[corner - 1]]
			if absf(edge.y) > Vector2(edge.x, edge.z).length() * slope + leeway:
				return true
	return false


## Square metres that only the monotone navmesh has.
func _lost_floor() -> float:
	var outline := NavmeshOutline.new(_baked)
	var vertices := _other.get_vertices()
	var lost := 0.0
	for polygon: PackedInt32Array in _other.get("polygons"):
		var a := vertices[polygon[0]]
		var b := vertices[polygon[1]]
		var c := vertices[polygon[2]]
		var area := (b - a).cross(c - a).length() / 2.0
		var longest := maxf(a.distance_to(b), maxf(b.distance_to(c), c.distance_to(a)))
		if 2.0 * area / longest > 2.0 * NARROW * _other.cell_size:
			var middle := (a + b + c) / 3.0
			if outline.height_under(middle + Vector3.UP * TOLERANCE) < middle.y - TOLERANCE:
				lost += area
	return lost
