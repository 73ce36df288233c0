extends RefCounted
## Knocks NPCs out, and wakes those whose time is up.

## An NPC has died, been knocked out or woken.
signal changed(record: NpcRecord)

const Ledger := preload("ledger.gd")
const NpcRecord := preload("npc_record.gd")
const Senses := preload("../perception/senses.gd")

const Condition := NpcRecord.Condition

var _ledger: Ledger
var _senses: Senses
var _sleepers: Dictionary[NpcRecord, bool] = {}


func _init(ledger: Ledger, senses: Senses) -> void:
	_ledger = ledger
	_senses = senses


## [param seconds] is how long the NPC stays unconscious.
func set_condition(record: NpcRecord, condition: Condition, seconds := INF) -> void:
	_sleepers.erase(record)
	record.wakes_at = record.own_time(_ledger.roster.now) + seconds
	if seconds < INF:
		_sleepers[record] = true
	if record.condition == Condition.UNCONSCIOUS and condition == Condition.AWAKE:
		_ledger.announce(record, &"woke")
	_senses.set_condition(record, condition)
	changed.emit(record)


func flush() -> void:
	for record: NpcRecord in _sleepers.keys():
		# The margin allows for rounding, since the clock is a sum of steps.
		if record.own_time(_ledger.roster.now) >= record.wakes_at - 0.0001:
			set_condition(record, Condition.AWAKE)
