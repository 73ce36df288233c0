extends RefCounted
## Encodes and decodes the values in messages, in the format of the server's
## [code]scripting/values.py[/code].

const Schema := preload("../protocol/schema.gd")
const Spatial := preload("../engine/spatial.gd")
const TraitSets := preload("../perception/trait_sets.gd")

const DEEPEST := Schema.VALUE_DEPTH
## The server's limits, which keep every value small enough for a save.
const LONGEST_LIST := Schema.VALUE_LIST_LENGTH
const MOST_ITEMS := Schema.VALUE_ITEMS
const CHARACTERS_PER_ITEM := float(Schema.VALUE_CHARACTERS_PER_ITEM)
const CURVE_SAMPLES := 65
const ALLOWED := "booleans, numbers, strings, Vector3s and nodes, in arrays and dictionaries"
const SIMPLE: Array[int] = [
	TYPE_NIL, TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME, TYPE_VECTOR3
]

## Takes a node, has it sent to the server, and returns its id.
var introduce: Callable
## Does the same for the id of a node that [method @GlobalScope.var_to_bytes] has copied. Other
## objects have negative ids.
var introduce_id: Callable
## Takes an id, and returns the game's node for it or null.
var find: Callable
var now := 0.0
## Whether integers are tagged. Set this for data that Godot reads back, since it parses every JSON
## number as a float.
var tags_integers := false

var _is_decoding_2d := false


## Encodes a file's bytes, or null, for a message. Python decodes the text.
static func file_content(bytes: Variant) -> Variant:
	return null if bytes == null else {"hex": bytes.hex_encode()}


## Returns why [param value] cannot be sent or saved, or "". A Vector2 is a point in pixels, and is
## taken only [param in_2d].
static func fault_of(value: Variant, in_2d := false) -> String:
	return _fault_within(
		value, 0, PackedInt64Array([MOST_ITEMS]), SIMPLE + [TYPE_VECTOR2] if in_2d else SIMPLE
	)


## The one element of [param left] is how many more items there may be.
static func _fault_within(
	value: Variant, depth: int, left: PackedInt64Array, simple: Array = SIMPLE
) -> String:
	var type := typeof(value)
	if type == TYPE_ARRAY and value.size() > LONGEST_LIST:
		return "an array of %d items (the limit is %d)" % [value.size(), LONGEST_LIST]
	left[0] -= _count_items(value)
	if left[0] < 0:
		return "so large a value (the limit is %d items in all)" % MOST_ITEMS
	if type in simple or (is_instance_valid(value) and value is Node):
		return ""
	if depth >= DEEPEST or type not in [TYPE_ARRAY, TYPE_DICTIONARY]:
		return "this %s (only %s, %d deep)" % [type_string(type), ALLOWED, DEEPEST]
	for key: Variant in value if type == TYPE_DICTIONARY else []:
		if typeof(key) not in simple:
			return "a dictionary whose keys are not numbers or strings"
	for item: Variant in value.keys() + value.values() if type == TYPE_DICTIONARY else value:
		var fault := _fault_within(item, depth + 1, left, simple)
		if fault:
			return fault
	return ""


## Counts the items that [param value] holds directly, without those in nested values.
static func _count_items(value: Variant) -> int:
	match typeof(value):
		TYPE_ARRAY:
			return value.size()
		TYPE_DICTIONARY:
			return 2 * value.size()
		TYPE_VECTOR3, TYPE_VECTOR2:
			return 2
		TYPE_STRING, TYPE_STRING_NAME:
			return floori(value.length() / CHARACTERS_PER_ITEM)
	return 0


## Returns [param value] as JSON data. A value that cannot be sent becomes null.
func encode(value: Variant, depth := 0) -> Variant:
	var data: Variant = null
	match typeof(value):
		TYPE_INT when tags_integers:
			data = {"int": str(value)}
		TYPE_BOOL, TYPE_INT, TYPE_STRING, TYPE_STRING_NAME:
			data = value
		TYPE_FLOAT:
			data = {"float": str(value)}
			if is_finite(value):
				data = value
		TYPE_VECTOR3:
			data = {"vector": [encode(value.x), encode(value.y), encode(value.z)]}
		TYPE_VECTOR2:
			data = encode(Spatial.from_game(value))
		TYPE_ARRAY when depth <= DEEPEST:
			data = []
			for item: Variant in value:
				data.append(encode(item, depth + 1))
		TYPE_DICTIONARY when depth <= DEEPEST:
			data = {"dict": []}
			for key: Variant in value:
				data.dict.append([encode(key, DEEPEST + 1), encode(value[key], depth + 1)])
		TYPE_OBJECT when is_instance_valid(value) and value is Node:
			data = {"node": introduce.call(value)}
		TYPE_OBJECT when is_instance_valid(value) and value is EncodedObjectAsID:
			data = {"node": introduce_id.call(value.object_id)} if value.object_id > 0 else null
		TYPE_OBJECT when is_instance_valid(value) and value is Curve:
			data = []
			for index in CURVE_SAMPLES:
				var share := index / (CURVE_SAMPLES - 1.0)
				data.append(value.sample(lerpf(value.min_domain, value.max_domain, share)))
	return data


func decode(data: Variant) -> Variant:
	if data is Array:
		return Array(data).map(decode)
	if data is not Dictionary:
		return data
	var tag: String = data.keys()[0]
	var body: Variant = data[tag]
	var value: Variant = null
	match tag:
		"float":
			value = {"inf": INF, "-inf": -INF}.get(body, NAN)
		"vector":
			value = Vector3(decode(body[0]), decode(body[1]), decode(body[2]))
			value = Spatial.to_game(value, _is_decoding_2d)
		"tuple":
			value = decode(body)
		"stop":
			value = decode(body[0])
		"dict":
			value = {}
			for pair: Array in body:
				value[decode(pair[0])] = decode(pair[1])
		"node":
			value = find.call(int(body))
		"npc":
			value = instance_from_id(int(body))
		"entry":
			value = _entry(body)
		_ when body is String:  # an int, or one of the server's enums
			value = int(body)
	return value


## Like [method decode], for a value that the game is to get. [param in_2d] gives points in pixels.
func decode_for_game(data: Variant, in_2d: bool) -> Variant:
	_is_decoding_2d = in_2d
	var value: Variant = decode(data)
	_is_decoding_2d = false
	return value


## Makes an entry from its fields, which are in the order of the server's `Knowledge`.
func _entry(fields: Array) -> DaisyKnowledge:
	var in_2d := _is_decoding_2d
	var parts: Array = decode_for_game(fields, false)
	var entry := DaisyKnowledge.new()
	_is_decoding_2d = in_2d
	entry.sense = parts[1]
	entry.kind = parts[2]
	entry._subject = parts[3] as Node
	entry.faction = parts[4]
	entry._is_2d = _is_decoding_2d
	entry._position = parts[7]
	entry._heading = parts[8]
	entry.age = parts[10]
	entry.time = now - entry.age
	entry.confidence = parts[11]
	entry.is_certain = parts[12]
	entry.is_in_sight = parts[13]
	entry.is_reported = parts[14]
	entry.health = parts[15]
	entry.threat = parts[16]
	entry.amount = parts[17]
	if parts.size() > 18:
		entry.traits = TraitSets.parse(parts[18])
	return entry
