@tool
extends "low_poly_mesh.gd"
## A thing that furnishes a village or a street, with its origin on the ground and its front to +Z.

enum Kind {
	WELL,
	TABLE,
	PORCH_BED,
	ANVIL,
	SMITHY,
	HAYSTACK,
	BARRELS,
	LOGS,
	LAMP,
	SOIL,
	WINDMILL,
	SAILS,
	STALL,
	BENCH,
}

const STRAW := Color("d9b65a")
const LINEN := Color("ece4d0")

@export var kind := Kind.WELL:
	set(value):
		kind = value
		request_update()
## Colour of the roof, the blanket or the awning, for the kinds that have one.
@export var color := Color("b0533c"):
	set(value):
		color = value
		request_update()


func _build() -> void:
	call("_add_" + Kind.find_key(kind).to_lower())


func _add_well() -> void:
	_rod(Vector3.ZERO, Vector3.UP * 0.3, Vector2(0.75, 0.75), Color("3d7fae"), 9)
	for course in 3:
		for stone in 9:
			_pose = Transform3D(Basis(Vector3.UP, (stone + course * 0.5) * TAU / 9.0))
			_box(Vector3(0.0, course * 0.25, 0.75), Vector3(0.6, 0.25, 0.26), _vary(STONE, 0.25))
	_pose = Transform3D.IDENTITY
	for side: float in [-0.78, 0.78]:
		_box(Vector3(side, 0.7, 0.0), Vector3(0.14, 1.6, 0.14), DARK_WOOD)
	_rod(Vector3(-0.95, 1.6, 0.0), Vector3(0.95, 1.6, 0.0), Vector2(0.07, 0.07), WOOD)
	_rod(Vector3.UP * 1.2, Vector3.UP * 1.6, Vector2(0.02, 0.02), STRAW, 3)
	_rod(Vector3.UP * 0.95, Vector3.UP * 1.2, Vector2(0.13, 0.17), WOOD)
	_box(Vector3.UP * 2.25, Vector3(2.0, 0.55, 1.3), color, Vector2(1.0, 0.0))


func _add_table() -> void:
	_rod(Vector3.ZERO, Vector3.UP * 0.75, Vector2(0.4, 0.2), DARK_WOOD)
	_rod(Vector3.UP * 0.75, Vector3.UP * 0.85, Vector2(1.0, 1.0), WOOD.lightened(0.15), 10)
	_lump(Vector3.UP * 0.95, Vector3(0.3, 0.16, 0.2), Color("c98a3d"))
	for place in 4:
		var plate := Vector3(0.68, 0.85, 0.0).rotated(Vector3.UP, place * PI / 2.0)
		_rod(plate, plate + Vector3.UP * 0.05, Vector2(0.13, 0.2), LINEN, 8)
		_lump(plate + Vector3.UP * 0.08, Vector3.ONE * 0.08, color, 4)


func _add_porch_bed() -> void:
	for plank in 8:
		_box(Vector3(-2.2 + plank * 0.42, 0.0, -0.1), Vector3(0.4, 0.05, 2.8), _vary(WOOD, 0.2))
	_box(Vector3.ZERO, Vector3(1.1, 0.2, 2.15), DARK_WOOD)
	_box(Vector3(0.0, 0.0, -1.08), Vector3(1.1, 0.7, 0.08), DARK_WOOD)
	_box(Vector3(0.0, 0.2, 0.0), Vector3(1.0, 0.1, 2.05), LINEN)
	_box(Vector3(0.0, 0.2, 0.3), Vector3(1.04, 0.14, 1.5), color)
	_box(Vector3(0.0, 0.3, -0.78), Vector3(0.7, 0.08, 0.36), Color.WHITE, Vector2(0.8, 0.7))


func _add_anvil() -> void:
	_rod(Vector3.ZERO, Vector3.UP * 0.4, Vector2(0.45, 0.38), WOOD, 7)
	_box(Vector3.UP * 0.4, Vector3(0.55, 0.25, 0.4), IRON, Vector2(0.5, 0.5))
	_box(Vector3.UP * 0.62, Vector3(0.6, 0.2, 0.26), IRON.lightened(0.15), Vector2(1.4, 1.3))
	_rod(Vector3(0.35, 0.72, 0.0), Vector3(0.75, 0.78, 0.0), Vector2(0.1, 0.0), IRON, 4)
	_box(Vector3.UP * 0.82, Vector3(0.4, 0.04, 0.08), Color("ff8a30", 0.0))


func _add_smithy() -> void:
	_box(Vector3.ZERO, Vector3(4.6, 0.06, 3.4), STONE.darkened(0.25))
	_box(Vector3(0.0, 0.0, -1.5), Vector3(4.4, 2.9, 0.3), STONE)
	for side: float in [-2.05, 2.05]:
		_box(Vector3(side, 0.0, 0.5), Vector3(0.22, 2.9, 0.22), DARK_WOOD)
		_box(Vector3(side, 0.0, -0.5), Vector3(0.3, 1.0, 1.8), STONE.darkened(0.1))
	_box(Vector3(0.0, 2.9, -0.55), Vector3(5.0, 1.1, 2.7), color, Vector2(1.0, 0.0))
	_box(Vector3(0.0, 2.75, 0.5), Vector3(4.6, 0.16, 0.24), DARK_WOOD)
	_box(Vector3(-0.7, 0.0, 0.3), Vector3(1.7, 0.75, 1.7), Color("96604c"))
	_box(Vector3(-0.7, 0.75, 0.4), Vector3(1.2, 0.04, 1.1), Color("ff7a28", 0.0))
	_box(Vector3(-0.7, 0.75, -0.8), Vector3(1.5, 4.0, 1.0), STONE.darkened(0.15), Vector2(0.5, 0.7))
	_add_barrel(Vector3(1.1, 0.0, 0.8))


func _add_haystack() -> void:
	_rod(Vector3.ZERO, Vector3.UP * 0.7, Vector2(0.8, 0.75), STRAW.darkened(0.1), 8)
	_rod(Vector3.UP * 0.6, Vector3.UP * 1.2, Vector2(0.88, 0.5), STRAW, 8)
	_rod(Vector3.UP * 1.2, Vector3.UP * 1.55, Vector2(0.5, 0.0), STRAW.lightened(0.1), 8)


func _add_barrels() -> void:
	_add_barrel(Vector3.ZERO)
	_add_barrel(Vector3(0.75, 0.0, 0.2))
	_box(Vector3(0.2, 0.0, 0.85), Vector3.ONE * 0.62, WOOD.lightened(0.2))


func _add_barrel(foot: Vector3) -> void:
	_rod(foot, foot + Vector3.UP * 0.45, Vector2(0.29, 0.36), WOOD, 8)
	_rod(foot + Vector3.UP * 0.45, foot + Vector3.UP * 0.9, Vector2(0.36, 0.29), WOOD, 8)
	for height: float in [0.18, 0.66]:
		var hoop := foot + Vector3.UP * height
		_rod(hoop, hoop + Vector3.UP * 0.06, Vector2(0.34, 0.34), IRON, 8)


func _add_logs() -> void:
	for layer in 3:
		for index in 4 - layer:
			var middle := Vector3((index + layer * 0.5 - 1.5) * 0.4, 0.18 + layer * 0.33, 0.0)
			var half := Vector3.BACK * _random.randf_range(0.7, 0.85)
			_rod(middle - half, middle + half, Vector2(0.2, 0.2), _vary(WOOD, 0.3))
			_rod(middle - half * 1.02, middle + half * 1.02, Vector2(0.15, 0.15), STRAW)


func _add_lamp() -> void:
	_rod(Vector3.ZERO, Vector3.UP * 0.5, Vector2(0.14, 0.07), IRON)
	_rod(Vector3.ZERO, Vector3.UP * 2.6, Vector2(0.06, 0.045), IRON)
	_box(Vector3.UP * 2.6, Vector3(0.22, 0.38, 0.22), Color(LINEN, 0.0), Vector2(1.5, 1.5))
	_box(Vector3.UP * 2.98, Vector3(0.44, 0.2, 0.44), IRON, Vector2.ZERO)


func _add_soil() -> void:
	_box(Vector3.ZERO, Vector3(9.4, 0.03, 8.4), Color("5e4430"))
	for row in 8:
		var foot := Vector3(0.0, 0.03, row - 3.5)
		_box(foot, Vector3(9.0, 0.09, 0.7), _vary(Color("7a593b")), Vector2(0.98, 0.4))


func _add_windmill() -> void:
	_rod(Vector3.ZERO, Vector3.UP * 0.8, Vector2(2.2, 2.1), STONE, 8)
	_rod(Vector3.UP * 0.8, Vector3.UP * 5.4, Vector2(2.0, 1.35), LINEN.darkened(0.05), 8)
	_rod(Vector3.UP * 5.4, Vector3.UP * 7.3, Vector2(1.75, 0.0), color, 8)
	_rod(Vector3.UP * 5.6, Vector3(0.0, 5.6, 2.1), Vector2(0.16, 0.16), DARK_WOOD)
	_box(Vector3(0.0, 0.0, 1.8), Vector3(1.0, 1.9, 0.6), DARK_WOOD)
	_box(Vector3(0.0, 3.0, 1.4), Vector3(0.55, 0.7, 0.4), GLASS)


## The sails' origin is their hub, and they turn about z.
func _add_sails() -> void:
	for sail in 4:
		_pose = Transform3D(Basis(Vector3.BACK, sail * PI / 2.0))
		_box(Vector3.ZERO, Vector3(0.14, 3.6, 0.14), DARK_WOOD)
		_box(Vector3(0.45, 0.8, 0.0), Vector3(0.8, 2.7, 0.03), LINEN)
		for slat in 5:
			_box(Vector3(0.45, 0.8 + slat * 0.67, 0.0), Vector3(0.9, 0.05, 0.08), WOOD)


func _add_stall() -> void:
	_box(Vector3.ZERO, Vector3(1.7, 0.85, 0.9), WOOD)
	for side: float in [-0.85, 0.85]:
		_box(Vector3(side, 0.0, 0.0), Vector3(0.08, 2.2, 0.08), DARK_WOOD)
	for stripe in 7:
		var foot := Vector3((stripe - 3) * 0.28, 2.1, 0.0)
		_box(foot, Vector3(0.28, 0.4, 1.5), LINEN if stripe % 2 else color, Vector2(1.0, 0.0))
	for heap in 3:
		var fruit: Color = [Color("d9482f"), Color("e8b33a"), Color("6fa83f")][heap]
		_lump(Vector3((heap - 1) * 0.52, 0.9, 0.0), Vector3(0.24, 0.16, 0.34), fruit, 5)


func _add_bench() -> void:
	for side: float in [-0.7, 0.7]:
		_box(Vector3(side, 0.0, 0.0), Vector3(0.08, 0.42, 0.45), IRON)
		_box(Vector3(side, 0.0, -0.24), Vector3(0.08, 0.85, 0.06), IRON)
	_box(Vector3.UP * 0.42, Vector3(1.7, 0.06, 0.5), WOOD)
	_box(Vector3(0.0, 0.6, -0.2), Vector3(1.7, 0.28, 0.05), WOOD)
