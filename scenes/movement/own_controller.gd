extends CharacterBody3D
## A game's own controller, with momentum, following an NPCEntity in manual drive mode.

@export var acceleration := 14.0
@export var turn_rate := 10.0

@onready var _npc: NPCEntity = $NPCEntity


func _physics_process(delta: float) -> void:
	var level := Vector3(velocity.x, 0.0, velocity.z)
	level = level.move_toward(_npc.desired_velocity, acceleration * delta)
	velocity = Vector3(level.x, velocity.y, level.z) + get_gravity() * delta
	move_and_slide()
	var angle := (-_npc.global_basis.z).signed_angle_to(_npc.desired_facing, Vector3.UP)
	rotate_y(clampf(angle, -turn_rate * delta, turn_rate * delta))
