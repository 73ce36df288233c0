extends CharacterBody3D
## A hand-written enemy. It chases a player who comes near, and strikes.

const SPEED := 4.0
const CHASE_RANGE := 8.0
const ATTACK_RANGE := 1.8
const DAMAGE := 10.0
const COOLDOWN := 1.5

@export var max_hit_points := 60.0

var _cooldown_left := 0.0

@onready var hit_points := max_hit_points
@onready var _agent: NavigationAgent3D = $NavigationAgent3D
@onready var _animations: AnimationPlayer = $Model/Figure/AnimationPlayer


func _physics_process(delta: float) -> void:
	_cooldown_left -= delta
	if hit_points <= 0.0 or _animations.current_animation in [&"attack", &"hit"]:
		return
	var player: Node3D = get_tree().get_first_node_in_group(&"player")
	var distance := global_position.distance_to(player.global_position)
	var direction := Vector3.ZERO
	if distance > CHASE_RANGE or player.hit_points <= 0.0:
		_animations.play(&"idle", 0.15)
	elif distance > ATTACK_RANGE:
		_agent.target_position = player.global_position
		direction = (_agent.get_next_path_position() - global_position).slide(Vector3.UP)
		rotation.y = atan2(direction.x, direction.z)
		_animations.play(&"run", 0.15)
	elif _cooldown_left <= 0.0:
		_cooldown_left = COOLDOWN
		_animations.play(&"attack", 0.15)
		player.take_damage(DAMAGE)
	else:
		_animations.play(&"idle", 0.15)
	velocity = direction.normalized() * SPEED + Vector3.UP * velocity.y + get_gravity() * delta
	move_and_slide()


func take_damage(amount: float, _attacker: Node3D) -> void:
	if hit_points <= 0.0:
		return
	hit_points -= amount
	print("Bandit: ", hit_points)
	_animations.play(&"hit")
	if hit_points <= 0.0:
		_animations.play(&"die")
		$Shape.set_deferred(&"disabled", true)
