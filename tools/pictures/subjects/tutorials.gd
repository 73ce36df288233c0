extends "../game_hook.gd"
## Plays the tutorials' scenes from the keyboard, as their pages ask the reader to.


func be_noticed() -> void:
	await _step_out()
	await _until_activity("Investigate")
	await wait(0.3)


func be_chased() -> void:
	await _step_out()
	await _until_activity("Chase")
	await wait(0.25)


func be_warned() -> void:
	await _step_out()
	await Signal(_npc(), &"said")
	await wait(0.5)


func hear_the_bell() -> void:
	await _step_out()
	await _until_activity("Ring")
	await Signal(_npc(), &"said")
	await wait(0.85)


func be_attacked() -> void:
	await _step_out()
	await Signal(_npc(), &"attack_started")
	await wait(0.4)


## Shows the overlay, and walks from behind the wall into the middle of the yard.
func _step_out() -> void:
	await tap(KEY_F3)
	for leg: Array in [[KEY_D, 4.0], [KEY_W, 1.5]]:
		hold(leg[0])
		await wait(leg[1])
		hold(leg[0], false)


func _until_activity(prefix: String) -> void:
	var npc := _npc()
	await until(func() -> bool: return npc.activity.begins_with(prefix))


func _npc() -> Node:
	return scene.find_child("DaisyCommander*").get_npcs()[0]
