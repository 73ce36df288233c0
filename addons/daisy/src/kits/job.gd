@icon("../../icons/job.svg")
class_name DaisyJob
extends Node3D
## Work to be done at this place. Adding it to the tree puts it in the villagers' queue.
##
## Emergencies are handed out first, then assigned work, then idle tasks, each to the nearest
## villagers that can take it.

## That villager has arrived, and works on it.
signal started(npc: NPCEntity)
## The work is done. The node stays until the game frees it.
signal done

enum Priority {
	EMERGENCY,  ## They drop everything, even sleep, and run.
	ASSIGNED,  ## It comes before their usual work, but after sleep and a pressing need.
	IDLE,  ## Only for those with nothing to do.
}

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")

## Game hours for which an offer waits to be taken up, and one who let it lapse is passed over.
const _PATIENCE := 1.0

## How it ranks.
@export var priority := Priority.ASSIGNED:
	set(value):
		if _Checks.accepts(self, &"priority", value, 0.0, Priority.size() - 1):
			priority = value
			_withdraw_all()
## The work, on the world's clock. Two workers take half as long.
@export_range(0.0, 24.0, 0.05, "or_greater", "suffix:h") var hours := 1.0:
	set(value):
		if _Checks.accepts(self, &"hours", value):
			hours = value
## How many work on it at once.
@export_range(1, 20, 1, "or_greater") var workers := 1:
	set(value):
		if _Checks.accepts(self, &"workers", value, 1.0):
			workers = value
## Only for this villager. If empty: anyone.
@export var assignee: Node3D
## Only for villagers of this [member DaisyVillager.trade]. If empty: any.
@export var trade := &""

## True from [signal done] on.
var is_done: bool:
	get:
		return _is_done
	set(_value):
		_Checks.refuse_write(self, "is_done", "hours")
## The share of the work that has been done.
var progress: float:
	get:
		return minf(_worked / hours, 1.0) if hours > 0.0 else float(_is_done)
	set(_value):
		_Checks.refuse_write(self, "progress", "hours")

var _is_done := false
var _worked := 0.0
var _now := NAN  # on the world's clock
var _offers: Dictionary[_Core.NpcRecord, float] = {}  # with when each lapses; INF once it is taken up
var _working: Dictionary[_Core.NpcRecord, bool] = {}
var _passed_over: Dictionary[_Core.NpcRecord, float] = {}  # until when


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.kits.set_member(self, &"jobs", what == NOTIFICATION_ENTER_TREE)
		_Core.current.use(_Core.Village)
	if what == NOTIFICATION_EXIT_TREE:
		_withdraw_all()


## The villagers to whom it has been handed.
func get_workers() -> Array[NPCEntity]:
	var found: Array[NPCEntity] = []
	for record in _offers:
		if record.row >= 0:
			found.append(record.node)
	return found


## Returns whether it needs more hands.
func _advance(now: float) -> bool:
	var elapsed := maxf(now - _now, 0.0) if _working else 0.0
	_now = now
	for record: _Core.NpcRecord in _offers.keys():
		var is_there := record.row >= 0 and not record.is_down() and _is_offered_to(record)
		if not is_there or now > _offers[record]:
			_withdraw(record)
			_passed_over[record] = now + _PATIENCE * float(is_there)
	_worked += elapsed * _working.size()
	if _working and _worked >= hours:
		_is_done = true
		_withdraw_all()
		done.emit()
		return false
	return not _is_done and _offers.size() < workers


func _recruit(villagers: Array) -> void:
	var able := villagers.filter(_suits)
	able.sort_custom(
		func(a: _Core.NpcRecord, b: _Core.NpcRecord) -> bool: return _metres(a) < _metres(b)
	)
	for record: _Core.NpcRecord in able.slice(0, workers - _offers.size()):
		_offers[record] = _now + _PATIENCE
		record.script_state.board.set_value(&"job", [self, priority])


func _suits(record: _Core.NpcRecord) -> bool:
	var board := record.script_state.board
	if _passed_over.get(record, -INF) > _now or _outranks(board.get_value(&"job")):
		return false
	if is_instance_valid(assignee) and assignee not in [record.node, record.body]:
		return false
	if trade and board.get_value(&"personality", {}).get("trade") != String(trade):
		return false
	var doing := record.script_state.activity.get_slice("/", 0)
	return doing == "Idle" if priority == Priority.IDLE else priority == 0 or doing != "Sleep"


func _outranks(offer: Variant) -> bool:
	return offer is Array and is_instance_valid(offer[0]) and offer[1] <= priority


func _hear(record: _Core.NpcRecord, news: String) -> void:
	if not _offers.has(record):
		return
	_working.erase(record)
	_offers[record] = _now + _PATIENCE if news == "paused" else INF
	if news == "failed":
		_offers[record] = -INF
	elif news == "arrived":
		_working[record] = true
		started.emit(record.node)


func _metres(record: _Core.NpcRecord) -> float:
	return record.node.global_position.distance_to(global_position)


func _is_offered_to(record: _Core.NpcRecord) -> bool:
	return is_same(record.script_state.board.get_value(&"job", [null])[0], self)


func _withdraw(record: _Core.NpcRecord) -> void:
	_offers.erase(record)
	_working.erase(record)
	if _is_offered_to(record):
		record.script_state.board.set_value(&"job", null)


## After a load, that includes the offers that villagers remember and this does not.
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


func _restore(saved: Array) -> void:
	_worked = saved[0]
	_is_done = saved[1]
	_passed_over.clear()
