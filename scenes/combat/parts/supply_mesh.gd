@tool
extends "../../parts/scenery/low_poly_mesh.gd"
## Low cover that fills 3 by 1.1 by 1 m, or a medkit. Its origin is on the ground.

enum Kind { SANDBAGS, CRATES, BARRELS, MEDKIT }

const SACKING := Color("a39a6c")
const PAINTS: Array[Color] = [Color("3f6f7c"), Color("a8483a"), Color("3f6f7c")]

@export var kind := Kind.SANDBAGS:
	set(value):
		kind = value
		request_update()


func _build() -> void:
	match kind:
		Kind.SANDBAGS:
			for layer in 4:
				_add_sandbags(layer)
		Kind.CRATES:
			for index in 3:
				_pose = Transform3D(
					Basis(Vector3.UP, (index - 0.8) * 0.07), Vector3.RIGHT * (index - 1)
				)
				_add_crate(Color("5c6e48") if index == 1 else Color("a87a48"))
		Kind.BARRELS:
			for index in 3:
				_pose = Transform3D(Basis(), Vector3.RIGHT * (index - 1))
				_add_barrel(PAINTS[index])
		Kind.MEDKIT:
			_box(Vector3.ZERO, Vector3(0.8, 0.35, 0.6), Color("f0f0ea"))
			_box(Vector3.ZERO, Vector3(0.46, 0.37, 0.14), Color("2fb860"))
			_box(Vector3.ZERO, Vector3(0.14, 0.37, 0.46), Color("2fb860"))


func _add_sandbags(layer: int) -> void:
	var count := 4 + layer % 2
	var length := 3.0 / count
	for index in count * 2:
		var foot := Vector3((index % count + 0.5) * length - 1.5, layer * 0.275, 0.0)
		foot.z = (0.27 - layer * 0.02) * (1.0 if index < count else -1.0)
		_pose = Transform3D(Basis(Vector3.UP, _random.randf_range(-0.09, 0.09)), foot)
		var color := _vary(SACKING, 0.22)
		_box(Vector3.ZERO, Vector3(length * 0.85, 0.13, 0.4), color, Vector2(1.17, 1.25))
		_box(Vector3.UP * 0.13, Vector3(length, 0.15, 0.5), color, Vector2(0.8, 0.7))


func _add_crate(color: Color) -> void:
	var frame := color.darkened(0.28)
	for plank in 4:
		_box(Vector3(0.0, 0.0, (plank - 1.5) * 0.22), Vector3(0.88, 1.06, 0.22), _vary(color, 0.15))
	for side in 4:
		_pose = _pose.rotated_local(Vector3.UP, PI / 2.0)
		_box(Vector3(0.42, 0.0, 0.42), Vector3(0.13, 1.11, 0.13), frame)
		_box(Vector3(0.0, 0.98, 0.42), Vector3(0.8, 0.12, 0.11), frame)
		_rod(Vector3(-0.4, 0.05, 0.43), Vector3(0.4, 1.0, 0.43), Vector2(0.06, 0.06), frame, 4)


func _add_barrel(color: Color) -> void:
	_rod(Vector3.ZERO, Vector3.UP * 1.1, Vector2(0.46, 0.46), _vary(color, 0.15), 10)
	for height: float in [0.3, 0.68, 1.02]:
		_rod(
			Vector3.UP * height,
			Vector3.UP * (height + 0.06),
			Vector2(0.5, 0.5),
			color.darkened(0.3),
			10
		)
	_rod(Vector3(0.22, 1.1, 0.1), Vector3(0.22, 1.13, 0.1), Vector2(0.07, 0.07), IRON)
