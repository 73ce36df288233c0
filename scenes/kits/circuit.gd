extends Node3D
## Four cars race, the fastest from the back. They have no code: this paints the road, and holds the
## camera and the display. Space hands you the red car, for the arrow keys, and takes it back.

signal narrated(line: String)

@onready var _track: DaisyTrack = $Track
@onready var _camera: Camera3D = $Stage/Camera
@onready var _red: VehicleBody3D = $Red
@onready var _red_driver: DaisyDriver = $Red/Driver


func _ready() -> void:
	var middle := PackedVector3Array()
	for metres in range(0, int(_track.curve.get_baked_length()), 3):
		middle.append(_track.curve.sample_baked(metres))
	_paint(middle, _track.width + 1.2, 0.02, Color(0.85, 0.85, 0.82))
	_paint(middle, _track.width, 0.04, Color(0.24, 0.25, 0.28))
	_paint(_track.get_line(), 0.25, 0.06, Color(0.9, 0.75, 0.3))
	for driver: DaisyDriver in find_children("*", "DaisyDriver"):
		driver.lap_completed.connect(_on_lap_completed.bind(driver))
		driver.overtake_started.connect(_on_overtake_started.bind(driver))
	_camera.fov = 60.0
	_camera.position = _red.position + Vector3(-14.0, 8.0, 0.0)


func _physics_process(_delta: float) -> void:
	if _red_driver.is_player:
		_red.steering = (
			Input.get_axis(&"ui_right", &"ui_left") * 4.0 / (8.0 + absf(_red_driver.speed))
		)
		_red.engine_force = Input.get_axis(&"ui_down", &"ui_up") * _red_driver.engine_force
		_red.brake = 40.0 * float(_red.engine_force * _red_driver.speed < 0.0)


func _process(delta: float) -> void:
	if DisplayServer.get_name() == "headless":
		return
	var behind := _red.position - _red.basis.z * 9.0 + Vector3.UP * 8.0
	_camera.position = _camera.position.lerp(behind, minf(delta * 3.0, 1.0))
	_camera.look_at(_red.position + _red.basis.z * 8.0)
	var lines := PackedStringArray(["Space: drive the red car with the arrow keys"])
	for driver: DaisyDriver in _track.get_standings():
		lines.append("Lap %d. %s" % [driver.laps + 1, driver.explain()])
	$Status.text = "\n".join(lines)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and (event as InputEventKey).physical_keycode == KEY_SPACE:
		_red_driver.is_player = not _red_driver.is_player


func _on_lap_completed(lap: int, seconds: float, driver: DaisyDriver) -> void:
	narrated.emit("%s: lap %d in %.1f s" % [driver.get_parent().name, lap, seconds])


func _on_overtake_started(other: Node, driver: DaisyDriver) -> void:
	narrated.emit("%s pulls out to pass %s" % [driver.get_parent().name, other.get_parent().name])


func _paint(points: PackedVector3Array, width: float, height: float, color: Color) -> void:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	surface.set_normal(Vector3.UP)
	for index in points.size() + 1:
		var way := points[(index + 1) % points.size()] - points[index - 1]
		var side := way.cross(Vector3.UP).normalized() * width / 2.0
		for sign_of: float in [1.0, -1.0]:
			surface.add_vertex(points[index % points.size()] + side * sign_of + Vector3.UP * height)
	var strip := MeshInstance3D.new()
	strip.mesh = surface.commit()
	strip.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	strip.material_override = StandardMaterial3D.new()
	strip.material_override.albedo_color = color
	add_child(strip)
