@tool
extends "../../parts/scenery/low_poly_mesh.gd"
## A building beside a race track, with its origin on the ground and its front to +Z.

enum Kind { GANTRY, GRANDSTAND }

const RED := Color("c9423a")
const WHITE := Color("ecebe4")

@export var kind := Kind.GANTRY:
	set(value):
		kind = value
		request_update()


func _build() -> void:
	if kind == Kind.GANTRY:
		_add_gantry()
	else:
		_add_grandstand()


func _add_gantry() -> void:
	for side: float in [-7.6, 7.6]:
		_box(Vector3(side, 0.0, 0.0), Vector3(0.7, 8.0, 0.7), RED)
	for column in 24:
		for row in 2:
			var color := WHITE if (column + row) % 2 == 0 else IRON
			var x := column - 11.5
			_box(Vector3(x * 0.62, 6.7 + row * 0.62, 0.0), Vector3(0.62, 0.62, 0.3), color)
			_box(Vector3(x * 0.42, 0.0, row * 0.42), Vector3(0.42, 0.07, 0.42), color)


func _add_grandstand() -> void:
	for row in 5:
		_box(Vector3(0.0, 0.0, row * -1.2), Vector3(30.0, 0.6 + row * 0.6, 1.2), _vary(STONE, 0.2))
		for seat in 36:
			if _random.randf() < 0.7:
				_add_spectator(Vector3((seat - 17.5) * 0.8, 0.6 + row * 0.6, row * -1.2))
	for bay in 10:
		var x := (bay - 4.5) * 3.0
		var color := RED if bay % 2 == 0 else WHITE
		_box(Vector3(x, 0.0, 0.8), Vector3(3.0, 1.2, 0.15), color)
		_box(Vector3(x, 0.0, -5.4), Vector3(0.2, 6.0, 0.2), IRON)
		_box(Vector3(x, 6.0, -3.4), Vector3(3.0, 0.9, 5.0), color, Vector2(1.0, 0.0))


func _add_spectator(seat: Vector3) -> void:
	_box(seat, Vector3(0.48, 0.75, 0.3), Color.from_hsv(_random.randf(), 0.55, 0.8))
	_box(seat + Vector3.UP * 0.78, Vector3.ONE * 0.27, _vary(Color("e8bf9a"), 0.5))
