extends RefCounted
## Listens on the loopback address until the connection that knows the token arrives.

const Channel := preload("channel.gd")

const MAX_HELLO := 1024
const MAX_CALLERS := 16

var token := Crypto.new().generate_random_bytes(16).hex_encode()
## The first message of the connection that was let in.
var hello := {}
## How many connections were turned away.
var refused := 0

var _listener := TCPServer.new()
var _callers: Array[Channel] = []


## Returns the port, which the system picks, or 0.
func listen() -> int:
	return _listener.get_local_port() if _listener.listen(0, "127.0.0.1") == OK else 0


## The server's channel once it has shown the token, and null until then.
func poll() -> Channel:
	if _listener.is_connection_available():
		_callers.append(Channel.new(_listener.take_connection(), MAX_HELLO))
		if _callers.size() > MAX_CALLERS:
			_turn_away(_callers[0])
	for caller: Channel in _callers.duplicate():
		var message := caller.receive()
		if message.get("token") is String and message.token == token:
			hello = message
			_callers.erase(caller)
			close()
			return caller
		if not message.is_empty() or not caller.is_open():
			_turn_away(caller)
	return null


func close() -> void:
	_listener.stop()
	_callers.clear()


func _turn_away(caller: Channel) -> void:
	refused += 1
	caller.close()
	_callers.erase(caller)
