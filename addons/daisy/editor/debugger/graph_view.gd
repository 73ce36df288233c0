@tool
extends Control
## Draws the boxes and arrows that the server's [code]debug/graphs.py[/code] has laid out.

const BOX := Vector2(132, 38)
const CELL := Vector2(162, 45)
const SMALLEST := 0.75
const LARGEST := 1.15
const MARGIN := Vector2(4, 4)
const COLORS := {
	"running": &"warning_color", "success": &"success_color", "failure": &"error_color"
}

var shown := {"boxes": [], "arrows": []}

var _scale := 1.0


func _draw() -> void:
	for is_lit: bool in [false, true]:
		for arrow: Array in shown.arrows:
			if arrow[3] == is_lit:
				_draw_arrow(_way(arrow), _color(&"warning_color") if is_lit else _ink(0.4), is_lit)
	for box: Dictionary in shown.boxes:
		_draw_box(box)


func _get_tooltip(at: Vector2) -> String:
	for box: Dictionary in shown.boxes:
		if _rect(box).has_point(at):
			return "\n".join([box.label, box.note, box.get("tip", "")]).strip_edges()
	for arrow: Array in shown.arrows:
		var way := _way(arrow)
		if (
			at.distance_to(Geometry2D.get_closest_point_to_segment(at, way[0], way[-1]))
			< 4 * _scale
		):
			return arrow[2]
	return ""


## Shows a graph, scaled down to fit [param room] as far as it stays readable.
func show_graph(graph: Dictionary, room: Vector2) -> void:
	shown = graph
	var corner := BOX
	for box: Dictionary in shown.boxes:
		corner = corner.max(Vector2(box.x, box.y) * CELL + BOX)
	var fit := (room - MARGIN * 3.0) / corner
	var usual := EditorInterface.get_editor_scale()
	_scale = clampf(minf(fit.x, fit.y), SMALLEST * usual, LARGEST * usual)
	custom_minimum_size = corner * _scale + MARGIN * 2.0
	queue_redraw()


func _rect(box: Dictionary) -> Rect2:
	return Rect2(MARGIN + Vector2(box.x, box.y) * CELL * _scale, BOX * _scale)


func _way(arrow: Array) -> PackedVector2Array:
	var from := _rect(shown.boxes[arrow[0]])
	var to := _rect(shown.boxes[arrow[1]])
	if from == to:  # a state that leads to itself
		var corner := from.position + Vector2(from.size.x, 8 * _scale)
		var loop := PackedVector2Array(
			[Vector2(0, 0), Vector2(16, 0), Vector2(16, 20), Vector2(0, 20)]
		)
		return Transform2D(0.0, Vector2.ONE * _scale, 0.0, corner) * loop
	if shown.kind == "tree":
		var start := Vector2(from.end.x, from.get_center().y)
		var end := Vector2(to.position.x, to.get_center().y)
		var middle := lerpf(start.x, end.x, 0.4)
		return [start, Vector2(middle, start.y), Vector2(middle, end.y), end]
	var along := from.get_center().direction_to(to.get_center())
	var side := along.orthogonal() * 5.0 * _scale * float(shown.kind == "machine")
	return [_rim(from, side, along), _rim(to, side, -along)]


## Returns where a line leaves the box. The line starts at the offset [param side] from the box's
## centre.
func _rim(box: Rect2, side: Vector2, along: Vector2) -> Vector2:
	var room := (box.size / 2.0 - side * along.sign()) / along.abs().maxf(0.0001)
	return box.get_center() + side + along * minf(room.x, room.y)


func _draw_arrow(way: PackedVector2Array, color: Color, is_lit: bool) -> void:
	draw_polyline(way, color, (2.0 if is_lit else 1.0) * _scale, true)
	var back := way[-1].direction_to(way[-2]) * 9.0 * _scale
	if back.length() > 1.0:
		draw_colored_polygon(
			[way[-1], way[-1] + back.rotated(0.4), way[-1] + back.rotated(-0.4)], color
		)


func _draw_box(box: Dictionary) -> void:
	var rect := _rect(box)
	var strength := 0.55 if box.get("is_stale") else 1.0
	var color := _color(COLORS[box.status]) if box.status else _ink(0.5)
	draw_rect(rect, _color(&"dark_color_2"))
	if box.has("bar"):
		var bar := Rect2(rect.position, rect.size * Vector2(box.bar, 1.0))
		draw_rect(bar, Color(color if box.status else _color(&"accent_color"), 0.35))
	elif box.status:
		draw_rect(rect, Color(color, 0.18 * strength))
	draw_rect(
		rect, Color(color, color.a * strength), false, 2.0 if box.status == "running" else 1.0
	)
	var drop := 2.0 if box.note else 10.0
	_draw_text(box.label, rect, drop, 13, _ink(strength))
	_draw_text(box.note, rect, 20.0, 11, _ink(0.7 * strength))


func _draw_text(text: String, rect: Rect2, drop: float, points: int, color: Color) -> void:
	var line := TextLine.new()
	line.add_string(text, get_theme_default_font(), roundi(points * _scale))
	line.width = rect.size.x - 12.0 * _scale
	line.draw(get_canvas_item(), rect.position + Vector2(6.0, drop) * _scale, color)


func _ink(opacity: float) -> Color:
	return Color(_color(&"font_color"), opacity)


func _color(title: StringName) -> Color:
	return get_theme_color(title, &"Editor")
