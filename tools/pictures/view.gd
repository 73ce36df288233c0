@tool
extends RefCounted
## Reads the View3D and View2D of kinds.py.


static func transform_3d(view: Dictionary, scene: Node) -> Transform3D:
	var origin: Vector3 = (
		scene.get_node(view.follow).global_position if view.follow else Vector3.ZERO
	)
	var position := Vector3(view.position[0], view.position[1], view.position[2])
	var ahead := Vector3(view.target[0], view.target[1], view.target[2]) - position
	var up := Vector3.FORWARD if ahead.cross(Vector3.UP).is_zero_approx() else Vector3.UP
	return Transform3D(Basis.looking_at(ahead, up), origin + position)


static func centre_2d(view: Dictionary, scene: Node) -> Vector2:
	var origin: Vector2 = (
		scene.get_node(view.follow).global_position if view.follow else Vector2.ZERO
	)
	return origin + Vector2(view.centre[0], view.centre[1])
