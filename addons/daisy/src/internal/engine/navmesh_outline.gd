extends RefCounted
## The border of one navmesh in its own space, indexed so that asking costs a microsecond or two.
## Godot's own queries scan every polygon. Once built it never changes, so any thread may read it.

const CELL := 2.0
## Metres from an edge within which a cell lists it.
const MARGIN := 0.8
## Metres that feet may be above or below an edge for it to be on their floor.
const STOREY := 1.0
## Metres that an NPC may be over an edge and still be held by it.
const OVERSTEP := 0.3
const AT_CORNER := 0.02  # metres

## Start, end and outward direction of each edge.
var edges := PackedVector3Array()
var is_built := false

var _vertices: PackedVector3Array
var _polygons: Array
var _edges_near: Dictionary[Vector2i, PackedVector3Array] = {}
var _polygons_in: Dictionary[Vector2i, PackedInt32Array] = {}


func _init(mesh: NavigationMesh) -> void:
	_vertices = mesh.get_vertices()
	_polygons = mesh.get("polygons")


## Finds and indexes the edges. This is slow, so the path worker does it.
func build() -> void:
	var open: Dictionary[Vector2i, Vector3] = {}  # unshared edges, with their polygon's middle
	for polygon: PackedInt32Array in _polygons:
		var middle := Vector3.ZERO
		for index in polygon:
			middle += _vertices[index]
		var last := polygon[-1]
		for index in polygon:
			var edge := Vector2i(mini(last, index), maxi(last, index))
			if not open.erase(edge):
				open[edge] = middle / polygon.size()
			last = index
	for edge in open:
		var a := _vertices[edge.x]
		var b := _vertices[edge.y]
		var outward := Vector3(b.z - a.z, 0.0, a.x - b.x).normalized()
		if outward != Vector3.ZERO:
			var entry := PackedVector3Array([a, b, outward * signf(outward.dot(a - open[edge]))])
			edges.append_array(entry)
			for cell in _cells(AABB(a, Vector3.ZERO).expand(b).grow(MARGIN)):
				_edges_near.get_or_add(cell, PackedVector3Array()).append_array(entry)


## The edges near a point, laid out as [member edges].
func near(point: Vector3) -> PackedVector3Array:
	return _edges_near.get(Vector2i(floori(point.x / CELL), floori(point.z / CELL)), [])


## Whether the point is on the edge from [param a] to [param b], seen from above, and on its floor.
static func is_beside(point: Vector3, a: Vector3, b: Vector3) -> bool:
	var along := Vector2(b.x - a.x, b.z - a.z)
	var share := along.dot(Vector2(point.x - a.x, point.z - a.z)) / along.length_squared()
	return share > -0.001 and share < 1.001 and absf(lerpf(a.y, b.y, share) - point.y) < STOREY


## Whether a [param step] that meets the edge at [param index] of [param found] in [param point]
## only brushes a corner that juts into the navmesh, on its way along the corner's other side.
static func brushes_corner(
	found: PackedVector3Array, index: int, point: Vector3, step: Vector3
) -> bool:
	for corner: Vector3 in [found[index], found[index + 1]]:
		if absf((point - corner).cross(found[index + 2]).y) > AT_CORNER:  # along the edge
			continue
		for other in range(0, found.size(), 3):
			if other != index and (found[other] == corner or found[other + 1] == corner):
				var side := found[other] + found[other + 1] - 2.0 * corner
				return side.dot(found[index + 2]) > 0.01 and step.dot(found[other + 2]) < 0.001
	return false


## Whether an NPC can step onto this navmesh at [param point], going in [param direction].
func has_way_in(point: Vector3, direction: Vector3) -> bool:
	var found := near(point)
	for index in range(0, found.size(), 3):
		var outward := found[index + 2]
		if outward.dot(direction) < -0.9 and absf(outward.dot(found[index] - point)) <= OVERSTEP:
			if is_beside(point, found[index], found[index + 1]):
				return true
	return false


## Whether an NPC can walk straight from [param from], which is on this navmesh, to [param to]. Only
## the path worker may call it.
func is_open(from: Vector3, to: Vector3) -> bool:
	var end := to.move_toward(from, 0.05)  # a path's corner is on the border
	var flat_from := Vector2(from.x, from.z)
	var flat_end := Vector2(end.x, end.z)
	var samples := ceili(flat_from.distance_to(flat_end) / (2.0 * MARGIN))
	for sample in samples + 1:
		var point := from.lerp(end, sample / maxf(samples, 1.0))
		var found := near(point)
		for index in range(0, found.size(), 3):
			var a := found[index]
			var b := found[index + 1]
			if point.y > minf(a.y, b.y) - 2.0 * STOREY and point.y < maxf(a.y, b.y) + 2.0 * STOREY:
				var crossing: Variant = Geometry2D.segment_intersects_segment(
					flat_from, flat_end, Vector2(a.x, a.z), Vector2(b.x, b.z)
				)
				if crossing != null:
					return false
	return height_under(end + Vector3.UP * OVERSTEP) > end.y - OVERSTEP


## The height of the highest polygon at or below [param point], or -INF.
## Only one thread may use it, because the first call builds an index.
func height_under(point: Vector3) -> float:
	if _polygons_in.is_empty():
		_index_polygons()
	var best := -INF
	var cell := Vector2i(floori(point.x / CELL), floori(point.z / CELL))
	for index: int in _polygons_in.get(cell, []):
		var polygon: PackedInt32Array = _polygons[index]
		for corner in range(2, polygon.size()):
			var hit: Variant = Geometry3D.ray_intersects_triangle(
				point,
				Vector3.DOWN,
				_vertices[polygon[0]],
				_vertices[polygon[corner - 1]],
				_vertices[polygon[corner]]
			)
			if hit != null:
				best = maxf(best, hit.y)
	return best


func _index_polygons() -> void:
	for index in _polygons.size():
		var box := AABB(_vertices[_polygons[index][0]], Vector3.ZERO)
		for vertex: int in _polygons[index]:
			box = box.expand(_vertices[vertex])
		for cell in _cells(box):
			_polygons_in.get_or_add(cell, PackedInt32Array()).append(index)


func _cells(box: AABB) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for x in range(floori(box.position.x / CELL), floori(box.end.x / CELL) + 1):
		for z in range(floori(box.position.z / CELL), floori(box.end.z / CELL) + 1):
			cells.append(Vector2i(x, z))
	return cells
