extends RefCounted
## One NPC's weapons and ammunition. Times are on the NPC's own clock.

const Tuples := preload("../protocol/messages.gd").Tuples

## A behaviour is told that a weapon is ready once it has this many seconds of cooldown left.
const NEARLY_READY := 1.0
## Number of leading columns in a table of weapons that hold state. The others are settings of the
## weapon, by name.
const OWN_COLUMNS := 5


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

	func is_nearly_ready(now: float) -> bool:
		return ready_at - now <= NEARLY_READY

	func is_called(which: StringName) -> bool:
		return which == &"" or which == weapon.name or which == weapon._type_name()

	func reload(now: float) -> void:
		loaded = weapon.magazine if spare < 0 else mini(weapon.magazine, spare)
		spare -= loaded if spare > 0 else 0
		ready_at = maxf(ready_at, now + weapon.reload_time)


var arms: Array[Arm] = []


## Replaces the weapons. Those that the NPC had before keep their ammunition.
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


func in_slot(slot: int) -> Arm:
	for each in arms:
		if each.get_instance_id() == slot:
			return each
	return null


## Adds a row for each weapon to a table of the frame. [param asked] is the order's weapon.
func add_to(table: Dictionary, now: float, asked: StringName) -> void:
	var settings := table.keys().slice(OWN_COLUMNS)
	for each in arms:
		table.slot.append(each.get_instance_id())
		table.is_asked_for.append(int(each.is_called(asked)))
		table.has_ammo.append(int(each.has_ammo()))
		table.needs_reload.append(int(each.is_empty()))
		table.ready_in.append(each.ready_at - now)
		for setting: String in settings:
			table[setting].append(float(each.weapon.get(setting)))


## The weapons as scripts are told of them.
func describe(now: float) -> Array:
	var described := []
	for each in arms:
		var weapon := each.weapon
		described.append(
			Tuples.make_weapon(
				weapon.name,
				weapon._type_name(),
				weapon.min_range,
				weapon.max_range,
				weapon.blast_radius,
				each.has_ammo(),
				each.is_nearly_ready(now)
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
	for each in arms:
		var index := left.find_custom(func(row: Array) -> bool: return row[0] == str(each.weapon))
		if index >= 0:
			var row: Array = left.pop_at(index)
			each.loaded = mini(int(row[1]), each.weapon.magazine)
			each.spare = int(row[2])
			each.ready_at = now + row[3]
