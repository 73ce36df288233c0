extends RefCounted
## Keeps the parts that the server packs as it goes, and has a server take them, or a save's, back.

const Member := preload("../member.gd")
const Record := preload("../record.gd")
const Roster := preload("../roster.gd")
const Wire := preload("../bridge/wire.gd")

## The next frame has to restore.
var is_due := false

var _roster: Roster
var _parts: Dictionary[int, PackedByteArray] = {}
var _load := {}  # what the server needs to read the parts, while they are those of a save
var _cast: Array[Member] = []  # whose minds the frame in flight restores


func _init(roster: Roster) -> void:
	_roster = roster


func start_over() -> void:
	is_due = true
	_cast.assign(_roster.members.filter(is_instance_valid))


func is_restoring() -> bool:
	return not _cast.is_empty()


func clear() -> void:
	_parts.clear()
	_load = {}


## [param subjects] has the present id for each saved one, and [param names] the same for the
## numbers of factions and kinds.
func take_save(
	parts: Array[PackedByteArray], cast: Array[Member], subjects: Dictionary, names: Dictionary
) -> void:
	_parts.clear()
	for part in parts:
		_parts[_parts.size()] = part
	_load = {"is_load": true, "subjects": subjects, "names": names}
	_cast = cast
	is_due = true


## Comes before the reply's knowledge is applied.
func apply(parcels: Dictionary) -> void:
	for index: int in parcels.kind.size():
		if parcels.kind[index] == Wire.Parcel.CHECKPOINT:
			_parts[parcels.number[index]] = parcels.contents[index]
		elif parcels.kind[index] == Wire.Parcel.RESTORED:
			for member in _cast:
				member.knowledge.clear()
			_cast = []
			if _load:
				clear()


## Comes after the frame's letters.
func add_to(frame: Dictionary) -> void:
	is_due = false
	var rows := PackedInt64Array()
	var standings := []
	for member in _cast:
		if member.row >= 0:
			rows.append(member.row)
			var post := member.post
			if (
				post
				and post.brief
				and (member is Record or post.board._written or post.sent_events)
			):
				standings.append(_standing(member))
	var casting := {
		"is_load": false, "subjects": {}, "names": {}, "rows": rows, "standings": standings
	}
	casting.merge(_load, true)
	Wire.add_parcel(frame, Wire.Parcel.RESTORE, JSON.stringify(casting, "", false).to_utf8_buffer())
	for part: PackedByteArray in _parts.values():
		Wire.add_parcel(frame, Wire.Parcel.PART, part)


## As the server's `Standing`, after the row.
func _standing(member: Member) -> Array:
	var order: DaisyOrder = member.order if member is Record else null
	var ids := (
		[order._command, order._saved_id if _load else order._id, order._id] if order else [0, 0, 0]
	)
	return (
		[member.row]
		+ ids
		+ [member.post.endings, member.post.board._written.keys(), member.post.sent_events]
	)
