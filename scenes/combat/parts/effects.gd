extends RefCounted
## Short-lived shapes for the example fights. Each frees itself.


static func ball(
	host: Node, place: Vector3, radius: float, color: Color, seconds: float
) -> MeshInstance3D:
	var mesh := SphereMesh.new()
	mesh.radius = radius
	mesh.height = radius * 2.0
	mesh.radial_segments = 12
	mesh.rings = 6
	var shape := _show(host, mesh, color, seconds)
	shape.global_position = place
	return shape


static func tracer(host: Node, from: Vector3, to: Vector3, color: Color) -> void:
	var mesh := BoxMesh.new()
	mesh.size = Vector3(0.05, 0.05, from.distance_to(to))
	var shape := _show(host, mesh, color, 0.12)
	shape.top_level = true
	shape.look_at_from_position((from + to) / 2.0, to, Vector3(0.01, 1.0, 0.0))


static func missile(host: Node, attack: DaisyAttack) -> void:
	var shape := ball(host, attack.origin, 0.2, Color.RED, attack.flight_time + attack.weapon.fuse)
	shape.top_level = true
	var fly := func(time: float) -> void:
		shape.position = attack.origin + attack.velocity * time + Vector3.DOWN * 4.9 * time * time
	shape.create_tween().tween_method(fly, 0.0, attack.flight_time, attack.flight_time)


static func _show(host: Node, mesh: PrimitiveMesh, color: Color, seconds: float) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.albedo_color = color
	mesh.material = material
	var shape := MeshInstance3D.new()
	shape.mesh = mesh
	host.add_child(shape)
	shape.create_tween().tween_callback(shape.queue_free).set_delay(seconds)
	return shape
