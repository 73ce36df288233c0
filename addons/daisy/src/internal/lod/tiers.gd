extends RefCounted
## Tells the server who is watching, and gives NPCs the tiers that it chooses.

## The NPC has been frozen or thawed.
signal needs_refresh(record: NpcRecord)

const FrameBudget := preload("frame_budget.gd")
const Ledger := preload("../runtime/ledger.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const OverrideStack := preload("../runtime/override_stack.gd")
const Schema := preload("../protocol/schema.gd")
const Tables := preload("../protocol/tables.gd")
const Tier := Schema.Tier
const TransformSync := preload("../perception/transform_sync.gd")
const Viewers := preload("viewers.gd")

const NOBODY_FROZEN := Tier.MINIMAL + 1
## The share of its cap from which the low tier counts as full.
const FULL := 0.75
## The number of low NPCs from which they, and not only the minimal ones, move in turns then.
const CROWDED := 128
## Maximum number of NPCs that are frozen or thawed in one tick.
const FREEZE_BATCH := 96

var details := OverrideStack.new()
var viewers := Viewers.new()
var budget := FrameBudget.new()
## Number of NPCs in the tree, by tier.
var counts := PackedInt64Array([0, 0, 0, 0, 0])
## NPCs in this tier and the less watched ones stand still.
var frozen_from := NOBODY_FROZEN:
	set(value):
		frozen_from = value
		_next_to_freeze = 0

var _ledger: Ledger
var _inspected: Dictionary[NpcRecord, bool] = {}
var _pinned: Dictionary[NpcRecord, bool] = {}
var _has_settled := true  # the server has had a review since everyone became high
var _is_resting := true
var _next_to_freeze := -1  # a row, or -1 once all rows have been checked


func _init(ledger: Ledger, transforms: TransformSync) -> void:
	_ledger = ledger
	ledger.motion.set_viewers(viewers)
	ledger.motion.went_far.connect(transforms.set_far)


func enter(record: NpcRecord) -> void:
	counts[record.tier] += 1
	note_importance(record)


## Resets the NPC to the high tier, in which it enters the tree again.
func leave(record: NpcRecord) -> void:
	_pinned.erase(record)
	assign(record, Tier.HIGH)
	counts[Tier.HIGH] -= 1


func note_importance(record: NpcRecord) -> void:
	if record.get_importance() == NpcRecord.Importance.PINNED and record.row >= 0:
		_pinned[record] = true
	else:
		_pinned.erase(record)


## Updates the viewers. This runs before any NPC moves.
func update(root: Viewport, world: World3D) -> void:
	var detail := details.latest
	var none: Array[Node] = []
	viewers.update(Viewers.find_cameras(root, world) if detail.use_camera else none)
	var far_movers := _ledger.motion.far_movers
	far_movers.reach = detail.low_distance
	far_movers.lines.smooth_reach = INF
	far_movers.is_crowded = counts[Tier.LOW] >= CROWDED
	if counts[Tier.LOW] >= detail.most_low * FULL and counts[Tier.LOW] > 0:
		far_movers.lines.smooth_reach = detail.medium_distance
	far_movers.interval = detail.minimal_step_interval * FrameBudget.STRAINS[budget.strain][0]
	_ledger.motion.set_strained(budget.strain >= FrameBudget.SEVERE)
	for record in _inspected:
		_ledger.motion.poses.report(record.row)
	if _next_to_freeze >= 0:
		_freeze_some()


func apply(reply: Dictionary) -> void:
	if not reply.has("tiers"):
		return
	var table: Dictionary = reply.tiers
	var rows: PackedInt64Array = table.row
	for index in rows.size():
		var record := _ledger.roster.living(rows[index], table.life[index]) as NpcRecord
		if record:
			assign(record, clampi(table.tier[index], 0, Tier.MINIMAL) as Tier)


func assign(record: NpcRecord, tier: Tier) -> void:
	if tier == record.tier:
		return
	counts[record.tier] -= 1
	counts[tier] += 1
	_inspected.erase(record)
	if tier == Tier.INSPECTED:
		_inspected[record] = true
	record.tier = tier
	if record.mover:
		_ledger.motion.set_tier(record.mover, tier)
	if record.node.has_connections(&"tier_changed") and not record.being_freed:
		_ledger.announce(record, &"tier_changed", tier)
	_update_frozen(record)


## Asks the server to review the tiers in every second round, unless every NPC is in the high tier
## and is going to stay there.
func add_to(frame: Dictionary) -> void:
	if not Tables.begins_round(frame):
		return
	_is_resting = not _is_resting
	if _is_resting:
		return
	var detail := details.latest
	var is_uniform := counts.count(0) >= counts.size() - int(counts[Tier.HIGH] > 0)
	var stays_high: bool = (
		detail.forced_tier == Tier.HIGH or (detail.forced_tier < 0 and viewers.positions.is_empty())
	)
	if is_uniform and (counts[Tier.HIGH] == 0 or (stays_high and _pinned.is_empty())):
		if _has_settled:
			return
		_has_settled = true
	else:
		_has_settled = false
	viewers.add_to(frame)
	var review := {
		"hysteresis": detail.hysteresis,
		"linger": detail.linger,
		"forced": detail.forced_tier,
		"spared": mini(detail.most_medium, 1 << 30)
	}
	Tables.add_row(frame, "detail", review)
	frame.tier_rules = _rules(detail, FrameBudget.STRAINS[budget.strain])


func _rules(detail: Node, strain: Array) -> Dictionary:
	var rules := Tables.blank("tier_rules")
	rules.look_interval.append_array([0.0, 0.0])
	rules.think_interval.append_array([-1.0, 0.0])
	for tier: Array in [["medium", strain[2]], ["low", strain[1]], ["minimal", strain[0]]]:
		rules.look_interval.append(detail.get(tier[0] + "_look_interval") * tier[1])
		rules.think_interval.append(detail.get(tier[0] + "_think_interval") * tier[1])
	var caps := [detail.most_high * strain[4], detail.most_medium * strain[3], detail.most_low]
	var metres := [detail.high_distance, detail.medium_distance, detail.low_distance]
	rules.distance.append_array([0.0] + metres + [INF])
	rules.most.append_array([INF] + caps + [INF])
	return rules


func _freeze_some() -> void:
	var records := _ledger.roster.records
	var changed := 0
	while _next_to_freeze < records.size() and changed < FREEZE_BATCH:
		if records[_next_to_freeze]:
			changed += int(_update_frozen(records[_next_to_freeze]))
		_next_to_freeze += 1
	if _next_to_freeze >= records.size():
		_next_to_freeze = -1


func _update_frozen(record: NpcRecord) -> bool:
	if record.is_frozen == (record.tier >= frozen_from):
		return false
	record.is_frozen = not record.is_frozen
	needs_refresh.emit(record)
	return true
