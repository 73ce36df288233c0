extends Node
## The base of a script that sets up pictures of a running game.

## The root of the running scene.
var scene: Node:
	get:
		return get_tree().current_scene


## Presses a key and lets it go.
func tap(key: Key) -> void:
	hold(key, true)
	await wait(0.05)
	hold(key, false)


func hold(key: Key, is_down := true) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)


## Waits for [param seconds] of game time.
func wait(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout


## Waits until [param test] returns true.
func until(test: Callable) -> void:
	while not test.call():
		await get_tree().process_frame
