extends RefCounted
## Passes the server's turns of the head on to the NPCs.

const Roster := preload("../runtime/roster.gd")

var _roster: Roster


func _init(roster: Roster) -> void:
	_roster = roster


func apply(reply: Dictionary) -> void:
	if reply.has("head_turns"):
		var turns: Dictionary = reply.head_turns
		for index: int in turns.row.size():
			var record := _roster.at(turns.row[index])
			if record and record.life == turns.life[index]:
				record.turn_head(turns.angle[index], _roster.now)


func release(record: Roster.NpcRecord) -> void:
	record.head = null


func start_over() -> void:
	for record in _roster.records:
		if record and record.head:
			record.turn_head(0.0, _roster.now)
