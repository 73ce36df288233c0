extends RefCounted
## The ticks on which NPCs do their periodic work.
##
## Code and data that have not been used for a tick have left the processor's cache, so ten NPCs in
## one tick cost far less than one in each of ten ticks. Neighbouring rows therefore share a beat.
## Blocks of rows take turns, so that a large crowd still loads all ticks evenly.

## Seconds between two short beats. Every second one is also a long beat.
const SHORT := 0.05
## Rows in one block, as a power of two.
const BLOCK_BITS := 7


## The ticks from [param tick] to the row's next beat, from 1 to [param period].
static func ticks_to(tick: int, row: int, period: int) -> int:
	return period - (tick + (row >> BLOCK_BITS)) % period


## Shortens a span of ticks from [param tick] to end on one of the row's beats, if it holds any.
static func fit(tick: int, row: int, period: int, ticks: int) -> int:
	var over := (tick + ticks + (row >> BLOCK_BITS)) % period
	return ticks - over if over < ticks else ticks


## The ticks in a short beat. A long one has twice as many.
static func short_period(delta: float) -> int:
	return maxi(int(SHORT / delta + 0.01), 1)
