extends RefCounted
## Tells where points of the game's world are on a viewport, in 3D or in 2D.

const Spatial := preload("../engine/spatial.gd")

## The share of a point's height by which it is drawn further up in 2D.
const RISE := 0.4

var _viewport: Viewport
var _camera: Camera3D  # null in 2D
var _is_2d: bool


func _init(viewport: Viewport, is_2d: bool) -> void:
	_viewport = viewport
	_is_2d = is_2d
	_camera = null if is_2d else viewport.get_camera_3d()


## Whether the viewport shows the world at all. In 3D that takes a camera.
func is_shown() -> bool:
	return _is_2d or _camera != null


func has_point(point: Vector3) -> bool:
	if _is_2d:
		return _viewport.get_visible_rect().has_point(project(point))
	return _camera.is_position_in_frustum(point)


func project(point: Vector3) -> Vector2:
	if _is_2d:
		return (
			_viewport.canvas_transform * Spatial.Pixels.of(point + Vector3.FORWARD * point.y * RISE)
		)
	return _camera.unproject_position(point)


## Metres from the camera, or in 2D from the middle of the screen.
func distance_to(point: Vector3) -> float:
	if _is_2d:
		var middle := (
			_viewport.canvas_transform.affine_inverse() * _viewport.get_visible_rect().get_center()
		)
		return Spatial.Pixels.to_metres(middle).distance_to(point)
	return _camera.global_position.distance_to(point)
