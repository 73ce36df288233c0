@tool
extends "../../parts/scenery/low_poly_mesh.gd"
## A gliding bird that faces -Z.


func _build() -> void:
	_lump(Vector3.ZERO, Vector3(0.07, 0.06, 0.2), Color.WHITE, 4)
	for side: float in [-1.0, 1.0]:
		var tip := Vector3(side * 0.42, 0.14, 0.1)
		for behind: Vector3 in [Vector3.UP, Vector3.DOWN]:
			_face([Vector3.FORWARD * 0.12, tip, Vector3.BACK * 0.1], behind, Color.WHITE)
