extends RefCounted
## Length-prefixed msgpack maps over one TCP connection. No call blocks.

const Msgpack := preload("msgpack.gd")

const HEADER := 4
## The most bytes that one call hands to the socket, so that a save does not cause a long frame.
const MOST_AT_ONCE := 1 << 20

## The largest message accepted, in bytes.
var limit: int
## A description of the invalid data that the peer sent, or "".
var fault := ""
## Bytes sent and received, in all.
var carried := 0

var _peer: StreamPeerTCP
var _msgpack := Msgpack.new()
var _unsent := PackedByteArray()
var _written := 0  # how much of that the socket has taken
var _received := PackedByteArray()
var _size := -1  # the size of the message being received, once its header is in


func _init(peer: StreamPeerTCP, largest: int) -> void:
	_peer = peer
	_peer.set_no_delay(true)
	limit = largest


func is_open() -> bool:
	return _peer.get_status() == StreamPeerTCP.STATUS_CONNECTED


func close() -> void:
	_peer.disconnect_from_host()


## Sends what the socket takes now. [method receive] sends the rest.
func send(message: Dictionary) -> void:
	var body := _msgpack.encode(message)
	_unsent.append_array(PackedInt32Array([body.size()]).to_byte_array())
	_unsent.append_array(body)
	_flush()


## The next message, or an empty dictionary while there is none.
func receive() -> Dictionary:
	_peer.poll()
	_flush()
	if _size < 0:
		if not _fill(HEADER):
			return {}
		_size = _received.decode_u32(0)
		_received = PackedByteArray()
		if _size > limit:
			return _refuse("a message of %d bytes, over the limit of %d" % [_size, limit])
	if not _fill(_size):
		return {}
	var message: Variant = _msgpack.decode(_received)
	_size = -1
	_received = PackedByteArray()
	if message is Dictionary and not message.is_empty():
		return message
	return _refuse("a malformed message")


func _flush() -> void:
	if not _unsent.is_empty() and is_open():
		var sent: int = _peer.put_partial_data(_unsent.slice(_written, _written + MOST_AT_ONCE))[1]
		carried += sent
		_written += sent
		if _written == _unsent.size():
			_unsent.clear()
			_written = 0


func _fill(size: int) -> bool:
	if is_open():
		var count := mini(size - _received.size(), _peer.get_available_bytes())
		if count > 0:
			carried += count
			_received.append_array(_peer.get_partial_data(count)[1])
	return _received.size() == size


func _refuse(what: String) -> Dictionary:
	fault = what
	close()
	return {}
