extends Node3D
## The baseline: one typed script and one NavigationAgent3D per NPC, as Godot's manual teaches.
## It is moved by position and has no avoidance.

const Eyes := preload("stock_eyes.gd")
const Town := preload("town.gd")

const SPEED := 3.0
const TURN_RATE := 10.0

var town: Town
var random := RandomNumberGenerator.new()
var trips := 0
var eyes: Eyes
## Seconds until it next looks.
var look_in := 0.0

var _agent := NavigationAgent3D.new()


func _ready() -> void:
	_agent.path_height_offset = 0.5
	_agent.path_desired_distance = 0.5
	_agent.target_desired_distance = 0.5
	_agent.path_search_max_polygons = 0
	add_child(_agent)
	set_physics_process(false)


func set_off() -> void:
	_agent.target_position = town.street_point(random)
	set_physics_process(true)


func _physics_process(delta: float) -> void:
	look_in -= delta
	if look_in <= 0.0:
		look_in += Eyes.PERIOD
		eyes.look(self)
	if _agent.is_navigation_finished():
		trips += 1
		set_off()
		return
	var direction := global_position.direction_to(_agent.get_next_path_position())
	global_position += direction * SPEED * delta
	rotation.y = lerp_angle(rotation.y, atan2(-direction.x, -direction.z), TURN_RATE * delta)
