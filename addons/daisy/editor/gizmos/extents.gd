@tool
extends "gizmo.gd"
## The boxes of zones, areas, crowds and populations, and each radius on the ground.

const SIDES: Array[Vector3] = [
	Vector3.RIGHT, Vector3.UP, Vector3.BACK, Vector3.LEFT, Vector3.DOWN, Vector3.FORWARD
]


func _init() -> void:
	super()
	create_material("edges", Color(0.5, 0.7, 1.0), false, true)


func _get_gizmo_name() -> String:
	return "Daisy Zones"


func _has_gizmo(node: Node3D) -> bool:
	var is_ground := node is DaisyArea or node is DaisyCrowd or node is DaisyPopulation
	return is_ground or node is DaisyZone or _is_round(node)


func _outline(gizmo: EditorNode3DGizmo, node: Node3D) -> void:
	var lines := PackedVector3Array()
	if node is DaisyTrigger and node.kind != DaisyTrigger.Kind.PROXIMITY:
		return
	if _is_round(node):
		lines = arc(Vector3.ZERO, node.radius)
	else:
		var box := AABB(-node.size / 2.0, node.size)
		for corner in 8:
			for bit: int in [1, 2, 4]:
				if not corner & bit:
					lines.append_array([box.get_endpoint(corner), box.get_endpoint(corner | bit)])
	gizmo.add_lines(lines, get_material("edges", gizmo))
	gizmo.add_collision_segments(lines)


## A box stays centred on its node, so the opposite face moves too.
func _handles(node: Node3D) -> Array[Handle]:
	var found: Array[Handle] = []
	if node is DaisyTrigger and node.kind != DaisyTrigger.Kind.PROXIMITY:
		return found
	if _is_round(node):
		found.append(Handle.new("Radius", Vector3.RIGHT * node.radius, node, &"radius"))
		found[0].read = reach_of
		return found
	for side in SIDES:
		found.append(Handle.new("Size", side * node.size / 2.0, node, &"size"))
		found[-1].axis = side
		found[-1].read = _resized.bind(node.size, side.abs().max_axis_index())
	return found


func _is_round(node: Node3D) -> bool:
	return (
		node is DaisyInfluence
		or node is DaisyWave
		or node is DaisyTrigger
		or node is DaisySmartObject
	)


func _resized(point: Vector3, size: Vector3, axis: int) -> Vector3:
	size[axis] = maxf(snappedf(absf(point[axis]) * 2.0, 0.1), 0.1)
	return size
