@tool
@icon("../../icons/economy.svg")
class_name DaisyEconomy
extends Node3D
## One side's funds and production in a strategy game. Put this node at the base, right under that
## side's [DaisyCommander].
##
## The role Strategist tells the economy what to build and where, and so can game code.

## Emitted when the economy has paid for [param item] and begun to build it at [param place].
signal work_started(item: DaisyBuildItem, place: Vector3)
## Emitted when an item has entered the tree below this node. A load emits it again for each item.
signal built(item: DaisyBuildItem, npc: NPCEntity)

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")
const _ProxySpawner := preload("../internal/crowds/proxy_spawner.gd")
const _ShownWarnings := preload("../internal/setup/shown_warnings.gd")

## The units and buildings that this economy can build.
@export var items: Array[DaisyBuildItem] = []:
	set(value):
		items = value
		update_configuration_warnings()
## The faction that this economy gives to everything it builds.
@export var faction := &"npc"
## The funds that this economy has to spend. They grow by its income.
@export_range(0.0, 5000.0, 1.0, "or_greater") var funds := 100.0:
	set(value):
		if _Checks.accepts(self, &"funds", value):
			funds = value
## The funds that this economy earns each second before the income of any item is added.
@export_range(0.0, 50.0, 0.1, "or_greater", "suffix:/s") var base_income := 4.0:
	set(value):
		if _Checks.accepts(self, &"base_income", value):
			base_income = value

var _wish := []  # the name and the place of the item that the Commander wants next
var _works: Array[Array] = []  # an item, the seconds that are left, and a place
var _built: Dictionary[int, Array] = {}  # an item and its NPC, by a number that is never used twice
var _last_number := 0
var _told := {}


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.kits.set_member(self, &"economies", what == NOTIFICATION_ENTER_TREE)
	if what == NOTIFICATION_READY and not Engine.is_editor_hint():
		_Checks.repeat_warnings(self)
		set_physics_process_internal(_Core.current != null and get_parent() is DaisyCommander)
		if get_parent() is DaisyCommander:
			get_parent().announced.connect(_on_announced)
	elif what == NOTIFICATION_INTERNAL_PHYSICS_PROCESS and not _Core.current.roster.is_held:
		_advance(get_physics_process_delta_time())


func _get_configuration_warnings() -> PackedStringArray:
	var found := PackedStringArray()
	if get_parent() is not DaisyCommander:
		found.append("It builds nothing. Put it right under a DaisyCommander.")
	if items.is_empty() or _usable().size() < items.size():
		found.append("Fill Items, and give each a Scene and a Name of its own.")
	for item in _usable():
		if item.requires and _find(item.requires) == null:
			found.append("%s requires %s. Add an item of that name." % [item.name, item.requires])
		elif _requires_itself(item):
			found.append("%s is among its own requirements. Clear a Requires." % item.name)
	return found + _ShownWarnings.of(self)


## Pays for the item of that name and begins work on it. Returns false if the funds or what it
## requires are lacking.
func build(item_name: StringName, place: Vector3) -> bool:
	var item := _find(item_name)
	if item == null or not _Checks.is_in_bounds(place):
		var names := _usable().map(func(each: DaisyBuildItem) -> String: return each.name)
		var fix := "Give one of %s, and a finite place." % [names]
		push_error("Daisy: %s cannot build %s at %s. %s" % [name, item_name, place, fix])
		return false
	if funds < item.cost or (item.requires and get_count(item.requires) == 0):
		return false
	funds -= item.cost
	_works.append([item, item.build_time, place])
	work_started.emit(item, place)
	return true


## Returns how many of the item of that name are alive.
func get_count(item_name: StringName) -> int:
	return _living().filter(func(each: Array) -> bool: return each[0].name == item_name).size()


## Returns the funds earned each second: the base income, and that of each item that is alive.
func get_income() -> float:
	var income := base_income
	for each: Array in _living():
		income += each[0].income
	return income


func _usable() -> Array[DaisyBuildItem]:
	var found: Dictionary[StringName, DaisyBuildItem] = {}
	for item in items:
		if item and item.scene and item.name:
			found.get_or_add(item.name, item)
	return found.values()


func _find(item_name: StringName) -> DaisyBuildItem:
	for item in _usable():
		if item.name == item_name:
			return item
	return null


func _requires_itself(item: DaisyBuildItem) -> bool:
	var needed := item
	for _step in items.size():
		needed = _find(needed.requires) if needed else null
		if needed == item:
			return true
	return false


func _living() -> Array:
	return _built.values().filter(
		func(each: Array) -> bool: return is_instance_valid(each[1]) and not each[1].is_dead
	)


func _on_announced(what: StringName, value: Variant) -> void:
	if what == &"build" and value == null:
		_wish = []
	elif what == &"build" and value is Array and value.size() == 3 and value[2] == _ordered():
		_wish = value


## Counts all that has ever been paid for. A wish carries this count, which shows if it is outdated.
func _ordered() -> int:
	return _last_number + _works.size()


func _advance(delta: float) -> void:
	funds += get_income() * delta
	if _wish and (_find(_wish[0]) == null or build(_wish[0], _wish[1])):
		_wish = []
	for work: Array in _works.duplicate():
		work[1] -= delta
		if work[1] <= 0.0:
			_works.erase(work)
			_last_number += 1
			_add(_last_number, work[0], work[2])
	if Engine.get_physics_frames() % ceili(Engine.physics_ticks_per_second / 4.0) == 0:
		_report()


func _add(number: int, item: DaisyBuildItem, place: Vector3) -> void:
	var pose := Transform3D(Basis(Vector3.UP, global_rotation.y), place)
	var npc := _ProxySpawner.add(self, item.scene.instantiate(), pose, number) as NPCEntity
	if npc:
		if item.kind != DaisyBuildItem.Kind.ECONOMY and npc.weapons.is_empty():
			push_warning("Daisy: %s cannot fight. Give the NPC in its Scene Weapons." % item.name)
		npc.faction = faction
		npc.profile.threat = item.strength
		npc.blackboard.set_value(&"kind", DaisyBuildItem.Kind.find_key(item.kind).to_lower())
		_built[number] = [item, npc]
		built.emit(item, npc)


## Funds are told only along with other news, because each write makes the whole squad think.
func _report() -> void:
	var news := {"base": global_position, "ordered": _ordered(), "items": [], "owned": []}
	news["income"] = get_income()
	for item in _usable():
		var values := [item.cost, item.build_time, item.income, item.strength, item.requires]
		news["items"].append(
			[item.name, DaisyBuildItem.Kind.find_key(item.kind).to_lower()] + values
		)
	for each: Array in _living():
		var is_mobile: bool = each[0].kind == DaisyBuildItem.Kind.ARMY
		news["owned"].append([each[0].name, null if is_mobile else each[1].global_position.round()])
	for work in _works:
		news["owned"].append([work[0].name, work[2].round()])
	if news != _told:
		_told = news
		get_parent().blackboard.set_value(&"economy", news.merged({"funds": funds}))


func _save() -> Dictionary:
	var state := {"funds": funds, "last_number": _last_number, "works": [], "built": []}
	for work in _works:
		state.works.append([work[0].name, maxf(work[1], 0.0), work[2].x, work[2].y, work[2].z])
	for number in _built:
		var npc: Variant = _built[number][1]
		if is_instance_valid(npc) and npc.is_inside_tree():
			var feet: Vector3 = npc.global_position
			state.built.append([number, _built[number][0].name, feet.x, feet.y, feet.z])
	return state


func _restore_saved_state(state: Dictionary) -> void:
	for each: Array in _built.values():
		if is_instance_valid(each[1]):
			_ProxySpawner.remove(each[1])
	_built.clear()
	_works.clear()
	_wish = []
	_told = {}
	funds = state.funds
	_last_number = int(state.last_number)
	for work: Array in state.works:
		if _find(work[0]):
			_works.append([_find(work[0]), work[1], Vector3(work[2], work[3], work[4])])
	for each: Array in state.built:
		if _find(each[1]) and not _built.has(int(each[0])):
			_add(int(each[0]), _find(each[1]), Vector3(each[2], each[3], each[4]))
