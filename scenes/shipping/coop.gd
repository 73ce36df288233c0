extends Node3D
## Two guards, and an intruder for each player. The guards need nothing for that: the host runs
## them, and Daisy sends what they do to the other peers.

enum Part { NONE, HOST, CLIENT }

const INTRUDER := preload("../parts/intruder.tscn")
const ADDRESS := "127.0.0.1"

@export var part := Part.NONE
@export var port := 24681

@onready var _spawner: MultiplayerSpawner = $Spawner


func _ready() -> void:
	_spawner.spawn_function = _make_player
	if part != Part.NONE:
		_begin(part)


func _unhandled_key_input(event: InputEvent) -> void:
	var parts := {KEY_H: Part.HOST, KEY_J: Part.CLIENT}
	if part == Part.NONE and parts.has((event as InputEventKey).keycode):
		part = parts[(event as InputEventKey).keycode]
		_begin(part)


func _begin(as_what: Part) -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(ADDRESS)
	if (
		(peer.create_server(port) if as_what == Part.HOST else peer.create_client(ADDRESS, port))
		!= OK
	):
		return
	multiplayer.multiplayer_peer = peer
	if as_what == Part.HOST:
		multiplayer.peer_connected.connect(_spawner.spawn)
		_spawner.spawn(1)


func _make_player(id: int) -> Node:
	var player: Node3D = INTRUDER.instantiate()
	player.name = "Host" if id == 1 else "Guest%d" % id
	player.position = Vector3(-10 if id == 1 else 10, 0, -2)
	player.set_multiplayer_authority(id)
	return player
