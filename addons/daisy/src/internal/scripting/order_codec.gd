extends RefCounted
## Writes, reads and copies an order, all from one list of its fields.

## Where a field goes. A save holds them all, and a copy all but the progress.
enum Use {
	OPTION,  ## The server gets the field in the frame's columns, or as an argument of its own.
	SHOWN,  ## The server gets the field in a message, when a script is shown the order.
	PROGRESS,  ## The field says who gave the order or how far it has got.
}

const OrderRecord := preload("../runtime/order_record.gd")
const Schema := preload("../protocol/schema.gd")
const Spatial := preload("../engine/spatial.gd")
const Values := preload("values.gd")

## The property and the [enum Use] of each field, by its key in saves and messages. The server's
## [code]persistence/scene_state.py[/code] says what a save may hold for each key, and
## [method OrderRecord.list_fields] reads them in this order.
const FIELDS: Dictionary[String, Array] = {
	"kind": [&"kind", Use.OPTION],
	"place": [&"place", Use.OPTION],
	"seconds": [&"seconds", Use.OPTION],
	"action": [&"action", Use.OPTION],
	"pace": [&"pace", Use.OPTION],
	"stance": [&"stance", Use.OPTION],
	"arrival_distance": [&"arrival_distance", Use.OPTION],
	"accept_nearest": [&"accept_nearest", Use.OPTION],
	"offset": [&"offset", Use.SHOWN],
	"facing": [&"facing", Use.SHOWN],
	"fire_at": [&"fire_at", Use.SHOWN],
	"weapon": [&"weapon", Use.SHOWN],
	"lethal": [&"lethal", Use.SHOWN],
	"command": [&"command", Use.PROGRESS],
	"subject": [&"subject", Use.PROGRESS],
	"has_subject": [&"has_subject", Use.PROGRESS],
	"fire_subject": [&"fire_subject", Use.PROGRESS],
	"amended_stance": [&"amended_stance", Use.PROGRESS],
	"is_channelling": [&"is_channelling", Use.PROGRESS],
}
const NODE_FIELDS: Array[StringName] = [
	&"place", &"facing", &"fire_at", &"subject", &"fire_subject"
]

static var _properties := FIELDS.values().map(func(field: Array) -> StringName: return field[0])
static var _node_fields := PackedInt32Array(NODE_FIELDS.map(_properties.find))


## Returns the same order, not yet given to anyone.
static func copy(order: OrderRecord) -> DaisyOrder:
	var twin := DaisyOrder.new()
	twin._record.is_2d = order.is_2d
	for field: Array in FIELDS.values():
		if field[1] != Use.PROGRESS:
			twin._record.set(field[0], _value_of(order, field[0]))
	return twin


## Returns the options that a script is shown in a message, by name.
static func shown_options(order: OrderRecord) -> Dictionary:
	var options := {}
	for key in FIELDS:
		if FIELDS[key][1] == Use.SHOWN:
			options[key] = order.get(FIELDS[key][0])
	options.offset = order.offset.limit_length(Schema.FARTHEST / 2.0)
	return options


## Returns the values of [constant FIELDS] and then the order's id, for [method write_fields]. Nodes
## are encoded already. Points on a moving deck are where they are now.
static func copy_fields(order: OrderRecord, values: Values) -> Array:
	var copied := order.list_fields()
	for index in _node_fields:
		if typeof(copied[index]) == TYPE_OBJECT:
			copied[index] = values.encode(copied[index])
	if order.pin:
		copied[_properties.find(&"place")] = order.get_goal()
	if order.facing_pin and typeof(order.facing) == TYPE_VECTOR3:
		copied[_properties.find(&"facing")] = order.facing_pin.get_change() * order.facing
	return copied


## Returns what [method copy_fields] gave, as a save holds it.
static func write_fields(copied: Array, values: Values) -> Dictionary:
	var data := {"id": copied[-1]}
	var index := 0
	for key in FIELDS:
		var value: Variant = copied[index]
		data[key] = value if typeof(value) in [TYPE_INT, TYPE_DICTIONARY] else values.encode(value)
		index += 1
	var arrival: float = copied[_properties.find(&"arrival_distance")]
	data.arrival_distance = minf(arrival, Schema.FARTHEST)
	return data


## The reverse of [method write_fields]. A place whose node is not in the game becomes null.
static func read(data: Dictionary, values: Values) -> DaisyOrder:
	var handle := DaisyOrder.new()
	var order := handle._record
	for key in FIELDS:
		var value: Variant = values.decode(data[key])
		var type := typeof(order.get(FIELDS[key][0]))
		if type != TYPE_NIL and type != TYPE_OBJECT:
			order.set(FIELDS[key][0], type_convert(value, type))
		elif value is Vector3 or Spatial.is_placed(value):
			order.set(FIELDS[key][0], value)
	order.saved_id = int(data.id)
	order.is_channelling = order.is_channelling and order.flags & OrderRecord.Flag.TOUCHES != 0
	return handle


## Returns null in place of a node that has been freed.
static func _value_of(order: OrderRecord, property: StringName) -> Variant:
	var value: Variant = order.get(property)
	return null if typeof(value) == TYPE_OBJECT and not is_instance_valid(value) else value
