@tool
extends "gizmo.gd"
## A Commander's patrol routes: the one below it, and those that its fields name.

const SceneNodes := preload("../../src/internal/scripting/scene_nodes.gd")

const LIFT := Vector3(0.0, 0.1, 0.0)
const ARROW_EVERY := 4.0  # metres

var _drawn: Dictionary[int, Array] = {}  # by the id of a Commander, its routes' points


func _init() -> void:
	super()
	create_material("route", Color(0.45, 1.0, 0.45), false, true)


func _get_gizmo_name() -> String:
	return "Daisy Routes"


func _has_gizmo(node: Node3D) -> bool:
	return node is DaisyCommander


## Redraws the routes that have changed, since a Commander is not notified when a route's nodes
## move.
func poll() -> void:
	for id: int in _drawn.keys():
		var node := instance_from_id(id) as Node3D
		if node == null or not node.is_inside_tree():
			_drawn.erase(id)
		elif _drawn[id] != routes_of(node).map(_points.bind(node)):
			node.update_gizmos()


func _outline(gizmo: EditorNode3DGizmo, node: Node3D) -> void:
	_drawn[node.get_instance_id()] = routes_of(node).map(_points.bind(node))
	var lines := PackedVector3Array()
	for points: PackedVector3Array in _drawn[node.get_instance_id()]:
		var since_arrow := ARROW_EVERY / 2.0
		for index in range(1, points.size()):
			var from := points[index - 1] + LIFT
			var to := points[index] + LIFT
			var back := to.direction_to(from) * 0.5
			lines.append_array([from, to])
			since_arrow += from.distance_to(to)
			while since_arrow > ARROW_EVERY and lines.size() < 10_000:
				since_arrow -= ARROW_EVERY
				var tip := to.move_toward(from, since_arrow)
				for turn: float in [-0.5, 0.5]:
					lines.append_array([tip, tip + back.rotated(Vector3.UP, turn)])
	for handle in _handles(node):
		lines += arc(handle.place + LIFT, 0.4)
	if lines:
		gizmo.add_lines(lines, get_material("route", gizmo))
		gizmo.add_collision_segments(lines)


func _handles(node: Node3D) -> Array[Handle]:
	var found: Array[Handle] = []
	for route: Array in routes_of(node):
		for part: Node3D in route:
			var space := node.global_transform.affine_inverse() * part.global_transform
			if part is Marker3D:
				found.append(Handle.new("Stop", space.origin, part, &"position"))
				found[-1].read = _moved.bind(part.transform * space.affine_inverse())
			for index: int in part.curve.point_count if part is Path3D and part.curve else 0:
				var place: Vector3 = space * part.curve.get_point_position(index)
				found.append(Handle.new("Stop", place, part.curve, "point_%d/position" % index))
				found[-1].read = _moved.bind(space.affine_inverse())
	return found


func _moved(point: Vector3, into: Transform3D) -> Vector3:
	return (into * point).snappedf(0.01)


## Returns the Commander's routes. Each is one path, or some markers.
static func routes_of(node: Node) -> Array:
	var holders := [node]
	var is_running: bool = node.get_script().is_tool()
	for value: Variant in (
		node._member.get_script_state().fields.values.values() if is_running else []
	):
		if value is NodePath and node.has_node(value):
			holders.append(node.get_node(value))
	var routes := []
	for route: Array in holders.map(SceneNodes.route_of):
		if (
			route not in routes
			and (route.size() > 1 or (route and SceneNodes.Spatial.is_path(route[0])))
		):
			routes.append(route)
	return routes


## Returns a route's points in the Commander's space.
func _points(route: Array, node: Node3D) -> PackedVector3Array:
	var points := PackedVector3Array()
	if route[0] is not Path3D:
		for marker: Node3D in route + route.slice(0, 1):
			points.append(marker.global_position)
	elif route[0].curve and route[0].curve.point_count > 1:
		points = route[0].global_transform * route[0].curve.tessellate()
	return node.global_transform.affine_inverse() * points
