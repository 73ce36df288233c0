extends RefCounted
## Unpacks and checks a reply, and packs save chunks into a frame.

const Layouts := preload("layouts.gd")
const Schema := preload("schema.gd")
const Tables := preload("tables.gd")
const ToAddon := preload("messages.gd").ToAddon

## Bytes of one member of a crowd, as a MultiMesh has it.
const INSTANCE := Schema.INSTANCE_FLOATS * 4
## Bytes of one element, by the type of its column.
const SIZES := {
	TYPE_PACKED_BYTE_ARRAY: 1,
	TYPE_PACKED_INT64_ARRAY: 8,
	TYPE_PACKED_FLOAT64_ARRAY: 8,
	TYPE_PACKED_VECTOR3_ARRAY: 12
}


## Turns the reply's tables into columns by name, in place. Returns false if it is malformed.
static func unpack_reply(reply: Dictionary) -> bool:
	for table: String in reply:
		if table.ends_with("usec") and reply[table] is int:
			continue
		if not (Layouts.REPLY.has(table) and reply[table] is PackedByteArray):
			return false
		reply[table] = _unpack_table(reply[table], Layouts.REPLY[table])
		if reply[table].is_empty():
			return false
	if reply.has("events"):
		for event: int in reply.events.event:
			if event < 0 or event >= Schema.Event.size():
				return false
	return (
		reply.get("usec") is int
		and reply.get("rest_usec") is int
		and _motions_fit(reply)
		and _casts_fit(reply)
		and _views_fit(reply)
		and _decode_messages(reply)
		and _split_chunks(reply)
	)


static func add_chunk(
	frame: Dictionary, kind: Schema.ChunkKind, contents := PackedByteArray()
) -> void:
	Tables.add_row(frame, "chunks", {"kind": kind, "number": 0, "count": contents.size()})
	Tables.open(frame, "chunk_data").data.append_array(contents)


## Splits the chunk data into a `contents` column of the chunks table. Returns false if it does not
## fit.
static func _split_chunks(reply: Dictionary) -> bool:
	if not reply.has("chunks"):
		return true
	var chunk_data: PackedByteArray = (
		reply.chunk_data.data if reply.has("chunk_data") else PackedByteArray()
	)
	var contents: Array[PackedByteArray] = []
	var end := 0
	for count: int in reply.chunks.count:
		if count < 0 or count > chunk_data.size() - end:
			return false
		contents.append(chunk_data.slice(end, end + count))
		end += count
	reply.chunks.contents = contents
	return true


## Parses the reply's messages. Returns false unless each begins with a kind, a row and a binding.
static func _decode_messages(reply: Dictionary) -> bool:
	if not reply.has("messages"):
		return true
	var json := JSON.new()
	if json.parse(reply.messages.text.get_string_from_ascii()) != OK or json.data is not Array:
		return false
	for message: Variant in json.data:
		if not (
			message is Array
			and message.size() > ToAddon.Header.size()
			and message[ToAddon.Header.ROW] is float
			and message[ToAddon.Header.BINDING] is float
		):
			return false
	reply.messages.messages = json.data
	return true


## Returns the table's columns by name, or nothing if the bytes are not whole rows.
static func _unpack_table(bytes: PackedByteArray, columns: Dictionary) -> Dictionary:
	var width := 0
	for column: Variant in columns.values():
		width += SIZES[typeof(column)]
	var table := {}
	if bytes.size() % width != 0:
		return table
	@warning_ignore("integer_division")
	var rows := bytes.size() / width
	var start := 0
	for column: String in columns:
		var type := typeof(columns[column])
		var part := bytes if columns.size() == 1 else bytes.slice(start, start + rows * SIZES[type])
		start += part.size()
		match type:
			TYPE_PACKED_INT64_ARRAY:
				table[column] = part.to_int64_array()
			TYPE_PACKED_FLOAT64_ARRAY:
				table[column] = part.to_float64_array()
			TYPE_PACKED_VECTOR3_ARRAY:
				table[column] = part.to_vector3_array()
			TYPE_PACKED_BYTE_ARRAY:
				table[column] = part
	return table


static func _casts_fit(reply: Dictionary) -> bool:
	if not reply.has("casts"):
		return true
	var left: int = reply.rays.end.size() if reply.has("rays") else -1
	for count: int in reply.casts.count:
		if count < 0 or count > left:
			return false
		left -= count
	return left == 0


static func _views_fit(reply: Dictionary) -> bool:
	if not reply.has("crowd_views"):
		return true
	var left: int = reply.instances.data.size() if reply.has("instances") else 0
	for count: int in reply.crowd_views.count:
		if count < 0 or count > left:
			return false
		left -= count * INSTANCE
	return left == 0


static func _motions_fit(reply: Dictionary) -> bool:
	if not reply.has("motions"):
		return true
	var points: PackedVector3Array = reply.points.point if reply.has("points") else []
	var needed := 0
	for count: int in reply.motions.count:
		if count < Schema.KEEP_ROUTE or count == 1 or count > points.size():
			return false
		needed += maxi(count, 0)
	for speed: float in reply.motions.speed:
		if not (speed > 0.0 and speed < INF):
			return false
	for point in points:
		if not point.is_finite():
			return false
	return needed == points.size()
