@tool
extends RefCounted
## MultiMeshes, and the plain shapes that stand in while a node has no mesh.

const Schema := preload("../protocol/schema.gd")

const FLOATS := Schema.INSTANCE_FLOATS
const STEP := 64  # instances by which a buffer grows


static func make(mesh: Mesh, count := 0) -> MultiMeshInstance3D:
	var model := MultiMeshInstance3D.new()
	model.multimesh = MultiMesh.new()
	model.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	model.multimesh.use_colors = true
	model.multimesh.mesh = mesh
	model.multimesh.instance_count = count
	return model


static func show(multimesh: MultiMesh, buffer: PackedFloat32Array) -> void:
	@warning_ignore("integer_division")
	var count := buffer.size() / FLOATS
	if count > multimesh.instance_count or count * 2 + 2 * STEP < multimesh.instance_count:
		multimesh.visible_instance_count = -1
		multimesh.instance_count = count + (count >> 3) + STEP
	if count > 0:
		buffer.resize(multimesh.instance_count * FLOATS)
		multimesh.buffer = buffer
	multimesh.visible_instance_count = count


static func person() -> Mesh:
	var trunk := CylinderMesh.new()
	trunk.top_radius = 0.2
	trunk.bottom_radius = 0.28
	trunk.height = 1.4
	trunk.radial_segments = 6
	trunk.rings = 0
	var head := SphereMesh.new()
	head.radius = 0.18
	head.height = 0.36
	head.radial_segments = 6
	head.rings = 2
	return _join({trunk: Vector3(0.0, 0.7, 0.0), head: Vector3(0.0, 1.6, 0.0)})


static func car() -> Mesh:
	var shell := BoxMesh.new()
	shell.size = Vector3(1.6, 0.7, 3.8)
	var cabin := BoxMesh.new()
	cabin.size = Vector3(1.4, 0.55, 1.9)
	return _join({shell: Vector3(0.0, 0.5, 0.0), cabin: Vector3(0.0, 1.1, 0.3)})


static func bird() -> Mesh:
	var wings := BoxMesh.new()
	wings.size = Vector3(0.9, 0.04, 0.2)
	var trunk := BoxMesh.new()
	trunk.size = Vector3(0.12, 0.1, 0.5)
	return _join({wings: Vector3.ZERO, trunk: Vector3.ZERO})


static func _join(parts: Dictionary[Mesh, Vector3]) -> Mesh:
	var surface := SurfaceTool.new()
	for part in parts:
		surface.append_from(part, 0, Transform3D(Basis.IDENTITY, parts[part]))
	var material := StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	surface.set_material(material)
	return surface.commit()
