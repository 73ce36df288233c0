extends "combat.gd"
## Sets up the thumbnails of the menu, which show no HUD.


func hide_hud() -> void:
	for node in scene.find_children("*", "", true, false):
		if node is Control:
			node.hide()


func show_firefight() -> void:
	await await_firefight()
	hide_hud()


func show_siege() -> void:
	await await_siege()
	hide_hud()


## Plays Connect Four without the mouse, since the picture has a camera of its own.
func fill_board() -> void:
	hide_hud()
	var moves: Array[int] = scene._columns
	for column: int in [3, 2, 4, 3, 1]:
		var answered := moves.size() + 2
		scene._drop(column)
		await until(func() -> bool: return moves.size() == answered or scene._is_over)
	await wait(1.0)
