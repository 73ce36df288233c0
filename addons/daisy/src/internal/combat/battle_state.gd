extends RefCounted
## The workings of a DaisyBattle or a DaisyBattle2D: who still stands, and whether it is distant.

const Core := preload("../runtime/core.gd")
const DistantBattles := preload("distant_battles.gd")
const Spatial := preload("../engine/spatial.gd")

const ROUND := 0.5  # seconds
const HYSTERESIS := 1.1

var is_distant := false
var records: Dictionary[Core.NpcRecord, bool] = {}

var _has_hostile_sides := false
var _until_round := 0.0
var _node: Node


func _init(node: Node) -> void:
	_node = node


func enlist(member: Core.Member) -> void:
	if member is Core.NpcRecord:
		records[member as Core.NpcRecord] = true


func standing() -> Array:
	return records.keys().filter(
		func(record: Core.NpcRecord) -> bool: return record.mover and not record.is_down()
	)


func advance(delta: float) -> void:
	_until_round -= delta
	if _until_round > 0.0:
		return
	_until_round += ROUND
	var fighters := standing()
	var had_hostile_sides := _has_hostile_sides
	_has_hostile_sides = _has_foes(fighters)
	_set_distant(_has_hostile_sides and _is_far(fighters))
	if is_distant and Core.current.tiers.frozen_from == Core.Tiers.NOBODY_FROZEN:
		Core.current.use(DistantBattles).fight(_node, ROUND * _node.pace)
	elif had_hostile_sides and not _has_hostile_sides:
		var counts: Dictionary = _node.get_survivors()
		_node.settled.emit(counts.find_key(counts.values().max()) if counts else &"")


func _has_foes(fighters: Array) -> bool:
	var sides := {}
	for record: Core.NpcRecord in fighters:
		sides[record.node.faction] = true
	var world: DaisyWorld = Core.current.senses.scenery.world
	for faction: StringName in sides:
		for other: StringName in sides:
			if world.get_relation(faction, other) == DaisyRelation.HOSTILE:
				return true
	return false


func _is_far(fighters: Array) -> bool:
	var viewers: Core.Tiers.Viewers = Core.current.tiers.viewers
	var reach: float = _node.distance * (1.0 if is_distant else HYSTERESIS)
	for record: Core.NpcRecord in fighters:
		if viewers.distance_to(Spatial.position_of(record.node)) <= reach:
			return false
	return not viewers.positions.is_empty()


func _set_distant(value: bool) -> void:
	for record: Core.NpcRecord in records.keys():
		if record.row < 0 or not _node.is_ancestor_of(record.node):
			records.erase(record)
		elif record.is_abstract != value:
			record.is_abstract = value
			Core.current.refresh(record)
	if value != is_distant:
		is_distant = value
		_node.distance_changed.emit(value)
