extends "../case.gd"
## The two sides of scenes/shipping/coop.tscn. test_multiplayer.py runs them at once.

var _npcs = []


func _play(part):
	level = load("res://scenes/shipping/coop.tscn").instantiate()
	level.part = part
	level.port = int(OS.get_environment("TEST_PORT"))
	add_child(level)
	_npcs = level.find_children("NPCEntity", "", true, false)
	for npc in _npcs:
		npc.awareness_changed.connect(func(to): note("awareness", [npc.get_parent().name, to]))
		npc.knocked_out.connect(func(): note("knocked_out", npc.get_parent().name))
		npc.announced.connect(func(_what, who): note("caught", who.name))


func _physics_process(_delta):
	if _npcs:
		var mate = _npcs[1]
		note(
			"mate", [Time.get_unix_time_from_system(), mate.global_position, mate.velocity.length()]
		)


func _note_standing():
	for npc in _npcs:
		note("standing", [npc.state, npc.awareness, npc.is_unconscious, npc.activity, npc.stance])
		note("pose", [npc.global_position, -npc.global_basis.z])
	for player in level.get_node("Players").get_children():
		note("detection", player.target.detection)
	note("server", [Daisy.is_authority, Daisy.server_pid != 0])


func host():
	_play(1)
	_npcs[0].profile.report_mode = DaisyProfile.ReportMode.MANUAL  # the mate stays for the guest
	FileAccess.open(OS.get_environment("TEST_SIGN"), FileAccess.WRITE)
	await multiplayer.peer_connected
	await _npcs[1].announced
	await seconds(0.5)
	_npcs[0].receive_order(DaisyOrder.wait(INF))  # so that the fall has an order to cancel
	_npcs[0].knock_out()
	var order = DaisyOrder.wait(INF)
	order.stance = DaisyOrder.STANCE_CROUCH
	_npcs[1].receive_order(order)
	await seconds(1)
	_note_standing()
	await multiplayer.peer_disconnected
	expect(Daisy.is_server_ready)


func client():
	_play(2)
	Daisy.server_ready.connect(func(): note("started", true))
	while _npcs[1].stance != DaisyOrder.STANCE_CROUCH:
		await ticks(1)
	await seconds(1)
	_note_standing()
	expect_equal(_npcs[1].receive_order(DaisyOrder.wait(1)).reason, &"not_authority")
	expect_equal(await Daisy.save_state(), PackedByteArray())
	note("leaving", true)
	await seconds(0.3)
	multiplayer.multiplayer_peer.close()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	await Daisy.server_ready
	await expect_end(_npcs[1].receive_order(DaisyOrder.wait(0.1)), DaisyOrder.COMPLETED)


func test_replicate_can_be_switched_off():
	var npc = spawn()
	var peer = ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	peer.create_server(0)
	expect(not npc.has_node("DaisyReplica"), "none in a game for one")
	multiplayer.multiplayer_peer = peer
	await ticks(2)
	expect(npc.get_node("DaisyReplica") is MultiplayerSynchronizer)
	npc.replicate = false
	expect(not npc.has_node("DaisyReplica"))
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func test_an_attempt_to_join_changes_nothing_until_it_succeeds():
	var order = spawn().receive_order(DaisyOrder.wait(INF))
	await ticks(3)
	var deaf = PacketPeerUDP.new()
	deaf.bind(0, "127.0.0.1")
	var peer = ENetMultiplayerPeer.new()
	peer.create_client("127.0.0.1", deaf.get_local_port())
	multiplayer.multiplayer_peer = peer
	await ticks(9)
	expect_equal([Daisy.is_authority, order.outcome], [true, DaisyOrder.PENDING])
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
