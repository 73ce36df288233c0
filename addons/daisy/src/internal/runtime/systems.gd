extends RefCounted
## The list of systems that make up the addon's tick.
##
## A system is any object with one or more of the methods in [constant HOOKS]. Each phase of the
## tick calls one of those methods on every system that has it, in the order of the list.

const FrameBudget := preload("../lod/frame_budget.gd")

## The methods that a system may have. The first six run in this order in each tick.
const HOOKS: Array[StringName] = [
	&"apply",  # (reply) Acts on the server's reply, if one has come.
	&"advance",  # (delta) Moves the world on. It must not run the game's code.
	&"flush",  # () Emits signals, and may run the game's code.
	&"query",  # () Runs the physics and navigation queries that are waiting.
	&"prepare",  # () Runs before a frame is built, and may change the scene.
	&"add_to",  # (frame) Adds what the server has not been sent yet.
	&"release",  # (record) An NPC is leaving the tree.
	&"start_over",  # () A new server has connected, and knows nothing.
	&"do_without_server",  # () Runs in each tick in which there is no server to wait for.
	&"describe",  # (record, lines) Appends what the overlay should say about an NPC.
	&"stop",  # () The game is ending.
]

var _systems: Array[Object] = []
var _parts: Dictionary[Object, FrameBudget.Part] = {}
var _methods: Dictionary[StringName, Array] = {}  # the callables of each hook


## Adds a system at the end, or before [param successor]. The time of its [code]advance[/code] and
## [code]query[/code] counts toward [param part] of the frame budget.
func add(system: Object, part := FrameBudget.Part.SIGNALS, successor: Object = null) -> void:
	_systems.insert(_systems.find(successor) if successor else _systems.size(), system)
	_parts[system] = part
	for hook in HOOKS:  # these are new arrays, because a phase may be iterating over the old ones
		var having := _systems.filter(func(each: Object) -> bool: return each.has_method(hook))
		_methods[hook] = having.map(func(each: Object) -> Callable: return Callable(each, hook))


func run(hook: StringName, arguments: Array = []) -> void:
	for method: Callable in _methods[hook]:
		method.callv(arguments)


## Like [method run], and charges each system's time to its own part of the budget.
func run_timed(budget: FrameBudget, hook: StringName, arguments: Array = []) -> void:
	for method: Callable in _methods[hook]:
		method.callv(arguments)
		budget.charge(_parts[method.get_object()])
