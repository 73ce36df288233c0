@icon("../../icons/job.svg")
class_name DaisyJob
extends Node3D
## Work to be done at this place. Adding it to the tree puts it in the villagers' queue.
##
## Emergencies are handed out first, then assigned work, then idle tasks, each to the nearest
## villagers that can take it.

## Emitted when a villager has arrived and begins to work on this job.
signal started(npc: NPCEntity)
## Emitted when the work is done. The node stays until the game frees it.
signal done

enum Priority {
	EMERGENCY,  ## Villagers drop everything, even sleep, and run to the job.
	ASSIGNED,  ## The job comes before a villager's usual work, but after sleep and a pressing need.
	IDLE,  ## The job goes only to villagers that have nothing to do.
}

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")
const _News := _Core.Schema.JobNews
const _PATIENCE := _Core.Schema.JOB_PATIENCE

## How urgent the job is. More urgent jobs are handed out first, and interrupt more activities.
@export var priority := Priority.ASSIGNED:
	set(value):
		if _Checks.accepts(self, &"priority", value, 0.0, Priority.size() - 1):
			priority = value
			_withdraw_all()
## Hours on the world's clock that the job takes one worker. Two workers take half as long.
@export_range(0.0, 24.0, 0.05, "or_greater", "suffix:h") var hours := 1.0:
	set(value):
		if _Checks.accepts(self, &"hours", value):
			hours = value
## Maximum number of villagers that work on the job at once.
@export_range(1, 20, 1, "or_greater") var workers := 1:
	set(value):
		if _Checks.accepts(self, &"workers", value, 1.0):
			workers = value
## The only villager that may take the job. If this is empty, any villager may take it.
@export var assignee: Node3D
## The [member DaisyVillager.trade] that a villager needs for the job. If this is empty, a villager
## of any trade may take it.
@export var trade := &""

## Whether the work is done. It is true from [signal done] on.
var is_done: bool:
	get:
		return _is_done
	set(_value):
		_Checks.refuse_write(self, "is_done", "hours")
## The share of the work that has been done, from 0 to 1.
var progress: float:
	get:
		return minf(_worked / hours, 1.0) if hours > 0.0 else float(_is_done)
	set(_value):
		_Checks.refuse_write(self, "progress", "hours")

var _is_done := false
var _worked := 0.0
var _now := NAN  # the world's hours at the last review
var _offers: Dictionary[_Core.NpcRecord, float] = {}  # the hour when each lapses; INF if taken
var _working: Dictionary[_Core.NpcRecord, bool] = {}
var _passed_over: Dictionary[_Core.NpcRecord, float] = {}  # the hour until which each gets no offer


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.kits.set_member(self, &"jobs", what == NOTIFICATION_ENTER_TREE)
		_Core.current.use(_Core.Village)
	if what == NOTIFICATION_EXIT_TREE:
		_withdraw_all()


## Returns the villagers to whom the job has been handed.
func get_workers() -> Array[NPCEntity]:
	var found: Array[NPCEntity] = []
	for record in _offers:
		if record.row >= 0:
			found.append(record.node)
	return found


## Counts the work done and withdraws lapsed offers. Returns whether the job lacks workers.
func _advance(now: float) -> bool:
	var elapsed := maxf(now - _now, 0.0) if _working else 0.0
	_now = now
	for record: _Core.NpcRecord in _offers.keys():
		var is_there := record.row >= 0 and not record.is_down() and _is_offered_to(record)
		if not is_there or now > _offers[record]:
			_withdraw(record)
			_passed_over[record] = now + _PATIENCE * float(is_there)
	for record: _Core.NpcRecord in _passed_over.keys():
		if _passed_over[record] <= now:
			_passed_over.erase(record)
	_worked += elapsed * _working.size()
	if _working and _worked >= hours:
		_is_done = true
		_withdraw_all()
		done.emit()
		return false
	return _count_vacancies() > 0


func _count_vacancies() -> int:
	return 0 if _is_done else maxi(workers - _offers.size(), 0)


## Books the villager that the server chose for a job of [param known_priority], if it still can.
func _offer(record: _Core.NpcRecord, known_priority: int) -> void:
	var is_free := record.running and not (record.is_down() or record.is_borrowed())
	if is_free and known_priority == priority and _count_vacancies() > 0:
		_offers[record] = _now + _PATIENCE
		record.script_state.board.set_value(&"job", [self, priority])


func _hear(record: _Core.NpcRecord, news: int) -> void:
	if not _offers.has(record):
		return
	_working.erase(record)
	_offers[record] = _now + _PATIENCE if news == _News.PAUSED else INF
	if news == _News.FAILED:
		_offers[record] = -INF
	elif news == _News.ARRIVED:
		_working[record] = true
		started.emit(record.node)


func _is_offered_to(record: _Core.NpcRecord) -> bool:
	return is_same(record.script_state.board.get_value(&"job", [null])[0], self)


func _withdraw(record: _Core.NpcRecord) -> void:
	_offers.erase(record)
	_working.erase(record)
	if _is_offered_to(record):
		record.script_state.board.set_value(&"job", null)


## Withdraws every offer, including those that only the villagers remember after a load.
func _withdraw_all() -> void:
	_offers.clear()
	_working.clear()
	for record: _Core.NpcRecord in _Core.current.roster.records if _Core.current else []:
		if record and record.script_state and record.script_state.board.has_value(&"job"):
			var job: Variant = record.script_state.board.get_value(&"job")
			if job is Array and job and is_same(job[0], self):
				record.script_state.board.set_value(&"job", null)


func _save() -> Array:
	return [_worked, _is_done]


func _restore_saved_state(saved: Array) -> void:
	_worked = saved[0]
	_is_done = saved[1]
	_passed_over.clear()
