extends "../../../parts/player.gd"
## A player with hit points. Space strikes each enemy within reach.

const REACH := 2.5
const DAMAGE := 20.0

var hit_points := 100.0


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo() or event.physical_keycode != KEY_SPACE:
		return
	for enemy: Node3D in get_tree().get_nodes_in_group(&"enemies"):
		if hit_points > 0.0 and global_position.distance_to(enemy.global_position) < REACH:
			enemy.take_damage(DAMAGE, self)


func take_damage(amount: float) -> void:
	hit_points -= amount
	print("Player: ", hit_points)
	if hit_points <= 0.0:
		set_physics_process(false)
		_animations.play(&"die")


func daisy_hit(attack: DaisyAttack) -> void:
	take_damage(attack.amount)
	$DaisyTarget.is_dead = hit_points <= 0.0
