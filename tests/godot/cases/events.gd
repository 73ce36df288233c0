extends "../deciding.gd"
## Events that the game sends in one frame.

const ECHO := [
	"def echo(npc): [npc.announce('got', each) for each in npc.events]", "behaviour = action(echo)"
]


func test_they_take_a_machine_through_its_states_in_order():
	var lines = [
		"behaviour = machine(",
		"    State('A', Transition('B', on='one')),",
		"    State('B', Transition('Wrong', on='three'), Transition('C', on='two')),",
		"    State('C', Transition('B', on='two'), Transition('D', on='three')),",
		"    State('D', final=True), State('Wrong', final=True))"
	]
	var npc = recruit(chief(lines))
	await seconds(0.5)
	for event in [&"one", &"two", &"two", &"two", &"three"]:
		npc.send_event(event)
	await seconds(0.2)
	var choices = npc.get_decisions().map(func(each): return each.choice)
	expect_equal(choices, ["A", "B", "C", "B", "C", "D"])


func test_those_to_an_npc_and_to_its_commander_keep_their_order_even_before_it_has_begun():
	var commander = chief(ECHO)
	var npc = recruit(commander)
	npc.send_event(&"a")
	commander.send_event(&"b")
	npc.send_event(&"c")
	await seconds(0.5)
	expect_equal(said(npc, &"got"), ["a", "b", "c"])


# error: 1024 events wait for Sam, so the oldest are dropped
func test_past_the_limit_the_oldest_are_dropped_with_a_warning():
	var npc = recruit(chief(ECHO))
	npc.name = "Sam"
	for index in 1030:
		npc.send_event(str(index))
	await seconds(1)
	expect_equal(said(npc, &"got"), range(6, 1030).map(func(index): return str(index)))
