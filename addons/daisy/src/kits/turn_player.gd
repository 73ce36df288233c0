@tool
@icon("../../icons/turn_player.svg")
class_name DaisyTurnPlayer
extends Node
## Chooses moves in a turn-based game whose rules are a Python file.
##
## The search runs in a process of its own, which starts with the first search.
## [codeblock]
## func take_turn(opponent: DaisyTurnPlayer, board: Array) -> void:
##     var choice := await opponent.choose_move(board)
##     if choice.outcome == DaisyMove.Outcome.FOUND:
##         print(choice.move, ", because ", choice.reason)
## [/codeblock]

## Emitted when a search has found its move.
signal move_chosen(choice: DaisyMove)
signal _ended(choice: DaisyMove)

## The algorithms that can search for a move.
enum Method {
	ALPHA_BETA,  ## Alpha-beta suits games with few moves and a good [code]evaluate()[/code].
	MONTE_CARLO,  ## Monte Carlo tree search needs only the game's rules.
}

const _Checks := preload("../internal/runtime/checks.gd")
const _Values := preload("../internal/scripting/values.gd")
const _Worker := preload("../internal/protocol/worker.gd")

## Real seconds beyond the time limit after which a search fails. They cover the worker's start too.
const _GRACE := 10.0

## The Python file with the game's rules, as a subclass of [code]daisy.kits.turns.Game[/code].
@export_file_path("*.py") var game_script := "":
	set(value):
		game_script = value
		update_configuration_warnings()
## The algorithm with which the player searches for a move.
@export var method := Method.ALPHA_BETA
## How well the player plays. At 1 it looks one move ahead and often blunders, and at 5 it uses all
## of its time.
@export_range(1, 5, 1) var strength := 3:
	set(value):
		if _Checks.accepts(self, &"strength", value, 1.0, 5.0):
			strength = value
## Maximum length of a search in real seconds. The player then takes the best move so far.
@export_range(0.05, 30.0, 0.05, "or_greater", "suffix:s") var time_limit := 1.0:
	set(value):
		if _Checks.accepts(self, &"time_limit", value, 0.001):
			time_limit = value
## An optional Commander that gets each chosen move on its blackboard as [code]move[/code], and then
## the event [code]move[/code]. Its script can then act on the move, and a recording holds it.
@export var commander: DaisyCommander

## Whether a search is under way. It is true from [method choose_move] until that returns.
var is_searching: bool:
	get:
		return _is_searching
	set(_value):
		_Checks.refuse_write(self, "is_searching", "choose_move() or cancel()")

var _is_searching := false
var _worker: _Worker
var _deadline := 0  # in milliseconds
var _values := _Values.new()


func _notification(what: int) -> void:
	if what == NOTIFICATION_EXIT_TREE:
		cancel()
		_worker = null
	elif what == NOTIFICATION_INTERNAL_PROCESS and _is_searching:
		_poll()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if game_script else ["It knows no game. Set Game Script."]


## Searches for a move in the game position [param state], and returns the choice. Call this with
## [code]await[/code]. The state may hold numbers, strings and booleans, in arrays and dictionaries.
## A search that is under way is cancelled.
func choose_move(state: Variant) -> DaisyMove:
	cancel()
	var path := ResourceUID.ensure_path(game_script)
	var problem := _problem_with(path, state)
	if problem.is_empty():
		_worker = _worker if _worker else _Worker.new()
		problem = _worker.ask({"search": _request(path, state)})
	if problem:
		return _failure(problem)
	_is_searching = true
	_deadline = Time.get_ticks_msec() + int((time_limit + _GRACE) * 1000.0)
	set_process_internal(true)
	return await _ended


## Ends the search at once, if there is one.
func cancel() -> void:
	if _is_searching:
		_worker = null
		var choice := DaisyMove.new()
		choice.reason = "it was cancelled"
		_end(choice)


func _problem_with(path: String, state: Variant) -> String:
	if not is_inside_tree():
		return "it is not in the tree. Add it first."
	if not FileAccess.file_exists(path):
		return "its Game Script '%s' does not exist. Choose a Python file." % path
	var nodes := []
	_values.introduce = func(node: Node) -> int:
		nodes.append(node)
		return 0
	_values.encode(state)
	var fault := "a node" if nodes else _Values.fault_of(state).get_slice(" (", 0)
	var fix := "Use numbers, strings and booleans, in plain arrays and dictionaries."
	return "a state cannot hold %s. %s" % [fault, fix] if fault else ""


func _request(path: String, state: Variant) -> Dictionary:
	return {
		"path": path,
		"content": _Values.file_content(FileAccess.get_file_as_bytes(path)),
		"state": _values.encode(state),
		"is_monte_carlo": method == Method.MONTE_CARLO,
		"strength": strength,
		"seconds": time_limit,
		"seed": randi()
	}


func _poll() -> void:
	var answer := _worker.poll()
	if answer.is_empty() and Time.get_ticks_msec() > _deadline:
		answer.problem = "%s never came back. Look for an endless loop in it." % game_script
		_worker = null
	if answer.has("problem"):
		_worker = _worker if _worker and _worker.is_running() else null
		_end(_failure(answer.problem))
	elif answer:
		var choice := DaisyMove.new()
		choice.outcome = DaisyMove.Outcome.FOUND
		choice.move = _values.decode(answer.move)
		choice.value = answer.value
		choice.effort = int(answer.effort)
		choice.reason = answer.reason
		if is_instance_valid(commander):
			commander.blackboard.set_value(&"move", choice.move)
			commander.send_event(&"move")
		_end(choice)
		move_chosen.emit(choice)


func _failure(problem: String) -> DaisyMove:
	push_error("Daisy: %s found no move: %s" % [name, problem])
	var choice := DaisyMove.new()
	choice.outcome = DaisyMove.Outcome.FAILED
	choice.reason = problem
	return choice


func _end(choice: DaisyMove) -> void:
	_is_searching = false
	set_process_internal(false)
	_ended.emit(choice)
