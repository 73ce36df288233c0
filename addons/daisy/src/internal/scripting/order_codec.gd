extends RefCounted
## Writes, reads and copies a [DaisyOrder], all from one list of its fields.

## Where a field goes. A save holds them all, and a copy all but the progress.
enum Use {
	OPTION,  ## The server learns of it through the frame's columns, or an argument of its own.
	SHOWN,  ## An option that the server learns of in a message, when a script is shown the order.
	PROGRESS,  ## It says who gave the order or how far it has got.
}

const Values := preload("values.gd")

## The property and the [enum Use] of each field, by its key in saves and messages. The server's
## [code]persistence/scene_state.py[/code] says what a save may hold for each key.
const FIELDS: Dictionary[String, Array] = {
	"kind": [&"_kind", Use.OPTION],
	"place": [&"_place", Use.OPTION],
	"seconds": [&"_seconds", Use.OPTION],
	"action": [&"_action", Use.OPTION],
	"pace": [&"pace", Use.OPTION],
	"stance": [&"stance", Use.OPTION],
	"arrival_distance": [&"arrival_distance", Use.OPTION],
	"accept_nearest": [&"accept_nearest", Use.OPTION],
	"offset": [&"offset", Use.SHOWN],
	"facing": [&"facing", Use.SHOWN],
	"fire_at": [&"fire_at", Use.SHOWN],
	"weapon": [&"weapon", Use.SHOWN],
	"lethal": [&"lethal", Use.SHOWN],
	"command": [&"_command", Use.PROGRESS],
	"subject": [&"_subject", Use.PROGRESS],
	"has_subject": [&"_has_subject", Use.PROGRESS],
	"fire_subject": [&"_fire_subject", Use.PROGRESS],
	"amended_stance": [&"_amended_stance", Use.PROGRESS],
	"is_channelling": [&"_is_channelling", Use.PROGRESS],
}


## Returns the same order, not yet given to anyone.
static func copy(order: DaisyOrder) -> DaisyOrder:
	var twin := DaisyOrder.new()
	for field: Array in FIELDS.values():
		if field[1] != Use.PROGRESS:
			twin.set(field[0], _value_of(order, field[0]))
	return twin


## Returns the options that a script is shown in a message, by name.
static func shown_options(order: DaisyOrder) -> Dictionary:
	var options := {}
	for key in FIELDS:
		if FIELDS[key][1] == Use.SHOWN:
			options[key] = order.get(FIELDS[key][0])
	options.offset = order.offset.limit_length(DaisyOrder._FARTHEST / 2.0)
	return options


## Returns the order as a save holds it. Points on a moving deck are written where they are now.
static func write(order: DaisyOrder, values: Values) -> Dictionary:
	var data := {"id": order._id}
	for key in FIELDS:
		var value: Variant = order.get(FIELDS[key][0])
		data[key] = value if typeof(value) == TYPE_INT else values.encode(value)
	if order._pin:
		data.place = values.encode(order._goal())
	if order._facing_pin and typeof(order.facing) == TYPE_VECTOR3:
		data.facing = values.encode(order._facing_pin.get_change() * order.facing)
	data.arrival_distance = minf(order.arrival_distance, DaisyOrder._FARTHEST)
	return data


## The reverse of [method write]. A place whose node is not in the game becomes null.
static func read(data: Dictionary, values: Values) -> DaisyOrder:
	var order := DaisyOrder.new()
	for key in FIELDS:
		var value: Variant = values.decode(data[key])
		var type := typeof(order.get(FIELDS[key][0]))
		if type != TYPE_NIL and type != TYPE_OBJECT:
			order.set(FIELDS[key][0], type_convert(value, type))
		elif value is Vector3 or value is Node3D:
			order.set(FIELDS[key][0], value)
	order._saved_id = int(data.id)
	order._is_channelling = order._is_channelling and order._kind == DaisyOrder._Kind.INTERACT
	return order


## Returns null in place of a node that has been freed.
static func _value_of(order: DaisyOrder, property: StringName) -> Variant:
	var value: Variant = order.get(property)
	return null if typeof(value) == TYPE_OBJECT and not is_instance_valid(value) else value
