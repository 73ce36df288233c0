extends Node3D
## Rings the dinner bell with Space.


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_accept"):
		$Bell.play()
