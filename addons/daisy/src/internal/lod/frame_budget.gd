extends RefCounted
## Times the parts of the tick, and raises the strain level, which slows distant NPCs, while they
## exceed the frame budget.

enum Part { REPLY, MOTION, SIGNALS, PATHS, RAYS, CROWDS, FRAME, COMBAT }

## Number of ticks in one window, after which the strain is reviewed.
const WINDOW := 30
## Number of the longest ticks of a window that are left out, so that a hitch slows nobody down.
const HITCHES := 2
## The share of the budget under which the strain falls again.
const COMFORT := 0.75
## Number of windows in a row over the budget after which a warning is printed.
const PATIENCE := 4
## For each level of strain: how many times slower the minimal, low and medium tiers go, and the
## share that is left of the caps on medium and high. Nobody goes slower than the last row says.
const STRAINS: Array[Array] = [
	[1.0, 1.0, 1.0, 1.0, 1.0],
	[1.5, 1.0, 1.0, 1.0, 1.0],
	[2.0, 1.0, 1.0, 1.0, 1.0],
	[3.0, 2.0, 1.0, 1.0, 1.0],
	[3.0, 3.0, 2.0, 0.5, 1.0],
	[3.0, 3.0, 2.0, 0.25, 1.0],
	[3.0, 3.0, 2.0, 0.1, 0.5],
]
## The level of strain from which NPCs in a jam, and a crowd in the middle distance, skip ticks.
const SEVERE := 4
const ADVICE := {
	Part.REPLY: "applying replies (%.1f ms). Have NPCs take fewer or longer orders",
	Part.MOTION: "motion (%.1f ms). Lower the caps or Low Distance, or use plain nodes",
	Part.SIGNALS: "signals and the game's handlers (%.1f ms). Make those cheaper",
	Part.PATHS: "checking paths (%.1f ms). Lower daisy/paths_per_tick",
	Part.RAYS: "rays (%.1f ms). Lower daisy/rays_per_tick",
	Part.CROWDS: "crowds and ambience (%.1f ms). Lower their counts or Draw Distance",
	Part.COMBAT: "attacks (%.1f ms). Put fights that nobody watches under a DaisyBattle",
	Part.FRAME: "building frames (%.1f ms). Lower the caps, or spawn fewer NPCs at once",
}

## An index into [constant STRAINS].
var strain := 0
## The mean of each part over the last window, in milliseconds.
var means := PackedFloat64Array()
## Microseconds in each part, in all.
var totals := PackedInt64Array()

var _judged := PackedInt64Array()  # the totals at the end of the last window
var _ticks := PackedFloat64Array()  # the cost of each tick since then, in milliseconds
var _tick_usec := 0
var _charged_until := 0
var _over_for := 0
var _has_warned := false


func _init() -> void:
	for column: Variant in [means, totals, _judged]:
		column.resize(Part.size())


## Starts to time a tick from [param since]. The [param waited] microseconds since then are left
## out.
func begin(since: int, waited: int) -> void:
	_charged_until = since + waited
	_tick_usec = 0


## Charges the time since the last call to [param part].
func charge(part: Part) -> void:
	var now := Time.get_ticks_usec()
	spend(part, now - _charged_until)
	_charged_until = now


## Leaves time that was spent waiting out of the next charge.
func leave_out(usec: int) -> void:
	_charged_until += usec


func spend(part: Part, usec: int) -> void:
	totals[part] += usec
	_tick_usec += usec


## Ends a tick. [param limit] is in milliseconds, and 0 for none.
func judge(limit: float) -> void:
	_ticks.append(_tick_usec / 1000.0)
	_tick_usec = 0
	if _ticks.size() < WINDOW:
		return
	for part in means.size():
		means[part] = (totals[part] - _judged[part]) / 1000.0 / WINDOW
	_judged = totals.duplicate()
	_ticks.sort()
	var usual := 0.0
	for cost in _ticks.slice(0, WINDOW - HITCHES):
		usual += cost / (WINDOW - HITCHES)
	_ticks.clear()
	_over_for = _over_for + 1 if limit > 0.0 and usual > limit else 0
	if _over_for > 0:
		strain = mini(strain + 1, STRAINS.size() - 1)
	elif limit == 0.0 or usual < limit * COMFORT:
		strain = maxi(strain - 1, 0)
	if _over_for >= PATIENCE and not _has_warned:
		_has_warned = true
		_warn(usual, limit)


func _warn(usual: float, limit: float) -> void:
	var costliest := means.find(Array(means).max())
	push_warning(
		(
			(
				"Daisy: a tick takes %.1f ms, over the budget of %s ms, so the least watched NPCs slow down."
				% [usual, limit]
			)
			+ (
				" The most goes to %s, or raise Frame Budget in a DaisyDetail."
				% (ADVICE[costliest] % means[costliest])
			)
		)
	)
