extends "../case.gd"

const Envelope := preload("res://addons/daisy/src/internal/saving/envelope.gd")
const Msgpack := preload("res://addons/daisy/src/internal/protocol/msgpack.gd")
const OrderCodec := preload("res://addons/daisy/src/internal/scripting/order_codec.gd")
const Values := preload("res://addons/daisy/src/internal/scripting/values.gd")
const Wire := preload("res://addons/daisy/src/internal/protocol/wire.gd")


func test_damaged_replies_are_refused_without_an_engine_error():
	var codec = Msgpack.new()
	var motions = PackedInt64Array([1, 1, 1]).to_byte_array()
	motions.append_array(PackedFloat64Array([3.0]).to_byte_array())
	motions.append_array(PackedInt64Array([2]).to_byte_array())
	var points = PackedVector3Array([Vector3.ZERO, Vector3.ONE])
	var good = codec.encode({"motions": motions, "points": points, "usec": 5, "rest_usec": 0})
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
	expect_between(refused, 1500, 2999)


func test_nesting_and_claimed_sizes_are_bounded():
	var codec = Msgpack.new()
	var deep = PackedByteArray()
	for depth in 5000:
		deep.append_array([0x81, 0xA1, 0x61])
	deep.append(0)
	for bytes in [deep, [0xC6, 0xFF, 0xFF, 0xFF, 0xFF], [0xDE, 0xFF, 0xFF], []]:
		expect_equal(codec.decode(bytes), null)


func test_an_order_lists_its_fields_as_the_codec_names_them():
	var properties = OrderCodec.FIELDS.values().map(func(field): return field[0]) + [&"id"]
	for changed in properties:
		var order = OrderCodec.OrderRecord.new()
		var old = order.get(changed)
		var samples = {TYPE_BOOL: not old, TYPE_VECTOR3: Vector3.ONE, TYPE_STRING_NAME: &"a"}
		order.set(changed, samples.get(typeof(old), self if old == null else 1))
		expect(order.get(changed) != old, changed)
		expect_equal(order.list_fields(), properties.map(order.get))


## test_saving.py holds these answers against the server's own.
func note_what_the_server_also_works_out():
	var values = Values.new()
	for data in JSON.parse_string(OS.get_environment("TEST_VALUES")):
		var left = PackedInt64Array([Values.MOST_ITEMS])
		expect_equal(Values._fault_within(values.decode(data), 0, left), "")
		note("items", Values.MOST_ITEMS - left[0])
	var parts: Array[PackedByteArray] = [PackedByteArray([1, 2]), "x".repeat(300).to_ascii_buffer()]
	note("save", Envelope.seal("share".to_ascii_buffer(), parts).hex_encode())
