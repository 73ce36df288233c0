@tool
extends "low_poly_mesh.gd"
## A timber-framed house with its origin on the ground and its door towards +Z.

## Size of the walls in metres. The roof comes on top.
@export var size := Vector3(3.4, 2.6, 3.0):
	set(value):
		size = value
		request_update()
## Colour of the plaster.
@export var wall_color := Color("e3d5b8"):
	set(value):
		wall_color = value
		request_update()
## Colour of the tiles.
@export var roof_color := Color("b0533c"):
	set(value):
		roof_color = value
		request_update()
## Whether a gable is above the door. Otherwise the eaves are.
@export var has_front_gable := true:
	set(value):
		has_front_gable = value
		request_update()


func _build() -> void:
	_box(Vector3.ZERO, size, wall_color)
	_box(Vector3.ZERO, Vector3(size.x + 0.14, 0.4, size.z + 0.14), STONE)
	_box(Vector3.UP * (size.y - 0.16), Vector3(size.x + 0.1, 0.16, size.z + 0.1), DARK_WOOD)
	for side in 4:
		var extent := size if side % 2 == 0 else Vector3(size.z, size.y, size.x)
		_pose = Transform3D(Basis(Vector3.UP, side * PI / 2.0))
		_pose = _pose.translated_local(Vector3.BACK * extent.z / 2.0)
		_box(Vector3.RIGHT * extent.x / 2.0, Vector3(0.22, size.y, 0.22), DARK_WOOD)
		var bays := maxi(roundi(extent.x / 1.7), 1)
		for bay in bays:
			var foot := Vector3.RIGHT * ((bay + 0.5) / bays - 0.5) * (extent.x - 0.3)
			if side == 0 and bay == (bays - 1) >> 1:
				_add_door(foot)
			else:
				_add_window(foot + Vector3.UP * 1.05, 0.75)
	_pose = Transform3D(Basis(Vector3.UP, 0.0 if has_front_gable else PI / 2.0))
	_pose.origin.y = size.y
	_add_roof(size.x if has_front_gable else size.z, size.z if has_front_gable else size.x)


func _add_door(foot: Vector3) -> void:
	_box(foot, Vector3(1.05, 2.0, 0.18), DARK_WOOD)
	_box(foot, Vector3(0.8, 1.87, 0.22), WOOD)
	_box(foot + Vector3(0.26, 0.95, 0.1), Vector3.ONE * 0.08, IRON)


func _add_window(foot: Vector3, width: float) -> void:
	_box(foot + Vector3.DOWN * 0.08, Vector3(width + 0.16, width + 0.16, 0.08), DARK_WOOD)
	_box(foot, Vector3(width, width, 0.12), GLASS)
	_box(foot, Vector3(0.05, width, 0.15), DARK_WOOD)
	_box(foot + Vector3.UP * width * 0.47, Vector3(width, 0.05, 0.15), DARK_WOOD)


func _add_roof(span: float, length: float) -> void:
	var rise := span * 0.45
	_box(Vector3.ZERO, Vector3(span, rise, length), wall_color, Vector2(0.0, 1.0))
	_box(Vector3(span * 0.24, 0.3, -length * 0.2), Vector3(0.45, rise + 0.2, 0.45), STONE)
	_box(Vector3(span * 0.24, rise + 0.5, -length * 0.2), Vector3(0.3, 0.1, 0.3), IRON)
	_box(Vector3.UP * rise, Vector3(0.24, 0.2, length + 0.7), roof_color.darkened(0.25))
	var eaves := _pose
	var row_width := (Vector2(span / 2.0, rise).length() + 0.4) / 4.0
	for turn: float in [0.0, PI]:
		_pose = eaves.rotated_local(Vector3.UP, turn)
		_add_window(Vector3(0.0, rise * 0.2, length / 2.0), rise * 0.3)
		_pose = _pose.translated_local(Vector3.UP * rise)
		_pose = _pose.rotated_local(Vector3.FORWARD, atan2(rise, span / 2.0))
		for row in 4:
			var tiles := Vector3(row_width, 0.2 - row * 0.035, length + 0.6)
			_box(Vector3.RIGHT * (row + 0.5) * row_width, tiles, roof_color.darkened(row % 2 * 0.1))
