extends "../game_hook.gd"


func show_overlay() -> void:
	await tap(KEY_F3)
