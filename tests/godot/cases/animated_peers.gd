extends "../case.gd"
## The two sides of the watchman's example, which begins beside the thief's door.
## test_multiplayer.py runs them at once.

signal finished

var _state := &""


func _physics_process(_delta):
	if level:
		var tree = level.get_node("Watch/Watchman/AnimationTree")
		if tree["parameters/playback"].get_current_node() != _state:
			_state = tree["parameters/playback"].get_current_node()
			note("state", _state)
		if Engine.get_physics_frames() % 10 == 0:
			note("speed", tree["parameters/Move/blend_position"])
			note("look", level.get_node("Watch/Watchman/NPCEntity").look_angle)


func _load():
	level = load("res://scenes/fitting/watchman.tscn").instantiate()
	level.get_node("LeaveOpen").free()
	level.get_node("Watch/Watchman").position = Vector3(1, 0, -4)
	level.get_node("Thieves/Thief/Scent").radius = 16
	level.get_node("Thieves/Thief").position.x = 6
	level.get_node("Thieves").behaviour_file = ""
	add_child(level)
	level.get_node("StoreDoor/DaisyDoor").opened.connect(func(_by): note("opened", true))


func host():
	var peer = ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	peer.create_server(int(OS.get_environment("TEST_PORT")))
	multiplayer.multiplayer_peer = peer
	_load()
	FileAccess.open(OS.get_environment("TEST_SIGN"), FileAccess.WRITE)
	level.process_mode = PROCESS_MODE_DISABLED
	await multiplayer.peer_connected
	await seconds(0.5)
	level.process_mode = PROCESS_MODE_INHERIT
	var watchman = level.get_node("Watch/Watchman")
	await watchman.get_node("NPCEntity").attack_struck
	watchman.get_node("NPCEntity")._record.turn_head(30, Daisy.time)
	await seconds(0.5)
	watchman.get_node("DaisyHealth").take_damage(100)
	await seconds(0.6)
	_finish.rpc()
	await multiplayer.peer_disconnected
	expect(watchman.get_node("NPCEntity").is_dead)


func client():
	var peer = ENetMultiplayerPeer.new()
	peer.create_client("127.0.0.1", int(OS.get_environment("TEST_PORT")))
	multiplayer.multiplayer_peer = peer
	_load()
	await finished
	expect(level.get_node("Watch/Watchman/NPCEntity").is_dead)
	peer.close()


@rpc("reliable")
func _finish():
	finished.emit()
