extends DaisyTurnPlayer
## Searches the opening of Connect Four, again and again.

var _efforts: Array


## It adds each search's number of simulations to [param efforts].
func _init(efforts: Array) -> void:
	_efforts = efforts
	game_script = "res://scenes/kits/connect_four.py"
	method = Method.MONTE_CARLO
	strength = 5
	time_limit = 0.5


func _ready() -> void:
	var choice := await choose_move([])
	while choice.outcome == DaisyMove.Outcome.FOUND:
		_efforts.append(choice.effort)
		choice = await choose_move([])
