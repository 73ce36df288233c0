extends RefCounted
## One wind-up and its burst, timed to the tick. Each shot is checked against walls and allies in
## the tick in which it is fired.

const AttackTarget := preload("attack_target.gd")
const Ledger := preload("../runtime/ledger.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Schema := preload("../protocol/schema.gd")
const StrikeCues := preload("strike_cues.gd")
const Strikes := preload("strikes.gd")

const Arm := NpcRecord.Loadout.Arm
const End := Schema.VolleyEnd
const Event := Schema.Event

## Seconds of warning that an attack gives, however early its cue is.
const LEAST_WIND_UP := 0.05
const NO_ANIMATOR := (
	"Daisy: the weapon %s strikes on a cue, but %s has no DaisyAnimator, so Wind Up is used. "
	+ "Add one, or switch off Strikes On Cue."
)
const NO_CUE := (
	"Daisy: the weapon %s of %s got no cue within its Cue Timeout. Give the attack's clip a "
	+ "marker named strike, or a call of the DaisyAnimator's strike()."
)

## Whether the volley first checks that the line of fire is clear, and fails if it is not.
var checks_line := false
## Whether the volley reloads an empty weapon after that check.
var reloads := false
## Why the volley could not go on, or DONE.
var failure := Event.DONE

var _ledger: Ledger
var _strikes: Strikes
var _record: NpcRecord
var _arm: Arm
var _due_at: float  # when the wind-up or the next shot is due, on the NPC's own clock
var _attack: DaisyAttack  # the attack as it was last aimed; null before the wind-up
var _shots := 0
var _began_at := 0.0  # when the wind-up did
var _cues: StrikeCues  # null unless the next strike waits for a cue


static func begin_reload(ledger: Ledger, record: NpcRecord, arm: Arm) -> void:
	arm.reload(record.own_time(ledger.roster.now))
	ledger.announce(record, &"reload_started", arm.weapon)


## If [param begins_at] is INF, the volley only checks the line of fire and reloads.
func _init(ledger: Ledger, strikes: Strikes, record: NpcRecord, arm: Arm, begins_at: float) -> void:
	_ledger = ledger
	_strikes = strikes
	_record = record
	_arm = arm
	_due_at = begins_at


## Returns false once the volley is over. [param target_speed] is in metres per second.
func advance(target: AttackTarget, target_speed: float) -> bool:
	if _arm not in _record.loadout.arms:
		return _fail(Event.NO_WEAPON)
	if _record.mover and _record.mover.is_knocked:  # it begins once the NPC is on its feet
		return _fail(Event.INTERRUPTED) if _attack and _shots == 0 else _attack == null
	var now := _record.own_time(_ledger.roster.now)
	if _cues and _cues.received > _shots:
		_due_at = _began_at + LEAST_WIND_UP
	var is_due := now >= _due_at - 0.0001
	if checks_line and not is_due and _aim(target) == null:
		return _fail(Event.NO_LINE_OF_FIRE)
	if reloads and _arm.is_empty():
		begin_reload(_ledger, _record, _arm)
	checks_line = false
	reloads = false
	if not is_due:
		return _due_at < INF
	return _strike(target, target_speed, now) if _attack else _wind_up(target, now)


## Seconds for which [method advance] has nothing to do.
func get_slack() -> float:
	if checks_line or reloads or _cues or _record.mover.rigid:  # a rigid body may be knocked over
		return 0.0
	return _due_at - _record.own_time(_ledger.roster.now)


func can_be_interrupted() -> bool:
	return _attack != null and _shots == 0 and _arm.weapon.is_interruptible


## Returns how far the volley got. A wind-up without a shot is announced as cancelled.
func stop() -> End:
	if _attack and _shots == 0:
		_ledger.announce(_record, &"attack_cancelled", _attack)
	return End.STRUCK if _shots > 0 else End.WOUND_UP if _attack else End.NONE


func _wind_up(target: AttackTarget, now: float) -> bool:
	_attack = _aim(target)
	if _attack == null:
		return _fail(Event.NO_LINE_OF_FIRE)
	_began_at = now
	if _record.strike_cues:
		_record.strike_cues.reset()
	elif _arm.weapon.strikes_on_cue and not _arm.weapon.has_meta(&"_daisy_warned"):
		_arm.weapon.set_meta(&"_daisy_warned", true)
		push_warning(NO_ANIMATOR % [_arm.weapon.name, _record.get_title()])
	_schedule(now, _arm.weapon.wind_up)
	_ledger.announce(_record, &"attack_started", _attack)
	return true


## Makes one strike. A target that has ducked out of the line of fire is attacked where it was.
func _strike(target: AttackTarget, target_speed: float, now: float) -> bool:
	var weapon := _arm.weapon
	if _cues and _cues.received <= _shots and not weapon.has_meta(&"_daisy_warned"):
		weapon.set_meta(&"_daisy_warned", true)
		push_warning(NO_CUE % [weapon.name, _record.get_title()])
	var attack := _attack._copy()
	attack.shot = _shots
	attack.is_lethal = _record.order.lethal
	_strikes.aim(_record, attack, target)
	_attack = attack._copy()
	if not _strikes.strike(_record, attack, target, target_speed):
		return _fail(Event.NO_LINE_OF_FIRE) if _shots == 0 else false
	_ledger.announce(_record, &"attack_struck", attack)
	_strikes.make_sound(attack)
	_shots += 1
	_arm.loaded = maxi(_arm.loaded - 1, 0)
	_arm.ready_at = now + weapon.cooldown
	_schedule(now, weapon.burst_interval)
	return _shots < weapon.burst and not _arm.is_empty()


## The first strike waits for a cue, and a later one does if the animation has one left.
func _schedule(now: float, usual_wait: float) -> void:
	_cues = _record.strike_cues if _arm.weapon.strikes_on_cue else null
	if _cues and _shots >= maxi(_cues.expected, 1):
		_cues = null
	_due_at = now + (_arm.weapon.cue_timeout if _cues else usual_wait)


## Returns null if something is in the way.
func _aim(target: AttackTarget) -> DaisyAttack:
	var attack := Strikes.HitQueue.begin_attack(_record, _arm.weapon)
	attack._target = target.node
	attack.is_lethal = _record.order.lethal
	return attack if _strikes.aim(_record, attack, target) else null


func _fail(event: Event) -> bool:
	failure = event
	return false
