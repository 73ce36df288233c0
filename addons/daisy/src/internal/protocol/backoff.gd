extends RefCounted
## How long to wait before the next server is started. Times are in seconds.

## Number of losses in a row after which a new server still starts at once.
const PROMPT_RESTARTS := 3
const FIRST_DELAY := 1.0
const LONGEST_DELAY := 15.0
## A server that has run for this long resets the count of losses and the delay.
const RECOVERY := 60.0

var _losses := 0
var _delay := FIRST_DELAY


func reset() -> void:
	_losses = 0
	_delay = FIRST_DELAY


## Returns the delay after the loss of a server that was ready for [param lifetime].
func after_loss(lifetime: float) -> float:
	if lifetime >= RECOVERY:
		reset()
	_losses += 1
	return 0.0 if _losses <= PROMPT_RESTARTS else after_failed_start()


func after_failed_start() -> float:
	var delay := _delay
	_delay = minf(_delay * 2.0, LONGEST_DELAY)
	return delay
