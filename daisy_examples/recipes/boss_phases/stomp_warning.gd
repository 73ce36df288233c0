extends MeshInstance3D
## Marks the ground that a stomp will hit, while the boss winds up.


func _on_attack_started(attack: DaisyAttack) -> void:
	visible = attack.weapon.name == &"stomp"
