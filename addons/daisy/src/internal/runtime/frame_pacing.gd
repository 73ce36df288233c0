extends RefCounted
## Decides whether a tick has an exchange with the server. One costs both sides more than the work
## in it, so it is left out while there is no news, and a busy game sends its news in batches.

## Seconds after game code has asked for something in which no frame waits. That covers an order
## and its path.
const HURRY := 0.1
const ROUNDING := 0.0001  # seconds

## Game seconds since the last frame was sent, and since one was built.
var unsent_time := 0.0
var unbuilt_time := 0.0

var _rest := 0.0  # seconds after a frame for which the server wants none without news
var _pause := 0.0  # seconds after a frame for which it wants none at all
var _hurry_left := 0.0


func apply(reply: Dictionary) -> void:
	_rest = reply.rest_usec / 1e6
	_pause = reply.get("pause_usec", 0) / 1e6
	if is_hurried() and not is_batching():  # the order may be waiting in a backlog
		hurry()


func advance(delta: float) -> void:
	unsent_time += delta
	unbuilt_time += delta
	_hurry_left -= delta


## Has the next frames sent without a pause.
func hurry() -> void:
	_hurry_left = HURRY


## Whether frames are sent in batches.
func is_batching() -> bool:
	return _pause > 0.0


func is_hurried() -> bool:
	return _hurry_left > 0.0


func is_pausing() -> bool:
	return unbuilt_time < _pause - ROUNDING and not is_hurried()


## Whether the server wants a frame even if it has no news.
func is_due() -> bool:
	return unsent_time >= _rest - ROUNDING
