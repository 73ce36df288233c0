@tool
extends EditorNode3DGizmoPlugin
## What Daisy's gizmos share. A handle changes one property of one object, with undo.


class Handle:
	var title: String
	var place: Vector3  # in the node's space
	var object: Object
	var property: StringName
	## Takes the point under the mouse, in the node's space, and returns the property's value.
	var read: Callable
	## The handle slides along this axis through the node's origin. If the axis is zero, it slides
	## on a horizontal plane.
	var axis := Vector3.ZERO

	func _init(its_title: String, at: Vector3, target: Object, which: StringName) -> void:
		title = its_title
		place = at
		object = target
		property = which


const FAR := 4096.0


func _init() -> void:
	create_handle_material("handles")


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	if not gizmo.get_node_3d().is_inside_tree():
		return
	_outline(gizmo, gizmo.get_node_3d())
	var places := PackedVector3Array()
	for handle in _handles(gizmo.get_node_3d()):
		places.append(handle.place)
	if places:
		gizmo.add_handles(places, get_material("handles", gizmo), [])


func _get_handle_name(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> String:
	return _handles(gizmo.get_node_3d())[id].title


func _get_handle_value(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> Variant:
	var handle := _handles(gizmo.get_node_3d())[id]
	return handle.object.get(handle.property)


func _set_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, camera: Camera3D, at: Vector2
) -> void:
	var node := gizmo.get_node_3d()
	var handle := _handles(node)[id]
	var inward := node.global_transform.affine_inverse()
	var from := inward * camera.project_ray_origin(at)
	var way := (inward.basis * camera.project_ray_normal(at)).normalized()
	var point: Variant = Plane(Vector3.UP, handle.place).intersects_ray(from, way)
	if handle.axis != Vector3.ZERO:
		point = (
			Geometry3D
			. get_closest_points_between_segments(
				Vector3.ZERO, handle.axis * FAR, from, from + way * FAR
			)[0]
		)
	if point != null:
		handle.object.set(handle.property, handle.read.call(point))
		node.update_gizmos()


func _commit_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, before: Variant, is_cancelled: bool
) -> void:
	var node := gizmo.get_node_3d()
	var handle := _handles(node)[id]
	if is_cancelled:
		handle.object.set(handle.property, before)
		node.update_gizmos()
		return
	commit(handle.title, node, handle.object, handle.property, before)


## Puts the change that a handle of [param node] has made into the scene's history.
static func commit(
	title: String, node: Node, object: Object, property: StringName, before: Variant
) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Change " + title, UndoRedo.MERGE_DISABLE, node)
	history.force_fixed_history()  # a profile may be a file of its own
	history.add_do_property(object, property, object.get(property))
	history.add_undo_property(object, property, before)
	if node is Node3D:
		history.add_do_method(node, &"update_gizmos")
		history.add_undo_method(node, &"update_gizmos")
	history.commit_action()
	if object is Resource:
		EditorInterface.set_object_edited(object, true)


## Pairs of points along a level arc. Angles are in degrees, to the left of -Z.
static func arc(centre: Vector3, radius: float, from := -180.0, to := 180.0) -> PackedVector3Array:
	var lines := PackedVector3Array()
	var count := maxi(ceili((to - from) / 6.0), 1)
	for index in count:
		for end: int in [index, index + 1]:
			lines.append(centre + heading(lerpf(from, to, end / float(count))) * radius)
	return lines


static func heading(degrees: float) -> Vector3:
	return Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(degrees))


## Metres across the ground from the node's origin.
static func reach_of(point: Vector3, least := 0.1) -> float:
	return maxf(snappedf(Vector2(point.x, point.z).length(), 0.1), least)


func _outline(_gizmo: EditorNode3DGizmo, _node: Node3D) -> void:
	pass


func _handles(_node: Node3D) -> Array[Handle]:
	return []
