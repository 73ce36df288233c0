extends RefCounted
## A TileMapLayer as it was at one moment, as a source for bakes. Taking it is quick, and the path
## worker turns its cells into polygons.

const NavShapes := preload("nav_shapes.gd")
const TileCatalogue := preload("tile_catalogue.gd")

## Pixels by which a floor tile is grown, so that a hairline between two is no wall.
const OVERLAP := 0.6
## The layout of TileMapLayer.tile_map_data, in bytes.
const HEADER := 2
const CELL_BYTES := 12
const FLIP_H := TileSetAtlasSource.TRANSFORM_FLIP_H
const FLIP_V := TileSetAtlasSource.TRANSFORM_FLIP_V
const TRANSPOSE := TileSetAtlasSource.TRANSFORM_TRANSPOSE

## Whether the tiles' own navigation polygons are floor, and their collision polygons solid.
var has_floor: bool
var has_solids: bool
## The navigation layers on which each cell is floor as a whole, or 0.
var whole_cell_layers := 0
## The global middles of the cells at the corners of the painted part.
var corners := PackedVector2Array()

var _data: PackedByteArray
var _catalogue: TileCatalogue
var _basis: Transform2D
## In every layout, the cells repeat after two in each direction. These are the middles of the first
## four, and the offsets of one repeat.
var _middles := PackedVector2Array()
var _repeat: Transform2D
var _shapes: Dictionary[Vector2i, NavShapes] = {}  # by kind and layers
var _is_expanded := false
var _is_only_walls: Variant  # null until it is asked for


func _init(layer: TileMapLayer, data: PackedByteArray, catalogue: TileCatalogue) -> void:
	var place := layer.global_transform
	_data = data
	_catalogue = catalogue
	_basis = Transform2D(place.x, place.y, Vector2.ZERO)
	for cell: Vector2i in [Vector2i(0, 0), Vector2i(1, 0), Vector2i(0, 1), Vector2i(1, 1)]:
		_middles.append(place * layer.map_to_local(cell))
	var right := place * layer.map_to_local(Vector2i(2, 0)) - _middles[0]
	var down := place * layer.map_to_local(Vector2i(0, 2)) - _middles[0]
	_repeat = Transform2D(right, down, Vector2.ZERO)
	var used := layer.get_used_rect()
	for x: int in [used.position.x, used.end.x - 1]:
		for y: int in [used.position.y, used.end.y - 1]:
			corners.append(place * layer.map_to_local(Vector2i(x, y)))


## Whether every tile has a collision polygon, and none is floor by a navigation polygon.
func is_only_walls() -> bool:
	if _is_only_walls == null:
		var at := HEADER
		while at < _data.size() and _is_wall(_catalogue.tiles.get(_key_at(at), [])):
			at += CELL_BYTES
		_is_only_walls = has_solids and at >= _data.size()
	return _is_only_walls


## Only the path worker may call it.
func list_shapes() -> Array:
	if not _is_expanded:
		_is_expanded = true
		_expand()
	return _shapes.values()


func _expand() -> void:
	var data := _data
	var known: Dictionary[int, Array] = {}  # the parts of each tile that has come up
	for at in range(HEADER, data.size(), CELL_BYTES):
		var tile := data.decode_s64(at + 4)
		if not known.has(tile):
			known[tile] = _list_parts(at)
		var x := data.decode_s16(at)
		var y := data.decode_s16(at + 2)
		var middle := _middles[(x & 1) + 2 * (y & 1)] + _repeat * Vector2(x >> 1, y >> 1)
		var place := Transform2D(0.0, middle)
		for part: Array in known[tile]:
			part[0].append(place * (part[1] as PackedVector2Array))


## For each polygon of the tile at that byte: the list that it goes in, and its points.
func _list_parts(at: int) -> Array[Array]:
	var alternative := _data.decode_u16(at + 10)
	var key := _key_at(at)
	var turn := Transform2D.IDENTITY
	if alternative & TRANSPOSE:
		turn = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	turn = turn.scaled(
		Vector2(-1 if alternative & FLIP_H else 1, -1 if alternative & FLIP_V else 1)
	)
	var parts: Array[Array] = []
	for part: Array in _catalogue.tiles.get(key, []):
		if has_floor if part[0] == NavShapes.Kind.FLOOR else has_solids:
			_add_part(parts, part[0], part[1], _basis * turn * (part[2] as PackedVector2Array))
	if whole_cell_layers != 0 and _catalogue.tiles.has(key):
		_add_part(parts, NavShapes.Kind.FLOOR, whole_cell_layers, _basis * _catalogue.cell)
	return parts


func _add_part(
	parts: Array[Array], kind: NavShapes.Kind, layers: int, polygon: PackedVector2Array
) -> void:
	var shapes: NavShapes = _shapes.get_or_add(Vector2i(kind, layers), NavShapes.new(kind, layers))
	var grown: Array = [polygon]
	if kind == NavShapes.Kind.FLOOR:
		grown = Geometry2D.offset_polygon(polygon, OVERLAP, Geometry2D.JOIN_MITER).slice(0, 1)
	for each: PackedVector2Array in grown:
		parts.append([shapes.polygons, NavShapes.wind(each)])


func _key_at(at: int) -> Vector4i:
	return Vector4i(
		_data.decode_u16(at + 4),
		_data.decode_u16(at + 6),
		_data.decode_u16(at + 8),
		_data.decode_u16(at + 10) & ~(FLIP_H | FLIP_V | TRANSPOSE)
	)


## The catalogue lists a tile's floors first.
func _is_wall(parts: Array) -> bool:
	return parts and parts[0][0] == NavShapes.Kind.SOLID
