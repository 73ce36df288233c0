extends RefCounted
## Books the slots of smart objects and the offers of jobs, in one place for all Commanders.
##
## The server chooses, in [code]kits/object_choice.py[/code] and
## [code]kits/job_assignment.py[/code]. This checks each choice against the scene as it is now.

const Bindings := preload("../scripting/bindings.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const ObjectSync := preload("object_sync.gd")
const Roster := preload("../runtime/roster.gd")
const Scenery := preload("../perception/scenery.gd")
const Schema := preload("../protocol/schema.gd")
const Spatial := preload("../engine/spatial.gd")
const Tables := preload("../protocol/tables.gd")
const ToServer := preload("../protocol/messages.gd").ToServer

const Failure := Schema.BookingFailure
const Request := Schema.VillageRequest

var object_sync: ObjectSync

var _roster: Roster
var _bindings: Bindings
var _scenery: Scenery
var _objects: Dictionary
var _jobs: Dictionary
var _bookings: Dictionary[NpcRecord, Node] = {}
var _tickets: Dictionary[NpcRecord, int] = {}  # of the request that made each booking
var _requests: Array[Array] = []
var _is_server_behind := false  # it chose before it heard of the latest changes to objects
var _review_at := 0.0
var _open_jobs := []  # those that lacked workers at the last review, until a frame takes them


func _init(core: RefCounted) -> void:
	_roster = core.roster
	_bindings = core.bindings
	_scenery = core.senses.scenery
	core.saves.restored.connect(_cancel_all)
	_objects = core.kits.members[&"objects"]
	_jobs = core.kits.members[&"jobs"]
	object_sync = ObjectSync.new(_objects, _bindings, core.senses.bodies)


func ask(record: NpcRecord, ticket: int, what: int, arguments: Array) -> void:
	_requests.append([record, ticket, what, arguments])


func flush() -> void:
	_is_server_behind = not _requests.is_empty() and object_sync.has_news(_roster.now)
	while _requests:
		var request: Array = _requests.pop_front()
		var record: NpcRecord = request[0]
		var answer: Variant = _answer.callv(request) if record.mover else null
		if request[1] != 0:
			_bindings.write(ToServer.make_returned(request[1], _bindings.values.encode(answer)))
	if _jobs and _roster.now >= _review_at and not _roster.is_held:
		_review_at = _roster.now + Schema.JOB_REVIEW
		_review_jobs(_scenery.world.hours)


func add_to(frame: Dictionary) -> void:
	object_sync.send_news()
	if _open_jobs:
		_add_vacancies(frame)
		_open_jobs.clear()


func release(record: NpcRecord) -> void:
	var object: Variant = _bookings.get(record)
	_tickets.erase(record)
	if _bookings.erase(record) and is_instance_valid(object):
		object._workings.vacate(record)


func start_over() -> void:
	object_sync.start_over()
	_cancel_all()


func do_without_server() -> void:
	object_sync.start_over()


## After a load or with a new server, every behaviour that held a slot or a job asks again.
func _cancel_all() -> void:
	_requests.clear()
	for object: Node in _objects.keys():
		object._workings.start_over(object._workings.paid_for())
	_bookings.clear()
	_tickets.clear()
	for job: Node in _jobs:
		job._workings.withdraw_all()


func _answer(record: NpcRecord, ticket: int, what: int, arguments: Array) -> Variant:
	var booked: Variant = _bookings.get(record)
	match what:
		Request.RESERVE:
			return _reserve(record, ticket, arguments[0], arguments[1], arguments[2])
		Request.BEGIN_USE:
			return booked._workings.begin(record) if is_instance_valid(booked) else null
		Request.LIST_USERS:
			return booked._workings.list_others(record) if is_instance_valid(booked) else null
		Request.RELEASE when is_same(arguments[0], _tickets.get(record)):
			release(record)
		Request.OFFER_JOB when _jobs.has(instance_from_id(arguments[0])) and not _roster.is_held:
			instance_from_id(arguments[0])._workings.offer(record, arguments[1])
		Request.REPORT_JOB when _jobs.has(arguments[0]):
			arguments[0]._workings.hear(record, arguments[1])
	return null


## Returns the object, the slot's position and the object's relief, or else a BookingFailure.
## A second choice is never called outdated, so that an object that keeps moving can be booked.
func _reserve(
	record: NpcRecord, ticket: int, purpose: StringName, chosen: int, is_retry: bool
) -> Variant:
	release(record)
	if _is_server_behind and not is_retry:
		return Failure.OUTDATED
	if chosen == 0:
		return Failure.NOTHING_CHOSEN
	var object := instance_from_id(chosen) as Node
	if not (_objects.has(object) and object._workings.can_book(record, purpose)):
		return Failure.REFUSED
	_bookings[record] = object
	_tickets[record] = ticket
	return [object, object._workings.book(record), object.satisfies]


## Jobs advance by priority, and then in the order in which they entered the tree.
func _review_jobs(hours: float) -> void:
	_open_jobs.clear()
	for priority in Schema.JobPriority.size():
		for job: Variant in _jobs.keys():
			var is_due: bool = (
				is_instance_valid(job) and _jobs.has(job) and job.priority == priority
			)
			if is_due and job._workings.advance(hours):
				_open_jobs.append(job)


func _add_vacancies(frame: Dictionary) -> void:
	var trades := []
	for job: Variant in _open_jobs:
		if not (is_instance_valid(job) and _jobs.has(job)):
			continue
		var id: int = job.get_instance_id()
		var vacancy := {"job": id, "position": Spatial.position_of(job), "priority": job.priority}
		vacancy.workers = job._workings.count_vacancies()
		vacancy.assignee = object_sync.subject_of(job.assignee)
		Tables.add_row(frame, "vacancies", vacancy)
		trades.append(job.trade)
		for record: NpcRecord in job._workings.passed_over:
			if record.row >= 0:
				Tables.add_row(frame, "passed_over", {"job": id, "row": record.row})
	Tables.open(frame, "trades").text = JSON.stringify(trades).to_utf8_buffer()
