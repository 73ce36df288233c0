extends "../planar.gd"
## The two sides of a 2D game in which a soldier walks up to a player and fires. test_multiplayer.py
## runs them at once.

signal finished

var _npc


func _load():
	lay()
	_npc = walker(cell(2, 7))
	_npc.weapons = [weapon("rifle")] as Array[DaisyWeapon]
	_npc.attack_struck.connect(func(attack): note("struck", attack.position_2d))
	return player(cell(5, 1))


func host():
	var peer = ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	peer.create_server(int(OS.get_environment("TEST_PORT")))
	multiplayer.multiplayer_peer = peer
	var victim = _load()
	FileAccess.open(OS.get_environment("TEST_SIGN"), FileAccess.WRITE)
	await multiplayer.peer_connected
	await expect_walk(_npc, cell(5, 5))
	await expect_end(_npc.receive_order(DaisyOrder.attack(victim)), DaisyOrder.COMPLETED)
	await seconds(0.6)
	_finish.rpc()
	await multiplayer.peer_disconnected


func client():
	var peer = ENetMultiplayerPeer.new()
	peer.create_client("127.0.0.1", int(OS.get_environment("TEST_PORT")))
	multiplayer.multiplayer_peer = peer
	_load()
	await finished
	expect_near(_npc.global_position, cell(5, 5))
	expect_equal(_npc.get_parent().rotation, 0.0)
	peer.close()


@rpc("reliable", "call_local")
func _finish():
	note("pose", [_npc.global_position, _npc.look_direction])
	finished.emit()
