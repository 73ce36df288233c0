extends RefCounted
## Holds the game's sounds, planted knowledge and calls to report until a frame takes them.

const Bodies := preload("bodies.gd")
const Facing := preload("facing.gd")
const Member := preload("../runtime/member.gd")
const NameTable := preload("../protocol/name_table.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Scenery := preload("scenery.gd")
const Schema := preload("../protocol/schema.gd")
const Spatial := preload("../engine/spatial.gd")
const Tables := preload("../protocol/tables.gd")
const Traits := preload("traits.gd")

## Maximum number of sounds, and of planted entries, that wait while there is no server. When a
## queue is full, its older half is dropped.
const MOST := 65536

var _bodies: Bodies
var _traits: Traits
var _scenery: Scenery
var _kinds: NameTable
# Each item holds one row for the frame's table. A sound also holds its physics frame, and a planted
# entry its NPC.
var _sounds: Array[Dictionary] = []
var _planted: Array[Dictionary] = []
var _calls: Dictionary[int, int] = {}  # the life of each NPC that is to report, by row


func _init(bodies: Bodies, traits: Traits, scenery: Scenery, kinds: NameTable) -> void:
	_bodies = bodies
	_traits = traits
	_scenery = scenery
	_kinds = kinds


func add_sound(position: Vector3, radius: float, kind: StringName, source: Node) -> void:
	var sound := {
		"position": position,
		"radius": radius,
		"kind": _kinds.number_of(kind),
		"alarming": kind in _scenery.world.alarming_sounds,
	}
	sound.merge(describe_source(source))
	_queue(_sounds, {"values": sound, "tick": Engine.get_physics_frames()})


## Returns the subject and the faction of a sound's or a stimulus's [param source], which may be
## null. Only a conscious character has a faction.
func describe_source(source: Node) -> Dictionary:
	var maker := _bodies.member_of(source)
	var is_awake := maker and maker.condition == Member.Condition.AWAKE
	return {
		"subject": _bodies.subject_of(source),
		"faction": _traits.faction_of(maker) if is_awake else -1
	}


func plant_sight(record: NpcRecord, source: Node) -> void:
	var seen := _observe(source)
	var member := _bodies.member_of(source)
	var front := -Facing.back_of(member.node if member else source)
	seen.heading = Vector3(front.x, 0.0, front.z).normalized()
	if member:
		seen.health = member.node.apparent_health
		seen.threat = _traits.threat_of(member)
	_plant(record, Schema.Sense.SIGHT, seen)


func plant_sound(record: NpcRecord, position: Vector3, kind: StringName) -> void:
	var alarming: bool = kind in _scenery.world.alarming_sounds
	var heard := {"position": position, "kind": _kinds.number_of(kind), "alarming": alarming}
	_plant(record, Schema.Sense.SOUND, heard)


func plant_damage(record: NpcRecord, amount: float, source: Node) -> void:
	var felt := _observe(source)
	felt.amount = amount
	_plant(record, Schema.Sense.DAMAGE, felt)


func call_in(record: NpcRecord) -> void:
	_calls[record.row] = record.life


func has_sounds() -> bool:
	return not _sounds.is_empty()


func clear() -> void:
	_sounds.clear()
	_planted.clear()
	_calls.clear()


## Adds the sounds that were made before the physics frame [param until].
func add_sounds_to(frame: Dictionary, until: int) -> void:
	var rows: Array[Dictionary] = []
	while rows.size() < _sounds.size() and _sounds[rows.size()].tick < until:
		rows.append(_sounds[rows.size()].values)
	if rows:
		_sounds = _sounds.slice(rows.size())
		for row in rows:
			Tables.add_row(frame, "sounds", row)


func add_to(frame: Dictionary) -> void:
	if _planted:
		for each in _planted:
			if each.record.life == each.life:
				Tables.add_row(frame, "planted", each.values)
		_planted = []
	if _calls:
		var calls := Tables.open(frame, "calls")
		calls.row.append_array(_calls.keys())
		calls.life.append_array(_calls.values())
		_calls.clear()


func _observe(source: Node) -> Dictionary:
	var member := _bodies.member_of(source)
	var node := member.node if member else source
	return {
		"subject": _bodies.subject_of(source),
		"faction": _traits.faction_of(member) if member else -1,
		"position": Spatial.position_of(node) if node and node.is_inside_tree() else Vector3.INF,
	}


func _plant(record: NpcRecord, sense: Schema.Sense, values: Dictionary) -> void:
	var usual := {
		"row": record.row,
		"sense": sense,
		"kind": 0,
		"subject": 0,
		"faction": -1,
		"here": record.mover.get_feet(),
		"heading": Vector3.ZERO,
		"health": 1.0,
		"threat": 0.0,
		"amount": 0.0,
		"alarming": false,
	}
	_queue(_planted, {"values": values.merged(usual), "record": record, "life": record.life})


func _queue(queue: Array[Dictionary], item: Dictionary) -> void:
	if queue.size() >= MOST:
		queue.assign(queue.slice(MOST >> 1))
	queue.append(item)
