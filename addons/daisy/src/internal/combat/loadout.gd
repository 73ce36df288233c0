extends RefCounted
## One NPC's weapons and ammunition, and how far its attack has come. Times are its own.

enum Step { CHOOSING, PREPARING, WINDING_UP, STRIKING, RECOVERING }

const Tuples := preload("../protocol/messages.gd").Tuples

## Seconds of cooldown that a behaviour is told is none.
const NEARLY_READY := 1.0


class Arm:
	var weapon: DaisyWeapon
	var loaded: int
	var spare: int
	var ready_at := 0.0

	func _init(its_weapon: DaisyWeapon) -> void:
		weapon = its_weapon
		loaded = weapon.magazine
		spare = weapon.spare_ammo

	func has_ammo() -> bool:
		return weapon.magazine == 0 or loaded > 0 or spare != 0

	func is_empty() -> bool:
		return weapon.magazine > 0 and loaded <= 0

	func is_called(which: StringName) -> bool:
		return which == &"" or which == weapon.name or which == weapon._type_name()

	func reload(now: float) -> void:
		loaded = weapon.magazine if spare < 0 else mini(weapon.magazine, spare)
		spare -= loaded if spare > 0 else 0
		ready_at = maxf(ready_at, now + weapon.reload_time)


var arms: Array[Arm] = []

var step := Step.CHOOSING
var until := 0.0
var order: DaisyOrder  # that the step belongs to
var arm: Arm
var attack: DaisyAttack  # as it was announced, from the wind-up on
var subject := -1  # whom the step is about
var turn_left := PI  # radians, when it last made headway with turning to strike
var shots := 0
var last_target := -1  # a subject, or 0 for a place
var last_aimed_at := -INF


## Those that it had before keep their ammunition.
func equip(weapons: Array[DaisyWeapon]) -> void:
	var old := arms
	arms = []
	for weapon in weapons:
		var index := old.find_custom(func(each: Arm) -> bool: return each.weapon == weapon)
		if weapon:
			arms.append(old.pop_at(index) if index >= 0 else Arm.new(weapon))


func find(which: StringName) -> Arm:
	for each in arms:
		if each.is_called(which):
			return each
	return null


## Sets [member arm] to the one that is ready soonest, or returns why none will do.
## Unless it is asked for, a thrown weapon is a last resort.
func choose(which: StringName, metres: float, now: float) -> StringName:
	var reason := &"no_weapon"
	var soonest := INF
	arm = null
	for each in arms:
		if not each.is_called(which):
			continue
		if not each.has_ammo():
			reason = &"no_ammo" if reason == &"no_weapon" else reason
		elif metres < each.weapon.min_range or metres > each.weapon.max_range:
			reason = &"out_of_range"
		else:
			var wait := maxf(each.ready_at - now, 0.0)
			wait += 1e6 if each.weapon.type == DaisyWeapon.Type.THROWN else 0.0
			if wait < soonest:
				soonest = wait
				arm = each
	return &"" if arm else reason


## The weapons as scripts are told of them.
func describe(now: float) -> Array:
	var described := []
	for each in arms:
		var weapon := each.weapon
		var is_ready := each.ready_at - now <= NEARLY_READY
		described.append(
			Tuples.make_weapon(
				weapon.name,
				weapon._type_name(),
				weapon.min_range,
				weapon.max_range,
				weapon.blast_radius,
				each.has_ammo(),
				is_ready
			)
		)
	return described


func save(now: float) -> Array:
	var saved := []
	for each in arms:
		saved.append([str(each.weapon), each.loaded, each.spare, maxf(each.ready_at - now, 0.0)])
	return saved


func restore(saved: Array, now: float) -> void:
	var left := saved.duplicate()
	last_target = -1
	subject = -1
	for each in arms:
		var index := left.find_custom(func(row: Array) -> bool: return row[0] == str(each.weapon))
		if index >= 0:
			var row: Array = left.pop_at(index)
			each.loaded = mini(int(row[1]), each.weapon.magazine)
			each.spare = int(row[2])
			each.ready_at = now + row[3]
