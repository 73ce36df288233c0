extends RefCounted
## Calls the game's methods for behaviours, and tells the server what they return.

## A method that the behaviour of that NPC has called has returned.
signal returned(npc: Node)

const Bindings := preload("bindings.gd")
const Messages := preload("../protocol/messages.gd")
const NpcRecord := preload("../runtime/npc_record.gd")

const Call := Messages.ToAddon.Call
const ToServer := Messages.ToServer

## An optional method of the game's node, which is called when a behaviour stops waiting for a call.
const HANG_UP := &"daisy_interrupted"
## The only methods of the engine that a behaviour may call, and only on a node that it names.
const ENGINE_METHODS: Array[StringName] = [&"show", &"hide", &"play", &"stop"]

var _bindings: Bindings
var _queue: Array[Callable] = []
var _open: Dictionary[int, Array] = {}  # by ticket: the node, the NPC and the method


func _init(bindings: Bindings) -> void:
	_bindings = bindings


func begin(record: NpcRecord, message: Array) -> void:
	_queue.append(_make.bind(record, message))


func hang_up(ticket: int) -> void:
	_queue.append(_interrupt.bind(ticket))


func flush() -> void:
	if _queue:
		var queue := _queue
		_queue = []
		for step in queue:
			step.call()
	for ticket: int in _open.keys() if _open else []:
		if not is_instance_valid(_open[ticket][1]):
			_open.erase(ticket)
		elif not is_instance_valid(_open[ticket][0]):
			_answer(ticket, false)


## Interrupts all open calls, because a new server waits for none of them.
func start_over() -> void:
	_queue.clear()
	for ticket in _open:
		_queue.append(_tell_interrupted.bind(_open[ticket]))
	_open.clear()


func _make(record: NpcRecord, message: Array) -> void:
	if record.row < 0:
		return
	var ticket := int(message[Call.TICKET])
	var method: StringName = message[Call.METHOD]
	var arguments: Array = _bindings.values.decode_for_game(message[Call.ARGUMENTS], record.is_2d)
	var nodes := [record.body, record.node, record.node.owner]
	if message[Call.NODE] != null:
		nodes = [_bindings.values.decode(message[Call.NODE])]
	for node: Node in nodes.filter(is_instance_valid):
		var declared := _declaration(node, method, message[Call.NODE] != null)
		if declared.is_empty():
			continue
		var most: int = declared.args.size()
		if (
			arguments.size() < most - declared.default_args.size()
			or (arguments.size() > most and not declared.flags & METHOD_FLAG_VARARG)
		):
			_refuse(
				ticket,
				(
					"%s%s takes %d arguments, not %d."
					% [message[Call.WHERE], method, most, arguments.size()]
				)
			)
		else:
			_run(ticket, [node, record.node, method], arguments)
		return
	var title: String = nodes[0].name if is_instance_valid(nodes[0]) else "a freed node"
	_refuse(
		ticket,
		(
			(
				"%sThe script of %s has no method %s. Add it, or correct the name. Of Godot's own "
				+ "methods, a call with On can use these: %s."
			)
			% [message[Call.WHERE], title, method, ", ".join(ENGINE_METHODS)]
		)
	)


func _run(ticket: int, made: Array, arguments: Array) -> void:
	if ticket != 0:
		_open[ticket] = made
	var result: Variant = await made[0].callv(made[2], arguments)
	if _open.has(ticket):
		_answer(ticket, result)
	if is_instance_valid(made[1]):
		returned.emit(made[1])


## Returns the method's declaration, or nothing. A behaviour file is data, so it must not reach
## methods such as [method Object.set] or [method Node.queue_free].
func _declaration(node: Node, method: StringName, is_named: bool) -> Dictionary:
	var script: Script = node.get_script()
	var methods: Array = script.get_script_method_list() if script else []
	if is_named and method in ENGINE_METHODS:
		methods += ClassDB.class_get_method_list(node.get_class())
	for declared: Dictionary in methods:
		if declared.name == method:
			return declared
	return {}


func _refuse(ticket: int, message: String) -> void:
	push_error("Daisy: " + message)
	_answer(ticket, false)


func _answer(ticket: int, result: Variant) -> void:
	_open.erase(ticket)
	_bindings.write(ToServer.make_returned(ticket, _bindings.values.encode(result)))


func _interrupt(ticket: int) -> void:
	if _open.has(ticket):
		var made := _open[ticket]
		_open.erase(ticket)
		_tell_interrupted(made)


func _tell_interrupted(made: Array) -> void:
	if is_instance_valid(made[0]) and is_instance_valid(made[1]) and made[0].has_method(HANG_UP):
		made[0].call(HANG_UP, made[1], made[2])
