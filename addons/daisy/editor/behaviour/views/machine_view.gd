@tool
extends GraphEdit
## Shows a page of a state machine as a graph, in which transitions are drawn by dragging.

signal picked(id: String)
signal opened(id: String)
signal dropped(data: Dictionary, id: String, where: String)
signal menu_wanted
## A wire was dragged from [param id], which is a transition or a list of them, to the state
## [param to]. That is "" if the wire ended on no state.
signal wired(id: String, to: String)
## A state has been placed or dragged, so [member positions] may have changed.
signal arranged

const StateNode := preload("state_node.gd")
const Style := preload("../style.gd")

const ENDS: Array[String] = ["success", "failure"]
const GAP := Vector2(70, 44)
const LANE := 5.0
const SMALLEST_ZOOM := 0.6

var is_editable := false
## Where each state stands, by its name and unscaled. The file holds no positions.
var positions := {}

var _page := {}
var _nodes: Dictionary[String, StateNode] = {}  # by id
var _waiting: Array = []  # the arguments for a page that came while this was hidden
var _marks := {}
var _followed := ""
var _is_fitted := true  # the whole graph is kept in view until the user takes over
var _next_position := Vector2.INF  # where the next new state goes


func _init() -> void:
	minimap_enabled = false
	show_menu = false
	snapping_distance = 10
	show_grid = false
	connection_lines_thickness = Style.scaled(2)
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	node_selected.connect(func(node: StateNode) -> void: _pick(node.row.id))
	connection_request.connect(_on_connection_request)
	connection_to_empty.connect(_on_connection_to_empty)
	end_node_move.connect(_on_moved)
	popup_request.connect(_on_popup_request)
	resized.connect(_fit, CONNECT_DEFERRED)
	visibility_changed.connect(_show_waiting, CONNECT_DEFERRED)


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if (click and click.button_index > MOUSE_BUTTON_RIGHT) or event is InputEventGesture:
		_is_fitted = false
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		if _node_at(click.position) == null:
			picked.emit("")


func _can_drop_data(_at: Vector2, data: Variant) -> bool:
	return is_editable and data is Dictionary and data.has("daisy_choice")


func _drop_data(at: Vector2, data: Variant) -> void:
	_next_position = (at + scroll_offset) / zoom
	dropped.emit(data, _page.id, "into")


## Draws a wire to a neighbour as a curve. Any other runs through the gaps between the states.
func _get_connection_line(from: Vector2, to: Vector2) -> PackedVector2Array:
	var target := _node_with_port_at(to)
	var step := Style.scaled(GAP.x) * zoom
	var curve := Curve2D.new()
	if target == null or (to.x > from.x and to.x - from.x < 2.0 * step):
		var pull := Vector2(absf(to.x - from.x) / 2.0, 0)
		curve.add_point(from, Vector2.ZERO, pull)
		curve.add_point(to, -pull)
		return curve.tessellate()
	var lane := Style.scaled(LANE) * zoom * (2 + target.title.hash() % 5)
	var above := target.position_offset.y * zoom - lane
	var corners: Array[Vector2] = [from, from + Vector2(lane, 0), Vector2(from.x + lane, above)]
	corners.append_array([Vector2(to.x - lane, above), to - Vector2(lane, 0), to])
	curve.add_point(from)
	for index in range(1, corners.size() - 1):
		var corner := corners[index]
		var before := corner.move_toward(corners[index - 1].lerp(corner, 0.5), step / 8.0)
		var after := corner.move_toward(corners[index + 1].lerp(corner, 0.5), step / 8.0)
		curve.add_point(before, Vector2.ZERO, (corner - before) / 2.0)
		curve.add_point(after, (corner - after) / 2.0)
	curve.add_point(to)
	return curve.tessellate(3)


func show_page(page: Dictionary, breakpoints: Array) -> void:
	_waiting = [] if is_visible_in_tree() else [page, breakpoints]
	if _waiting:  # a hidden state has no size to go by
		return
	var is_another: bool = page.id != _page.get("id")
	_is_fitted = _is_fitted and page == _page  # an edit leaves the view where it is
	var earlier := {}  # so that a renamed state stays where it was
	if not is_another and page.rows.size() == _page.rows.size():
		for id in _nodes:
			earlier[id] = _nodes[id].position_offset
	_page = page
	_renew_nodes(breakpoints, is_another)
	_widen()
	_arrange(earlier)
	_renew_wires()
	if is_another:
		_followed = ""
		_is_fitted = true
		_fit.call_deferred()
	show_marks(_marks)


## Makes the next page count as another one, even if it has the same id.
func forget_page() -> void:
	_page = {}


func show_selected(id: String) -> void:
	for node: StateNode in _nodes.values():
		node.show_selected(id)
	if _nodes.has(id) and not Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		_scroll_to(_nodes[id])


func show_marks(marks: Dictionary) -> void:
	_marks = marks
	for id in _nodes:
		_nodes[id].show_marks(marks)
		if marks.get(id, {}).get("status") == "running" and id != _followed:
			_followed = id
			_scroll_to.call_deferred(_nodes[id])


## Zooms and scrolls so that all states are in view.
func show_all() -> void:
	_is_fitted = true
	_fit()


## Returns the node of the state with that id, or null.
func node_of(id: String) -> StateNode:
	return _nodes.get(id)


## Adds the two ends of a machine where a transition leads to one. "Any state" is left out if it is
## of no use.
func _rows_with_ends() -> Array:
	var rows: Array = _page.rows.duplicate()
	var targets := {}
	for row: Dictionary in rows:
		for transition: Dictionary in row.children:
			targets[transition.to] = true
	if rows[-1].children.is_empty() and not (is_editable and rows.size() > 2):
		rows.pop_back()
	for end: String in ENDS.filter(func(each: String) -> bool: return each in targets):
		var id: String = _page.id.path_join(end)
		rows.append({"id": id, "icon": "end", "cells": [end, "ends it"], "children": []})
	return rows


func _show_waiting() -> void:
	if _waiting:
		show_page.callv(_waiting)


## Keeps the node of each state that looks as it did, since a node takes long to make.
func _renew_nodes(breakpoints: Array, keeps_none: bool) -> void:
	var old := _nodes
	_nodes = {}
	for row: Dictionary in _rows_with_ends():
		var is_first := _nodes.is_empty() and row.has("opens")
		var looks := [row, is_first, is_editable, row.id in breakpoints]
		if not keeps_none and old.has(row.id) and old[row.id].get_meta(&"looks") == looks:
			_nodes[row.id] = old[row.id]
			old.erase(row.id)
		else:
			_add_node(StateNode.new(row, is_first, is_editable, row.id in breakpoints))
			_nodes[row.id].set_meta(&"looks", looks)
	for wire in connections:
		if old.has(_id_at(wire.from_node)) or old.has(_id_at(wire.to_node)):
			disconnect_node(wire.from_node, wire.from_port, wire.to_node, 0)
	for node: StateNode in old.values():
		remove_child(node)
		node.queue_free()


func _renew_wires() -> void:
	var by_name := {}
	for node: StateNode in _nodes.values():
		if node.row.icon != "any_state":
			by_name[node.title] = node
	for node: StateNode in _nodes.values():
		for port: int in node.row.children.size():
			var target: StateNode = by_name.get(node.row.children[port].to)
			if target:
				connect_node(node.name, port, target.name, 0)


func _id_at(node_name: StringName) -> String:
	return get_node(NodePath(node_name)).row.id


func _add_node(node: StateNode) -> void:
	node.name = str(node.get_instance_id())
	node.picked.connect(_pick)
	node.opened.connect(opened.emit)
	node.menu_wanted.connect(menu_wanted.emit)
	node.set_drag_forwarding(Callable(), _can_drop_data, _drop_on.bind(node.row.id))
	for id in node.lines:
		node.lines[id].set_drag_forwarding(Callable(), _can_drop_data, _drop_on.bind(id))
	_nodes[node.row.id] = node
	add_child(node)
	node.reset_size()


## States of one width leave straight gaps for the wires.
func _widen() -> void:
	var widest := 0.0
	for node: StateNode in _nodes.values():
		widest = maxf(widest, node.size.x)
	for node: StateNode in _nodes.values():
		if node.size.x < widest:
			node.custom_minimum_size.x = widest
			node.reset_size()


## Puts each state that has no position yet in the first free cell of a grid.
func _arrange(earlier: Dictionary) -> void:
	var cell := Vector2.ZERO
	var taken: Array[Rect2] = []
	var new: Array[StateNode] = []
	for node: StateNode in _nodes.values():
		cell = cell.max(node.size + GAP * Style.scaled(1))
		if positions.has(node.title):
			node.position_offset = positions[node.title] * Style.scaled(1)
		elif earlier.has(node.row.id):
			node.position_offset = earlier[node.row.id]
		elif _next_position.is_finite() and node.row.has("opens"):
			node.position_offset = _next_position
		else:
			new.append(node)
			continue
		taken.append(Rect2(node.position_offset, node.size))
	var shape := clampf(size.x / maxf(size.y, 1.0), 1.0, 4.0) * cell.y / maxf(cell.x, 1.0)
	var across := maxi(2, roundi(sqrt(_nodes.size() * shape)))
	var index := 0
	for node in new:
		while true:
			node.position_offset = cell * Vector2(index % across, floorf(float(index) / across))
			index += 1
			if not taken.any(Rect2(node.position_offset, node.size).grow(10).intersects):
				break
	_next_position = Vector2.INF
	_separate()
	_note_positions()


## Moves states right or down until none overlap, as after a drop or when a state has grown.
func _separate() -> void:
	var nodes := _nodes.values()
	nodes.sort_custom(
		func(a: GraphNode, b: GraphNode) -> bool:
			return a.position_offset.dot(Vector2.ONE) < b.position_offset.dot(Vector2.ONE)
	)
	var margin := GAP * Style.scaled(0.5)
	var taken: Array[Rect2] = []
	for node: StateNode in nodes:
		var own := Rect2(node.position_offset, node.size + margin)
		var index := taken.find_custom(own.grow(-1).intersects)
		while index >= 0:
			var push := taken[index].end - own.position
			own.position += Vector2(push.x, 0) if push.x < push.y else Vector2(0, push.y)
			index = taken.find_custom(own.grow(-1).intersects)
		node.position_offset = own.position
		taken.append(own)


func _note_positions() -> void:
	for node: StateNode in _nodes.values():
		positions[node.title] = node.position_offset / Style.scaled(1)
	if is_editable:
		arranged.emit()


func _fit() -> void:
	if not (_is_fitted and _nodes):
		return
	var all := Rect2()
	for node: StateNode in _nodes.values():
		var own := Rect2(node.position_offset, node.size)
		all = all.merge(own) if all.has_area() else own
	all = all.grow(Style.scaled(GAP.x) / 2.0)
	zoom = clampf(minf(size.x / all.size.x, size.y / all.size.y), SMALLEST_ZOOM, 1.0)
	scroll_offset = all.position * zoom - ((size - all.size * zoom) / 2.0).max(Vector2.ZERO)


func _scroll_to(node: Variant) -> void:
	if is_instance_valid(node) and node.is_inside_tree():
		var own := Rect2(node.position_offset * zoom, node.size * zoom).grow(Style.scaled(30))
		scroll_offset = scroll_offset.max(own.end - size).min(own.position)


func _node_at(at: Vector2) -> StateNode:
	for node: StateNode in _nodes.values():
		if Rect2(node.position_offset, node.size).has_point((at + scroll_offset) / zoom):
			return node
	return null


func _node_with_port_at(point: Vector2) -> StateNode:
	var reach := Style.scaled(GAP.x)
	for node: StateNode in _nodes.values():
		var is_near := absf(node.position_offset.x * zoom - point.x) < reach
		if is_near and node.get_input_port_count() > 0:
			var port := (node.position_offset + node.get_input_port_position(0)) * zoom
			if port.distance_to(point) < 2.0:
				return node
	return null


func _pick(id: String) -> void:
	grab_focus()
	picked.emit("" if id.get_file() in ENDS else id)


func _drop_on(_at: Vector2, data: Variant, id: String) -> void:
	dropped.emit(data, _page.id if id.get_file() in ENDS else id, "into")


func _wire(from: StringName, port: int, to: String) -> void:
	var row: Dictionary = get_node(NodePath(from)).row
	if is_editable:
		wired.emit(row.children[port].id if port < row.children.size() else row.transitions, to)


func _on_connection_request(from: StringName, port: int, to: StringName, _to_port: int) -> void:
	_wire(from, port, get_node(NodePath(to)).title)


func _on_connection_to_empty(from: StringName, port: int, at: Vector2) -> void:
	var target := _node_at(at)
	if target == null:
		_next_position = (at + scroll_offset) / zoom
		_wire(from, port, "")
	elif target.row.icon != "any_state":
		_wire(from, port, target.title)


func _on_moved() -> void:
	_is_fitted = false
	_note_positions()


func _on_popup_request(at: Vector2) -> void:
	_next_position = (at + scroll_offset) / zoom
	picked.emit("")
	menu_wanted.emit()
