extends RefCounted
## Short-lived shapes for the example fights. Each frees itself. Positions are global.

const GRAVITY := 9.8
const BULLET_SPEED := 70.0  # metres per second
const ARROW_SPEED := 32.0
const FLAME := Color(1.0, 0.85, 0.4)
const DUST := Color(0.85, 0.76, 0.62, 0.7)
const SMOKE := Color(0.22, 0.2, 0.2, 0.75)


## A ball that swells to [param radius] and fades, while it drifts by [param drift].
static func puff(
	host: Node, place: Vector3, radius: float, color: Color, seconds: float, drift := Vector3.ZERO
) -> MeshInstance3D:
	var shape := _show(host, _ball(radius), color, seconds)
	shape.position = place
	shape.scale = Vector3.ONE * 0.4
	var tween := shape.create_tween().set_parallel().set_trans(Tween.TRANS_CUBIC)
	tween.tween_property(shape, "scale", Vector3.ONE, seconds).set_ease(Tween.EASE_OUT)
	tween.tween_property(shape, "position", place + drift, seconds).set_ease(Tween.EASE_OUT)
	tween.tween_property(shape.material_override, "albedo_color:a", 0.0, seconds).set_ease(
		Tween.EASE_IN
	)
	return shape


## A muzzle flash, a tracer with a faint trail, and dust where it ends.
static func shot(host: Node, from: Vector3, to: Vector3, color: Color) -> void:
	var length := from.distance_to(to)
	if length < 0.1:
		return
	var flame := CylinderMesh.new()
	flame.top_radius = 0.0
	flame.bottom_radius = 0.2
	flame.height = 0.8
	flame.radial_segments = 5
	var flash := _show(host, flame, FLAME, 0.07)
	flash.position = from.move_toward(to, 0.4)
	flash.quaternion = Quaternion(Vector3.UP, from.direction_to(to))
	_add_light(flash, 4.0)
	var trail := _streak(host, Vector2(0.035, length), Color(color, 0.55), 0.25, from, to)
	trail.create_tween().tween_property(trail.material_override, "albedo_color:a", 0.0, 0.25)
	_fly(host, Vector2(0.08, minf(1.8, length)), color.lightened(0.4), BULLET_SPEED, from, to)
	puff(host, to, 0.25, DUST, 0.35, Vector3.UP * 0.3)


static func arrow(host: Node, from: Vector3, to: Vector3, color: Color) -> void:
	if from.distance_to(to) > 1.0:
		var trail := _streak(
			host, Vector2(0.03, from.distance_to(to)), Color(color, 0.5), 0.4, from, to
		)
		trail.create_tween().tween_property(trail.material_override, "albedo_color:a", 0.0, 0.4)
		_fly(host, Vector2(0.08, 1.0), color.lightened(0.5), ARROW_SPEED, from, to)


## A grenade in flight, and a ring that shows how far its blast will reach.
static func missile(host: Node, attack: DaisyAttack) -> void:
	var seconds := attack.flight_time + attack.weapon.fuse
	var shape := _show(host, _ball(0.16), Color(0.9, 0.15, 0.1), seconds)
	var fly := func(time: float) -> void:
		var fall := Vector3.DOWN * GRAVITY * time * time / 2.0
		shape.position = attack.origin + attack.velocity * time + fall
	fly.call(0.0)
	shape.create_tween().tween_method(fly, 0.0, attack.flight_time, attack.flight_time)
	var torus := TorusMesh.new()
	torus.outer_radius = attack.weapon.blast_radius
	torus.inner_radius = torus.outer_radius - 0.1
	torus.ring_segments = 4
	_show(host, torus, Color(1.0, 0.2, 0.1, 0.6), seconds).position = attack.position


static func explosion(host: Node, place: Vector3, radius: float) -> void:
	_add_light(puff(host, place + Vector3.UP * 0.5, radius * 0.5, FLAME, 0.3), radius * 3.0)
	for index in 7:
		var out := (
			Vector3(0.6, 0.15 + index % 3 * 0.15, 0.0).rotated(Vector3.UP, index * 0.9) * radius
		)
		puff(host, place, radius * 0.3, Color(1.0, 0.35 + index % 3 * 0.12, 0.1), 0.45, out)
		puff(host, place, radius * 0.22, SMOKE, 1.2, out * 0.6 + Vector3.UP * radius * 0.7)


## [param size] has the thickness and the length.
static func _fly(
	host: Node, size: Vector2, color: Color, speed: float, from: Vector3, to: Vector3
) -> void:
	var seconds := from.distance_to(to) / speed
	var shape := _streak(host, size, color, seconds, from, to)
	shape.create_tween().tween_property(
		shape, "position", to.move_toward(from, size.y / 2.0), seconds
	)


static func _streak(
	host: Node, size: Vector2, color: Color, seconds: float, from: Vector3, to: Vector3
) -> MeshInstance3D:
	var mesh := BoxMesh.new()
	mesh.size = Vector3(size.x, size.y, size.x)
	var shape := _show(host, mesh, color, seconds)
	shape.position = from.move_toward(to, size.y / 2.0)
	shape.quaternion = Quaternion(Vector3.UP, from.direction_to(to))
	return shape


static func _add_light(shape: Node3D, reach: float) -> void:
	var light := OmniLight3D.new()
	light.light_color = Color(1.0, 0.7, 0.3)
	light.light_energy = 1.2
	light.omni_range = reach
	shape.add_child(light)


static func _ball(radius: float) -> Mesh:
	var mesh := SphereMesh.new()
	mesh.radius = radius
	mesh.height = radius * 2.0
	mesh.radial_segments = 7
	mesh.rings = 3
	return mesh


static func _show(host: Node, mesh: Mesh, color: Color, seconds: float) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.albedo_color = color
	var shape := MeshInstance3D.new()
	shape.mesh = mesh
	shape.material_override = material
	shape.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	shape.top_level = true
	host.add_child(shape)
	shape.create_tween().tween_callback(shape.queue_free).set_delay(seconds)
	return shape
