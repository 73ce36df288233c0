@tool
extends "gizmo.gd"
## A track's edges and its racing line.


func _init() -> void:
	super()
	create_material("edges", Color(0.5, 0.7, 1.0), false, true)
	create_material("line", Color(1.0, 0.79, 0.37), false, true)


func _get_gizmo_name() -> String:
	return "Daisy Tracks"


func _has_gizmo(node: Node3D) -> bool:
	return node is DaisyTrack


func _outline(gizmo: EditorNode3DGizmo, node: Node3D) -> void:
	var line: DaisyTrack._RacingLine = node._get_line()
	if line == null:
		return
	for side: float in [-0.5, 0.5]:
		var edge := PackedVector3Array()
		for index in line.middle.size():
			edge.append(line.middle[index] + line.rights[index] * node.width * side)
		gizmo.add_lines(_loop(node, edge), get_material("edges", gizmo))
	gizmo.add_lines(_loop(node, node.get_line()), get_material("line", gizmo))


func _loop(node: Node3D, points: PackedVector3Array) -> PackedVector3Array:
	var lines := PackedVector3Array()
	for index in points.size():
		lines.append_array([node.to_local(points[index - 1]), node.to_local(points[index])])
	return lines
