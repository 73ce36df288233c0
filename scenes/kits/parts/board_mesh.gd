@tool
extends "../../parts/scenery/low_poly_mesh.gd"
## The upright board of Connect Four, on legs. Its holes are 1 m apart, the lowest 2 m up.

const BLUE := Color("3566c4")
const HOLE := 0.4  # radius in metres
const SIDES := 16


func _build() -> void:
	for column in 7:
		for row in 6:
			_add_cell(Vector3(column - 3.0, row + 2.0, 0.12))
	_box(Vector3(0.0, 1.5, -0.2), Vector3(7.0, 6.0, 0.1), Color("1b2a4d"))
	_box(Vector3(0.0, 1.25, 0.0), Vector3(7.0, 0.25, 0.5), WOOD)
	for side: float in [-3.68, 3.68]:
		_box(Vector3(side, 0.0, 0.0), Vector3(0.36, 7.7, 0.55), WOOD)
		_box(Vector3(side, 0.0, 0.0), Vector3(0.5, 0.6, 1.8), DARK_WOOD, Vector2(1.0, 0.35))
		_lump(Vector3(side, 7.85, 0.0), Vector3.ONE * 0.28, DARK_WOOD)


## Adds a square with a round hole.
func _add_cell(centre: Vector3) -> void:
	for side in SIDES:
		var corners := PackedVector3Array()
		for step in 2:
			var out := Vector3.RIGHT.rotated(Vector3.BACK, (side + step) * TAU / SIDES)
			corners.insert(0, centre + out * HOLE)
			corners.append(centre + out * 0.5 / maxf(absf(out.x), absf(out.y)))
		_face(corners, centre + Vector3.FORWARD, BLUE)
