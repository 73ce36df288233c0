@tool
extends RefCounted
## Plots a consideration's response curve.

const Style := preload("../style.gd")

const SAMPLES := 33
const PICTURE := """<svg xmlns="http://www.w3.org/2000/svg" width="100" height="46">
<path d="M2 4h96v38H2z" fill="#{ink}" fill-opacity=".06" stroke="#{ink}" stroke-opacity=".3"/>
<polyline points="{points}" fill="none" stroke="#{accent}" stroke-width="2"/>
<path d="M2 {score}h96" stroke="#{level}"/></svg>"""


## Samples a field's curve. A field with no curve counts as a straight line.
static func heights_of(curve: Curve) -> PackedFloat32Array:
	var heights := PackedFloat32Array()
	for index in SAMPLES:
		var x := index / (SAMPLES - 1.0)
		var y := curve.sample(lerpf(curve.min_domain, curve.max_domain, x)) if curve else x
		heights.append(clampf(y, 0.0, 1.0))
	return heights


## Plots evenly spaced [param heights] from 0 to 1. A [param score] from 0 up is drawn as a level.
static func plot(heights: PackedFloat32Array, score: float) -> Texture2D:
	var points := PackedStringArray()
	for index in heights.size():
		points.append("%.1f,%.1f" % [2 + 96.0 * index / (heights.size() - 1), _y(heights[index])])
	var values := {
		"ink": Style.color(&"font_color").to_html(false),
		"accent": Style.color(&"accent_color").to_html(false),
		"level": Style.color(&"warning_color").to_html(false),
		"points": " ".join(points),
		"score": _y(score) if score >= 0.0 else -9.0,
	}
	var image := Image.new()
	image.load_svg_from_string(PICTURE.format(values), Style.scaled(1))
	return ImageTexture.create_from_image(image)


static func _y(height: float) -> float:
	return 42.0 - 38.0 * height
