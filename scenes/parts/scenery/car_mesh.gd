@tool
extends "low_poly_mesh.gd"
## A car that faces -Z, with its origin on the road. The paint is white, so that it can be tinted.

enum Kind { SALOON, RACER, WHEEL }

const WINDOW := Color(0.13, 0.17, 0.24)
const TYRE := Color(0.11, 0.11, 0.12)
const TRIM := Color(0.3, 0.3, 0.32)

## A racer has no wheels of its own. A wheel has its origin at its hub.
@export var kind := Kind.SALOON:
	set(value):
		kind = value
		request_update()


func _build() -> void:
	match kind:
		Kind.SALOON:
			_add_saloon()
		Kind.RACER:
			_add_racer()
		Kind.WHEEL:
			_add_wheel(Vector3.ZERO, 0.35, 0.36)


func _add_saloon() -> void:
	_box(Vector3.UP * 0.22, Vector3(1.6, 0.18, 3.85), TRIM)
	_add_panel(1.58, [Vector2(-1.85, 0.3), Vector2(-1.8, 0.74), Vector2(-0.8, 0.88)], 1.85)
	_add_cabin(Vector3(0.0, 0.86, 0.25), Vector3(1.46, 0.52, 2.25))
	for side: float in [-1.0, 1.0]:
		_box(Vector3(side * 0.52, 0.52, -1.82), Vector3(0.34, 0.16, 0.08), Color(1, 1, 1, 0))
		_box(Vector3(side * 0.55, 0.6, 1.84), Vector3(0.32, 0.14, 0.08), Color(0.7, 0.08, 0.06))
		for axle: float in [-1.15, 1.15]:
			_add_wheel(Vector3(side * 0.72, 0.32, axle), 0.32, 0.24)
	_box(Vector3(0.0, 0.48, -1.82), Vector3(0.55, 0.18, 0.08), TYRE)


func _add_racer() -> void:
	_box(Vector3.UP * 0.25, Vector3(1.75, 0.1, 4.25), TYRE)
	_add_panel(1.62, [Vector2(-2.1, 0.35), Vector2(-2.05, 0.52), Vector2(-0.8, 0.88)], 2.0)
	_add_cabin(Vector3(0.0, 0.86, 0.3), Vector3(1.4, 0.42, 2.2))
	_box(Vector3(0.0, 1.33, 0.3), Vector3(0.3, 0.02, 1.34), TRIM)
	_box(Vector3(0.0, 1.22, 1.9), Vector3(1.8, 0.06, 0.45), Color.WHITE)
	for side: float in [-1.0, 1.0]:
		_box(Vector3(side * 0.6, 0.85, 1.85), Vector3(0.07, 0.4, 0.25), TYRE)
		_box(Vector3(side * 0.9, 1.1, 1.9), Vector3(0.04, 0.28, 0.5), TRIM)
		_box(Vector3(side * 0.5, 0.62, 2.0), Vector3(0.45, 0.12, 0.06), Color(0.4, 0.05, 0.05))


## Adds the body. [param nose] is its outline from the front bumper to the windscreen, as z and y.
func _add_panel(width: float, nose: Array[Vector2], tail: float) -> void:
	var left := PackedVector3Array()
	var right := PackedVector3Array()
	for point: Vector2 in nose + [Vector2(tail, nose[-1].y), Vector2(tail, nose[0].y)]:
		left.append(Vector3(-width / 2.0, point.y, point.x))
		right.append(Vector3(width / 2.0, point.y, point.x))
	_loft(left, right, Color.WHITE)


func _add_cabin(foot: Vector3, size: Vector3) -> void:
	_box(foot, size, WINDOW, Vector2(0.85, 0.6))
	_box(foot, Vector3(size.x + 0.02, size.y, 0.12), Color.WHITE, Vector2(0.85, 1.0))
	_box(foot + Vector3.UP * size.y, Vector3(size.x * 0.87, 0.05, size.z * 0.62), Color.WHITE)


func _add_wheel(hub: Vector3, radius: float, width: float) -> void:
	var half := Vector3.RIGHT * width / 2.0
	_rod(hub - half, hub + half, Vector2.ONE * radius, TYRE, 10)
	_rod(hub - half * 1.1, hub + half * 1.1, Vector2.ONE * radius * 0.55, STONE, 5)
