extends RefCounted
## What the addon keeps about the scripts of an NPC or a Commander. Most NPCs never need one.

const Decks := preload("../engine/decks.gd")
const EventQueue := preload("event_queue.gd")
const Fields := preload("fields.gd")
const OrderRecord := preload("../runtime/order_record.gd")
const Schema := preload("../protocol/schema.gd")

const KEPT_ENDINGS := 4

## The member's role, Python script and behaviour file. Each may be empty.
var sources := PackedStringArray(["", "", ""])
var fields := Fields.new()
var board := DaisyBlackboard.new()
var events := EventQueue.new()

## The number of the current run of the member's scripts. It is never used twice, and is 0 while the
## server runs none. Messages for another binding are dropped.
var binding := 0
## The sources and the Commander's binding with which [member binding] was made.
var bound_with := []
var has_new_fields := false
## True until the next binding while a save or a checkpoint is being restored, so that the order and
## the activity are kept.
var is_resuming := false
## How the last orders ended, which a checkpoint may not know. Each holds a command, an id, an
## outcome and a reason.
var endings: Array[Array] = []

## The NPC's position and facing when its scripts were first bound. Empty until then.
var home: Array[Vector3] = []
var home_pin: Decks.Pin
var is_suspended := false
var was_borrowed := false  # as the server was last told
var activity := ""
## The last line that the NPC said, and the roster's time then. The overlay shows it as a caption.
var line := ""
var said_at := -INF
## Each holds a decision's time, chooser, choice, reason and rejected alternatives, as saves do.
var decisions: Array[Array] = []
## The action and the weapon for the next interaction or attack in the reply's commands.
var action := &""
var weapon := &""
## The NPC's weapons and difficulty, as they were last sent to the server.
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
