extends RefCounted
## What the addon keeps about the scripts of an NPC or a Commander. Most NPCs never need one.

const Decks := preload("../engine/decks.gd")
const EventQueue := preload("event_queue.gd")
const Fields := preload("fields.gd")
const OrderRecord := preload("../runtime/order_record.gd")
const Schema := preload("../protocol/schema.gd")

const KEPT_ENDINGS := 4

## Its role, Python script and behaviour file. Each may be empty.
var sources := PackedStringArray(["", "", ""])
var fields := Fields.new()
var board := DaisyBlackboard.new()
var events := EventQueue.new()

## Never used twice, and 0 while the server runs no script for it. News for another is dropped.
var binding := 0
## Its sources and its Commander's brief when it got that.
var bound_with := []
var has_new_fields := false
## Until its next brief, a save or a checkpoint is on its way, so its order and activity stay.
var is_resuming := false
## How its last orders ended, which a checkpoint may not know: command, id, outcome and reason.
var endings: Array[Array] = []

## Where it stood and faced when it was first briefed. Empty until then.
var home: Array[Vector3] = []
var home_pin: Decks.Pin
var is_suspended := false
var was_borrowed := false  # as the server was last told
var activity := ""
## Each holds a decision's time, chooser, choice, reason and rejected alternatives, as saves do.
var decisions: Array[Array] = []
## Of the interaction or the attack in the reply's commands.
var action := &""
var weapon := &""
## Its weapons and difficulty, as the server was last told.
var told_arms := [[], []]


static func read_decision(kept: Array) -> DaisyDecision:
	var decision := DaisyDecision.new()
	decision.time = kept[0]
	decision.by = kept[1]
	decision.choice = kept[2]
	decision.reason = kept[3]
	for pair: Array in kept[4]:
		var earlier: String = decision.rejected.get(pair[0], "")
		decision.rejected[pair[0]] = earlier + ", " + pair[1] if earlier else pair[1]
	return decision


func has_sources() -> bool:
	return sources.count("") < sources.size()


## Where [member home] is now that its deck may have moved.
func get_home() -> Array:
	if home.is_empty():
		return []
	var change := home_pin.get_change()
	return [change * home[0], (change.basis * home[1] * Vector3(1, 0, 1)).normalized()]


func add_ending(order: OrderRecord) -> void:
	endings.append([order.command, order.id, order.outcome, order.reason])
	if endings.size() > KEPT_ENDINGS:
		endings.pop_front()


func add_decision(kept: Array) -> void:
	decisions.append(kept)
	if decisions.size() > Schema.KEPT_DECISIONS:
		decisions.pop_front()


func get_decisions() -> Array[DaisyDecision]:
	var found: Array[DaisyDecision] = []
	for kept in decisions:
		found.append(read_decision(kept))
	return found
