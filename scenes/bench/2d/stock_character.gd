extends CharacterBody2D
## The baseline in 2D: a script and a NavigationAgent2D each, with avoidance and a sight check.

const Eyes := preload("../stock_eyes.gd")
const Town := preload("town.gd")

const SPEED := 3.0 * Town.PIXELS
const RANGE := Eyes.RANGE * Town.PIXELS

var town: Town
var random := RandomNumberGenerator.new()
var targets: Array[Node2D]
var in_view := 0
## Seconds until it next looks.
var look_in := 0.0

var _agent := NavigationAgent2D.new()
var _ray := PhysicsRayQueryParameters2D.new()
var _front := Vector2.RIGHT


func _ready() -> void:
	motion_mode = MOTION_MODE_FLOATING
	_ray.collision_mask = 1
	_ray.exclude = [get_rid()]
	_agent.path_search_max_polygons = 0
	_agent.avoidance_enabled = true
	_agent.radius = 1.1 * Town.BODY_RADIUS
	_agent.max_speed = SPEED
	_agent.neighbor_distance = 5.8 * Town.PIXELS  # the default of 500 pixels would be slower
	_agent.velocity_computed.connect(_on_velocity_computed)
	add_child(_agent)
	_agent.target_position = town.street_point(random)


func _physics_process(delta: float) -> void:
	look_in -= delta
	if look_in <= 0.0:
		look_in += Eyes.PERIOD
		_look()
	if _agent.is_navigation_finished():
		_agent.target_position = town.street_point(random)
		return
	_agent.velocity = global_position.direction_to(_agent.get_next_path_position()) * SPEED


func _on_velocity_computed(safe: Vector2) -> void:
	velocity = safe
	move_and_slide()
	if safe != Vector2.ZERO:
		_front = safe.normalized()


func _look() -> void:
	var here := global_position
	in_view = 0
	for target in targets:
		var offset := target.global_position - here
		if offset.length() <= RANGE and _front.dot(offset.normalized()) >= Eyes.COS_HALF_ANGLE:
			_ray.from = here
			_ray.to = here + offset
			var hit := get_world_2d().direct_space_state.intersect_ray(_ray)
			in_view += int(hit.is_empty() or hit.collider == target)
