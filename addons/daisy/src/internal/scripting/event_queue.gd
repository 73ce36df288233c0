extends RefCounted
## The events that the game has sent to one NPC or Commander.

const Schema := preload("../protocol/schema.gd")

static var _last_number := 0

## The time and the name of each event that was sent lately. They are replayed after a checkpoint
## that lacks them.
var sent: Array[Array] = []

var _waiting: Array[Array] = []  # each is a number that rises across all queues, and a name
var _has_overflowed := false


## Queues an event. Returns false the first time that the queue overflows and drops its oldest.
func add(event: StringName) -> bool:
	_last_number += 1
	_waiting.append([_last_number, event])
	if _waiting.size() <= Schema.MAX_EVENTS:
		return true
	_waiting.pop_front()
	var was_known := _has_overflowed
	_has_overflowed = true
	return was_known


func has_any() -> bool:
	return not _waiting.is_empty()


func drop_waiting() -> void:
	_waiting = []
	_has_overflowed = false


## Removes and returns the number and the name of each waiting event. They count as sent at
## [param now].
func take(now: float) -> Array[Array]:
	var taken := _waiting
	drop_waiting()
	for event in taken:
		sent.append([now, event[1]])
	while sent and (sent.size() > Schema.MAX_EVENTS or sent[0][0] < now - Schema.EVENT_MEMORY):
		sent.pop_front()
	return taken


## Returns the names of the events that a server's state from [param time] does not include.
func unknown_at(time: float) -> Array:
	var later := sent.filter(func(event: Array) -> bool: return event[0] > time + 1e-4)
	return (later + _waiting).map(func(event: Array) -> StringName: return event[1])
