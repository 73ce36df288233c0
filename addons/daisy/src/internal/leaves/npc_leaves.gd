extends RefCounted
## The GDScript leaves of one NPC, for one binding of its scripts: the actions that run, and the
## conditions that are watched.

## An action has ended. [param result] is a LeafResult.
signal answered(ticket: int, result: int, why: String)
## A leaf has a mistake. [param text] has the cause and the fix.
signal faulted(text: String)

const Ledger := preload("../runtime/ledger.gd")
const LeafSettings := preload("leaf_settings.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Schema := preload("../protocol/schema.gd")

const Result := Schema.LeafResult

const NO_STATUS := (
	"its _tick gave no status. Return SUCCESS, FAILURE or RUNNING, and do not await. "
	+ "If Godot shows a script error above, mend that"
)


class Run:
	var action: DaisyAction
	var ticket: int
	var command: int  # marks its orders
	var where: String


var record: NpcRecord
var binding: int
## By ticket.
var runs: Dictionary[int, Run] = {}
## The ticket of the server's last question about the conditions, or 0 while none is watched.
var watch_ticket := 0
## The NPC's own time at which its conditions are next checked.
var check_at := 0.0

var _ledger: Ledger
var _instances: Dictionary[int, DaisyLeaf] = {}  # by an action's slot, or ~ of a condition's index
var _conditions: Array[DaisyCondition] = []  # null for one that lacks a setting
var _origins: Dictionary[int, String] = {}  # by a condition's index, the line that names it
var _told := []


func _init(its_record: NpcRecord, ledger: Ledger) -> void:
	record = its_record
	binding = record.script_state.binding
	_ledger = ledger


## [param run] lacks only its action.
func enter(run: Run, slot: int, script: Script, settings: Dictionary) -> void:
	run.action = _instance_for(slot, script)
	var fault := LeafSettings.assign(run.action, settings, run.action._leaf_body)
	if fault:
		_report(run.where, run.action, fault)
		answered.emit(run.ticket, Result.FAULT, fault)
		return
	runs[run.ticket] = run
	run.action._failure_reason = ""
	_call(run, &"_enter", [])


func tick(delta: float) -> void:
	for run: Run in runs.values():
		var status: Variant = _call(run, &"_tick", [delta]) if runs.has(run.ticket) else null
		if not runs.has(run.ticket) or (status is int and status == DaisyAction.RUNNING):
			continue
		if status is int and status in [DaisyAction.SUCCESS, DaisyAction.FAILURE]:
			_exit(run, status)
			var result := Result.SUCCESS if status == DaisyAction.SUCCESS else Result.FAILURE
			answered.emit(run.ticket, result, run.action._failure_reason)
		else:
			_report(run.where, run.action, NO_STATUS)
			_exit(run, DaisyAction.FAILURE)
			answered.emit(run.ticket, Result.FAULT, "its _tick gave no status")


func interrupt(ticket: int) -> void:
	if runs.has(ticket):
		if record.order and record.order.command == runs[ticket].command:
			_ledger.end(record, DaisyOrder.CANCELLED, &"cancelled")
		_exit(runs[ticket], DaisyAction.INTERRUPTED)


## Sets up the condition with that index. With null for its [param settings], it does not hold.
func set_condition(index: int, script: Script, settings: Variant, where: String) -> void:
	if index >= _conditions.size():
		_conditions.resize(index + 1)
	_conditions[index] = null
	if settings != null:
		var condition: DaisyCondition = _instance_for(~index, script)
		var fault := LeafSettings.assign(condition, settings, condition._leaf_body)
		if fault:
			_report(where, condition, fault)
		else:
			_conditions[index] = condition
			_origins[index] = where


## Takes the ticket of a new question, which needs an answer even if nothing has changed.
func watch(ticket: int) -> void:
	watch_ticket = ticket
	check_at = 0.0
	_told = []
	if ticket == 0:
		_conditions.clear()


## Returns whether each condition holds, or an empty array if the server knows that already.
func check() -> Array:
	var answers := []
	for index in _conditions.size():
		answers.append(_holds(index))
	var is_news := answers != _told
	_told = answers
	return answers if is_news else []


## Gives the running actions their exits, and frees all leaves.
func release() -> void:
	for ticket: int in runs.keys():
		interrupt(ticket)
	for leaf: DaisyLeaf in _instances.values():
		leaf.queue_free()
	_instances.clear()
	watch(0)


func _holds(index: int) -> bool:
	var condition := _conditions[index]
	var result: Variant = condition.call(&"_check") if condition else false
	if _is_suspended(result):
		_report(_origins[index], condition, "its _check awaits. Return true or false at once")
		_conditions[index] = null
		return false
	return true if result else false


## Whether that is what a function gives when it awaits.
func _is_suspended(result: Variant) -> bool:
	return is_instance_valid(result) and result.get_class() == "GDScriptFunctionState"


func _instance_for(key: int, script: Script) -> DaisyLeaf:
	if _instances.has(key) and _instances[key].get_script() != script:  # after a hot reload
		_instances[key].queue_free()
		_instances.erase(key)
	var leaf: DaisyLeaf = _instances[key] if _instances.has(key) else script.new()
	leaf._leaf_npc = record.node
	leaf._leaf_body = record.body if record.body else record.node
	leaf.blackboard = record.script_state.board
	if not _instances.has(key):
		_instances[key] = leaf
		record.node.add_child(leaf, false, Node.INTERNAL_MODE_BACK)
	return leaf


func _exit(run: Run, status: DaisyAction.Status) -> void:
	runs.erase(run.ticket)
	check_at = 0.0
	_call(run, &"_exit", [status])


func _call(run: Run, hook: StringName, arguments: Array) -> Variant:
	var outer := record.leaf_command
	record.leaf_command = run.command
	var result: Variant = run.action.callv(hook, arguments)
	record.leaf_command = outer
	return null if _is_suspended(result) else result


func _report(where: String, leaf: DaisyLeaf, fault: String) -> void:
	faulted.emit("%s%s has failed: %s." % [where, leaf.get_script().resource_path, fault])
