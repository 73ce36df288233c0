extends AnimatableBody3D
## Lets the player use this door, and shows a sign when anybody finds it locked.

## The character who opens and closes the door with Space, from within 2 m.
@export var player: Node3D


func _unhandled_input(event: InputEvent) -> void:
	var is_near := global_position.distance_to(player.global_position) < 2.0
	if is_near and event.is_action_pressed(&"ui_accept"):
		$DaisyDoor.toggle(player)


func _on_found_locked(_by: Node3D) -> void:
	$LockedSign.show()
	get_tree().create_timer(2.0).timeout.connect($LockedSign.hide)
