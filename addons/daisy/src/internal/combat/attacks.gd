extends RefCounted
## The engine's side of attacks. It keeps attackers facing their targets, reports to the server, and
## carries out the volleys that the server orders. [code]brain/attacks.py[/code] has the rules.

const AttackTarget := preload("attack_target.gd")
const Cooldowns := preload("cooldowns.gd")
const Ledger := preload("../runtime/ledger.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Schema := preload("../protocol/schema.gd")
const Senses := preload("../perception/senses.gd")
const Strikes := preload("strikes.gd")
const Tables := preload("../protocol/tables.gd")
const Volley := preload("volley.gd")

const End := Schema.VolleyEnd
const Event := Schema.Event

## Seconds between two looks at the target of an NPC that is neither turning nor about to strike.
const TRACK_INTERVAL := 0.1


## An unbroken series of orders to attack one target.
class Engagement:
	var number := 0  # never used twice, and 0 once the NPC has stopped attacking
	var order: NpcRecord.OrderRecord
	var life := 0
	var weapon := &""  # the weapon that the order asked for
	var arm: NpcRecord.Loadout.Arm  # the weapon that the server chose last
	var target: AttackTarget  # as it was last tracked
	var tracked_at := 0.0
	var due_at := 0.0  # when it next has to be tracked
	var volley: Volley
	var is_turning := false  # as the server was last told
	var needs_report := false  # a change cannot wait for the next round's report
	var end := End.NONE  # how the last volley ended, until the server has been told
	var ended_in := 0  # the number that the engagement had then
	var failure := Event.DONE
	var struck_for: NpcRecord.OrderRecord  # the last `attack` order whose volley has struck


var _ledger: Ledger
var _senses: Senses
var _cooldowns: Cooldowns
var _strikes: Strikes
var _engagements: Dictionary[NpcRecord, Engagement] = {}
var _last_number := 0
var _reported_at := 0.0


func _init(core: RefCounted) -> void:
	_ledger = core.ledger
	_senses = core.senses
	_cooldowns = core.combat.cooldowns
	_strikes = Strikes.new(core.combat.ballistics, core.combat.hit_queue)


## Starts to track an NPC whose order attacks.
func engage(record: NpcRecord) -> void:
	record.get_loadout()
	_ledger.motion.set_gaze(record.mover, record.order.get_gaze())
	if not _engagements.has(record):
		_engagements[record] = Engagement.new()
	_engagements[record].due_at = 0.0


## Interrupts the wind-up of an NPC that has been hurt. This cannot wait for the server, or the shot
## might be fired meanwhile.
func interrupt(record: NpcRecord) -> void:
	var engagement: Engagement = _engagements.get(record)
	if engagement and engagement.volley and engagement.order == record.order:
		if engagement.volley.can_be_interrupted():
			_end_volley(record, engagement, Event.INTERRUPTED)


func apply(reply: Dictionary) -> void:
	var table: Dictionary = reply.get("volleys", {})
	for index: int in table.row.size() if table else 0:
		var record := _ledger.roster.at(table.row[index])
		if record and record.loadout:
			_take_volley(record, table, index)


func advance(delta: float) -> void:
	if delta <= 0.0 or _ledger.roster.is_held:
		return
	var now := _ledger.roster.now
	for record: NpcRecord in _engagements.keys():
		var engagement := _engagements[record]
		if now < engagement.due_at and engagement.order == record.order:
			continue
		var is_attacking := record.order != null and record.order.is_attacking()
		if engagement.order != record.order or is_attacking != (engagement.number != 0):
			_change_order(record, engagement, is_attacking)
		if not is_attacking:
			if not engagement.needs_report:
				_engagements.erase(record)
		elif record.running and record.mover:
			_track(record, engagement)
			var wait := TRACK_INTERVAL - fmod(now, TRACK_INTERVAL)
			if engagement.is_turning and not engagement.target.is_lost():
				var degrees := _angle(record, engagement.target) - Schema.ATTACK_ANGLE
				wait = minf(wait, degrees / record.profile.turn_speed - delta)
			if engagement.volley:
				wait = minf(wait, engagement.volley.get_slack() - delta)
			engagement.due_at = now + wait


func add_to(frame: Dictionary) -> void:
	var roster := _ledger.roster
	var is_round := Tables.begins_round(frame)
	_reported_at = roster.now
	for record in _engagements:
		var engagement := _engagements[record]
		if engagement.needs_report or (is_round and record.running):
			var is_current := (
				engagement.order == record.order and not roster.reordered.has(record.row)
			)
			if is_current and engagement.volley == null and not roster.is_held:
				_report(frame, record, engagement)


## Tells a new server of strikes whose orders the last one had yet to end, or it would repeat them.
func start_over() -> void:
	for record in _engagements:
		var engagement := _engagements[record]
		if record.order and engagement.struck_for == record.order:
			engagement.end = End.STRUCK
			engagement.needs_report = true


func release(record: NpcRecord) -> void:
	_engagements.erase(record)


func _take_volley(record: NpcRecord, table: Dictionary, index: int) -> void:
	var engagement: Engagement = _engagements.get(record)
	var arm := record.loadout.in_slot(table.slot[index])
	var now := record.own_time(_ledger.roster.now)
	var delay: float = table.delay[index] - (_ledger.roster.now - _reported_at)
	if not table.checks_line[index] and delay == INF:
		if arm and arm.is_empty():
			Volley.begin_reload(_ledger, record, arm)
			_cooldowns.note(record)
	elif engagement and engagement.number == table.engagement[index] and not engagement.volley:
		engagement.arm = arm
		engagement.due_at = 0.0
		engagement.volley = Volley.new(_ledger, _strikes, record, arm, now + delay)
		engagement.volley.checks_line = table.checks_line[index] != 0
		engagement.volley.reloads = table.reloads[index] != 0


## A volley ends at once with its order, unless the next order attacks the same target.
func _change_order(record: NpcRecord, engagement: Engagement, is_attacking: bool) -> void:
	if not (is_attacking and _carries_on(record, engagement)):
		if engagement.volley:
			_end_volley(record, engagement, Event.DONE)
		_last_number += 1
		engagement.number = _last_number if is_attacking else 0
		engagement.arm = null
		engagement.target = null
	engagement.order = record.order
	engagement.life = record.life
	engagement.weapon = record.order.weapon if is_attacking else &""
	engagement.needs_report = record.order != null or engagement.end != End.NONE


func _carries_on(record: NpcRecord, engagement: Engagement) -> bool:
	if engagement.target == null or engagement.end != End.NONE or engagement.life != record.life:
		return false
	var asked := record.order.weapon
	return (
		(asked == engagement.weapon or (engagement.arm and engagement.arm.is_called(asked)))
		and AttackTarget.new(record, _senses.bodies).subject == engagement.target.subject
	)


func _track(record: NpcRecord, engagement: Engagement) -> void:
	var before := engagement.target.feet if engagement.target else Vector3.ZERO
	var was_known := engagement.target and not engagement.target.is_lost()
	var was_exact := was_known and engagement.target.is_exact
	var was_lost := engagement.target and not was_known
	var elapsed := _ledger.roster.now - engagement.tracked_at
	engagement.tracked_at = _ledger.roster.now
	if engagement.target:
		engagement.target.update(record, _senses.bodies)
	else:
		engagement.target = AttackTarget.new(record, _senses.bodies)
	var target := engagement.target
	if target.is_lost():
		engagement.needs_report = engagement.needs_report or not was_lost
		if engagement.volley:
			_end_volley(record, engagement, Event.TARGET_LOST)
		return
	_ledger.motion.move_gaze(record.mover, target.feet)
	if engagement.volley:
		var is_timed := was_known and was_exact and target.is_exact
		var speed := before.distance_to(target.feet) / elapsed if is_timed else 0.0
		if not engagement.volley.advance(target, speed):
			_end_volley(record, engagement, engagement.volley.failure)
	elif engagement.is_turning and _angle(record, target) <= Schema.ATTACK_ANGLE:
		engagement.needs_report = true


func _end_volley(record: NpcRecord, engagement: Engagement, failure: Event) -> void:
	var end := engagement.volley.stop()
	engagement.volley = null
	engagement.end = End.NOT_BEGUN if end == End.NONE and failure != Event.DONE else end
	engagement.ended_in = engagement.number
	engagement.failure = failure
	var ends_order := engagement.order.flags & Schema.OrderFlag.ATTACKS != 0
	if engagement.end == End.STRUCK or (engagement.end != End.NONE and ends_order):
		engagement.needs_report = true
	if end == End.STRUCK:
		_cooldowns.note(record)
		engagement.struck_for = engagement.order if ends_order else null


func _report(frame: Dictionary, record: NpcRecord, engagement: Engagement) -> void:
	var target: AttackTarget = null
	if engagement.number != 0:
		if not (engagement.target and record.mover and record.order.is_attacking()):
			return  # it has not been tracked yet, has no body, or has just stopped attacking
		target = engagement.target
		target.update(record, _senses.bodies)  # a handler may have freed the node
	var is_known := target != null and not target.is_lost()
	var angle := _angle(record, target) if is_known else 0.0
	var aims := Tables.open(frame, "aims")
	aims.row.append(record.row)
	aims.life.append(record.life)
	aims.order.append(record.order.id if record.order else 0)
	aims.engagement.append(engagement.number)
	aims.subject.append(target.subject if target else 0)
	aims.metres.append(target.metres_from(record.mover.get_feet()) if is_known else INF)
	aims.angle.append(angle)
	aims.reaction_time.append(record.get_difficulty().reaction_time)
	aims.weapons.append(record.loadout.arms.size())
	aims.volley.append(engagement.end)
	aims.is_same_engagement.append(int(engagement.ended_in == engagement.number))
	aims.failure.append(engagement.failure)
	var asked := record.order.weapon if record.order else &""
	record.loadout.add_to(Tables.open(frame, "weapons"), record.own_time(_reported_at), asked)
	engagement.is_turning = angle > Schema.ATTACK_ANGLE
	engagement.due_at *= float(not engagement.is_turning)
	engagement.needs_report = false
	engagement.end = End.NONE


## Degrees that the NPC has yet to turn.
func _angle(record: NpcRecord, target: AttackTarget) -> float:
	var way := (target.feet - record.mover.get_feet()) * Vector3(1, 0, 1)
	return absf(rad_to_deg(record.mover.angle_to(way))) if way.length() > 0.1 else 0.0
