@tool
extends Control
## The level from above, with the listed NPCs and the targets. The wheel zooms in on the chosen NPC.

signal picked(id: String)

const Overlay := preload("../../src/internal/debug/overlay.gd")

const MARGIN := 8.0  # metres
const REACH := 14.0  # pixels within which a click picks an NPC

var _floor := ArrayMesh.new()
var _bounds := Rect2()  # covers everywhere that NPCs have been
var _view := {"npcs": [], "targets": [], "chosen": {}}
var _zoom := 1.0


func _init() -> void:
	clip_contents = true


func _draw() -> void:
	var place := _to_screen()
	var ink := get_theme_color(&"font_color", &"Editor")
	if _floor.get_surface_count() > 0:
		draw_mesh(_floor, null, place, Color(ink, 0.13))
	if _view.chosen.get("at"):
		_draw_chosen(_view.chosen, place)
	for target: Array in _view.targets:
		_draw_dot(place * _point(target[1]), target[0], get_theme_color(&"error_color", &"Editor"))
	for npc: Dictionary in _view.npcs:
		if npc.at:
			var is_named: bool = _view.npcs.size() <= 20 or npc.id == _view.chosen.get("id")
			_draw_dot(place * _point(npc.at), npc.columns[0] if is_named else "", ink)


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click == null or not click.pressed:
		return
	if click.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		_zoom = clampf(
			_zoom * (1.25 if click.button_index == MOUSE_BUTTON_WHEEL_UP else 0.8), 0.2, 64
		)
		queue_redraw()
		return
	var nearest := REACH
	var place := _to_screen()
	for npc: Dictionary in _view.npcs:
		if npc.at and click.position.distance_to(place * _point(npc.at)) < nearest:
			nearest = click.position.distance_to(place * _point(npc.at))
			picked.emit(npc.id)


## Each polygon is x, z, x, z and so on.
func set_floor(polygons: Array) -> void:
	var corners := PackedVector2Array()
	for flat: Array in polygons:
		for at in range(2, flat.size() - 2, 2):
			for index: int in [0, at, at + 2]:
				corners.append(Vector2(flat[index], flat[index + 1]))
	_floor.clear_surfaces()
	_bounds = Rect2()
	if corners:
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = corners
		_floor.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)


func show_view(view: Dictionary) -> void:
	_view = view
	for npc: Dictionary in view.npcs:
		if npc.at:
			var around := Rect2(_point(npc.at), Vector2.ZERO).grow(MARGIN)
			_bounds = _bounds.merge(around) if _bounds.has_area() else around
	queue_redraw()


func _to_screen() -> Transform2D:
	var area := _bounds.grow(1.0)
	var factor := maxf(minf(size.x / area.size.x, size.y / area.size.y) * _zoom, 0.001)
	var is_following: bool = _zoom > 1.0 and not _view.chosen.get("at", []).is_empty()
	var centre := _point(_view.chosen.at) if is_following else area.get_center()
	return Transform2D(0.0, Vector2.ONE * factor, 0.0, size / 2.0 - centre * factor)


func _draw_chosen(npc: Dictionary, place: Transform2D) -> void:
	var feet := place * _point(npc.at)
	var color := get_theme_color(&"accent_color", &"Editor")
	var half := deg_to_rad(npc.cone[1]) / 2.0
	var reach: Vector2 = place.basis_xform(_point(npc.front) * npc.cone[0])
	draw_arc(feet, reach.length(), reach.angle() - half, reach.angle() + half, 48, color)
	for side: float in [-half, half]:
		draw_line(feet, feet + reach.rotated(side), color)
	var last := feet
	for point: Array in npc.route.filter(_is_somewhere):
		draw_line(last, place * _point(point), Overlay.PATH, 2.0, true)
		last = place * _point(point)
	for point: Array in npc.known.filter(_is_somewhere):
		draw_circle(place * _point(point), 6.0, Overlay.COLORS[1], false, 1.5, true)


func _draw_dot(at: Vector2, title: String, color: Color) -> void:
	draw_circle(at, 3.5, color, true, -1.0, true)
	var points := get_theme_default_font_size() - 2
	draw_string(get_theme_default_font(), at + Vector2(6, -4), title, 0, -1, points, color)


func _point(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])


func _is_somewhere(pair: Array) -> bool:
	return not pair.is_empty()
