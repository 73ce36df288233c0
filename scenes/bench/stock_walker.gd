extends Node3D
## The baseline as a plain node with avoidance: one typed script and one NavigationAgent3D per NPC.

const Agent := preload("stock_agent.gd")
const Eyes := preload("stock_eyes.gd")
const Town := preload("town.gd")

const TURN_RATE := 10.0

var town: Town
var random := RandomNumberGenerator.new()
var eyes: Eyes
## Seconds until it next looks.
var look_in := 0.0

var _agent := Agent.new()


func set_off() -> void:
	_agent.velocity_computed.connect(_on_velocity_computed)
	add_child(_agent)
	_agent.target_position = town.street_point(random)


func _physics_process(delta: float) -> void:
	look_in -= delta
	if look_in <= 0.0:
		look_in += Eyes.PERIOD
		eyes.look(self)
	if _agent.is_navigation_finished():
		_agent.target_position = town.street_point(random)
	_agent.steer(global_position)


func _on_velocity_computed(safe: Vector3) -> void:
	var delta := get_physics_process_delta_time()
	global_position += safe * delta
	if safe != Vector3.ZERO:
		rotation.y = lerp_angle(rotation.y, atan2(-safe.x, -safe.z), TURN_RATE * delta)
