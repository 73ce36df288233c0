extends RefCounted
## Takes each attack through its steps: choose, react and turn, wind up, strike, recover.
##
## This is in the addon, and not in the server with the other orders, because a shot has to be
## checked against walls and allies in the very tick in which it is fired.

const Ballistics := preload("ballistics.gd")
const HitQueue := preload("hit_queue.gd")
const Loadout := preload("loadout.gd")
const Ledger := preload("../runtime/ledger.gd")
const AttackTarget := preload("attack_target.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Senses := preload("../perception/senses.gd")
const Step := Loadout.Step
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
var _hit_queue: HitQueue
var _strikes: Strikes
var _fighters: Dictionary[NpcRecord, Vector3] = {}  # with where the target was on the last tick
var _cooling: Dictionary[Loadout.Arm, NpcRecord] = {}  # until a behaviour is told that it is ready


func _init(ledger: Ledger, senses: Senses, ballistics: Ballistics, hit_queue: HitQueue) -> void:
	_ledger = ledger
	_senses = senses
	_hit_queue = hit_queue
	_strikes = Strikes.new(ballistics, hit_queue)
	ledger.took_aim.connect(_on_took_aim)


func advance(delta: float) -> void:
	for record: NpcRecord in _fighters.keys():
		var loadout := record.loadout
		if loadout.order != record.order or not (record.order and record.order._is_attacking()):
			if not _carries_on(record, loadout):
				_call_off(record)
				loadout.until = 0.0
			loadout.order = record.order
		if record.order == null or not record.order._is_attacking():
			_fighters.erase(record)
			loadout.order = null
		elif record.running and record.mover:
			_step(record, loadout, record.own_time(_ledger.roster.now), delta)
	for arm: Loadout.Arm in _cooling.keys():
		var record := _cooling[arm]
		if (
			record.row < 0
			or arm.ready_at - record.own_time(_ledger.roster.now) <= Loadout.NEARLY_READY
		):
			_cooling.erase(arm)
			note_arms(record)


## It has been hurt.
func interrupt(record: NpcRecord) -> void:
	var loadout := record.loadout
	if loadout and loadout.step == Step.WINDING_UP and loadout.arm.weapon.is_interruptible:
		if loadout.order == record.order:
			_fail(record, &"interrupted")


## Its behaviour has to hear of its weapons again.
func note_arms(record: NpcRecord) -> void:
	if record.row < 0:
		return
	if record.script_state:
		_ledger.roster.reassign(record)
	for arm: Loadout.Arm in record.loadout.arms if record.loadout else []:
		if arm.ready_at - record.own_time(_ledger.roster.now) > Loadout.NEARLY_READY:
			_cooling[arm] = record


func _on_took_aim(record: NpcRecord) -> void:
	record.get_loadout()
	_ledger.motion.set_gaze(record.mover, record.order._gaze())
	_fighters.get_or_add(record, Vector3.INF)


## Its new order attacks the same target, so a wind-up is not lost to a change of plan.
func _carries_on(record: NpcRecord, loadout: Loadout) -> bool:
	var order := record.order
	if not (order and order._is_attacking()) or loadout.step in [Step.CHOOSING, Step.RECOVERING]:
		return false
	return (
		loadout.arm.is_called(order.weapon)
		and AttackTarget.new(record, _senses.bodies).subject == loadout.subject
	)


func _step(record: NpcRecord, loadout: Loadout, now: float, delta: float) -> void:
	if loadout.step == Step.RECOVERING:
		if now >= loadout.until:
			loadout.step = Step.CHOOSING
			if record.order._kind == DaisyOrder._Kind.ATTACK:
				_ledger.end(record, DaisyOrder.COMPLETED, &"")
		return
	var attack_target := AttackTarget.new(record, _senses.bodies)
	if (
		not attack_target.feet.length() < DaisyOrder._FARTHEST
		or (loadout.step and loadout.arm not in loadout.arms)
	):
		_fail(
			record,
			&"target_lost" if loadout.step == 0 or loadout.arm in loadout.arms else &"no_weapon"
		)
		return
	var was := _fighters[record]
	var speed := (
		was.distance_to(attack_target.feet) / delta
		if was.is_finite() and attack_target.is_exact
		else 0.0
	)
	_fighters[record] = attack_target.feet
	_face(record, attack_target.feet)
	if now < loadout.until - 0.0001:
		return
	match loadout.step:
		Step.CHOOSING:
			_choose(record, loadout, attack_target, now)
		Step.PREPARING:
			_wind_up(record, loadout, attack_target, now)
		_:
			_strike(record, loadout, attack_target, now, speed)


func _face(record: NpcRecord, place: Vector3) -> void:
	if typeof(record.mover.gaze) == TYPE_NIL or record.mover.is_far:
		_ledger.motion.set_gaze(record.mover, place)
	else:
		record.mover.gaze = place


func _choose(record: NpcRecord, loadout: Loadout, attack_target: AttackTarget, now: float) -> void:
	var metres := attack_target.metres_from(record.mover.anchor.global_position)
	var reason := loadout.choose(record.order.weapon, metres, now)
	if reason or _aimed(record, loadout, attack_target) == null:
		_fail(record, reason if reason else &"no_line_of_fire")
		return
	if loadout.arm.is_empty():
		_reload(record, loadout.arm, now)
	loadout.step = Step.PREPARING
	loadout.turn_left = PI
	loadout.subject = attack_target.subject
	loadout.until = maxf(loadout.arm.ready_at, now)
	if attack_target.subject != loadout.last_target or now - loadout.last_aimed_at > FAMILIAR:
		var reaction := record.get_difficulty().reaction_time * loadout.arm.weapon.reaction_time
		loadout.until = maxf(loadout.until, now + reaction)


func _wind_up(record: NpcRecord, loadout: Loadout, attack_target: AttackTarget, now: float) -> void:
	var feet := record.mover.anchor.global_position
	var way := (attack_target.feet - feet) * Vector3(1, 0, 1)
	var angle := absf(record.mover.angle_to(way))
	if way.length() > 0.1 and angle > FACING:
		if angle < loadout.turn_left - LEAST_TURN:
			loadout.turn_left = angle
			loadout.until = now
		if (
			now - loadout.until
			> 180.0 / record.profile.turn_speed + 2.0 * record.profile.stuck_time
		):
			_fail(record, &"blocked")
		return
	var weapon := loadout.arm.weapon
	var is_in_range := attack_target.metres_from(feet) <= weapon.max_range
	loadout.attack = _aimed(record, loadout, attack_target) if is_in_range else null
	if loadout.attack == null:
		_fail(record, &"no_line_of_fire" if is_in_range else &"out_of_range")
		return
	loadout.step = Step.WINDING_UP
	loadout.until = now + weapon.wind_up
	loadout.shots = 0
	loadout.last_target = attack_target.subject
	loadout.last_aimed_at = loadout.until
	_ledger.announce(record, &"attack_started", loadout.attack)


## A target that has ducked out of the line is attacked where it was.
func _strike(
	record: NpcRecord,
	loadout: Loadout,
	attack_target: AttackTarget,
	now: float,
	target_speed: float
) -> void:
	var arm := loadout.arm
	var attack := loadout.attack._copy()
	attack.shot = loadout.shots
	attack.is_lethal = record.order.lethal
	_strikes.aim(record, attack, attack_target)
	loadout.attack = attack._copy()
	if not _strikes.strike(record, attack, attack_target, target_speed):
		if loadout.shots == 0:
			_fail(record, &"no_line_of_fire")
		else:
			_recover(record, loadout, now)
		return
	_ledger.announce(record, &"attack_struck", attack)
	if loadout.shots == 0 and arm.weapon.type != DaisyWeapon.Type.THROWN:
		_hit_queue.make_sound(attack, attack.origin)
	loadout.shots += 1
	arm.loaded = maxi(arm.loaded - 1, 0)
	arm.ready_at = now + arm.weapon.cooldown
	loadout.last_aimed_at = arm.ready_at
	loadout.step = Step.STRIKING
	loadout.until = now + arm.weapon.burst_interval
	if loadout.shots >= arm.weapon.burst or arm.is_empty():
		_recover(record, loadout, now)


func _recover(record: NpcRecord, loadout: Loadout, now: float) -> void:
	loadout.step = Step.RECOVERING
	loadout.until = now + RECOVERY
	loadout.attack = null
	if loadout.arm.is_empty() and loadout.arm.has_ammo():
		_reload(record, loadout.arm, now)
	note_arms(record)


func _reload(record: NpcRecord, arm: Loadout.Arm, now: float) -> void:
	arm.reload(now)
	_ledger.announce(record, &"reload_started", arm.weapon)


## Null if something is in the way.
func _aimed(record: NpcRecord, loadout: Loadout, attack_target: AttackTarget) -> DaisyAttack:
	var attack := HitQueue.begin_attack(record, loadout.arm.weapon)
	attack._target = attack_target.node
	attack.is_lethal = record.order.lethal
	return attack if _strikes.aim(record, attack, attack_target) else null


## An attack order ends. One that only fires on the way goes on, and tries again.
func _fail(record: NpcRecord, reason: StringName) -> void:
	var has_struck := record.loadout.step == Step.STRIKING
	_call_off(record)
	record.loadout.until = record.own_time(_ledger.roster.now) + RETRY
	if record.order._kind == DaisyOrder._Kind.ATTACK:
		var outcome := DaisyOrder.COMPLETED if has_struck else DaisyOrder.STUCK
		_ledger.end(record, outcome, &"" if has_struck else reason)


func _call_off(record: NpcRecord) -> void:
	var loadout := record.loadout
	if loadout.step == Step.WINDING_UP and record.row >= 0:
		_ledger.announce(record, &"attack_cancelled", loadout.attack)
	elif loadout.step == Step.STRIKING:
		note_arms(record)
	loadout.step = Step.CHOOSING
	loadout.attack = null
	_fighters[record] = Vector3.INF
