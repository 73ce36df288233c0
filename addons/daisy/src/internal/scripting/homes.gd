extends RefCounted
## Keeps each NPC's home on the deck that it lies on, and tells the server when that has moved.

const Decks := preload("../engine/decks.gd")
const Record := preload("../runtime/npc_record.gd")

var _decks: Decks
var _unsorted: Dictionary[Record, bool] = {}  # whose deck is not known yet
var _residents: Dictionary[Decks.Deck, Dictionary] = {}  # sets of records


func _init(decks: Decks) -> void:
	_decks = decks


## [param home] is a place and a level direction, or empty for none.
func set_home(record: Record, home: Array) -> void:
	var post := record.post
	_unsorted.erase(record)
	for deck: Decks.Deck in _residents.keys() if _residents else []:
		if _residents[deck].erase(record) and _residents[deck].is_empty():
			_residents.erase(deck)
	post.home.assign(home)
	post.home_pin = _decks.pin(home[0], record.profile.flies) if home else null
	if home:
		_unsorted[record] = true


## Those whose homes have moved in this round.
func take_moved() -> Array:
	for record: Record in _unsorted.keys():
		var pin := record.post.home_pin
		if pin.is_settled():
			_unsorted.erase(record)
			if pin.get_deck():
				_residents.get_or_add(pin.get_deck(), {})[record] = true
	var moved := []
	for deck in _residents:
		moved.append_array(_residents[deck].keys() if deck.still_for == 0 else [])
	return moved
