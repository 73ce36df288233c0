extends "../case.gd"
## The two sides of scenes/shipping/duel.tscn. test_multiplayer.py runs them at once.

signal finished

var _gunman
var _crate


func _load():
	level = load("res://scenes/shipping/duel.tscn").instantiate()
	level.get_node("Barrel/Health").replicate = false
	add_child(level)
	_gunman = level.get_node("Commander/Gunman/NPCEntity")
	_crate = level.get_node("Crate/Health")
	_gunman.said.connect(func(line): note("said", line))
	_gunman.attack_hit.connect(func(_attack): note("hit", true))
	_gunman.reload_started.connect(func(arm): note("attack", ["reload", _gunman.weapons.find(arm)]))
	for each in [&"attack_started", &"attack_struck"]:
		_gunman.connect(each, _note_attack.bind(each))
	for thing in ["Dummy", "Crate", "Barrel"]:
		var health = level.get_node(thing + "/Health")
		health.damaged.connect(
			func(lost, by): note(thing, [lost, health.points, by.name if by else ""])
		)
		health.died.connect(func(): note(thing, "died"))
		health.revived.connect(func(): note(thing, "revived"))


func _note_attack(attack, signal_name):
	var names = [attack.attacker.name, attack.target.name]
	note("attack", [signal_name, _gunman.weapons.find(attack.weapon), names, attack.position])


func host():
	var peer = ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	peer.create_server(int(OS.get_environment("TEST_PORT")))
	multiplayer.multiplayer_peer = peer
	_load()
	level.process_mode = PROCESS_MODE_DISABLED
	_crate.points = 40
	FileAccess.open(OS.get_environment("TEST_SIGN"), FileAccess.WRITE)
	await multiplayer.peer_connected
	await seconds(0.5)
	_crate.take_damage(5)
	_crate.points = 40  # healed before the next interval
	level.get_node("Barrel/Health").take_damage(1)
	level.process_mode = PROCESS_MODE_INHERIT
	await level.get_node("Dummy/Health").died
	_gunman.receive_order(DaisyOrder.wait(INF))
	await seconds(0.3)
	level.get_node("Dummy/Health").revive()
	await seconds(0.3)
	_finish.rpc()
	await multiplayer.peer_disconnected
	expect_equal(_crate.points, 40)


func client():
	var peer = ENetMultiplayerPeer.new()
	peer.create_client("127.0.0.1", int(OS.get_environment("TEST_PORT")))
	multiplayer.multiplayer_peer = peer
	_load()
	await finished
	expect(not level.get_node("Dummy/NPCEntity").is_dead)
	for health in [_crate, _crate, level.get_node("Barrel/Health")]:
		health.take_damage(10)
	note("left", [_crate.points, level.get_node("Barrel/Health").points])
	peer.close()


@rpc("reliable")
func _finish():
	finished.emit()
