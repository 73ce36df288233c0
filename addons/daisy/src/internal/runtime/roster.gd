extends RefCounted
## The members that are in the tree, by row, and the changes to NPCs that the server has not been
## sent yet.

const Member := preload("member.gd")
const NpcRecord := preload("npc_record.gd")

## Game seconds since the start.
var now := 0.0
## Game seconds that this tick covers.
var delta := 0.0
## Whether another peer has the multiplayer authority.
var is_client := false
## Whether decisions are suspended, because this is a client or a save is being loaded.
var is_held := false
## The members by row. Null where a row is free.
var members: Array[Member] = []
## The NPCs by row. Null where a row is free or holds another kind of member.
var records: Array[NpcRecord] = []

# Sets of rows, emptied by each frame. A frame carries the latest state and not the history, so
# nothing piles up while the server is late.
var gone: Dictionary[int, bool] = {}
var retuned: Dictionary[int, bool] = {}
var hurt: Dictionary[int, bool] = {}
var reordered: Dictionary[int, bool] = {}
var added: Dictionary[int, bool] = {}
## By row, the first pause or resumption since the last frame. Rows in [member added] are left out,
## because the server starts their clocks with their first frame.
var pause_changes: Dictionary[int, Dictionary] = {}

## The members whose script bindings have to be checked for changes.
var reassigned: Dictionary[Member, bool] = {}

# The free rows, sorted so that the lowest is taken first. NPCs think in the order of their rows, so
# a level that is loaded again then gets the same leaders.
var _free: PackedInt64Array = []


func add(member: Member) -> void:
	if _free.is_empty():
		_free.append(members.size())
		members.append(null)
		records.append(null)
	member.row = _free[0]
	_free.remove_at(0)
	members[member.row] = member
	added[member.row] = true
	if member is NpcRecord:
		records[member.row] = member
		member.reordered = reordered
		introduce(member)


func remove(member: Member) -> void:
	members[member.row] = null
	records[member.row] = null
	_free.insert(_free.bsearch(member.row), member.row)
	gone[member.row] = true
	retuned.erase(member.row)
	hurt.erase(member.row)
	reordered.erase(member.row)
	pause_changes.erase(member.row)
	member.row = -1


## Returns the member in that row, or null unless it still has that [member Member.life].
func living(row: int, life: int) -> Member:
	var member := members[row] if row >= 0 and row < members.size() else null
	return member if member and member.life == life else null


func count_rows() -> int:
	return members.size()


func at(row: int) -> NpcRecord:
	return records[row] if row >= 0 and row < records.size() else null


## Pauses or resumes the member's own clock.
func set_running(member: Member, is_running: bool) -> void:
	if member.row >= 0 and member.running != is_running and not added.has(member.row):
		var change := {"was_running": member.running, "own_time": member.own_time(now), "time": now}
		pause_changes.get_or_add(member.row, change)
	member.set_running(is_running, now)


func note_settings(record: NpcRecord) -> void:
	if record.row >= 0:
		retuned[record.row] = true


## Has the next frame send the NPC's settings and order.
func introduce(record: NpcRecord) -> void:
	note_settings(record)
	if record.order:
		record.note_order()


## Adds a member to [member reassigned]. Use this for an NpcRecord, because Godot accepts or refuses
## one as a key there depending on the order in which scripts load.
func reassign(member: Member) -> void:
	reassigned[member] = true
