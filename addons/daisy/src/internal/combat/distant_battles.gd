extends RefCounted
## Has the server auto-resolve rounds of distant battles, and delivers the hits.
## [code]brain/auto_resolve.py[/code] has the rules.

const HitQueue := preload("hit_queue.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Roster := preload("../runtime/roster.gd")
const Spatial := preload("../engine/spatial.gd")
const Tables := preload("../protocol/tables.gd")

var _roster: Roster
var _hit_queue: HitQueue
var _unsent: Dictionary[int, float] = {}  # seconds of fighting, by the id of the DaisyBattle
var _results := {}  # the reply's table


func _init(core: RefCounted) -> void:
	_roster = core.roster
	_hit_queue = core.combat.hit_queue


func fight(battle: Node, seconds: float) -> void:
	_unsent[battle.get_instance_id()] = _unsent.get(battle.get_instance_id(), 0.0) + seconds


func apply(reply: Dictionary) -> void:
	_results = reply.get("distant_attacks", {})


func flush() -> void:
	if _results.is_empty():
		return
	var rounds: Dictionary[int, Array] = {}
	for index: int in 0 if _roster.is_held else _results.row.size():
		# All attacks are made before any is delivered, so that NPCs that die in this round still
		# fire.
		var attack := _attack_at(index)
		if attack:
			rounds.get_or_add(_results.battle[index], []).append(attack)
	_results = {}
	for id in rounds:
		_hit_queue.make_sound(rounds[id][0], rounds[id][0]._origin)
		for attack: DaisyAttack in rounds[id]:
			if is_instance_id_valid(id):
				instance_from_id(id).emit_signal(&"heard", attack._get_origin(), attack.weapon)
			_hit_queue.deliver(attack)


func add_to(frame: Dictionary) -> void:
	for id in _unsent:
		var battle: Variant = instance_from_id(id)
		if battle and battle.is_distant:
			_add_battle(frame, id, battle._workings.standing())
	_unsent.clear()


func do_without_server() -> void:
	_unsent.clear()


func _add_battle(frame: Dictionary, id: int, standing: Array) -> void:
	var values := {"battle": id, "seconds": _unsent[id], "seed": _hit_queue.random().randi()}
	Tables.add_row(frame, "battles", values.merged({"combatants": standing.size()}))
	var combatants := Tables.open(frame, "combatants")
	var weapons := Tables.open(frame, "battle_weapons")
	for record: NpcRecord in standing:
		var difficulty := record.get_difficulty()
		combatants.row.append(record.row)
		combatants.life.append(record.life)
		combatants.accuracy_still.append(difficulty.accuracy_still)
		combatants.accuracy_moving.append(difficulty.accuracy_moving)
		combatants.weapons.append(record.loadout.arms.size() if record.loadout else 0)
		if record.loadout:
			record.loadout.add_to(weapons, record.own_time(_roster.now), &"")


## Returns null if the attacker, its weapon or the victim has gone since the frame.
func _attack_at(index: int) -> DaisyAttack:
	var record := _roster.living(_results.row[index], _results.life[index]) as NpcRecord
	var victim := _roster.living(_results.victim[index], _results.victim_life[index])
	var arm := record.loadout.in_slot(_results.slot[index]) if record else null
	if arm == null or victim == null:
		return null
	var attack := HitQueue.begin_attack(record, arm.weapon)
	attack._target = victim.body
	attack._origin = Spatial.position_of(record.node) + Vector3.UP
	attack._position = Spatial.position_of(victim.node) + Vector3.UP
	if _results.hits[index] > 0:
		attack._victim = victim.body
		attack.amount = _results.hits[index] * arm.weapon.damage
	return attack
