extends "../game_hook.gd"


func show_overlay() -> void:
	await tap(KEY_F3)


## Returns shortly before the intruder throws the stone that lures the sentry from the gate.
func wait_at_the_gate() -> void:
	await wait(25)
