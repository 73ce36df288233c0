extends "../case.gd"

const Msgpack := preload("res://addons/daisy/src/bridge/msgpack.gd")
const Wire := preload("res://addons/daisy/src/bridge/wire.gd")


func test_damaged_replies_are_refused_without_an_engine_error():
	var codec = Msgpack.new()
	var one = PackedInt64Array([1])
	var motions = {"row": one, "trip": one, "route": one, "count": PackedInt64Array([2])}
	motions.speed = PackedFloat64Array([3.0])
	var points = {"point": PackedVector3Array([Vector3.ZERO, Vector3.ONE])}
	# The server's integers are unsigned, so the field is added as it would write it.
	var good = codec.encode({"motions": motions, "points": points})
	good[2] += 1
	good.append_array([0xA4] + Array("usec".to_ascii_buffer()) + [5])
	expect(Wire.unpack_reply(codec.decode(good)), "the undamaged reply to pass")
	var refused = 0
	for attempt in 3000:
		var bytes = good.duplicate()
		for damage in randi_range(1, 3):
			bytes[randi() % bytes.size()] = randi() % 256
		if attempt % 5 == 0:
			bytes.resize(randi() % bytes.size())
		var message = codec.decode(bytes)
		refused += int(message is not Dictionary or not Wire.unpack_reply(message))
	expect_between(refused, 2000, 2999)


func test_nesting_and_claimed_sizes_are_bounded():
	var codec = Msgpack.new()
	var deep = PackedByteArray()
	for depth in 5000:
		deep.append_array([0x81, 0xA1, 0x61])
	deep.append(0)
	for bytes in [deep, [0xC6, 0xFF, 0xFF, 0xFF, 0xFF], [0xDE, 0xFF, 0xFF], []]:
		expect_equal(codec.decode(bytes), null)
