@tool
extends "low_poly_mesh.gd"
## A person for a MultiMesh, 1.8 m tall and facing -Z. The material swings the limbs.
##
## An instance's colour is that of its tunic, and the colour's alpha is 1 to walk or 0 to stand.

## The values of UV.x by which walker.gdshader colours a face.
enum Part { TUNIC, TROUSERS, SKIN, HAIR }

const WALKER := preload("walker.tres")


func _init() -> void:
	material = WALKER


func _build() -> void:
	_add(Part.TUNIC, 0.0, Vector3.UP * 0.82, Vector3(0.36, 0.63, 0.25), Vector2(1.2, 1.0))
	_add(Part.SKIN, 0.0, Vector3.UP * 1.47, Vector3(0.22, 0.23, 0.24), Vector2(1.15, 1.1))
	_add(Part.HAIR, 0.0, Vector3(0.0, 1.69, 0.01), Vector3(0.29, 0.12, 0.3), Vector2(0.7, 0.7))
	_add(Part.HAIR, 0.0, Vector3(0.0, 1.54, 0.08), Vector3(0.27, 0.15, 0.15), Vector2.ONE)
	for side: float in [-1.0, 1.0]:
		var leg := Vector3(0.13, 0.88, 0.16)
		_add(Part.TROUSERS, side * 0.88, Vector3(side * 0.1, 0.0, 0.0), leg, Vector2(1.25, 1.2))
		var hand := Vector3(side * 0.27, 0.78, 0.0)
		_add(Part.SKIN, side * -1.4, hand, Vector3(0.09, 0.12, 0.1), Vector2.ONE)
		var arm := Vector3(0.1, 0.53, 0.12)
		_add(Part.TUNIC, side * -1.4, hand + Vector3.UP * 0.12, arm, Vector2(1.2, 1.3))


## [param joint] is the height at which a limb swings, with the sign of its swing, or 0 for no limb.
func _add(part: Part, joint: float, foot: Vector3, size: Vector3, taper: Vector2) -> void:
	_tag = Vector2(part, joint)
	_box(foot, size, Color.WHITE, taper)
