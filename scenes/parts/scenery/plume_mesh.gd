@tool
extends "low_poly_mesh.gd"
## Puffs that rise from the origin. Give it the material flames.tres or smoke.tres.

const PUFFS := 22


func _init() -> void:
	custom_aabb = AABB(Vector3(-3.0, 0.0, -3.0), Vector3(6.0, 8.0, 6.0))


func _build() -> void:
	for puff in PUFFS:
		_tag = Vector2(puff / float(PUFFS), _random.randf())
		_lump(Vector3.ZERO, Vector3.ONE, Color.WHITE, 4)
