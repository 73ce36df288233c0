class_name ProbingAction
extends DaisyAction
## Notes its hooks in the NPC's metadata, for cases/leaves.gd.

enum Manner { RUNS, WALKS_OFF, GIVES_UP, RAISES, ENDS, AWAITS }

@export var manner := Manner.RUNS
@export var count := 0
@export var place := Vector3.ZERO
@export var thing: Node3D
@export var tint := Color.BLACK
@export var names: Array[StringName] = []
@export var weapon: Resource


func _enter():
	manner = npc.get_meta(&"manner", manner)
	_note("enter")
	npc.set_meta(&"settings", [count, place, thing, tint, names, weapon])
	if manner == Manner.WALKS_OFF:
		npc.receive_order(DaisyOrder.move_to(place))


func _tick(_delta):
	if manner == Manner.RAISES:
		return thing.name
	if manner == Manner.AWAITS:
		await get_tree().physics_frame
	if manner == Manner.GIVES_UP:
		return fail("the wand is broken")
	return SUCCESS if manner == Manner.ENDS else RUNNING


func _exit(status):
	_note(Status.find_key(status))


func _note(what):
	npc.get_meta(&"hooks").append(what)
