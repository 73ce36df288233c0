@tool
extends "../../parts/scenery/low_poly_mesh.gd"
## A building or a prop of the skirmish, with its origin on the ground and its front towards +Z.

enum Kind { KEEP, TOWER, SCAFFOLD, TENT, PALISADE, MINE, ORE, STREAM, BRIDGE }

const MASONRY := Color("b3b0a8")
const GOLD := Color("ffcc3d")

@export var kind := Kind.KEEP:
	set(value):
		kind = value
		request_update()
## The side's colour, for roofs, flags and canvas.
@export var color := Color.WHITE:
	set(value):
		color = value
		request_update()


func _build() -> void:
	match kind:
		Kind.KEEP:
			_add_keep()
		Kind.TOWER:
			_add_tower()
		Kind.SCAFFOLD:
			_rod(Vector3.ZERO, Vector3.UP, Vector2(0.95, 0.9), MASONRY, 8)
			for side in 4:
				_pose = _pose.rotated(Vector3.UP, PI / 2.0)
				_box(Vector3(1.1, 0.0, 1.1), Vector3(0.14, 3.0, 0.14), WOOD)
				_box(Vector3(0.0, 2.2, 1.1), Vector3(2.5, 0.08, 0.35), WOOD.lightened(0.15))
		Kind.TENT:
			_rod(Vector3.ZERO, Vector3.UP * 1.3, Vector2(1.6, 1.45), Color("e8dfc8"), 8)
			_rod(Vector3.UP * 1.3, Vector3.UP * 2.7, Vector2(1.7, 0.0), color, 8)
			_box(Vector3(0.0, 0.0, 1.42), Vector3(0.9, 1.25, 0.15), IRON, Vector2(0.3, 1.0))
			_add_flag(Vector3.UP * 2.6, 0.5)
		Kind.PALISADE:
			for index in 30:
				var foot := Vector3((index - 14.5) * 0.4, 0.0, 0.0)
				var top := foot + Vector3.UP * _random.randf_range(1.5, 1.9)
				_rod(foot, top, Vector2(0.22, 0.2), _vary(WOOD, 0.25), 5)
				_rod(top, top + Vector3.UP * 0.35, Vector2(0.2, 0.0), WOOD.lightened(0.25), 5)
		Kind.MINE:
			_add_mine()
		Kind.ORE:
			_lump(Vector3.UP * 0.15, Vector3(0.42, 0.35, 0.42), STONE, 5)
			_add_nuggets(Vector3.UP * 0.2, 0.26, 4)
		Kind.STREAM:
			_add_stream()
		Kind.BRIDGE:
			for plank in range(-7, 8):
				_box(Vector3.RIGHT * plank * 0.46, Vector3(0.43, 0.07, 4.6), _vary(WOOD, 0.25))
			for side: float in [-2.2, 2.2]:
				_box(Vector3.BACK * side, Vector3(7.2, 0.18, 0.2), DARK_WOOD)


func _add_keep() -> void:
	_box(Vector3.ZERO, Vector3(3.4, 3.0, 3.4), MASONRY)
	_box(Vector3.UP * 3.0, Vector3(1.9, 2.0, 1.9), MASONRY.lightened(0.08))
	_box(Vector3.UP * 5.0, Vector3(2.3, 1.4, 2.3), color, Vector2.ZERO)
	_add_flag(Vector3.UP * 6.2, 1.0)
	_box(Vector3(0.0, 0.0, 1.7), Vector3(1.1, 1.7, 0.15), DARK_WOOD)
	for side in 4:
		_pose = _pose.rotated(Vector3.UP, PI / 2.0)
		var corner := Vector3(1.7, 0.0, 1.7)
		for course in 4:
			var foot := corner + Vector3.UP * course * 0.95
			_rod(foot, foot + Vector3.UP * 0.95, Vector2(0.72, 0.68), _vary(MASONRY, 0.16), 8)
		_rod(corner + Vector3.UP * 3.8, corner + Vector3.UP * 5.0, Vector2(0.9, 0.0), color, 8)
		_box(Vector3(0.0, 1.9, 1.7), Vector3(0.7, 1.0, 0.1), color)
		_box(Vector3(0.0, 4.0, 0.95), Vector3(0.35, 0.6, 0.06), IRON)
		for along: float in [-0.65, 0.0, 0.65]:
			_box(Vector3(along, 3.0, 1.55), Vector3(0.38, 0.35, 0.3), MASONRY)


func _add_tower() -> void:
	for course in 4:
		var radii := Vector2(1.0, 0.94) - Vector2.ONE * course * 0.07
		_rod(
			Vector3.UP * course * 0.7,
			Vector3.UP * (course + 1) * 0.7,
			radii,
			_vary(MASONRY, 0.16),
			8
		)
	_box(Vector3.UP * 2.8, Vector3(1.7, 0.55, 1.7), WOOD)
	for side in 4:
		_pose = _pose.rotated(Vector3.UP, PI / 2.0)
		_box(Vector3(0.75, 3.3, 0.75), Vector3(0.12, 0.8, 0.12), DARK_WOOD)
	_box(Vector3.UP * 4.1, Vector3(2.1, 0.9, 2.1), color, Vector2.ZERO)
	_add_flag(Vector3.UP * 4.9, 0.55)


func _add_flag(foot: Vector3, size: float) -> void:
	_rod(foot, foot + Vector3.UP * 1.5 * size, Vector2(0.04, 0.04), DARK_WOOD, 4)
	_box(
		foot + Vector3(0.5, 0.9, 0.0) * size, Vector3(1.0, 0.55, 0.04) * size, color.lightened(0.15)
	)


func _add_mine() -> void:
	_lump(Vector3(0.0, 0.9, -0.6), Vector3(2.6, 2.4, 2.0), STONE, 7)
	for side: float in [-1.0, 1.0]:
		_lump(Vector3(side * 2.3, 0.4, 0.0), Vector3(1.4, 1.3, 1.3), STONE.darkened(0.1))
		_add_nuggets(Vector3(side * 2.3, 0.9, 0.1), 0.85, 7)
		_box(Vector3(side * 0.75, 0.0, 1.6), Vector3(0.22, 1.8, 0.22), WOOD)
		_box(Vector3(side * 0.3, 0.0, 2.4), Vector3(0.07, 0.06, 2.0), IRON)
	_box(Vector3(0.0, 0.0, 1.0), Vector3(1.4, 1.75, 1.2), Color("1c1a1e"))
	_box(Vector3(0.0, 1.75, 1.2), Vector3(2.0, 0.22, 1.1), WOOD)
	_add_nuggets(Vector3(0.0, 2.3, -0.5), 1.1, 6)


func _add_nuggets(centre: Vector3, reach: float, count: int) -> void:
	for index in count:
		var out := Vector3(1.0, 0.3 + index % 2 * 0.4, 0.0).rotated(Vector3.UP, index * TAU / count)
		_lump(centre + out * reach, Vector3.ONE * (0.09 + reach * 0.2), GOLD, 4)


## Shallow water that winds along Z, with its banks.
func _add_stream() -> void:
	var bands: Dictionary[float, Color] = {
		2.5: Color("bfae80"), 1.9: Color("7cb8bc"), 1.2: Color("5aa0b8")
	}
	for width in bands:
		for step in range(-45, 45):
			var corners := PackedVector3Array()
			for corner: Vector2 in [Vector2(-1, 0), Vector2(1, 0), Vector2(1, 1), Vector2(-1, 1)]:
				var z := (step + corner.y) * 1.6
				var x := (
					3.0 * sin(z * 0.13)
					+ corner.x * (width + 0.25 * sin(z * 0.9 + corner.x + width))
				)
				corners.append(Vector3(x, 0.06 - width * 0.02, z))
			_face(corners, corners[0] + Vector3.DOWN, _vary(bands[width], 0.03))
