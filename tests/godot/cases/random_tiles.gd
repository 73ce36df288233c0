extends "../planar.gd"
## Run by test_random_levels.py. What is reachable is worked out here, from the tiles.

const SHAPES := [
	TileSet.TILE_SHAPE_SQUARE,
	TileSet.TILE_SHAPE_SQUARE,
	TileSet.TILE_SHAPE_SQUARE,
	TileSet.TILE_SHAPE_ISOMETRIC,
	TileSet.TILE_SHAPE_HEXAGON
]
## The sides of a tile, for each shape.
const SIDES := {
	TileSet.TILE_SHAPE_SQUARE: [0, 4, 8, 12],
	TileSet.TILE_SHAPE_ISOMETRIC: [2, 6, 10, 14],
	TileSet.TILE_SHAPE_HEXAGON: [0, 2, 6, 8, 10, 14]
}
## The metres across a tile of each shape, so that a passage of one tile fits one body.
const WIDTHS := [1, 3, 0, 3]
const KINDS := ["character", "character", "box", "rigid", "steered", "gliding"]
const SIZE := Vector2i(20, 16)
const TRIPS := 3
const LIMIT := 90.0

var _walking := 0
var _tile := 0


## Plays the levels side by side, five at a time.
func tour():
	_tile = int(OS.get_environment("TILE"))
	ProjectSettings.set_setting("daisy/pixels_per_metre", float(_tile))
	var first = int(OS.get_environment("FIRST_LEVEL"))
	for start in range(first, first + int(OS.get_environment("LEVELS")), SHAPES.size()):
		var seeds = range(start, start + SHAPES.size())
		var maps = seeds.map(_build)
		await ticks(5)
		for level_index in maps.size():
			var islands = _find_islands(maps[level_index])
			var starts = islands.keys()
			for index in KINDS.size():
				_travel(index, seeds[level_index], maps[level_index], islands, starts)
		while _walking > 0:
			await ticks(10)
		for each in maps:
			each.free()


## Straight walls and single blocks, which leave passages one tile wide and some closed rooms.
func _build(level_seed):
	var random = RandomNumberGenerator.new()
	random.seed = level_seed
	var tile_shape = SHAPES[level_seed % SHAPES.size()]
	var width = _tile * WIDTHS[tile_shape]
	var built = Tiles.make_map([], Tiles.make_set(width, tile_shape))
	for x in SIZE.x:
		for y in SIZE.y:
			var is_edge = x in [0, SIZE.x - 1] or y in [0, SIZE.y - 1]
			var is_wall = is_edge or random.randf() < 0.1
			built.set_cell(Vector2i(x, y), 0, Tiles.WALL if is_wall else Tiles.FLOOR)
	for _wall in 12:
		var from = Vector2i(random.randi() % SIZE.x, random.randi() % SIZE.y)
		var way = [Vector2i.RIGHT, Vector2i.DOWN][random.randi() % 2]
		for step in random.randi_range(3, 10):
			built.set_cell((from + way * step).min(SIZE - Vector2i.ONE), 0, Tiles.WALL)
	return put(built, Vector2(0, 40 * _tile * (level_seed % SHAPES.size())))


## Returns the first cell of each floor cell's island.
func _find_islands(tiles):
	var islands = {}
	for first in tiles.get_used_cells_by_id(0, Tiles.FLOOR):
		var open_cells = [first]
		while not open_cells.is_empty():
			var at = open_cells.pop_back()
			if not islands.has(at) and tiles.get_cell_atlas_coords(at) == Tiles.FLOOR:
				islands[at] = first
				for side in SIDES[tiles.tile_set.tile_shape]:
					open_cells.append(tiles.get_neighbor_cell(at, side))
	return islands


func _travel(index, level_seed, tiles, islands, starts):
	_walking += 1
	var random = RandomNumberGenerator.new()
	random.seed = level_seed * KINDS.size() + index
	var here = starts.pop_at(random.randi() % starts.size())
	var is_box = KINDS[index] == "box"
	var size = Vector2(0.55, 0.55) * _tile if is_box else 0.35 * _tile
	var start = tiles.to_global(tiles.map_to_local(here))
	var npc = walker(start, "character" if is_box else KINDS[index], size)
	for trip in TRIPS:
		var there = islands.keys()[random.randi() % islands.size()]
		var goal = tiles.to_global(tiles.map_to_local(there))
		var record = {"level": level_seed, "npc": index, "from": npc.global_position / _tile}
		var order = npc.receive_order(DaisyOrder.move_to(goal))
		order.pace = random.randi() % 2
		var began = now()
		while order.outcome == DaisyOrder.PENDING and now() - began < LIMIT:
			await ticks(5)
		var ending = "hung" if order.outcome == DaisyOrder.PENDING else String(order.reason)
		if order.outcome == DaisyOrder.COMPLETED:
			ending = "arrived" if npc.global_position.distance_to(goal) < 1.5 * _tile else "astray"
		record.merge({"reachable": islands[here] == islands[there], "ending": ending})
		record.merge({"to": goal / _tile, "at": npc.global_position / _tile})
		note("trip", record)
		checks += 1
	(npc if npc.get_parent() == plane else npc.get_parent()).free()
	_walking -= 1
