@tool
extends "low_poly_mesh.gd"
## A plant or a rock, with its origin on the ground.

enum Kind { PINE, OAK, BUSH, ROCK, GRASS, FLOWERS, WHEAT, CABBAGE, HILL }

@export var kind := Kind.PINE:
	set(value):
		kind = value
		request_update()
## Colour of the leaves, the petals or the stone.
@export var color := Color("3f7a4c"):
	set(value):
		color = value
		request_update()


func _build() -> void:
	match kind:
		Kind.PINE:
			_rod(Vector3.ZERO, Vector3.UP * 1.2, Vector2(0.24, 0.18), DARK_WOOD, 5)
			for tier in 3:
				var foot := Vector3.UP * (0.9 + tier * 1.1)
				var radii := Vector2(1.5 - tier * 0.35, 0.0)
				_pose = _pose.rotated(Vector3.UP, 0.45)
				_rod(foot, foot + Vector3.UP * 2.0, radii, color.lightened(tier * 0.04), 7)
		Kind.OAK:
			_rod(Vector3.ZERO, Vector3.UP * 2.2, Vector2(0.28, 0.16), DARK_WOOD, 5)
			_lump(Vector3(0.0, 3.1, 0.0), Vector3(1.5, 1.3, 1.5), color, 7)
			_lump(Vector3(1.0, 2.4, 0.4), Vector3(1.0, 0.85, 1.0), color.darkened(0.08), 5)
			_lump(Vector3(-0.85, 2.5, -0.5), Vector3(1.05, 0.9, 1.05), color.lightened(0.05), 5)
		Kind.BUSH:
			_lump(Vector3(0.0, 0.35, 0.0), Vector3(0.65, 0.55, 0.65), color)
			_lump(Vector3(0.55, 0.22, 0.2), Vector3(0.45, 0.38, 0.45), color.lightened(0.06), 5)
		Kind.ROCK:
			_lump(Vector3(0.0, 0.2, 0.0), Vector3(0.8, 0.55, 0.6), color, 5)
			_lump(Vector3(0.7, 0.08, 0.4), Vector3(0.32, 0.24, 0.3), color.darkened(0.1), 4)
		Kind.GRASS:
			for blade in 4:
				_rod(_near(0.1), _near(0.25) + Vector3.UP * 0.32, Vector2(0.05, 0.0), color, 3)
		Kind.FLOWERS:
			_add_stalks(3, 0.28, Color("4c8a42"), Vector2(0.09, 0.06))
		Kind.WHEAT:
			_add_stalks(5, 0.5, color.darkened(0.15), Vector2(0.055, 0.26))
		Kind.CABBAGE:
			_rod(Vector3.ZERO, Vector3.UP * 0.12, Vector2(0.14, 0.32), color.darkened(0.2))
			_lump(Vector3.UP * 0.18, Vector3(0.19, 0.17, 0.19), color, 5)
		Kind.HILL:
			_lump(Vector3.ZERO, Vector3(30.0, 14.0, 22.0), color, 9)


## Adds stalks with a head on each. [param head] has the radius and the height of a head.
func _add_stalks(count: int, height: float, stalk: Color, head: Vector2) -> void:
	for index in count:
		var foot := _near(0.22)
		var top := foot * 1.3 + Vector3.UP * height * _random.randf_range(0.8, 1.15)
		_rod(foot, top, Vector2(0.025, 0.015), stalk, 3)
		_rod(top, top + Vector3.UP * head.y, Vector2(head.x, head.x * 0.4), _vary(color), 4)


func _near(reach: float) -> Vector3:
	return Vector3(_random.randf_range(-reach, reach), 0.0, _random.randf_range(-reach, reach))
