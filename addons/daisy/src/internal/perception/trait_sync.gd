extends RefCounted
## Tells the server which set of traits each character shows.
##
## A dictionary has no signal for a change in place. So the traits are compared with a copy before
## the first frame after the game has accessed them, and ten times a second.

const Core := preload("../runtime/core.gd")
const Member := preload("../runtime/member.gd")
const Schema := preload("../protocol/schema.gd")
const Tables := preload("../protocol/tables.gd")
const TraitSets := preload("trait_sets.gd")

const FULL := (
	"The game has shown %d different sets of traits, which is the limit. "
	+ "Round the numbers that change all the time."
)


## One character's traits.
class Shown:
	var traits: Dictionary  # the node's own dictionary
	var compared := {}  # a copy of it from the last comparison
	var number := 0  # of the last set that had no fault
	var told_life := 0  # the member's life when the server was last told that number, or 0
	var has_fault := false


var _roster: Core.Roster
var _sets: TraitSets
var _shown: Dictionary[Member, Shown] = {}
var _accessed: Dictionary[Member, bool] = {}
var _untold: Array[Member] = []
var _compare_all_at := 0.0


func _init(core: Core) -> void:
	_roster = core.roster
	_sets = core.senses.trait_sets


## Call this when the game has accessed a member's traits, and when the member enters the tree.
func watch(member: Member, traits: Dictionary) -> void:
	if not _shown.has(member):
		_shown[member] = Shown.new()
	_shown[member].traits = traits
	_accessed[member] = true


func prepare() -> void:
	var takes_all := _roster.now >= _compare_all_at
	if takes_all:
		_compare_all_at = _roster.now + Schema.ROUND
	for member: Member in _shown.keys() if takes_all else _accessed.keys():
		if member.row >= 0:
			_compare(member, _shown[member])
		elif not is_instance_valid(member.node):
			_shown.erase(member)
	_accessed.clear()


func add_to(frame: Dictionary) -> void:
	for member in _untold:
		if member.row >= 0:
			var shown := _shown[member]
			shown.told_life = member.life
			Tables.add_row(frame, "shown_traits", {"row": member.row, "trait_set": shown.number})
	_untold.clear()


func start_over() -> void:
	_compare_all_at = 0.0
	for shown: Shown in _shown.values():
		shown.told_life = 0


func _compare(member: Member, shown: Shown) -> void:
	if shown.traits != shown.compared:
		shown.compared = shown.traits.duplicate()
		var fault := TraitSets.fault_of(shown.traits)
		var number := -1 if fault else _sets.number_of(shown.traits)
		if number < 0 and not shown.has_fault:
			var parts := [member.get_title(), fault if fault else FULL % Schema.MAX_TRAIT_SETS]
			push_error("Daisy: %s goes on showing its earlier traits. %s" % parts)
		elif number >= 0 and number != shown.number:
			shown.number = number
			shown.told_life = 0
		shown.has_fault = number < 0
	if shown.told_life != member.life:
		_untold.append(member)
