extends RefCounted
## A fight as statistics: who hits whom in a stretch of time, by their weapons and difficulty.

const HitQueue := preload("hit_queue.gd")
const NpcRecord := preload("../runtime/npc_record.gd")

## The share of a real fight between soldiers that each spends attacking with a clear line, and not
## moving, hiding or waiting its turn. The benchmark's battle compares the two.
const ENGAGED := 0.4

var _hit_queue: HitQueue
var _victims: Dictionary[NpcRecord, NpcRecord] = {}


func _init(hit_queue: HitQueue) -> void:
	_hit_queue = hit_queue


## Returns the attacks that were made. Each that hit has a victim and an amount.
## [param foes] has, for each faction, the living who are hostile to it.
func settle(fighters: Array, foes: Dictionary, seconds: float) -> Array[DaisyAttack]:
	var random := _hit_queue.random()
	var made: Array[DaisyAttack] = []
	for record: NpcRecord in fighters:
		var weapon := _best_weapon(record)
		var others: Array = foes[record.node.faction]
		if weapon == null or others.is_empty():
			continue
		var expected := seconds * ENGAGED / _cycle(weapon)
		for _attack in floori(expected + random.randf()):
			if _victims.get(record) not in others:
				_victims[record] = others[random.randi() % others.size()]
			made.append(_attack_by(record, weapon, random))
	return made


func _attack_by(
	record: NpcRecord, weapon: DaisyWeapon, random: RandomNumberGenerator
) -> DaisyAttack:
	var attack := HitQueue.begin_attack(record, weapon)
	attack._target = _victims[record].body
	attack.origin = record.node.global_position + Vector3.UP
	attack.position = _victims[record].node.global_position + Vector3.UP
	for _shot in weapon.burst:
		if random.randf() < _hit_chance(record, weapon):
			attack._victim = attack._target
			attack.amount += weapon.damage
	return attack


func _best_weapon(record: NpcRecord) -> DaisyWeapon:
	var best: DaisyWeapon = null
	for arm: NpcRecord.Loadout.Arm in record.loadout.arms if record.loadout else []:
		if arm.has_ammo() and arm.weapon.type != DaisyWeapon.Type.THROWN:
			if best == null or arm.weapon.max_range > best.max_range:
				best = arm.weapon
	return best


## Seconds from one wind-up to the next.
func _cycle(weapon: DaisyWeapon) -> float:
	var seconds := weapon.wind_up + (weapon.burst - 1) * weapon.burst_interval + weapon.cooldown
	if weapon.magazine > 0:
		seconds += maxf(weapon.reload_time - weapon.cooldown, 0.0) * weapon.burst / weapon.magazine
	return seconds


func _hit_chance(record: NpcRecord, weapon: DaisyWeapon) -> float:
	var difficulty := record.get_difficulty()
	var accuracy := (difficulty.accuracy_still + difficulty.accuracy_moving) / 2.0
	return 1.0 if weapon.type == DaisyWeapon.Type.MELEE else accuracy * weapon.accuracy
