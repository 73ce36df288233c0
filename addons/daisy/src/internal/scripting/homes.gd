extends RefCounted
## Keeps each NPC's home on the deck that it lies on, and tells the server when that has moved.

const Decks := preload("../engine/decks.gd")
const NpcRecord := preload("../runtime/npc_record.gd")

var _decks: Decks
var _unsorted: Dictionary[NpcRecord, bool] = {}  # the NPCs whose deck is not known yet
## The set of NPCs whose home is on each deck.
var _residents: Dictionary[Decks.Deck, Dictionary] = {}


func _init(decks: Decks) -> void:
	_decks = decks


## [param home] is a position and a horizontal direction, or empty for none.
func set_home(record: NpcRecord, home: Array) -> void:
	var script_state := record.script_state
	_unsorted.erase(record)
	for deck: Decks.Deck in _residents.keys() if _residents else []:
		if _residents[deck].erase(record) and _residents[deck].is_empty():
			_residents.erase(deck)
	script_state.home.assign(home)
	script_state.home_pin = _decks.pin(home[0], record.profile.flies) if home else null
	if home:
		_unsorted[record] = true


## Returns the NPCs whose homes have moved in this round.
func take_moved() -> Array:
	for record: NpcRecord in _unsorted.keys():
		var pin := record.script_state.home_pin
		if pin.is_settled():
			_unsorted.erase(record)
			if pin.get_deck():
				_residents.get_or_add(pin.get_deck(), {})[record] = true
	var moved := []
	for deck in _residents:
		moved.append_array(_residents[deck].keys() if deck.still_for == 0 else [])
	return moved
