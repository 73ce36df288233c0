extends RefCounted
## The part of MessagePack that the bridge speaks. Packed arrays are written as [code]bin[/code].

const MAX_DEPTH := 8
const MAX_ITEMS := 4096  # per message; anything that can be longer travels as a column

## Whether the last [method decode] met something malformed.
var failed := false

var _buffer := StreamPeerBuffer.new()
var _items := 0


func _init() -> void:
	_buffer.big_endian = true


func encode(value: Variant) -> PackedByteArray:
	_buffer.clear()
	_write(value)
	return _buffer.data_array


func decode(bytes: PackedByteArray) -> Variant:
	failed = false
	_items = 0
	_buffer.data_array = bytes
	var value: Variant = _read(0)
	failed = failed or _buffer.get_available_bytes() > 0
	return null if failed else value


func _write(value: Variant) -> void:
	match typeof(value):
		TYPE_DICTIONARY:
			_buffer.put_u8(0xDE)
			_buffer.put_u16(value.size())
			for key: String in value:
				_buffer.put_u8(0xDB)
				_buffer.put_utf8_string(key)
				var item: Variant = value[key]
				var type := typeof(item)
				if type > TYPE_PACKED_BYTE_ARRAY:  # a column, which most values are
					_write_bytes(item.to_byte_array())
				else:
					_write(item)
		TYPE_ARRAY:
			_buffer.put_u8(0xDD)
			_buffer.put_u32(value.size())
			for item: Variant in value:
				_write(item)
		TYPE_PACKED_INT64_ARRAY, TYPE_PACKED_VECTOR3_ARRAY, TYPE_PACKED_FLOAT64_ARRAY:
			_write_bytes(value.to_byte_array())
		TYPE_PACKED_BYTE_ARRAY:
			_write_bytes(value)
		TYPE_INT:
			_buffer.put_u8(0xD3)
			_buffer.put_64(value)
		TYPE_FLOAT:
			_buffer.put_u8(0xCB)
			_buffer.put_double(value)
		TYPE_BOOL:
			_buffer.put_u8(0xC3 if value else 0xC2)
		_:
			push_error("Daisy: a %s cannot travel to the server." % type_string(typeof(value)))


func _write_bytes(bytes: PackedByteArray) -> void:
	_buffer.put_u8(0xC6)
	_buffer.put_u32(bytes.size())
	_buffer.put_data(bytes)


func _read(depth: int) -> Variant:
	_items += 1
	failed = failed or depth > MAX_DEPTH or _items > MAX_ITEMS
	var tag := _unsigned(1)
	var value: Variant = tag
	if tag < 0x80:
		pass
	elif tag < 0x90:
		value = _read_map(tag & 0x0F, depth)
	elif tag >= 0xA0 and tag < 0xC0:
		value = _bytes(tag & 0x1F).get_string_from_ascii()
	elif tag >= 0xC4 and tag <= 0xC6:
		value = _bytes(_unsigned(1 << (tag - 0xC4)))
	elif tag >= 0xCC and tag <= 0xCF:
		value = _unsigned(1 << (tag - 0xCC))
	elif tag == 0xD3:
		value = _unsigned(8)
	elif tag >= 0xD9 and tag <= 0xDB:
		value = _bytes(_unsigned(1 << (tag - 0xD9))).get_string_from_ascii()
	elif tag == 0xDE:
		value = _read_map(_unsigned(2), depth)
	else:
		failed = true
	return value


func _read_map(size: int, depth: int) -> Dictionary:
	var map := {}
	while size > 0 and not failed:
		var key: Variant = _read(depth + 1)
		failed = failed or key is not String
		map[key] = _read(depth + 1)
		size -= 1
	return map


func _unsigned(width: int) -> int:
	if not _has(width):
		return 0
	match width:
		1:
			return _buffer.get_u8()
		2:
			return _buffer.get_u16()
		4:
			return _buffer.get_u32()
	return _buffer.get_u64()


func _bytes(size: int) -> PackedByteArray:
	return _buffer.get_data(size)[1] if size > 0 and _has(size) else PackedByteArray()


func _has(size: int) -> bool:
	failed = failed or _buffer.get_available_bytes() < size
	return not failed
