extends RefCounted
## The one place where slots are booked and jobs handed out, for all Commanders. Whether to go is up
## to the villager. The server's [code]kits/smart_objects.py[/code] is the other end.

const Bindings := preload("../scripting/bindings.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Roster := preload("../runtime/roster.gd")
const Scenery := preload("../perception/scenery.gd")
const ToServer := preload("../protocol/messages.gd").ToServer

## Seconds between two looks at the queue of jobs.
const REVIEW := 0.25
## Metres of detour that a friend is worth.
const FRIEND := 40.0
const PURPOSES: Array[StringName] = [&"hunger", &"rest", &"company", &"work"]

var _roster: Roster
var _bindings: Bindings
var _scenery: Scenery
var _objects: Dictionary
var _jobs: Dictionary
var _bookings: Dictionary[NpcRecord, Node3D] = {}
var _tickets: Dictionary[NpcRecord, int] = {}  # of the questions that made those
var _questions: Array[Array] = []
var _review_at := 0.0
var _missed: Dictionary[StringName, int] = {}  # purposes not offered, with a hash of the objects
var _suspects: Dictionary[StringName, bool] = {}  # words that have been warned of


func _init(core: RefCounted) -> void:
	_roster = core.roster
	_bindings = core.bindings
	_scenery = core.senses.scenery
	core.saves.restored.connect(start_over)
	_objects = core.kits.members[&"objects"]
	_jobs = core.kits.members[&"jobs"]


func ask(record: NpcRecord, ticket: int, what: String, arguments: Array) -> void:
	_questions.append([record, ticket, what, arguments])


## Every behaviour that held a slot asks again.
func start_over() -> void:
	_questions.clear()
	for object: Node3D in _objects.keys():
		object._start_over(object._paid_for())
	_bookings.clear()
	_tickets.clear()
	for job: Node3D in _jobs:
		job._withdraw_all()


func release(record: NpcRecord) -> void:
	var object: Variant = _bookings.get(record)
	_tickets.erase(record)
	if _bookings.erase(record) and is_instance_valid(object):
		object._vacate(record)


## Runs the game's own code, at the point in the tick where signals do.
func flush() -> void:
	while _questions:
		var question: Array = _questions.pop_front()
		var record: NpcRecord = question[0]
		var answer: Variant = _answer(record, question[2], question[3]) if record.mover else null
		if question[2] == "reserve" and _bookings.has(record):
			_tickets[record] = question[1]
		if question[1] != 0:
			_bindings.write(ToServer.make_returned(question[1], _bindings.values.encode(answer)))
	if _jobs and _roster.now >= _review_at and not _roster.is_held:
		_review_at = _roster.now + REVIEW
		_hand_out_jobs(_scenery.world.hours)


func _answer(record: NpcRecord, what: String, arguments: Array) -> Variant:
	var booked: Variant = _bookings.get(record)
	match what:
		"reserve":
			return _reserve(record, arguments[0], arguments[1])
		"begin":
			return booked._begin(record) if is_instance_valid(booked) else null
		"others":
			return booked._others(record) if is_instance_valid(booked) else null
		"release" when is_same(arguments[0], _tickets.get(record)):
			release(record)
		"job" when _jobs.has(arguments[0]):
			arguments[0]._hear(record, arguments[1])
	return null


## The nearest with a free slot, its own before any other. Otherwise, why there is none.
func _reserve(record: NpcRecord, purpose: StringName, friends: Array) -> Variant:
	release(record)
	var here := record.mover.anchor.global_position
	var best: Node3D = null
	var least := INF
	var why_not := "nothing offers it"
	for object: Node3D in _objects:
		if not (object._offers(purpose) and object._admits(record)):
			continue
		if not object._has_room():
			why_not = "every slot is taken"
			continue
		var cost := object.global_position.distance_to(here) - (1e6 if object.belongs_to else 0.0)
		for friend: Variant in friends:
			cost -= FRIEND * float(object._has_guest(friend))
		if cost < least:
			least = cost
			best = object
	if best == null:
		_look_for_misspelling(purpose)
		return why_not
	_bookings[record] = best
	return [best, best._book(record), best.satisfies]


## Any word may be a trade or a script's own, so one is only suspect while something is missed.
func _look_for_misspelling(purpose: StringName) -> void:
	var stamp := _objects.keys().hash()
	if _missed.get(purpose) == stamp:
		return
	_missed[purpose] = stamp
	if _objects.keys().any(func(each: Node3D) -> bool: return each.satisfies.has(purpose)):
		return
	var known := PURPOSES.duplicate()
	for record: NpcRecord in _roster.records.filter(_is_villager):
		known.append(
			StringName(record.script_state.board.get_value(&"personality", {}).get("trade", ""))
		)
	for object: Node3D in _objects:
		for key: StringName in object.satisfies:
			if key not in known and not _suspects.has(key):
				_suspects[key] = true
				var fault := "%s satisfies '%s', which is no need or trade" % [object.name, key]
				var fix := "Use %s or a villager's Trade." % ", ".join(PURPOSES)
				push_warning("Daisy: nothing offers %s, and %s. %s" % [purpose, fault, fix])


## By priority, and then in the order in which they entered the tree.
func _hand_out_jobs(hours: float) -> void:
	var villagers: Array = []
	for priority in 3:
		for job: Variant in _jobs.keys():
			if not (is_instance_valid(job) and _jobs.has(job) and job.priority == priority):
				continue
			if job._advance(hours):
				if villagers.is_empty():
					villagers = _roster.records.filter(_is_villager)
				job._recruit(villagers.filter(_is_villager))


func _is_villager(record: NpcRecord) -> bool:
	if record == null or record.script_state == null or record.mover == null:
		return false
	var is_free := record.running and not (record.is_down() or record.is_borrowed())
	return is_free and record.script_state.board.has_value(&"needs")
