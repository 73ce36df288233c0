extends CharacterBody3D
## An enemy's hit points. Its NPCEntity moves it, and its Commander decides for it.

@export var max_hit_points := 60.0

@onready var hit_points := max_hit_points
@onready var _npc: NPCEntity = $NPCEntity


func take_damage(amount: float, attacker: Node3D) -> void:
	if hit_points <= 0.0:
		return
	hit_points -= amount
	print("Bandit: ", hit_points)
	_npc.perceive_damage(amount, attacker)
	_npc.apparent_health = maxf(hit_points / max_hit_points, 0.0)
	if hit_points <= 0.0:
		_npc.die()
		$Shape.set_deferred(&"disabled", true)
