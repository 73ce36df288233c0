extends MeshInstance3D
## Draws what the NPCs of its scene sense: cones, meters, sounds and last known positions.
## It uses only the public API, so it also shows how to draw a detection indicator.

## By awareness.
const COLORS: Array[Color] = [
	Color(0.75, 0.95, 1.0), Color(1.0, 0.9, 0.3), Color(1.0, 0.55, 0.15), Color(1.0, 0.2, 0.2)
]
const SLICES := 48
const LIFT := Vector3(0.0, 0.04, 0.0)
const RING_SECONDS := 0.9
const METER := Vector2(1.6, 0.26)

## Scales the cones' opacity.
@export_range(0.0, 1.0, 0.05) var strength := 1.0

var _npcs: Array[Node] = []
var _targets: Array[Node] = []
var _rings: Dictionary[Vector4, float] = {}  # a centre and a radius, with when it was made
var _mesh := ImmediateMesh.new()
var _on_ground := _material(false)
var _on_top := _material(true)


func _ready() -> void:
	mesh = _mesh
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	_npcs = get_parent().find_children("*", "NPCEntity", true, false)
	_targets = get_parent().find_children("*", "DaisyTarget", true, false)
	Daisy.sound_made.connect(_on_sound_made)


func _physics_process(_delta: float) -> void:
	for ring: Vector4 in _rings.keys():
		if Daisy.time - _rings[ring] > RING_SECONDS:
			_rings.erase(ring)
	_mesh.clear_surfaces()
	var awake := _npcs.filter(_is_awake)
	if awake.is_empty() or DisplayServer.get_name() == "headless":
		return
	_mesh.surface_begin(Mesh.PRIMITIVE_TRIANGLES, _on_ground)
	for npc: NPCEntity in awake:
		if npc.profile.sight_angle <= 180.0:  # a wider one would cover the ground
			_draw_cone(npc)
		for entry in npc.get_knowledge():
			if not entry.is_in_sight:
				var color := Color(COLORS[npc.awareness], entry.confidence)
				_draw_ring(
					Vector3(entry.position.x, npc.global_position.y, entry.position.z), 0.45, color
				)
	for ring in _rings:
		var share: float = (Daisy.time - _rings[ring]) / RING_SECONDS
		var centre := Vector3(ring.x, ring.y, ring.z)
		_draw_ring(centre, ring.w * sqrt(share), Color(1.0, 1.0, 1.0, 0.8 - share * 0.7))
	_end_surface()
	_mesh.surface_begin(Mesh.PRIMITIVE_TRIANGLES, _on_top)
	for npc: NPCEntity in awake:
		_draw_meter(npc)
	_end_surface()


## Godot refuses an empty one.
func _end_surface() -> void:
	_draw_quad(Vector3.ZERO, Vector3.ZERO, Vector3.ZERO, Color.TRANSPARENT)
	_mesh.surface_end()


func _is_awake(npc: Variant) -> bool:
	return is_instance_valid(npc) and not (npc.is_dead or npc.is_unconscious)


func _on_sound_made(at: Vector3, radius: float, _kind: StringName) -> void:
	_rings[Vector4(at.x, at.y, at.z, radius)] = Daisy.time


## As far as it would see a lit figure, up to the first wall.
func _draw_cone(npc: NPCEntity) -> void:
	var feet := npc.global_position + LIFT
	var eye := npc.global_position + Vector3.UP * npc.profile.height * 0.93
	var color := COLORS[npc.awareness]
	var ray := PhysicsRayQueryParameters3D.create(eye, eye, Daisy.world.occlusion_mask)
	var last := Vector3.ZERO
	for slice in SLICES + 1:
		var angle := deg_to_rad(npc.profile.sight_angle) * (slice / float(SLICES) - 0.5)
		ray.to = eye + npc.look_direction.rotated(Vector3.UP, angle) * npc.profile.sight_range
		var hit := get_world_3d().direct_space_state.intersect_ray(ray)
		var edge: Vector3 = (
			ray.to if hit.is_empty() or hit.collider is CharacterBody3D else hit.position
		)
		edge.y = feet.y
		if slice > 0:
			_vertex(feet, Color(color, 0.38 * strength))
			for corner: Vector3 in [last, edge]:
				var share := corner.distance_to(feet) / maxf(npc.profile.sight_range, 0.1)
				_vertex(corner, Color(color, lerpf(0.38, 0.06, share) * strength))
		last = edge


func _draw_ring(centre: Vector3, radius: float, color: Color) -> void:
	for slice in SLICES:
		var one := Vector3.RIGHT.rotated(Vector3.UP, TAU * slice / SLICES)
		var two := one.rotated(Vector3.UP, TAU / SLICES)
		_draw_quad(centre + one * radius + LIFT * 2.0, (two - one) * radius, one * -0.12, color)


func _draw_meter(npc: NPCEntity) -> void:
	var level := 0.0
	for target in _targets:
		if is_instance_valid(target):
			level = maxf(level, npc.get_detection(target))
	if level == 0.0 and npc.awareness == NPCEntity.Awareness.UNAWARE:
		return
	var camera := get_viewport().get_camera_3d()
	var view := camera.global_basis if camera else Basis.IDENTITY
	var across := view.x * METER.x
	var corner := npc.global_position + Vector3.UP * (npc.profile.height + 0.5) - across / 2.0
	_draw_quad(corner, across, view.y * METER.y, Color(0.0, 0.0, 0.0, 0.6))
	_draw_quad(corner, across * level, view.y * METER.y, COLORS[npc.awareness])


func _draw_quad(corner: Vector3, one: Vector3, two: Vector3, color: Color) -> void:
	for offset: Vector3 in [Vector3.ZERO, one, two, one, one + two, two]:
		_vertex(corner + offset, color)


func _vertex(point: Vector3, color: Color) -> void:
	_mesh.surface_set_color(color)
	_mesh.surface_add_vertex(point)


func _material(on_top: bool) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.vertex_color_use_as_albedo = true
	material.no_depth_test = on_top
	material.render_priority = int(on_top)
	return material
