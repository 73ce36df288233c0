extends RefCounted
## Makes plain tile sets and tile maps in code, for tests and benchmarks.

## The atlas coordinates of the three tiles. Low cover is solid, and also on [constant LOW_LAYER].
const FLOOR := Vector2i(0, 0)
const WALL := Vector2i(1, 0)
const LOW := Vector2i(2, 0)
const LOW_LAYER := 4
const BY_LETTER: Dictionary[String, Vector2i] = {".": FLOOR, "#": WALL, "=": LOW}


## [param width] is in pixels. An isometric tile is half as high.
static func make_set(width: int, shape := TileSet.TILE_SHAPE_SQUARE, navigates := true) -> TileSet:
	var tiles := TileSet.new()
	var is_isometric := shape == TileSet.TILE_SHAPE_ISOMETRIC
	tiles.tile_shape = shape
	tiles.tile_size = Vector2i(width, width >> int(is_isometric))
	if is_isometric:
		tiles.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	tiles.add_physics_layer()
	tiles.add_physics_layer()
	tiles.set_physics_layer_collision_layer(1, 1 | LOW_LAYER)
	var image := Image.create_empty(3 * width, tiles.tile_size.y, false, Image.FORMAT_RGB8)
	var atlas := TileSetAtlasSource.new()
	for index in 3:
		var color: Color = [Color.DIM_GRAY, Color.BLACK, Color.SADDLE_BROWN][index]
		image.fill_rect(Rect2i(Vector2i(index * width, 0), tiles.tile_size), color)
	atlas.texture = ImageTexture.create_from_image(image)
	atlas.texture_region_size = tiles.tile_size
	tiles.add_source(atlas, 0)
	for tile: Vector2i in [FLOOR, WALL, LOW]:
		atlas.create_tile(tile)
	for tile: Vector2i in [WALL, LOW]:
		atlas.get_tile_data(tile, 0).add_collision_polygon(tile.x - 1)
		atlas.get_tile_data(tile, 0).set_collision_polygon_points(tile.x - 1, 0, outline_of(tiles))
	if navigates:
		var polygon := NavigationPolygon.new()
		polygon.vertices = outline_of(tiles)
		polygon.add_polygon(range(polygon.vertices.size()))
		tiles.add_navigation_layer()
		atlas.get_tile_data(FLOOR, 0).set_navigation_polygon(0, polygon)
	return tiles


## Each letter of [constant BY_LETTER] is a tile, and any other leaves its cell empty.
static func make_map(rows: Array, tiles: TileSet) -> TileMapLayer:
	var map := TileMapLayer.new()
	map.tile_set = tiles
	for y in rows.size():
		for x: int in rows[y].length():
			if BY_LETTER.has(rows[y][x]):
				map.set_cell(Vector2i(x, y), 0, BY_LETTER[rows[y][x]])
	return map


static func outline_of(tiles: TileSet) -> PackedVector2Array:
	var corners := [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]
	if tiles.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		corners = [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]
	elif tiles.tile_shape == TileSet.TILE_SHAPE_HEXAGON:
		corners = [Vector2.UP, Vector2(1, -0.5), Vector2(1, 0.5)]
		corners += [Vector2.DOWN, Vector2(-1, 0.5), Vector2(-1, -0.5)]
	return Transform2D.IDENTITY.scaled(tiles.tile_size / 2.0) * PackedVector2Array(corners)
