extends "../fighting.gd"

const FOUND := DaisyMove.Outcome.FOUND
const FAILED := DaisyMove.Outcome.FAILED
const NIM := """from daisy.kits.turns import Game
class Nim(Game):
    def read(self, data): return (data["stones"], 0)
    def player(self, state): return state[1]
    def moves(self, state): return [("take", n) for n in (1, 2, 3) if n <= state[0]]
    def play(self, state, move): return (state[0] - move[1], 1 - state[1])
    def result(self, state): return None if state[0] else 2 * state[1] - 1
"""


func player(figures = {}):
	var made = DaisyTurnPlayer.new()
	made.game_script = "res://scenes/kits/connect_four.py"
	made.time_limit = 30
	for figure in figures:
		made.set(figure, figures[figure])
	made.move_chosen.connect(func(choice): news.append([made, &"move_chosen", choice, 0]))
	add_child(made, true)
	return made


## A search takes real time, so the game is kept from running far ahead of it.
func _physics_process(_delta):
	OS.delay_msec(10)


func test_both_methods_play_a_game_of_the_user_s():
	var nim = player({"game_script": file_of(NIM, "py")})
	for method in DaisyTurnPlayer.Method.values():
		nim.method = method
		var choice = await nim.choose_move({"stones": 7})
		expect_equal([choice.outcome, choice.move], [FOUND, ["take", 3]])
		expect(choice.value == 1 and "forces a win" in choice.reason)
	await ticks(1)
	expect_equal(said(nim, &"move_chosen").size(), 2)


func test_strength_sets_the_effort_and_the_weakest_blunder():
	var four = player()
	var efforts = []
	for method in DaisyTurnPlayer.Method.values():
		for strength in [3, 4]:
			four.method = method
			four.strength = strength
			efforts.append((await four.choose_move([])).effort)
	expect_equal(efforts, [4, 6, 800, 5000])
	four.method = DaisyTurnPlayer.Method.ALPHA_BETA
	four.strength = 1
	var wins = 0
	for attempt in 40:
		wins += int((await four.choose_move([0, 6, 0, 6, 0, 5])).move == 0)
	expect_between(wins, 20, 38)


func test_the_time_limit_ends_a_search_while_the_game_runs_on():
	var four = player({"strength": 5, "time_limit": 0.5})
	var began = Daisy.time
	var choice = await four.choose_move([])
	expect_equal(choice.outcome, FOUND)
	expect_between(choice.effort, 2, 20)
	expect(Daisy.time > began + 0.1 and not four.is_searching)


func test_cancelling_replacing_and_freeing_end_the_worker():
	var four = player({"strength": 5})
	var outcomes = []
	var ask = func(): outcomes.append((await four.choose_move([])).outcome)
	for ending in [four.cancel, ask, four.queue_free]:
		ask.call()
		var pid = four._worker._child.pid
		await ticks(5)
		expect(four.is_searching and OS.execute("/bin/sh", ["-c", "kill -0 %d" % pid]) == 0)
		ending.call()
		await ticks(2)
		expect(OS.execute("/bin/sh", ["-c", "kill -0 %d 2>&-" % pid]) != 0, "it to be gone")
	var cancelled = DaisyMove.Outcome.CANCELLED
	expect_equal(outcomes, [cancelled, cancelled, cancelled, cancelled])


# error: Game Script 'res://none.py' does not exist
# error: a state cannot hold a node
# error: script1.py:3: KeyError: 'stones'
# error: The game is over
# error: Nim has to define player
func test_mistakes_are_named_and_it_plays_on():
	expect_equal((await player({"game_script": "res://none.py"}).choose_move([])).outcome, FAILED)
	var nim = player({"game_script": file_of(NIM, "py")})
	for state in [[self], {}, {"stones": 0}]:
		expect_equal((await nim.choose_move(state)).outcome, FAILED)
	expect_equal((await nim.choose_move({"stones": 2})).move, ["take", 2])
	nim.game_script = file_of(NIM.replace("def player", "def who"), "py")
	expect_equal((await nim.choose_move({"stones": 2})).outcome, FAILED)


# error: player.. has to return 0 or 1, not 2
# error: result.. has to return None, 1, -1 or 0, not False
# error: play.. has to return the next state
func test_rules_that_return_the_wrong_thing_are_named():
	var nim = player()
	for slip in [
		["return state[1]", "return state[1] + 1"],
		["None if state[0] else 2 * state[1] - 1", "not state[0]"],
		["return (state[0] - move[1]", "(state[0] - move[1]"]
	]:
		nim.game_script = file_of(NIM.replace(slip[0], slip[1]), "py")
		expect_equal((await nim.choose_move({"stones": 9})).outcome, FAILED)
