@tool
extends RefCounted
## Plots a consideration's response curve.

const Style := preload("../style.gd")

const SAMPLES := 33


## Samples a field's curve. A field with no curve counts as a straight line.
static func heights_of(curve: Curve) -> PackedFloat32Array:
	var heights := PackedFloat32Array()
	for index in SAMPLES:
		var x := index / (SAMPLES - 1.0)
		var y := curve.sample(lerpf(curve.min_domain, curve.max_domain, x)) if curve else x
		heights.append(clampf(y, 0.0, 1.0))
	return heights


## Draws evenly spaced [param heights] from 0 to 1. A [param score] from 0 up is drawn as a level.
static func draw(on: CanvasItem, area: Rect2, heights: PackedFloat32Array, score: float) -> void:
	area.size.x = minf(area.size.x, area.size.y * 3.0)
	var ink := Style.color(&"font_color")
	on.draw_rect(area, Color(ink, 0.06))
	on.draw_rect(area, Color(ink, 0.25), false)
	var points := PackedVector2Array()
	for index in heights.size():
		var share := Vector2(index / (heights.size() - 1.0), 1.0 - heights[index])
		points.append(area.position + area.size * share)
	if points.size() > 1:
		on.draw_polyline(points, Style.color(&"accent_color"), Style.scaled(1.5), true)
	if score >= 0.0:
		var y := area.end.y - area.size.y * score
		on.draw_line(
			Vector2(area.position.x, y), Vector2(area.end.x, y), Style.color(&"warning_color")
		)
