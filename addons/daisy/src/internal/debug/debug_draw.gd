extends RefCounted
## Flat, unlit shapes in a 3D or 2D world, with no node in the game's tree.

const Spatial := preload("../engine/spatial.gd")

const SLICES := 40

var _mesh := ArrayMesh.new()
var _instance := RenderingServer.instance_create()
var _material := StandardMaterial3D.new()
var _canvas_item := RID()  # it is made when a 2D world first needs it
var _unshaded := CanvasItemMaterial.new()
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
		if _canvas_item:
			RenderingServer.free_rid(_canvas_item)


## Shows the shapes that were added since the last call, in place of the earlier ones.
func show(world: World3D) -> void:
	_mesh.clear_surfaces()
	if Spatial.is_2d(world):
		_show_in_2d(world.world_2d)
	elif _points:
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


func _show_in_2d(world: World2D) -> void:
	if not _canvas_item:
		_canvas_item = RenderingServer.canvas_item_create()
		_unshaded.light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED
		RenderingServer.canvas_item_set_material(_canvas_item, _unshaded.get_rid())
		var layer := RenderingServer.CANVAS_ITEM_Z_MAX - 1 + _material.render_priority
		RenderingServer.canvas_item_set_z_index(_canvas_item, layer)
	RenderingServer.canvas_item_set_parent(_canvas_item, world.canvas)
	RenderingServer.canvas_item_clear(_canvas_item)
	var corners := PackedVector2Array()
	for point in _points:
		corners.append(Spatial.Pixels.of(point))
	if corners:
		RenderingServer.canvas_item_add_triangle_array(
			_canvas_item, range(corners.size()), corners, _colors
		)
