@tool
extends RefCounted
## The lines and handles of one 2D node's gizmo, in global pixels.

const NodeKinds := preload("../../src/internal/setup/node_kinds.gd")
const Pixels := preload("../../src/internal/engine/2d/pixels.gd")
const RouteGizmos := preload("routes.gd")
const SenseGizmos := preload("senses.gd")

const SIGHT := Color(1.0, 0.85, 0.3)
const HEARING := Color(0.3, 0.85, 1.0)
const EXTENT := Color(0.5, 0.7, 1.0)
const AREA := Color(1.0, 0.8, 0.3)
const ROUTE := Color(0.45, 1.0, 0.45)
const ROUND: Array[StringName] = [
	&"DaisyInfluence", &"DaisyWave", &"DaisyTrigger", &"DaisySmartObject", &"DaisyInterest"
]


class Handle:
	var title: String
	var place: Vector2
	var object: Object
	var property: StringName
	## Takes the point under the mouse, and returns the property's value.
	var read: Callable


## Each is a line's points, its colour, and whether the shape inside is tinted.
var lines: Array[Array] = []
## Only a selected node has any.
var handles: Array[Handle] = []

var _node: Node2D
var _is_selected: bool


func _init(node: Node2D, is_selected: bool) -> void:
	_node = node
	_is_selected = is_selected
	var kind := NodeKinds.of(node)
	if kind == &"NPCEntity":
		_add_senses()
	elif kind == &"DaisyCommander":
		RouteGizmos.routes_of(node).map(_add_route)
	elif kind in [&"DaisyZone", &"DaisyArea"]:
		_add_rectangle(EXTENT if kind == &"DaisyZone" else AREA)
	elif (
		kind in ROUND and not (kind == &"DaisyTrigger" and node.kind != DaisyTrigger.Kind.PROXIMITY)
	):
		lines.append([_arc(node.radius, 360.0), EXTENT, false])
		_add_handle("Radius", _point(node.radius, 0.0), node, &"radius", _metres_to)


func _add_senses() -> void:
	var profile := SenseGizmos.profile_of(_node)
	lines.append([_sector(profile.sight_range, profile.sight_angle), SIGHT, false])
	if not _is_selected:
		return
	profile = SenseGizmos.own_profile(_node)
	var faint := Color(SIGHT, 0.45)
	var focus := minf(profile.focus_angle, profile.sight_angle)
	lines.append([_sector(profile.sight_range, focus), faint, false])
	lines.append(
		[_sector(minf(profile.dark_range, profile.sight_range), profile.sight_angle), faint, false]
	)
	for step in SenseGizmos.STEPS:
		lines.append(
			[_arc(SenseGizmos.earshot(profile, step) * profile.hearing, 360.0), HEARING, false]
		)
	var usual := maxf(SenseGizmos.earshot(profile, &"run_noise"), 0.1)
	var edge := _point(maxf(profile.sight_range, 2.0) / 2.0, profile.sight_angle / 2.0)
	var read_hearing := _hearing_at.bind(usual)  # a lambda would keep this object alive
	_add_handle(
		"Sight Range", _point(profile.sight_range, 0.0), profile, &"sight_range", _metres_to
	)
	_add_handle("Sight Angle", edge, profile, &"sight_angle", _angle_to)
	_add_handle(
		"Hearing", _point(usual * profile.hearing, 180.0), profile, &"hearing", read_hearing
	)


## The rectangle stays centred on its node, so the opposite side moves too.
func _add_rectangle(color: Color) -> void:
	var half: Vector2 = _node.size / 2.0
	var corners: PackedVector2Array = [
		-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y), -half
	]
	lines.append([_node.global_transform * corners, color, true])
	for side: Vector2 in [Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT, Vector2.UP]:
		var read := _resize.bind(_node.size, side.abs().max_axis_index())
		_add_handle("Size", _node.to_global(side * half), _node, &"size", read)


## A Path2D has the editor's own handles.
func _add_route(route: Array) -> void:
	var points := PackedVector2Array()
	if route[0] is Path2D and route[0].curve:
		points = route[0].global_transform * route[0].curve.tessellate()
	elif route[0] is Marker2D:
		for marker: Node2D in route:
			points.append(marker.global_position)
			var inward := marker.transform * marker.global_transform.affine_inverse()
			var read := func(at: Vector2) -> Vector2: return (inward * at).round()
			_add_handle("Stop", marker.global_position, marker, &"position", read)
		points.append(points[0])
	lines.append([points, ROUTE, false])
	for index in range(1, points.size()):
		var back := points[index].direction_to(points[index - 1]) * Pixels.per_metre * 0.4
		var tip := points[index].lerp(points[index - 1], 0.4)
		if points[index].distance_to(points[index - 1]) > Pixels.per_metre:
			lines.append([[tip + back.rotated(0.5), tip, tip + back.rotated(-0.5)], ROUTE, false])


func _add_handle(
	title: String, place: Vector2, object: Object, property: StringName, read: Callable
) -> void:
	if _is_selected:
		handles.append(Handle.new())
		handles[-1].title = title
		handles[-1].place = place
		handles[-1].object = object
		handles[-1].property = property
		handles[-1].read = read


## The point that many metres from the node, and degrees clockwise from its front.
func _point(metres: float, degrees: float) -> Vector2:
	var way := _node.global_transform.x.normalized().rotated(deg_to_rad(degrees))
	return _node.global_position + way * metres * Pixels.per_metre


func _arc(metres: float, degrees: float) -> PackedVector2Array:
	var points := PackedVector2Array()
	var count := maxi(ceili(degrees / 5.0), 1)
	for index in count + 1:
		points.append(_point(metres, degrees * (index / float(count) - 0.5)))
	return points


func _sector(metres: float, degrees: float) -> PackedVector2Array:
	var apex: PackedVector2Array = [_node.global_position] if degrees < 360.0 else []
	return apex + _arc(metres, degrees) + apex


func _metres_to(at: Vector2) -> float:
	return maxf(snappedf(at.distance_to(_node.global_position) / Pixels.per_metre, 0.1), 0.1)


func _hearing_at(at: Vector2, usual: float) -> float:
	return snappedf(_metres_to(at) / usual, 0.05)


func _angle_to(at: Vector2) -> float:
	var angle := _node.global_transform.x.angle_to(at - _node.global_position)
	return maxf(roundf(2.0 * absf(rad_to_deg(angle))), 1.0)


func _resize(at: Vector2, size: Vector2, axis: int) -> Vector2:
	size[axis] = maxf(roundf(absf(_node.to_local(at)[axis]) * 2.0), 1.0)
	return size
