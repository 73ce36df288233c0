@tool
extends "../../parts/scenery/low_poly_mesh.gd"
## A town house with shops below, rows of windows and a roof. Its origin is on the ground.

const STOREY := 2.8  # metres
const BAY := 2.1
const TRIM := Color("efe7d6")
const WALLS: Array[Color] = [
	Color("e2c9a0"),
	Color("eab08c"),
	Color("ecc878"),
	Color("b5d0bc"),
	Color("d9d3c4"),
	Color("f0dcc0"),
	Color("b4c6dc"),
]
const ROOFS: Array[Color] = [Color("b0533c"), Color("9a4836"), Color("c06a44"), Color("56657d")]
const AWNINGS: Array[Color] = [Color("c2453a"), Color("2f7d6d"), Color("3c66a8"), Color("dd9f2e")]

## Size of the walls in metres, which also chooses the colours. The roof comes on top.
@export var size := Vector3(9.0, 6.0, 9.0):
	set(value):
		size = value
		request_update()


func _build() -> void:
	_random.seed = hash(size)
	var wall := _pick(WALLS)
	var awning := _pick(AWNINGS)
	_box(Vector3.ZERO, size, wall)
	_box(Vector3.ZERO, Vector3(size.x + 0.04, STOREY, size.z + 0.04), wall.darkened(0.1))
	_box(Vector3.UP * STOREY, Vector3(size.x + 0.2, 0.16, size.z + 0.2), TRIM)
	_box(Vector3.UP * (size.y - 0.2), Vector3(size.x + 0.4, 0.25, size.z + 0.4), TRIM)
	_add_roof(_pick(ROOFS), wall)
	for side in 4:
		var extent := size if side % 2 == 0 else Vector3(size.z, size.y, size.x)
		_pose = Transform3D(Basis(Vector3.UP, side * PI / 2.0))
		_pose = _pose.translated_local(Vector3.BACK * extent.z / 2.0)
		_add_facade(extent.x, awning)


func _add_roof(color: Color, wall: Color) -> void:
	var eaves := Vector3(size.x + 0.6, 0.0, size.z + 0.6)
	var top := Vector3.UP * (size.y + 0.05)
	if size.y > 11.0:
		_box(top, eaves + Vector3.UP * 1.5, ROOFS[-1], Vector2(0.8, 0.8))
		_box(top + Vector3.UP * 1.5, eaves * 0.8 + Vector3.UP * 0.6, STONE, Vector2(0.3, 0.3))
	else:
		var ridge := Vector2(0.5, 0.0) if size.x > size.z else Vector2(0.0, 0.5)
		_box(top, eaves + Vector3.UP * 2.3, color, ridge)
	for chimney in 2:
		var foot := top + eaves * Vector3(0.4 * chimney - 0.2, 0.0, _random.randf() * 0.4 - 0.2)
		_box(foot, Vector3(0.6, 2.6, 0.8), wall.darkened(0.2))
		_box(foot + Vector3.UP * 2.6, Vector3(0.35, 0.2, 0.55), IRON)


func _add_facade(width: float, awning: Color) -> void:
	var bays := floori(width / BAY)
	var storeys := floori(size.y / STOREY)
	var door := _random.randi_range(0, bays - 1)
	var is_shop := _random.randf() < 0.6
	for bay in bays:
		var x := (bay + 0.5 - bays / 2.0) * BAY
		for storey in range(1, storeys):
			var sill := STOREY + 0.75 + (storey - 1) * (size.y - STOREY) / (storeys - 1)
			_add_opening(Rect2(x - 0.45, sill, 0.9, 1.4), _vary(GLASS.lightened(0.12), 0.3))
			_add_pane(Rect2(x - 0.03, sill, 0.06, 1.4), 0.12, TRIM)
		if bay == door:
			_add_opening(Rect2(x - 0.5, 0.0, 1.0, 2.1), DARK_WOOD)
		elif is_shop:
			_add_opening(Rect2(x - 0.8, 0.6, 1.6, 1.5), GLASS)
			_add_awning(x, awning)
		else:
			_add_opening(Rect2(x - 0.45, 0.9, 0.9, 1.2), GLASS)


func _add_awning(x: float, color: Color) -> void:
	for stripe in 5:
		var left := Vector3(x - 0.95 + stripe * 0.38, 2.7, 0.0)
		var right := left + Vector3.RIGHT * 0.38
		var out := Vector3(0.0, -0.5, 0.85)
		for behind: float in [-10.0, 10.0]:  # seen from above, and from below
			var cloth := TRIM if stripe % 2 else color
			_face([left, right, right + out, left + out], left + Vector3.UP * behind, cloth)


func _add_opening(area: Rect2, color: Color) -> void:
	_add_pane(area.grow(0.11), 0.06, TRIM)
	_add_pane(area, 0.09, color)


func _add_pane(area: Rect2, depth: float, color: Color) -> void:
	var low := Vector3(area.position.x, area.position.y, depth)
	var high := Vector3(area.end.x, area.end.y, depth)
	var corners := [low, Vector3(high.x, low.y, depth), high, Vector3(low.x, high.y, depth)]
	_face(corners, Vector3.ZERO, color)


func _pick(colors: Array[Color]) -> Color:
	return colors[_random.randi() % colors.size()]
