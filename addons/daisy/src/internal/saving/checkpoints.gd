extends RefCounted
## Keeps the checkpoint parts that the server sends as it runs, and sends them, or the parts of a
## save, to a server to restore. A part holds the server's state for a block of rows.

const Member := preload("../runtime/member.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const OrderRecord := preload("../runtime/order_record.gd")
const Roster := preload("../runtime/roster.gd")
const Schema := preload("../protocol/schema.gd")
const Wire := preload("../protocol/wire.gd")

## Number of rows in a part.
const ROWS := Schema.PART_ROWS

## Whether the next frame has to restore the parts.
var is_due := false

var _roster: Roster
var _parts: Dictionary[int, PackedByteArray] = {}
## By part: when it was packed, in microseconds, and then the ids of the nodes that it refers to.
var _notes: Dictionary[int, PackedInt64Array] = {}
var _load := {}  # what the server needs to read the parts, while they are those of a save
var _restoring: Array[Member] = []  # the members whose state the frame in flight restores


func _init(roster: Roster) -> void:
	_roster = roster


func start_over() -> void:
	is_due = true
	_restoring.assign(_roster.members.filter(is_instance_valid))


func is_restoring() -> bool:
	return not _restoring.is_empty()


func clear() -> void:
	_parts.clear()
	_notes.clear()
	_load = {}


## Whether there are checkpoints from which a save can be made.
func has_any() -> bool:
	return not _notes.is_empty()


func get_parts() -> Array[PackedByteArray]:
	return _parts.values()


## Returns the ids of the nodes that the parts refer to.
func get_subjects() -> Array:
	var ids := []
	for notes: PackedInt64Array in _notes.values():
		ids.append_array(notes.slice(1))
	return ids


## When the part for that row was packed, or -INF.
func time_of(row: int) -> float:
	var number := floori(row / float(ROWS))
	return _notes[number][0] / 1e6 if _notes.has(number) else -INF


## Returns the age of the oldest part, in seconds.
func get_age() -> float:
	var age := 0.0
	for notes: PackedInt64Array in _notes.values():
		age = maxf(age, _roster.now - notes[0] / 1e6)
	return age


## Replaces the checkpoints with the parts of a save. [param subjects] has the present id for each
## saved node id, and [param names] the same for the numbers of factions and kinds.
func take_save(
	parts: Array[PackedByteArray], members: Array[Member], subjects: Dictionary, names: Dictionary
) -> void:
	clear()
	for part in parts:
		_parts[_parts.size()] = part
	_load = {"is_load": true, "subjects": subjects, "names": names}
	_restoring = members
	is_due = true


## Stores a reply's checkpoints. This must run before the reply's knowledge is applied.
func apply(chunks: Dictionary) -> void:
	for index: int in chunks.kind.size():
		if chunks.kind[index] == Schema.ChunkKind.CHECKPOINT:
			_parts[chunks.number[index]] = chunks.contents[index]
		elif chunks.kind[index] == Schema.ChunkKind.CHECKPOINT_NOTES:
			_notes[chunks.number[index]] = chunks.contents[index].to_int64_array()
		elif chunks.kind[index] == Schema.ChunkKind.RESTORED:
			for member in _restoring:
				member.knowledge.clear()
			_restoring = []
			if _load:
				clear()


## Adds the parts to a frame. This must run after the frame's messages are added.
func add_to(frame: Dictionary) -> void:
	is_due = false
	var rows := PackedInt64Array()
	var standings := []
	for member in _restoring:
		if member.row >= 0:
			rows.append(member.row)
			var script_state := member.script_state
			if (
				script_state
				and script_state.binding
				and (member is NpcRecord or script_state.board._written or script_state.events.sent)
			):
				standings.append(_standing(member))
	var id_map := {
		"is_load": false, "subjects": {}, "names": {}, "rows": rows, "standings": standings
	}
	id_map.merge(_load, true)
	Wire.add_chunk(
		frame, Schema.ChunkKind.RESTORE, JSON.stringify(id_map, "", false).to_utf8_buffer()
	)
	for part: PackedByteArray in _parts.values():
		Wire.add_chunk(frame, Schema.ChunkKind.PART, part)


## Returns the member's row, followed by the fields of the server's `Standing`.
func _standing(member: Member) -> Array:
	var order: OrderRecord = member.order if member is NpcRecord else null
	var script_state := member.script_state
	return [
		member.row,
		order.command if order else 0,
		(order.saved_id if _load else order.id) if order else 0,
		order.id if order else 0,
		script_state.endings,
		script_state.board._written.keys(),
		script_state.events.sent
	]
