@tool
extends RefCounted
## The navigation and collision polygons of every tile of a TileSet, as plain data that any thread
## may read.

const NavShapes := preload("nav_shapes.gd")

## By a tile's source, atlas coordinates and alternative, its parts. Each is a NavShapes.Kind, its
## layers and a polygon.
var tiles: Dictionary[Vector4i, Array] = {}
## The outline of one cell.
var cell: PackedVector2Array
var has_navigation := false
## Whether the TileSet has changed since it was read.
var is_stale := false


func _init(tile_set: TileSet) -> void:
	tile_set.changed.connect(_on_changed, CONNECT_ONE_SHOT)
	cell = _outline_of(tile_set)
	for index in tile_set.get_source_count():
		var id := tile_set.get_source_id(index)
		var atlas := tile_set.get_source(id) as TileSetAtlasSource
		for number in atlas.get_tiles_count() if atlas else 0:
			var at := atlas.get_tile_id(number)
			for variant in atlas.get_alternative_tiles_count(at):
				var alternative := atlas.get_alternative_tile_id(at, variant)
				var parts := _read(tile_set, atlas.get_tile_data(at, alternative))
				tiles[Vector4i(id, at.x, at.y, alternative)] = parts


func _read(tile_set: TileSet, tile: TileData) -> Array[Array]:
	var parts: Array[Array] = []
	for layer in tile_set.get_navigation_layers_count():
		var source := tile.get_navigation_polygon(layer)
		for polygon in NavShapes.pieces_of(source) if source else []:
			has_navigation = true
			parts.append(
				[NavShapes.Kind.FLOOR, tile_set.get_navigation_layer_layers(layer), polygon]
			)
	for layer in tile_set.get_physics_layers_count():
		for index in tile.get_collision_polygons_count(layer):
			var layers := tile_set.get_physics_layer_collision_layer(layer)
			parts.append(
				[NavShapes.Kind.SOLID, layers, tile.get_collision_polygon_points(layer, index)]
			)
	return parts.filter(func(part: Array) -> bool: return part[2].size() >= 3)


func _outline_of(tile_set: TileSet) -> PackedVector2Array:
	var corners: PackedVector2Array = [
		Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)
	]
	if tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		corners = [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]
	elif tile_set.tile_shape == TileSet.TILE_SHAPE_HEXAGON:
		corners = [Vector2.UP, Vector2(1, -0.5), Vector2(1, 0.5)]
		corners += Transform2D(PI, Vector2.ZERO) * corners
		if tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_VERTICAL:
			corners = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) * corners
	return Transform2D.IDENTITY.scaled(tile_set.tile_size / 2.0) * corners


func _on_changed() -> void:
	is_stale = true
