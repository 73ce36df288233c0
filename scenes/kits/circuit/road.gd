extends Node3D
## Paints a DaisyTrack: the asphalt, the kerbs and the racing line.

const Display := preload("../../parts/display.gd")

const STEP := 2  # metres

@export var track: DaisyTrack


func _ready() -> void:
	if not Display.is_drawn:
		return
	var middle := PackedVector3Array()
	for metres in range(0, int(track.curve.get_baked_length()), STEP):
		middle.append(track.curve.sample_baked(metres))
	_paint(middle, track.width + 5.0, 0.01, [Color("b9a476")])
	_paint(middle, track.width + 1.6, 0.025, [Color("e0ded4"), Color("c9423a")])
	_paint(middle, track.width, 0.04, [Color("494c55")])
	_paint(track.get_line(), 0.2, 0.06, [Color("e6bf4d")])


## Adds a closed ribbon along [param points], whose pieces take [param colors] in turn.
func _paint(points: PackedVector3Array, width: float, height: float, colors: Array[Color]) -> void:
	var edges := PackedVector3Array()
	for index in points.size():
		var way := points[(index + 1) % points.size()] - points[index - 1]
		var side := way.cross(Vector3.UP).normalized() * width / 2.0
		edges.append_array([points[index] + side, points[index] - side])
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_normal(Vector3.UP)
	for index in points.size():
		surface.set_color(colors[index % colors.size()])
		for corner: int in [0, 1, 2, 2, 1, 3]:
			surface.add_vertex(edges[(index * 2 + corner) % edges.size()] + Vector3.UP * height)
	var ribbon := MeshInstance3D.new()
	ribbon.mesh = surface.commit()
	ribbon.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	ribbon.material_override = preload("../../parts/scenery/low_poly.tres")
	add_child(ribbon)
