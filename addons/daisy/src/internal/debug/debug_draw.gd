extends RefCounted
## Flat, unlit shapes in a 3D world, with no node in the game's tree.

const SLICES := 40

var _mesh := ArrayMesh.new()
var _instance := RenderingServer.instance_create()
var _material := StandardMaterial3D.new()
var _points := PackedVector3Array()
var _colors := PackedColorArray()


func _init(priority := 0) -> void:
	_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	_material.cull_mode = BaseMaterial3D.CULL_DISABLED
	_material.vertex_color_use_as_albedo = true
	_material.vertex_color_is_srgb = true
	_material.disable_fog = true
	_material.render_priority = priority
	RenderingServer.instance_set_base(_instance, _mesh.get_rid())
	RenderingServer.instance_geometry_set_cast_shadows_setting(
		_instance, RenderingServer.SHADOW_CASTING_SETTING_OFF
	)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_instance)


## Shows the shapes that were added since the last call, in place of the earlier ones.
func show(world: World3D) -> void:
	_mesh.clear_surfaces()
	if _points:
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = _points
		arrays[Mesh.ARRAY_COLOR] = _colors
		_mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		_mesh.surface_set_material(0, _material)
	RenderingServer.instance_set_scenario(_instance, world.scenario)
	_points = PackedVector3Array()
	_colors = PackedColorArray()


func move_to(place: Transform3D) -> void:
	RenderingServer.instance_set_transform(_instance, place)


## Triangles from [param centre] to each pair of neighbours on [param rim].
func add_fan(centre: Vector3, rim: PackedVector3Array, inner: Color, outer: Color) -> void:
	for index in range(1, rim.size()):
		_points.append_array([centre, rim[index - 1], rim[index]])
		_colors.append_array([inner, outer, outer])


func add_line(points: PackedVector3Array, width: float, color: Color) -> void:
	for index in range(1, points.size()):
		var from := points[index - 1]
		var to := points[index]
		var side := (to - from).cross(Vector3.UP).normalized() * width / 2.0
		add_fan(from - side, [from + side, to + side, to - side], color, color)


func add_ring(centre: Vector3, radius: float, width: float, color: Color) -> void:
	var rim := PackedVector3Array()
	for slice in SLICES + 1:
		rim.append(centre + Vector3.RIGHT.rotated(Vector3.UP, TAU * slice / SLICES) * radius)
	add_line(rim, width, color)
