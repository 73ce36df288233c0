extends RefCounted
## The workings of a DaisyJob or a DaisyJob2D: its offers, its workers and the work done.

const Core := preload("../runtime/core.gd")

const News := Core.Schema.JobNews
const PATIENCE := Core.Schema.JOB_PATIENCE

var is_done := false
var worked := 0.0
var offers: Dictionary[Core.NpcRecord, float] = {}  # the hour when each lapses; INF if taken
var passed_over: Dictionary[Core.NpcRecord, float] = {}  # the hour until which each gets no offer

var _now := NAN  # the world's hours at the last review
var _working: Dictionary[Core.NpcRecord, bool] = {}
var _node: Node


func _init(node: Node) -> void:
	_node = node


## Counts the work done and withdraws lapsed offers. Returns whether the job lacks workers.
func advance(now: float) -> bool:
	var elapsed := maxf(now - _now, 0.0) if _working else 0.0
	_now = now
	for record: Core.NpcRecord in offers.keys():
		var is_there := record.row >= 0 and not record.is_down() and _is_offered_to(record)
		if not is_there or now > offers[record]:
			_withdraw(record)
			passed_over[record] = now + PATIENCE * float(is_there)
	for record: Core.NpcRecord in passed_over.keys():
		if passed_over[record] <= now:
			passed_over.erase(record)
	worked += elapsed * _working.size()
	if _working and worked >= _node.hours:
		is_done = true
		withdraw_all()
		_node.done.emit()
		return false
	return count_vacancies() > 0


func count_vacancies() -> int:
	return 0 if is_done else maxi(_node.workers - offers.size(), 0)


## Books the villager that the server chose for a job of [param known_priority], if it still can.
func offer(record: Core.NpcRecord, known_priority: int) -> void:
	var is_free := record.running and not (record.is_down() or record.is_borrowed())
	if is_free and known_priority == _node.priority and count_vacancies() > 0:
		offers[record] = _now + PATIENCE
		record.script_state.board.set_value(&"job", [_node, _node.priority])


func hear(record: Core.NpcRecord, news: int) -> void:
	if not offers.has(record):
		return
	_working.erase(record)
	offers[record] = _now + PATIENCE if news == News.PAUSED else INF
	if news == News.FAILED:
		offers[record] = -INF
	elif news == News.ARRIVED:
		_working[record] = true
		_node.started.emit(record.node)


## Withdraws every offer, including those that only the villagers remember after a load.
func withdraw_all() -> void:
	offers.clear()
	_working.clear()
	for record: Core.NpcRecord in Core.current.roster.records if Core.current else []:
		if record and record.script_state and record.script_state.board.has_value(&"job"):
			var job: Variant = record.script_state.board.get_value(&"job")
			if job is Array and job and is_same(job[0], _node):
				record.script_state.board.set_value(&"job", null)


func save() -> Array:
	return [worked, is_done]


func restore_saved_state(saved: Array) -> void:
	worked = saved[0]
	is_done = saved[1]
	passed_over.clear()


func _is_offered_to(record: Core.NpcRecord) -> bool:
	return is_same(record.script_state.board.get_value(&"job", [null])[0], _node)


func _withdraw(record: Core.NpcRecord) -> void:
	offers.erase(record)
	_working.erase(record)
	if _is_offered_to(record):
		record.script_state.board.set_value(&"job", null)
