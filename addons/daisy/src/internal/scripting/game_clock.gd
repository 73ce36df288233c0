extends RefCounted
## Tells scripts of the game's clock: its hours and how fast they pass, whenever they would be off.

const ToServer := preload("../protocol/messages.gd").ToServer

const DRIFT := 0.02  # hours

## Hours for each second. Whoever runs the clock sets this.
var rate := 0.0

var _told := []  # the hours, Daisy's time then, and the rate


func start_over() -> void:
	_told = []


## A letter, or nothing.
func news(hours: float, now: float) -> Array:
	if _told and _told[2] == rate and absf(_told[0] + (now - _told[1]) * rate - hours) < DRIFT:
		return []
	_told = [hours, now, rate]
	return ToServer.make_clock(hours, now, rate)
