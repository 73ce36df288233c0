extends "../game_hook.gd"


## Clicks a column of Connect Four, and waits for the opponent's answer, four times.
func play_four_moves() -> void:
	var moves: Array[int] = scene._columns
	for column: int in [3, 2, 4, 3]:
		var click := InputEventMouseButton.new()
		click.button_index = MOUSE_BUTTON_LEFT
		click.pressed = true
		click.position = get_viewport().get_camera_3d().unproject_position(
			Vector3(column - 3, 4, 0)
		)
		var answered := moves.size() + 2
		get_viewport().push_input(click, true)
		await until(func() -> bool: return moves.size() == answered)
	await wait(1.5)  # for the disc to land
