extends RefCounted
## Sends the server the nodes that scripts refer to: their names, positions and routes. A
## character's position is never sent, so that no script can learn it without perceiving it.

const Bodies := preload("../perception/bodies.gd")
const Checks := preload("../runtime/checks.gd")
const Decks := preload("../engine/decks.gd")
const Messages := preload("../protocol/messages.gd")
const Schema := preload("../protocol/schema.gd")
const Spatial := preload("../engine/spatial.gd")
const Values := preload("values.gd")

const Tuples := Messages.Tuples
const ToServer := Messages.ToServer

## Number of nodes that are checked for a change in each round of sensing.
const CHECKS := 16
## Metres by which a route may stray from its curve.
const STRAY := 0.3

## The messages that have not been sent yet. The caller that sends them empties this.
var messages: Array[Array] = []

var _bodies: Bodies
## By node id: the nodes of its route, its fingerprint, whether it belongs to a character and so is
## never checked, and its last message.
var _known: Dictionary[int, Array] = {}
var _unchecked := PackedInt64Array()  # the ids that are still to be checked in this pass
var _values := Values.new()
var _decks: Decks
var _moving: Dictionary[int, bool] = {}  # the ids of the nodes that may be on a moving deck
## By node id, for each route below an NPC: its pin, and its stops as they were first sent.
var _pinned: Dictionary[int, Array] = {}


func _init(bodies: Bodies, decks: Decks) -> void:
	_bodies = bodies
	_decks = decks


## Returns the nodes of a route: one path, or some markers.
static func route_of(node: Node) -> Array:
	if Spatial.is_path(node):
		return [node]
	var markers := []
	for child in node.get_children():
		if Spatial.is_path(child):
			return [child]
		if Spatial.is_marker(child):
			markers.append(child)
	return [node] if markers.is_empty() and Spatial.is_marker(node) else markers


## Sends the node if it is new or has changed. Returns the id by which the server knows it.
func introduce(node: Node) -> int:
	var member := _bodies.member_of(node)
	var is_itself: bool = member and (node == member.node or node == member.body)
	var is_route := not Spatial.is_marker(node) and not is_itself and not route_of(node).is_empty()
	if member and not is_route and not node.has_method(&"get_npcs"):
		node = member.node
	var id := node.get_instance_id()
	if (
		not _known.has(id)
		or (member == null and _known[id][1] != _fingerprint(node, _known[id][0]))
	):
		_send_node(node)
	return id


func find(id: int) -> Node:
	var node := instance_from_id(id) as Node if id > 0 else null
	var is_member: bool = (
		node and (node.has_signal(&"order_stuck") or node.has_method(&"get_watchers"))
	)
	return _bodies.node_of(id) if is_member else node


func check_some() -> void:
	if _unchecked.is_empty():
		_unchecked = _known.keys()
	for id in _unchecked.slice(-CHECKS):
		_check(id)
	_unchecked.resize(maxi(_unchecked.size() - CHECKS, 0))


## Updates the nodes on a deck that has moved in this round, without waiting for their turn.
func follow_decks(has_set_off: bool) -> void:
	var ids: Array = _known.keys() if has_set_off else _moving.keys()
	_moving.clear()
	for id: int in ids:
		_check(id)
	for id in _pinned:
		if _pinned[id][0].is_moving():
			_carry(id, _pinned[id][0].get_change(), _pinned[id][1])


func knows(id: int) -> bool:
	return _known.has(id)


## Queues every node again for a new server, since checkpoints refer to them.
func start_over() -> void:
	messages.clear()
	for id in _known:
		messages.append(_known[id][3])


func _check(id: int) -> void:
	var node := instance_from_id(id) as Node
	if node == null and _known.erase(id):
		_pinned.erase(id)
		_moving.erase(id)
		messages.append(ToServer.make_node_gone(id))
	elif node and not _known[id][2] and _known[id][1] != _fingerprint(node, _known[id][0]):
		_send_node(node)


func _carry(id: int, change: Transform3D, first_stops: Array) -> void:
	var stops := []
	for at in range(0, first_stops.size(), Schema.STOP_NUMBERS):
		var facing := change.basis * _vector_at(first_stops, at + 3) * Vector3(1, 0, 1)
		_add_stop(
			stops, change * _vector_at(first_stops, at), facing.normalized(), first_stops[at + 6]
		)
	var message: Array = _known[id][3].duplicate(true)
	message.back()[Tuples.NodeFacts.STOPS] = stops
	_known[id][3] = message
	messages.append(message)


func _vector_at(numbers: Array, at: int) -> Vector3:
	return Vector3(numbers[at], numbers[at + 1], numbers[at + 2])


func _fingerprint(node: Node, route: Array) -> Array:
	var fingerprint := [node.get_child_count(), _bodies.member_of(node) != null]
	for each: Variant in [node] + route:
		var is_placed: bool = Spatial.is_placed(each) and each.is_inside_tree()
		fingerprint.append(Spatial.frame_of(each) if is_placed else Transform3D.FLIP_X)
		if is_placed and Spatial.is_path(each) and each.curve:
			fingerprint.append(each.curve.get_baked_length())
	return fingerprint


## Queues a node's message. A route below an NPC is sent once, as it lies on its deck then. A route
## below a target is never sent.
func _send_node(node: Node) -> void:
	var member := _bodies.member_of(node)
	var is_itself: bool = member and member.node == node
	var is_held_back: bool = is_itself or (member and member.role == member.Role.TARGET)
	var route := [] if is_held_back or not node.is_inside_tree() else route_of(node)
	var stops := []
	var loops := true
	for part: Node in route:
		if Spatial.is_path(part) and part.curve:
			_add_path(stops, part)
			loops = _is_closed(part.curve)
		elif Spatial.is_marker(part):
			var own := Spatial.local_frame_of(part).basis.orthonormalized()
			var is_turned := not own.is_equal_approx(Basis.IDENTITY)
			var facing := -Spatial.pose_of(part).basis.z * Vector3(1, 0, 1) * float(is_turned)
			_add_stop(stops, Spatial.position_of(part), facing.normalized(), true)
	var is_placed: bool = member == null and Spatial.is_placed(node) and node.is_inside_tree()
	var place: Variant = _values.encode(Spatial.position_of(node)) if is_placed else null
	var title := member.body.name if is_itself and member.body else node.name
	var facts := Tuples.make_node_facts(member != null, place, stops, loops)
	messages.append(ToServer.make_node(node.get_instance_id(), title, facts))
	_known[node.get_instance_id()] = [
		route, _fingerprint(node, route), member != null, messages[-1]
	]
	if member and stops:
		_pinned[node.get_instance_id()] = [_decks.pin(_vector_at(stops, 0), false), stops]
	elif _decks.has_any_moved and not member:
		_moving[node.get_instance_id()] = true


func _add_path(stops: Array, path: Node) -> void:
	var is_closed := _is_closed(path.curve)
	var count: int = path.curve.point_count - int(is_closed and path is Path2D)
	for index in count:
		_add_stop(stops, _sample(path, index, 0.0), Vector3.ZERO, true)
		if is_closed or index + 1 < count:
			_add_bends(stops, path, index, Vector2(0, 1))


## A Curve2D is closed by a last point that lies on its first.
func _is_closed(curve: Resource) -> bool:
	if curve is Curve3D:
		return curve.closed
	var last: int = curve.point_count - 1
	return (
		last > 1 and curve.get_point_position(0).distance_to(curve.get_point_position(last)) < 1.0
	)


## Adds stops where the curve bends, within the part [param span] of the leg that starts at the
## point [param index].
func _add_bends(stops: Array, path: Node, index: int, span: Vector2) -> void:
	var middle := (span.x + span.y) / 2.0
	var start := _sample(path, index, span.x)
	var end := _sample(path, index, span.y)
	for share: float in [0.25, 0.5, 0.75]:
		var point := _sample(path, index, lerpf(span.x, span.y, share))
		var stray := point.distance_to(Geometry3D.get_closest_point_to_segment(point, start, end))
		if stray > STRAY and span.y - span.x > 0.05:
			_add_bends(stops, path, index, Vector2(span.x, middle))
			_add_stop(stops, _sample(path, index, middle), Vector3.ZERO, false)
			_add_bends(stops, path, index, Vector2(middle, span.y))
			return


func _sample(path: Node, index: int, share: float) -> Vector3:
	var curve: Resource = path.curve
	var next: int = (index + 1) % curve.point_count
	var from: Variant = curve.get_point_position(index)
	var to: Variant = curve.get_point_position(next)
	var out: Variant = from + curve.get_point_out(index)
	var point: Variant = from.bezier_interpolate(out, to + curve.get_point_in(next), to, share)
	return Spatial.from_game(path.global_transform * point)


func _add_stop(stops: Array, point: Vector3, facing: Vector3, is_waypoint: bool) -> void:
	if Checks.is_in_bounds(point) and facing.is_finite():
		stops.append_array(
			[point.x, point.y, point.z, facing.x, facing.y, facing.z, int(is_waypoint)]
		)
