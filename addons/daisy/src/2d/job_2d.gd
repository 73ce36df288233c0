# Generated from ../kits/job.gd. Do not edit it: run `python3 run.py generate`.
@icon("../../icons/2d/job.svg")
class_name DaisyJob2D
extends Node2D
## Work for villagers to do at this node's position. Adding the node to the tree puts the job in
## their queue.
##
## Emergencies are handed out first, then assigned work, then idle tasks, each to the nearest
## villagers that can take it.

## Emitted when a villager has arrived and begins to work on this job.
signal started(npc: NPCEntity2D)
## Emitted when the work is done. The node stays until the game frees it.
signal done

## How urgent a job can be, from the most urgent down.
enum Priority {
	EMERGENCY,  ## Villagers drop everything, even sleep, and run to the job.
	ASSIGNED,  ## The job comes before a villager's usual work, but after sleep and a pressing need.
	IDLE,  ## The job goes only to villagers that have nothing to do.
}

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")
const _JobProgress := preload("../internal/kits/job_progress.gd")

## How urgent the job is. More urgent jobs are handed out first, and interrupt more activities.
@export var priority := Priority.ASSIGNED:
	set(value):
		if _Checks.accepts(self, &"priority", value, 0.0, Priority.size() - 1):
			priority = value
			_workings.withdraw_all()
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
@export var assignee: Node2D
## The [member DaisyVillager.trade] that a villager needs for the job. If this is empty, a villager
## of any trade may take it.
@export var trade := &""

## Whether the work is done. It is true from [signal done] on.
var is_done: bool:
	get:
		return _workings.is_done
	set(_value):
		_Checks.refuse_write(self, "is_done", "hours")
## The share of the work that has been done, from 0 to 1.
var progress: float:
	get:
		return minf(_workings.worked / hours, 1.0) if hours > 0.0 else float(_workings.is_done)
	set(_value):
		_Checks.refuse_write(self, "progress", "hours")

var _workings := _JobProgress.new(self)


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.kits.set_member(self, &"jobs", what == NOTIFICATION_ENTER_TREE)
		_Core.current.use(_Core.Village)
	if what == NOTIFICATION_EXIT_TREE:
		_workings.withdraw_all()


## Returns the villagers to whom the job has been handed.
func get_workers() -> Array[NPCEntity2D]:
	var found: Array[NPCEntity2D] = []
	for record in _workings.offers:
		if record.row >= 0:
			found.append(record.node)
	return found


func _save() -> Array:
	return _workings.save()


func _restore_saved_state(saved: Array) -> void:
	_workings.restore_saved_state(saved)
