extends "../fighting.gd"
## Bindings, signals that send events, traits, and the node that gives a target's facing.


class Stats:
	extends Node
	signal rang(loudness, who)
	var ammunition := 5:
		set(value):
			ammunition = clampi(value, 0, 10)
	var is_raging := false
	var mana := 1.0
	var tint := Color.RED
	var victim: Node


func stats_on(parent):
	var stats = Stats.new()
	stats.name = "Stats"
	parent.add_child(stats)
	return stats


func attach(node, parent, settings):
	for setting in settings:
		node.set(setting, settings[setting])
	parent.add_child(node)
	return node


func bind_to(parent, property, settings = {}):
	return attach(DaisyBinding.new(), parent, settings.merged({"property": property}))


## A guard that announces `got` with what [param value] reads, each time that it gets an event.
func reader(value, then = "succeed"):
	var steps = "[{received: ask}, {announce: {name: got, value: %s}}, %s]" % [value, then]
	var commander = chief("behaviour: {selector: [{steps: %s}, idle]}" % steps)
	commander.name = "Chief"
	var npc = recruit(commander)
	npc.name = "Reader"
	return npc


func ask(npc):
	npc.send_event(&"ask")
	await until(npc, &"got", said(npc, &"got").size() + 1)
	return said(npc, &"got")[-1]


func test_a_behaviour_reads_a_property_as_it_is_when_an_event_comes():
	var npc = reader("{board: mana}")
	var stats = stats_on(npc)
	bind_to(stats, "mana", {"step": 0.5, "interval": 100})
	expect_equal(await ask(npc), 1.0)
	stats.mana = 7.6
	expect_equal(await ask(npc), 7.5)


func test_a_behaviour_sets_a_flag_which_a_load_brings_back():
	var npc = reader("1", "{remember: {key: rage, value: true}}")
	var stats = stats_on(npc)
	bind_to(
		stats, "is_raging", {"key": &"rage", "direction": DaisyBinding.Direction.FROM_BLACKBOARD}
	)
	await ask(npc)
	await ticks(1)
	expect(stats.is_raging)
	var save = await Daisy.save_state()
	npc.blackboard.set_value(&"rage", null)
	await seconds(0.2)
	expect(not stats.is_raging)
	await Daisy.load_state(save)
	await seconds(0.2)
	expect(stats.is_raging)


func test_both_ways_each_side_follows_the_other_and_a_setter_has_the_last_word():
	var npc = reader("{board: ammunition}", "{remember: {key: ammunition, value: 99}}")
	var stats = stats_on(npc)
	bind_to(stats, "ammunition", {"direction": DaisyBinding.Direction.BOTH_WAYS})
	expect_equal(await ask(npc), 5.0)
	await ticks(2)
	expect_equal([stats.ammunition, npc.blackboard.get_value(&"ammunition")], [10, 10])
	stats.ammunition = 2
	expect_equal(await ask(npc), 2.0)


# error: Stats.mana is not bound to the key mana of Reader: it would read Intruder, who is hostile
# error: Stats.victim:position is not bound .* it would read Intruder
# error: is not bound to the key mana of Chief: it would read Intruder
func test_no_binding_reads_a_hostile():
	var npc = reader("1")
	var thief = intruder(Vector3(0, 0, 9))
	var theirs = stats_on(thief)
	stats_on(npc).victim = thief
	bind_to(theirs, "mana", {"keeper": npc})
	bind_to(theirs, "mana", {"keeper": npc.get_parent()})
	bind_to(npc.get_node("Stats"), "victim:position")
	await seconds(0.5)
	expect_equal(npc.blackboard.get_keys() + npc.get_parent().blackboard.get_keys(), [])
	thief.get_node("DaisyTarget").faction = &"npc"
	await seconds(0.2)
	expect_equal(npc.blackboard.get_value(&"mana"), 1.0)


# error: Stats has no property 'amunition'. Did you mean 'ammunition'
# error: tint of Stats has no 'q'
# error: a blackboard cannot hold this Color
# error: the key holds 'full', and the property takes a float
# error: There is no NPCEntity or DaisyCommander above or beside this node
# error: Stats has no signal 'ring'
func test_each_mistake_is_named_once():
	var npc = reader("1")
	var stats = stats_on(npc)
	for property in ["amunition", "tint:q", "tint", "tint:r"]:
		bind_to(stats, property)
	bind_to(stats, "mana", {"direction": DaisyBinding.Direction.FROM_BLACKBOARD})
	bind_to(stats_on(block(Vector3.UP * 9, Vector3.ONE)), "mana")
	attach(DaisySignalEvent.new(), stats, {"signal_name": &"ring"})
	npc.blackboard.set_value(&"mana", "full")
	await seconds(0.5)
	expect_equal([stats.mana, npc.blackboard.get_value(&"r")], [1.0, 1.0])


# error: does not pass on rang of Intruder, who is hostile
func test_a_signal_sends_an_event_with_its_arguments_unless_it_is_a_hostiles():
	var npc = reader("{board: bell}")
	var settings = {
		"signal_name": &"rang", "event": &"ask", "argument_key": &"bell", "receiver": npc
	}
	for stats in [stats_on(intruder(Vector3(0, 0, 9))), stats_on(self)]:
		attach(DaisySignalEvent.new(), stats, settings)
		await seconds(0.2)
		stats.rang.emit(3, stats.get_parent().name)
	await seconds(0.2)
	expect_equal(said(npc, &"got"), [[3, "Case"]])


func test_traits_are_as_they_were_when_last_seen_and_outlast_a_load_and_a_server():
	var npc = reader("{trait_of: {entry: hostile, trait: weapon}}")
	var thief = intruder(Vector3(0, 0, -4))
	var target = thief.get_node("DaisyTarget")
	target.traits.weapon = "sword"
	await seconds(2)
	thief.position.z = 30
	await seconds(0.5)
	target.traits.weapon = "bow"
	await seconds(0.5)
	expect_equal(npc.get_knowledge_of(thief).traits, {&"weapon": "sword"})
	expect("(weapon: sword)" in await npc.explain_noticing(thief))
	expect_equal(await Daisy.load_state(await Daisy.save_state()), OK)
	expect_equal(await ask(npc), "sword")
	await seconds(3)
	Daisy.restart_server()
	await Daisy.server_ready
	expect_equal(await ask(npc), "sword")
	thief.position.z = -4
	await seconds(1)
	expect_equal(await ask(npc), "bow")


# error: Intruder goes on showing its earlier traits. 'at' is
func test_a_trait_that_cannot_be_shown_is_refused():
	var npc = guard()
	var thief = intruder(Vector3(0, 0, -4))
	thief.get_node("DaisyTarget").traits = {"armed": true}
	await seconds(0.3)
	thief.get_node("DaisyTarget").traits.at = Vector3.ONE
	await seconds(2)
	expect_equal(npc.get_knowledge_of(thief).traits, {&"armed": true})


func test_a_targets_facing_comes_from_the_node_that_it_names():
	var npc = guard()
	var thief = intruder(Vector3(0, 0, -4))
	var target = thief.get_node("DaisyTarget")
	thief.get_node("Model").rotation.y = PI / 2
	target.facing_node = thief.get_node("Model")
	await seconds(2)
	expect(npc.get_knowledge_of(thief).heading.is_equal_approx(Vector3.LEFT))
	target.use_model_front = true
	await seconds(0.5)
	expect(npc.get_knowledge_of(thief).heading.is_equal_approx(Vector3.RIGHT))
