@tool
extends Node
## Draws the gizmos of Daisy's 2D nodes over the 2D editor, and lets their handles be dragged.
##
## Godot passes that editor's input only to a plugin that handles the selected node, and would then
## switch to Daisy's main screen. So this node listens by itself.

const Gizmo := preload("gizmo.gd")
const NodeKinds := preload("../../src/internal/setup/node_kinds.gd")
const Shapes2D := preload("shapes_2d.gd")

## Pixels on screen from a handle within which a click takes it.
const GRAB := 9.0

var plugin: EditorPlugin

var _nodes: Dictionary[Node, bool] = {}  # Daisy's 2D nodes in the editor's tree
var _overlay: Control
var _shown: Array[Array] = []  # the lines that were last drawn
var _dragged: Shapes2D.Handle
var _dragged_shapes: Shapes2D  # keeps the handle's methods alive
var _dragged_node: Node2D
var _before: Variant


func _enter_tree() -> void:
	plugin.set_force_draw_over_forwarding_enabled()
	get_tree().node_added.connect(_on_node_added)
	get_tree().node_removed.connect(_on_node_removed)
	EditorInterface.get_selection().selection_changed.connect(_redraw)
	var root := EditorInterface.get_edited_scene_root()
	for node: Node in [root] + root.find_children("*", "Node2D", true, false) if root else []:
		_on_node_added(node)


func _input(event: InputEvent) -> void:
	var is_shown := is_instance_valid(_overlay) and _overlay.is_visible_in_tree()
	if is_shown and not _nodes.is_empty() and _take_input(event):
		get_viewport().set_input_as_handled()
		_redraw()


## Redraws if a setting has changed a gizmo. The plugin calls this a few times a second.
func poll() -> void:
	if _nodes and is_instance_valid(_overlay) and _overlay.is_visible_in_tree():
		var lines: Array[Array] = []
		for shapes: Shapes2D in list_shapes().values():
			lines.append_array(shapes.lines)
		if lines != _shown:
			_redraw()


func list_shapes() -> Dictionary[Node2D, Shapes2D]:
	var found: Dictionary[Node2D, Shapes2D] = {}
	var root := EditorInterface.get_edited_scene_root()
	var selected := EditorInterface.get_selection().get_selected_nodes()
	Shapes2D.Pixels.refresh()
	for node: Node2D in _nodes:
		if root and (node == root or root.is_ancestor_of(node)) and node.is_visible_in_tree():
			found[node] = Shapes2D.new(node, node in selected)
	return found


func draw(overlay: Control) -> void:
	var view := _get_view()
	var icon := overlay.get_theme_icon(&"EditorHandle", &"EditorIcons")
	_overlay = overlay
	_shown = []
	for shapes: Shapes2D in list_shapes().values():
		_shown.append_array(shapes.lines)
		for line in shapes.lines:
			var points := view * PackedVector2Array(line[0])
			if line[2] and not Geometry2D.triangulate_polygon(points.slice(1)).is_empty():
				overlay.draw_colored_polygon(points.slice(1), Color(line[1], 0.15))
			if points.size() >= 2:
				overlay.draw_polyline(points, line[1], EditorInterface.get_editor_scale(), true)
		for handle in shapes.handles:
			overlay.draw_texture(icon, view * handle.place - icon.get_size() / 2.0)


func _get_view() -> Transform2D:
	return EditorInterface.get_editor_viewport_2d().global_canvas_transform


## Returns whether the event was for a handle. Escape and the right button call a drag off.
func _take_input(event: InputEvent) -> bool:
	var click := event as InputEventMouseButton
	if _dragged == null:
		var is_press := click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT
		return is_press and _grab(_overlay.make_input_local(click).position)
	if event is InputEventMouseMotion:
		var at: Vector2 = _get_view().affine_inverse() * _overlay.make_input_local(event).position
		_dragged.object.set(_dragged.property, _dragged.read.call(at))
	elif click and click.button_index == MOUSE_BUTTON_LEFT:
		Gizmo.commit(_dragged.title, _dragged_node, _dragged.object, _dragged.property, _before)
		_dragged = null
	elif (
		event.is_action_pressed(&"ui_cancel")
		or (click and click.button_index == MOUSE_BUTTON_RIGHT)
	):
		_dragged.object.set(_dragged.property, _before)
		_dragged = null
	else:
		return false
	return true


func _grab(at: Vector2) -> bool:
	if not Rect2(Vector2.ZERO, _overlay.size).has_point(at):
		return false
	var all := list_shapes()
	for node: Node2D in all:
		for handle: Shapes2D.Handle in all[node].handles:
			if (
				at.distance_to(_get_view() * handle.place)
				<= GRAB * EditorInterface.get_editor_scale()
			):
				_dragged = handle
				_dragged_shapes = all[node]
				_dragged_node = node
				_before = handle.object.get(handle.property)
				return true
	return false


func _on_node_added(node: Node) -> void:
	if node is Node2D and NodeKinds.of_script(node.get_script()):
		_nodes[node] = true
		_redraw()


func _on_node_removed(node: Node) -> void:
	if node is Node2D and _nodes.erase(node):
		_dragged = null
		_redraw()


func _redraw() -> void:
	if is_instance_valid(_overlay):
		_overlay.queue_redraw()
