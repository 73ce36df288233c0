extends RefCounted
## Cuts a navmesh along the sides of boxes, into one navmesh per kind of box.
##
## Godot joins polygons only where whole edges match. Each side therefore cuts along its entire
## plane, and points too near each other for the map to tell apart become one.

const Spatial := preload("spatial.gd")

## The distance within which two points are welded, in cells of the navmesh. By default a map tells
## points apart down to a tenth of a cell.
const WELD := 0.2
const OUTSIDE := Vector2(1, 0)


class Box:
	var place: Transform3D
	var size: Vector3
	var key: Vector2  # boxes with the same key share a navmesh

	func _init(box_place: Transform3D, box_size: Vector3, box_key: Vector2) -> void:
		place = box_place
		size = box_size
		key = box_key

	## A summary that changes when the box does by enough to matter.
	func get_stamp() -> Array:
		return [place.origin.snappedf(0.05), place.basis.x.snappedf(0.02), size, key]

	func has_point(point: Vector3) -> bool:
		return AABB(-size / 2.0, size).has_point(place.affine_inverse() * point)


var _points: PackedVector3Array
var _cell: float
var _near: Dictionary[Vector2i, Array] = {}  # the indices of the points, by cell


## The box of a DaisyArea, in the space that [param inward] leads to. Its key is its factor of the
## travel cost, and 1 for deep water or else 0.
static func box_of(area: Node, inward: Transform3D) -> Box:
	var key := Vector2(area._travel_cost(), int(area.kind == area.Kind.DEEP_WATER))
	return Box.new(inward * Spatial.frame_of(area), Spatial.size_of(area.size), key)


## Returns navmeshes by key. What is in no box has the key [constant OUTSIDE].
static func cut(mesh: NavigationMesh, boxes: Array[Box]) -> Dictionary:
	var cutter := new(mesh)
	var polygons: Array[PackedInt32Array] = []
	for index in mesh.get_polygon_count():
		polygons.append(mesh.get_polygon(index))
	for box in boxes:
		for side: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
			var normal := (box.place.basis * side * Vector3(1, 0, 1)).normalized()
			polygons = cutter._split(polygons, Plane(normal, box.place * (side * box.size / 2.0)))
	var meshes := {}
	for polygon: PackedInt32Array in _without_folds(polygons):
		var key := cutter._key_of(polygon, boxes)
		if not meshes.has(key):
			meshes[key] = NavigationMesh.new()
			meshes[key].cell_size = mesh.cell_size
			meshes[key].cell_height = mesh.cell_height
			meshes[key].agent_radius = mesh.agent_radius
			meshes[key].vertices = cutter._points
		meshes[key].add_polygon(polygon)
	return meshes


## Welding may fold a sliver onto its neighbour. The two cancel out.
static func _without_folds(polygons: Array[PackedInt32Array]) -> Array:
	var kept := {}  # by their sorted corners
	for polygon in polygons:
		var corners := polygon.duplicate()
		corners.sort()
		if not kept.erase(corners):
			kept[corners] = polygon
	return kept.values()


func _init(mesh: NavigationMesh) -> void:
	_points = mesh.get_vertices()
	_cell = mesh.cell_size * WELD
	for index in _points.size():
		_near.get_or_add(_cell_of(_points[index]), []).append(index)


func _split(polygons: Array[PackedInt32Array], plane: Plane) -> Array[PackedInt32Array]:
	var result: Array[PackedInt32Array] = []
	var crossings: Dictionary[Vector2i, int] = {}
	for polygon in polygons:
		var sides: Array[float] = []
		for index in polygon:
			var distance := plane.distance_to(_points[index])
			sides.append(0.0 if absf(distance) < _cell else distance)
		if sides.min() >= 0.0 or sides.max() <= 0.0:
			result.append(polygon)
			continue
		var halves: Array[PackedInt32Array] = [PackedInt32Array(), PackedInt32Array()]
		for corner in polygon.size():
			var next := (corner + 1) % polygon.size()
			_extend(halves, polygon[corner], sides[corner])
			if sides[corner] * sides[next] < 0.0:
				var edge := Vector2i(polygon[corner], polygon[next])
				edge = Vector2i(mini(edge.x, edge.y), maxi(edge.x, edge.y))
				if not crossings.has(edge):
					crossings[edge] = _add_point(
						plane.intersects_segment(_points[edge.x], _points[edge.y])
					)
				_extend(halves, crossings[edge], 0.0)
		for half in halves:
			if half.size() >= 3:
				result.append(half)
	return result


func _extend(halves: Array[PackedInt32Array], index: int, side: float) -> void:
	if side >= 0.0 and index not in halves[0]:
		halves[0].append(index)
	if side <= 0.0 and index not in halves[1]:
		halves[1].append(index)


func _add_point(point: Vector3) -> int:
	var cell := _cell_of(point)
	for x in range(-1, 2):
		for y in range(-1, 2):
			for index: int in _near.get(cell + Vector2i(x, y), []):
				if _points[index].distance_to(point) < _cell * 0.99:
					return index
	_near.get_or_add(cell, []).append(_points.size())
	_points.append(point)
	return _points.size() - 1


func _cell_of(point: Vector3) -> Vector2i:
	return Vector2i(floori(point.x / _cell), floori(point.z / _cell))


func _key_of(polygon: PackedInt32Array, boxes: Array[Box]) -> Vector2:
	var middle := Vector3.ZERO
	for index in polygon:
		middle += _points[index] / polygon.size()
	var key := OUTSIDE
	for box in boxes:
		if box.has_point(middle):
			key = box.key
	return key
