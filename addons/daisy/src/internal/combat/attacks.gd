extends RefCounted
## Takes each attack through its steps: choose, react and turn, wind up, strike, recover.
##
## This is in the addon, and not in the server with the other orders, because a shot has to be
## checked against walls and allies in the very tick in which it is fired.

const Ballistics := preload("ballistics.gd")
const Blows := preload("hit_queue.gd")
const Kit := preload("loadout.gd")
const Ledger := preload("../runtime/ledger.gd")
const Mark := preload("attack_target.gd")
const Record := preload("../runtime/npc_record.gd")
const Senses := preload("../perception/senses.gd")
const Step := Kit.Step
const Strikes := preload("strikes.gd")

## Seconds without aiming at a target after which it needs its reaction time again.
const FAMILIAR := 3.0
## Seconds from the last strike to the order's end.
const RECOVERY := 0.2
## Seconds between two tries of an NPC that fires on the move.
const RETRY := 0.25
const FACING := PI / 12.0  # radians
const LEAST_TURN := PI / 18.0  # radians that count as headway

var _ledger: Ledger
var _senses: Senses
var _blows: Blows
var _strikes: Strikes
var _fighters: Dictionary[Record, Vector3] = {}  # with where the target was on the last tick
var _cooling: Dictionary[Kit.Arm, Record] = {}  # until a behaviour is told that it is ready


func _init(ledger: Ledger, senses: Senses, ballistics: Ballistics, blows: Blows) -> void:
	_ledger = ledger
	_senses = senses
	_blows = blows
	_strikes = Strikes.new(ballistics, blows)
	ledger.took_aim.connect(_on_took_aim)


func advance(delta: float) -> void:
	for record: Record in _fighters.keys():
		var kit := record.kit
		if kit.order != record.order or not (record.order and record.order._is_attacking()):
			if not _carries_on(record, kit):
				_call_off(record)
				kit.until = 0.0
			kit.order = record.order
		if record.order == null or not record.order._is_attacking():
			_fighters.erase(record)
			kit.order = null
		elif record.running and record.mover:
			_step(record, kit, record.own_time(_ledger.roster.now), delta)
	for arm: Kit.Arm in _cooling.keys():
		var record := _cooling[arm]
		if record.row < 0 or arm.ready_at - record.own_time(_ledger.roster.now) <= Kit.NEARLY_READY:
			_cooling.erase(arm)
			note_arms(record)


## It has been hurt.
func interrupt(record: Record) -> void:
	var kit := record.kit
	if kit and kit.step == Step.WINDING_UP and kit.arm.weapon.is_interruptible:
		if kit.order == record.order:
			_fail(record, &"interrupted")


## Its behaviour has to hear of its weapons again.
func note_arms(record: Record) -> void:
	if record.row < 0:
		return
	if record.post:
		_ledger.roster.reassign(record)
	for arm: Kit.Arm in record.kit.arms if record.kit else []:
		if arm.ready_at - record.own_time(_ledger.roster.now) > Kit.NEARLY_READY:
			_cooling[arm] = record


func _on_took_aim(record: Record) -> void:
	record.get_kit()
	_ledger.motion.set_gaze(record.mover, record.order._gaze())
	_fighters.get_or_add(record, Vector3.INF)


## Its new order attacks the same target, so a wind-up is not lost to a change of plan.
func _carries_on(record: Record, kit: Kit) -> bool:
	var order := record.order
	if not (order and order._is_attacking()) or kit.step in [Step.CHOOSING, Step.RECOVERING]:
		return false
	return (
		kit.arm.is_called(order.weapon) and Mark.new(record, _senses.bodies).subject == kit.subject
	)


func _step(record: Record, kit: Kit, now: float, delta: float) -> void:
	if kit.step == Step.RECOVERING:
		if now >= kit.until:
			kit.step = Step.CHOOSING
			if record.order._kind == DaisyOrder._Kind.ATTACK:
				_ledger.end(record, DaisyOrder.COMPLETED, &"")
		return
	var mark := Mark.new(record, _senses.bodies)
	if not mark.feet.length() < DaisyOrder._FARTHEST or (kit.step and kit.arm not in kit.arms):
		_fail(record, &"target_lost" if kit.step == 0 or kit.arm in kit.arms else &"no_weapon")
		return
	var was := _fighters[record]
	var speed := was.distance_to(mark.feet) / delta if was.is_finite() and mark.is_exact else 0.0
	_fighters[record] = mark.feet
	_face(record, mark.feet)
	if now < kit.until - 0.0001:
		return
	match kit.step:
		Step.CHOOSING:
			_choose(record, kit, mark, now)
		Step.PREPARING:
			_wind_up(record, kit, mark, now)
		_:
			_strike(record, kit, mark, now, speed)


func _face(record: Record, place: Vector3) -> void:
	if typeof(record.mover.gaze) == TYPE_NIL or record.mover.is_far:
		_ledger.motion.set_gaze(record.mover, place)
	else:
		record.mover.gaze = place


func _choose(record: Record, kit: Kit, mark: Mark, now: float) -> void:
	var metres := mark.metres_from(record.mover.anchor.global_position)
	var reason := kit.choose(record.order.weapon, metres, now)
	if reason or _aimed(record, kit, mark) == null:
		_fail(record, reason if reason else &"no_line_of_fire")
		return
	if kit.arm.is_empty():
		_reload(record, kit.arm, now)
	kit.step = Step.PREPARING
	kit.turn_left = PI
	kit.subject = mark.subject
	kit.until = maxf(kit.arm.ready_at, now)
	if mark.subject != kit.last_target or now - kit.last_aimed_at > FAMILIAR:
		var reaction := record.get_difficulty().reaction_time * kit.arm.weapon.reaction_time
		kit.until = maxf(kit.until, now + reaction)


func _wind_up(record: Record, kit: Kit, mark: Mark, now: float) -> void:
	var feet := record.mover.anchor.global_position
	var way := (mark.feet - feet) * Vector3(1, 0, 1)
	var angle := absf(record.mover.angle_to(way))
	if way.length() > 0.1 and angle > FACING:
		if angle < kit.turn_left - LEAST_TURN:
			kit.turn_left = angle
			kit.until = now
		if now - kit.until > 180.0 / record.profile.turn_speed + 2.0 * record.profile.stuck_time:
			_fail(record, &"blocked")
		return
	var weapon := kit.arm.weapon
	var is_in_range := mark.metres_from(feet) <= weapon.max_range
	kit.attack = _aimed(record, kit, mark) if is_in_range else null
	if kit.attack == null:
		_fail(record, &"no_line_of_fire" if is_in_range else &"out_of_range")
		return
	kit.step = Step.WINDING_UP
	kit.until = now + weapon.wind_up
	kit.shots = 0
	kit.last_target = mark.subject
	kit.last_aimed_at = kit.until
	_ledger.announce(record, &"attack_started", kit.attack)


## A target that has ducked out of the line is attacked where it was.
func _strike(record: Record, kit: Kit, mark: Mark, now: float, target_speed: float) -> void:
	var arm := kit.arm
	var attack := kit.attack._copy()
	attack.shot = kit.shots
	attack.is_lethal = record.order.lethal
	_strikes.aim(record, attack, mark)
	kit.attack = attack._copy()
	if not _strikes.strike(record, attack, mark, target_speed):
		if kit.shots == 0:
			_fail(record, &"no_line_of_fire")
		else:
			_recover(record, kit, now)
		return
	_ledger.announce(record, &"attack_struck", attack)
	if kit.shots == 0 and arm.weapon.type != DaisyWeapon.Type.THROWN:
		_blows.make_sound(attack, attack.origin)
	kit.shots += 1
	arm.loaded = maxi(arm.loaded - 1, 0)
	arm.ready_at = now + arm.weapon.cooldown
	kit.last_aimed_at = arm.ready_at
	kit.step = Step.STRIKING
	kit.until = now + arm.weapon.burst_interval
	if kit.shots >= arm.weapon.burst or arm.is_empty():
		_recover(record, kit, now)


func _recover(record: Record, kit: Kit, now: float) -> void:
	kit.step = Step.RECOVERING
	kit.until = now + RECOVERY
	kit.attack = null
	if kit.arm.is_empty() and kit.arm.has_ammo():
		_reload(record, kit.arm, now)
	note_arms(record)


func _reload(record: Record, arm: Kit.Arm, now: float) -> void:
	arm.reload(now)
	_ledger.announce(record, &"reload_started", arm.weapon)


## Null if something is in the way.
func _aimed(record: Record, kit: Kit, mark: Mark) -> DaisyAttack:
	var attack := Blows.begin_attack(record, kit.arm.weapon)
	attack._target = mark.node
	attack.is_lethal = record.order.lethal
	return attack if _strikes.aim(record, attack, mark) else null


## An attack order ends. One that only fires on the way goes on, and tries again.
func _fail(record: Record, reason: StringName) -> void:
	var has_struck := record.kit.step == Step.STRIKING
	_call_off(record)
	record.kit.until = record.own_time(_ledger.roster.now) + RETRY
	if record.order._kind == DaisyOrder._Kind.ATTACK:
		var outcome := DaisyOrder.COMPLETED if has_struck else DaisyOrder.STUCK
		_ledger.end(record, outcome, &"" if has_struck else reason)


func _call_off(record: Record) -> void:
	var kit := record.kit
	if kit.step == Step.WINDING_UP and record.row >= 0:
		_ledger.announce(record, &"attack_cancelled", kit.attack)
	elif kit.step == Step.STRIKING:
		note_arms(record)
	kit.step = Step.CHOOSING
	kit.attack = null
	_fighters[record] = Vector3.INF
