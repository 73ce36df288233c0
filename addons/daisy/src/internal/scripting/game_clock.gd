extends RefCounted
## Sends scripts the game's hour and how fast it advances, whenever the server's estimate would be
## off.

const ToServer := preload("../protocol/messages.gd").ToServer

const DRIFT := 0.02  # hours

## Game hours per second. The system that advances the clock sets this.
var rate := 0.0

var _told := []  # as last sent: the hours, Daisy's time then, and the rate


func start_over() -> void:
	_told = []


## Returns a message that corrects the server's clock, or an empty array if none is needed.
func take_correction(hours: float, now: float) -> Array:
	if _told and _told[2] == rate and absf(_told[0] + (now - _told[1]) * rate - hours) < DRIFT:
		return []
	_told = [hours, now, rate]
	return ToServer.make_clock(hours, now, rate)
