extends RefCounted
## Which difficulty applies to whom: its encounter's, else the game's, else the world's.

const Bindings := preload("../scripting/bindings.gd")
const Member := preload("../runtime/member.gd")
const Roster := preload("../runtime/roster.gd")
const Senses := preload("../perception/senses.gd")

## The value of `Daisy.difficulty`, which outlasts scenes.
var chosen: DaisyDifficulty
var is_stale := false

var _roster: Roster
var _senses: Senses
var _bindings: Bindings
var _general: DaisyDifficulty


func _init(roster: Roster, senses: Senses, bindings: Bindings) -> void:
	_roster = roster
	_senses = senses
	_bindings = bindings


## Returns the difficulty that applies outside encounters, or null for normal.
func general() -> DaisyDifficulty:
	return chosen if chosen else _senses.scenery.world.difficulty


func update() -> void:
	if is_stale or general() != _general:
		is_stale = false
		_general = general()
		for member in _roster.members:
			if member and member.role != Member.Role.TARGET:
				assign(member)
				_senses.traits.note(member)
				_bindings.note(member)


func assign(member: Member) -> void:
	var found: DaisyDifficulty = member.encounter.difficulty if member.encounter else null
	found = found if found else general()
	if found and not found.changed.is_connected(note_change):
		found.changed.connect(note_change)
	if found and member.role == Member.Role.NPC and member.node.faction in found.exempt_factions:
		found = null
	if found != member.difficulty:
		member.difficulty = found
		_bindings.note(member)


## Has the next update assign every member's difficulty again.
func note_change() -> void:
	is_stale = true
