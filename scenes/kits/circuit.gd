extends Node3D
## Four cars race, the fastest from the back. They have no code: this holds the camera and the
## display. Space hands you the red car, for the arrow keys, and takes it back.

signal narrated(line: String)

const Display := preload("../parts/display.gd")

@onready var _track: DaisyTrack = $Track
@onready var _camera: Camera3D = $Stage/Camera
@onready var _red: VehicleBody3D = $Red
@onready var _red_driver: DaisyDriver = $Red/Driver


func _ready() -> void:
	for driver: DaisyDriver in find_children("*", "DaisyDriver"):
		driver.lap_completed.connect(_on_lap_completed.bind(driver))
		driver.overtake_started.connect(_on_overtake_started.bind(driver))
	_camera.position = _red.position + Vector3(-10.0, 4.5, 0.0)


func _physics_process(_delta: float) -> void:
	if _red_driver.is_player:
		_red.steering = (
			Input.get_axis(&"ui_right", &"ui_left") * 4.0 / (8.0 + absf(_red_driver.speed))
		)
		_red.engine_force = Input.get_axis(&"ui_down", &"ui_up") * _red_driver.engine_force
		_red.brake = 40.0 * float(_red.engine_force * _red_driver.speed < 0.0)


func _process(delta: float) -> void:
	if not Display.is_drawn:
		return
	var behind := _red.position - _red.basis.z * 7.0 + Vector3.UP * 4.5
	_camera.position = _camera.position.lerp(behind, minf(delta * 7.0, 1.0))
	_camera.look_at(_red.position + _red.basis.z * 10.0 + Vector3.UP)
	var lines := PackedStringArray()
	for driver: DaisyDriver in _track.get_standings():
		var paint: Color = driver.get_node(^"../Body").material_override.albedo_color
		var lap := "[color=%s]Lap %d[/color]" % [paint.lightened(0.3).to_html(), driver.laps + 1]
		lines.append("%s  %s" % [lap, driver.explain()])
	%Status.text = "\n".join(lines)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and (event as InputEventKey).physical_keycode == KEY_SPACE:
		_red_driver.is_player = not _red_driver.is_player


func _on_lap_completed(lap: int, seconds: float, driver: DaisyDriver) -> void:
	narrated.emit("%s: lap %d in %.1f s" % [driver.get_parent().name, lap, seconds])


func _on_overtake_started(other: Node, driver: DaisyDriver) -> void:
	narrated.emit("%s pulls out to pass %s" % [driver.get_parent().name, other.get_parent().name])
