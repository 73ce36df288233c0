@tool
extends "../../parts/scenery/low_poly_mesh.gd"
## A part of the arena's desert fort, with its origin on the ground and its length along X.

enum Kind { WALL, TOWER, GATE, PILLAR, PAVING, RUBBLE, PALM, AGAVE, HOUSE }

const SANDSTONE := Color("c9a878")
const CLOTH := Color("2f6f78")
const FROND := Color("4f8048")

@export var kind := Kind.WALL:
	set(value):
		kind = value
		request_update()
## The size of a wall, a tower, a pillar, a house or an area of paving, in metres.
@export var size := Vector3.ONE:
	set(value):
		size = value
		request_update()


func _build() -> void:
	match kind:
		Kind.WALL:
			_add_wall()
		Kind.TOWER:
			_add_tower()
		Kind.GATE:
			_add_gate()
		Kind.PILLAR:
			_add_pillar()
		Kind.PAVING:
			_add_paving()
		Kind.RUBBLE:
			for index in 4:
				_pose = Transform3D(Basis(Vector3.UP, index * 1.9)).translated_local(
					Vector3.RIGHT * index * 0.22
				)
				_box(
					Vector3.ZERO,
					Vector3(0.4, 0.16, 0.26) / (1.0 + index * 0.4),
					_vary(SANDSTONE, 0.25)
				)
		Kind.PALM:
			_add_palm()
		Kind.AGAVE:
			for index in 9:
				var tip := Vector3(0.25 + index % 2 * 0.25, 0.6 - index % 2 * 0.3, 0.0)
				_rod(
					Vector3.ZERO,
					tip.rotated(Vector3.UP, index * 0.7),
					Vector2(0.1, 0.0),
					_vary(FROND, 0.2),
					3
				)
		Kind.HOUSE:
			_add_house()


func _add_wall() -> void:
	var count := roundi(size.x / 1.5)
	var length := size.x / count
	for index in count:
		var x := (index + 0.5) * length - size.x / 2.0
		for course in 4:
			var shift := (course % 2 - 0.5) * length / 2.0
			var stone := Vector3(length, size.y / 4.0, size.z + _random.randf() * 0.08)
			_box(Vector3(x + shift, course * stone.y, 0.0), stone, _vary(SANDSTONE, 0.18))
		if _random.randf() > 0.12:
			_box(Vector3(x, size.y, 0.0), Vector3(0.8, 0.5, size.z), _vary(SANDSTONE))
		if index % 6 == 2:
			_box(Vector3(x, 0.7, 0.0), Vector3(0.9, 1.6, size.z + 0.14), CLOTH)


func _add_tower() -> void:
	_box(Vector3.ZERO, size, SANDSTONE.darkened(0.08), Vector2(0.88, 0.88))
	_box(Vector3.UP * size.y, Vector3(size.x, 0.35, size.z), SANDSTONE)
	for turn in 4:
		_pose = Transform3D(Basis(Vector3.UP, turn * PI / 2.0))
		_box(Vector3(0.0, size.y * 0.62, size.z * 0.46), Vector3(0.3, 0.9, 0.15), IRON)
		for along: float in [0.0, 0.4]:
			var foot := Vector3(size.x * along, size.y + 0.35, size.z * 0.4)
			_box(foot, Vector3(size.x * 0.2, 0.55, size.z * 0.2), _vary(SANDSTONE))


func _add_gate() -> void:
	for plank in 8:
		_box(
			Vector3((plank - 3.5) * 0.5, 0.0, 0.0), Vector3(0.48, 3.2, 1.2), _vary(DARK_WOOD, 0.25)
		)
	for height: float in [0.6, 2.2]:
		_box(Vector3.UP * height, Vector3(4.0, 0.16, 1.28), IRON)
	for side: float in [-2.6, 2.6]:
		_box(Vector3.RIGHT * side, Vector3(1.2, 4.4, 1.6), SANDSTONE.darkened(0.06))
	_box(Vector3.UP * 3.2, Vector3(4.0, 0.8, 1.4), SANDSTONE)


func _add_pillar() -> void:
	_box(Vector3.ZERO, Vector3(size.x, 0.5, size.z), SANDSTONE.darkened(0.15))
	for course in 4:
		var stone := Vector3(size.x - 0.2, (size.y - 0.8) / 4.0, size.z - 0.2)
		_box(Vector3.UP * (0.5 + course * stone.y), stone, _vary(SANDSTONE, 0.2))
	_box(Vector3.UP * (size.y - 0.3), Vector3(size.x, 0.3, size.z), SANDSTONE)
	_box(Vector3.UP * 1.1, Vector3(0.8, 1.6, size.z - 0.12), CLOTH)
	_rod(Vector3.UP * size.y, Vector3.UP * (size.y + 0.35), Vector2(0.3, 0.6), IRON, 8)


## An oval of flagstones that thins out toward its edge, with rings of coloured ones.
func _add_paving() -> void:
	for row in int(size.z):
		for column in int(size.x):
			var foot := Vector3(
				column + row % 2 * 0.5 - size.x / 2.0, 0.0, row + 0.5 - size.z / 2.0
			)
			var out := Vector2(foot.x / size.x, foot.z / size.z).length() * 2.0
			if _random.randf() < maxf(0.05, (out - 0.7) / 0.3):
				continue
			var is_ring := size.x == size.z and (out < 0.1 or absf(out - 0.33) < 0.045)
			var color := Color("5f8c8c") if is_ring else Color("a8a090")
			_pose = Transform3D(Basis(Vector3.UP, _random.randf_range(-0.04, 0.04)), foot)
			_box(Vector3.ZERO, Vector3(0.93, 0.025, 0.93), _vary(color, 0.14))


func _add_palm() -> void:
	var top := Vector3.ZERO
	for joint in 5:
		var next := top + Vector3(joint * 0.1, 1.05, 0.0)
		_rod(top, next, Vector2(0.17, 0.23), _vary(WOOD, 0.2), 5)
		top = next
	for frond in 9:
		_pose = Transform3D(Basis(Vector3.UP, frond * TAU / 9.0), top)
		var bend := Vector3(1.2, 0.3 + frond % 2 * 0.35, 0.0)
		var rib: PackedVector3Array = [
			bend + Vector3(0, -0.15, -0.4), bend, bend + Vector3(0, -0.15, 0.4)
		]
		for end: Vector3 in [Vector3.ZERO, Vector3(2.6, bend.y - 1.0, 0.0)]:
			_loft(rib, [end, end, end], _vary(FROND, 0.2))


func _add_house() -> void:
	_box(Vector3.ZERO, size, Color("dcc39c"), Vector2(0.95, 0.95))
	var radius := minf(size.x, size.z) * 0.33
	_lump(Vector3.UP * size.y, Vector3.ONE * radius, Color("5f9c9c"), 9)
	_box(Vector3(0.0, 0.0, size.z / 2.0), Vector3(1.0, 1.9, 0.1), DARK_WOOD)
	for side: float in [-0.3, 0.3]:
		_box(Vector3(size.x * side, 1.4, size.z / 2.0 - 0.05), Vector3(0.5, 0.7, 0.1), IRON)
