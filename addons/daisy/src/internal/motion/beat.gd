extends RefCounted
## The ticks on which NPCs do their periodic work.
##
## Code and data that have not been used for a tick have left the processor's cache, so ten NPCs in
## one tick cost far less than one in each of ten ticks. A few NPCs therefore share one beat. Among
## many, blocks of neighbouring rows take turns, so that a large crowd still loads all ticks evenly.

## Seconds between two short beats. Every second one is also a long beat.
const SHORT := 0.05
## Rows in one block, as a power of two.
const BLOCK_BITS := 7

## Whether blocks of rows take turns.
var is_staggered := false

var _offset: int


## The ticks in a short beat, if one lasts [param delta] seconds.
static func short_period(delta: float) -> int:
	return maxi(int(SHORT / delta + 0.01), 1)


## Beats with different offsets fall on different ticks, unless they are staggered.
func _init(offset: int) -> void:
	_offset = offset


## The ticks from [param tick] to the row's next beat, from 1 to [param period].
func ticks_to(tick: int, row: int, period: int) -> int:
	return period - (tick + (row >> BLOCK_BITS if is_staggered else _offset)) % period


## Shortens a span of ticks from [param tick] to end on one of the row's beats, if it holds any.
func fit(tick: int, row: int, period: int, ticks: int) -> int:
	var over := (tick + ticks + (row >> BLOCK_BITS if is_staggered else _offset)) % period
	return ticks - over if over < ticks else ticks
