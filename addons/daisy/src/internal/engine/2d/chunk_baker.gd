extends RefCounted
## Bakes a 2D navmesh for one size of body, on the path worker. The level is baked in square chunks,
## so that a change bakes only its own again, and no polygon is long enough to mislead a search.

const NavShapes := preload("nav_shapes.gd")
const Shapes2D := preload("shapes_2d.gd")

## Pixels by which the chunks are off the grid. An edge that lay on a chunk's border would not match
## its neighbour's.
const OFF_GRID := Vector2(0.37, 0.41)
## Pixels within which two corners become one.
const WELD := 0.05


## Convex polygons in global pixels, which share their corners.
class Mesh2D:
	var vertices := PackedVector2Array()
	var polygons: Array[PackedInt32Array] = []
	var _near: Dictionary[Vector2i, int] = {}

	func add(corners: PackedVector2Array) -> void:
		var polygon := PackedInt32Array()
		for corner in corners:
			var index := _index_of(corner)
			if index not in polygon:
				polygon.append(index)
		if polygon.size() >= 3:
			polygons.append(polygon)

	func _index_of(point: Vector2) -> int:
		var cell := Vector2i((point / WELD).round())
		if not _near.has(cell):
			for x in range(-1, 2):
				for y in range(-1, 2):
					_near.get_or_add(cell + Vector2i(x, y), vertices.size())
			vertices.append(point)
		return _near[cell]


var _clearance: float
## From global pixels to the space of the bake. Godot keeps one distance from walls all round,
## so the level is squeezed along the axis in which the body is longer.
var _to_bake: Transform2D
var _layers: int
var _mask: int
var _size: int
var _border: int
var _by_chunk: Dictionary[NavShapes, Dictionary] = {}  # the polygons in and around each chunk
## By chunk, a hash of what it was baked from, and its convex polygons by their floor's terms.
var _baked: Dictionary[Vector2i, Array] = {}


## Floors count if they are on the navigation [param layers], and solids if they are on the physics
## layers [param mask]. [param clearance] and [param chunk_size] are in pixels.
func _init(clearance: Vector2, layers: int, mask: int, chunk_size: float) -> void:
	_clearance = minf(clearance.x, clearance.y)
	_to_bake = Transform2D(0.0, Vector2.ONE * _clearance / clearance, 0.0, OFF_GRID)
	_layers = layers
	_mask = mask
	_size = ceili(maxf(chunk_size, _clearance * 8.0))
	_border = ceili(_clearance * 3.0) + 2


## Returns a navmesh for each pair of a travel cost and an enter cost.
func bake(sources: Array) -> Dictionary[Vector2, Mesh2D]:
	var chunks := _sort_into_chunks(sources)
	var before := _baked
	var meshes: Dictionary[Vector2, Mesh2D] = {}
	_baked = {}
	for chunk in chunks:
		var state := hash(chunks[chunk])
		var is_known: bool = before.has(chunk) and before[chunk][0] == state
		_baked[chunk] = before[chunk] if is_known else [state, _bake_chunk(chunk, chunks[chunk])]
		for terms: Vector3 in _baked[chunk][1]:
			for polygon: PackedVector2Array in _baked[chunk][1][terms]:
				if not meshes.has(Vector2(terms.x, terms.y)):
					meshes[Vector2(terms.x, terms.y)] = Mesh2D.new()
				meshes[Vector2(terms.x, terms.y)].add(polygon)
	return meshes


## Each chunk gets a list of parts. A part is a NavShapes.Kind, its terms and its polygons.
func _sort_into_chunks(sources: Array) -> Dictionary[Vector2i, Array]:
	var known := _by_chunk
	var chunks: Dictionary[Vector2i, Array] = {}
	_by_chunk = {}
	for source: RefCounted in sources:
		for shapes: NavShapes in source.list_shapes():
			if shapes.layers & (_layers if shapes.kind == NavShapes.Kind.FLOOR else _mask):
				_by_chunk[shapes] = known[shapes] if known.has(shapes) else _divide(shapes)
				for chunk: Vector2i in _by_chunk[shapes]:
					var part := [shapes.kind, shapes.terms, _by_chunk[shapes][chunk]]
					chunks.get_or_add(chunk, []).append(part)
	return chunks


func _divide(shapes: NavShapes) -> Dictionary:
	var divided := {}
	for polygon in shapes.polygons:
		var shifted := _to_bake * polygon
		var bounds := Shapes2D.bounds_of(shifted).grow(_border)
		var low := Vector2i((bounds.position / _size).floor())
		var high := Vector2i((bounds.end / _size).floor())
		for x in range(low.x, high.x + 1):
			for y in range(low.y, high.y + 1):
				divided.get_or_add(Vector2i(x, y), []).append(shifted)
	return divided


## Where floors overlap, one that keeps a margin of its own wins, and then the later in the tree.
func _bake_chunk(chunk: Vector2i, parts: Array) -> Dictionary:
	var floors := parts.filter(func(part: Array) -> bool: return part[0] == NavShapes.Kind.FLOOR)
	var ranked: Array[Vector3] = []
	for has_margin: bool in [false, true]:
		for part: Array in floors:
			if (part[1].z > 0.0) == has_margin and part[1] not in ranked:
				ranked.append(part[1])
	var baked := {}
	for terms in ranked:
		baked[terms] = _partition(chunk, _gather(parts, terms, ranked), terms.z)
	return baked


## All floors are baked together, so that none keeps a margin from its neighbour. Then the others
## are cut away from the one with those [param terms].
func _gather(
	parts: Array, terms: Vector3, ranked: Array[Vector3]
) -> NavigationMeshSourceGeometryData2D:
	var geometry := NavigationMeshSourceGeometryData2D.new()
	var floors := []
	var solids := []
	var own := []
	var lesser := []
	for part: Array in parts:
		var polygons: Array = part[2]
		if part[0] == NavShapes.Kind.SOLID and terms.z == 0.0:
			solids.append_array(polygons)
		elif part[0] == NavShapes.Kind.SOLID:  # its margin may not be from this solid
			_carve(geometry, polygons, _clearance - 1.0)
		elif part[0] == NavShapes.Kind.CARVED:
			_carve(geometry, polygons)
		else:
			floors.append_array(polygons)
			if part[1] == terms:
				own.append_array(polygons)
			elif ranked.find(part[1]) > ranked.find(terms):
				_carve(geometry, polygons)
			else:
				lesser.append_array(polygons)
	# Godot 4.6 loses outlines that are appended to others, so they are all set at once.
	geometry.set_traversable_outlines(Array(floors, TYPE_PACKED_VECTOR2_ARRAY, &"", null))
	geometry.set_obstruction_outlines(Array(solids, TYPE_PACKED_VECTOR2_ARRAY, &"", null))
	_carve(geometry, _subtract(lesser, own))
	return geometry


func _carve(geometry: NavigationMeshSourceGeometryData2D, polygons: Array, margin := 0.0) -> void:
	for polygon: PackedVector2Array in polygons:
		if margin > 0.0:
			polygon = Geometry2D.offset_polygon(polygon, margin, Geometry2D.JOIN_MITER)[0]
		geometry.add_projected_obstruction(polygon, true)


## The convex pieces of [param polygons] that none of [param others] covers.
func _subtract(polygons: Array, others: Array) -> Array[PackedVector2Array]:
	if polygons.is_empty():
		return []
	var geometry := NavigationMeshSourceGeometryData2D.new()
	for polygon: PackedVector2Array in polygons:
		geometry.add_traversable_outline(polygon)
	for polygon: PackedVector2Array in others:
		geometry.add_obstruction_outline(polygon)
	var rest := NavigationPolygon.new()
	rest.agent_radius = 0.0
	NavigationServer2D.bake_from_source_geometry_data(rest, geometry)
	return NavShapes.pieces_of(rest)


func _partition(
	chunk: Vector2i, geometry: NavigationMeshSourceGeometryData2D, margin: float
) -> Array[PackedVector2Array]:
	var result := NavigationPolygon.new()
	result.agent_radius = maxf(_clearance - margin * minf(_to_bake.x.x, _to_bake.y.y), 0.0)
	result.baking_rect = Rect2(chunk * _size, Vector2.ONE * _size).grow(_border)
	result.border_size = _border
	NavigationServer2D.bake_from_source_geometry_data(result, geometry)
	result.vertices = _to_bake.affine_inverse() * result.vertices
	return NavShapes.pieces_of(result)
