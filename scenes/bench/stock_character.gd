extends CharacterBody3D
## The baseline for characters: a script and a NavigationAgent3D each, with gravity and avoidance.

const Agent := preload("stock_agent.gd")
const Eyes := preload("stock_eyes.gd")
const Town := preload("town.gd")

const TURN_RATE := 10.0

var town: Town
var random := RandomNumberGenerator.new()
var trips := 0
var eyes: Eyes
## Seconds until it next looks.
var look_in := 0.0

var _agent := Agent.new()


func _ready() -> void:
	add_child(_agent)
	set_physics_process(false)


func set_off() -> void:
	_agent.target_position = town.street_point(random)
	if not is_physics_processing():
		_agent.velocity_computed.connect(_on_velocity_computed)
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
	_agent.steer(global_position)


func _on_velocity_computed(safe: Vector3) -> void:
	var delta := get_physics_process_delta_time()
	velocity = Vector3(safe.x, velocity.y, safe.z)
	if not is_on_floor():
		velocity += get_gravity() * delta
	move_and_slide()
	if safe != Vector3.ZERO:
		rotation.y = lerp_angle(rotation.y, atan2(-safe.x, -safe.z), TURN_RATE * delta)
