extends RefCounted
## Listens on the loopback address until the connection that knows the token arrives.

const Channel := preload("channel.gd")

const MAX_HELLO := 1024
const MAX_PENDING := 16

var token := Crypto.new().generate_random_bytes(16).hex_encode()
## The first message of the connection that was accepted.
var hello := {}
## Number of connections that were refused.
var refused := 0

var _listener := TCPServer.new()
var _pending: Array[Channel] = []


## Returns the port, which the system picks, or 0.
func listen() -> int:
	return _listener.get_local_port() if _listener.listen(0, "127.0.0.1") == OK else 0


## The server's channel once it has shown the token, and null until then.
func poll() -> Channel:
	if _listener.is_connection_available():
		_pending.append(Channel.new(_listener.take_connection(), MAX_HELLO))
		if _pending.size() > MAX_PENDING:
			_refuse(_pending[0])
	for connection: Channel in _pending.duplicate():
		var message := connection.receive()
		if message.get("token") is String and message.token == token:
			hello = message
			_pending.erase(connection)
			close()
			return connection
		if not message.is_empty() or not connection.is_open():
			_refuse(connection)
	return null


func close() -> void:
	_listener.stop()
	_pending.clear()


func _refuse(connection: Channel) -> void:
	refused += 1
	connection.close()
	_pending.erase(connection)
