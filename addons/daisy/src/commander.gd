@tool
@icon("../icons/commander.svg")
class_name DaisyCommander
extends Node3D
## Makes a squad of the NPCs below it or assigned to it, and knows what they have reported.

@warning_ignore_start("unused_signal")  # the ledger emits them

## One of its NPCs has reported something new. [member DaisyKnowledge.reporter] says which.
signal noticed(entry: DaisyKnowledge)
## An entry's confidence has run out.
signal forgot(entry: DaisyKnowledge)

const _Checks := preload("checks.gd")
const _Core := preload("core.gd")

## How long it remembers a report.
@export_range(1.0, 300.0, 0.5, "or_greater", "suffix:s") var memory_time := 30.0:
	set(value):
		if _Checks.accepts(self, &"memory_time", value, 0.01):
			memory_time = value
			_refresh()

var _member := _Core.Member.new(self, _Core.Member.Role.COMMANDER)


func _notification(what: int) -> void:
	var core: _Core = _Core.current
	if core == null:
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			core.senses.enter(_member)
			_refresh()
		NOTIFICATION_EXIT_TREE:
			core.senses.leave(_member)
		NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED, NOTIFICATION_DISABLED, NOTIFICATION_ENABLED:
			_refresh()
		NOTIFICATION_PREDELETE:
			core.senses.leave(_member)
			_member.unsent.clear()


## Its NPCs that are in the tree.
func get_npcs() -> Array[NPCEntity]:
	var npcs: Array[NPCEntity] = []
	for member: _Core.Member in _member.squad:
		npcs.append(member.node)
	return npcs


## All that it has been told and still remembers, oldest first.
func get_knowledge() -> Array[DaisyKnowledge]:
	var none: Array[DaisyKnowledge] = []
	return _Core.current.senses.minds.knowledge_of(_member) if _Core.current else none


## Its latest entry about [param character], or null.
func get_knowledge_of(character: Node3D) -> DaisyKnowledge:
	return _Core.current.senses.minds.latest_about(_member, character) if _Core.current else null


func _refresh() -> void:
	if _member and _member.row >= 0:
		_member.set_running(can_process(), _Core.current.roster.now)
		_Core.current.senses.traits.note(_member)
