extends "../deciding.gd"
## Saving and loading within one process. test_saving.py goes between two.

signal go_on

var calls := 0


func named(node, save_id):
	node.save_id = save_id
	return node


func player(at):
	var body = intruder(at)
	body.target.save_id = "player"
	return body


func slowly():
	calls += 1
	await go_on
	return calls


func test_waits_channels_and_walks_go_on_in_new_nodes():
	yard()
	var lever = marker(Vector3(0, 0, 11))
	lever.name = "Lever"
	var orders = [
		DaisyOrder.wait(4),
		DaisyOrder.interact(lever, &"pull", 4),
		DaisyOrder.move_to(Vector3(12, 0, 5))
	]
	var places = [Vector3(-5, 0, 0), Vector3(0, 0, 10), Vector3(0, 0, 5)]
	var old = []
	for index in 3:
		old.append(named(spawn(places[index]), str(index)))
		old[index].receive_order(orders[index])
	await seconds(2.5)
	var save = await Daisy.save_state()
	var saved_at = now()
	var left = []
	for order in orders:
		order.finished.connect(func(): left.append([order.kind, now() - saved_at]))
	await seconds(3)
	for npc in old:
		npc.free()
	var fresh = range(3).map(func(index): return named(spawn(Vector3(index, 0, -3)), str(index)))
	expect_equal(await Daisy.load_state(save), OK)
	var loaded_at = now()
	expect_equal([fresh[1].current_order.target, fresh[1].current_order.action], [lever, &"pull"])
	var again = {}
	for npc in fresh:
		npc.order_completed.connect(func(order): again[order.kind] = now() - loaded_at)
	await seconds(3)
	expect_equal(left.size(), 3)
	for each in left:
		expect_near(again.get(each[0], INF), each[1], 0.2)


func test_knowledge_awareness_and_meters_come_back_with_no_new_notice():
	var npc = named(guard(), "guard")
	var seen = player(Vector3(0, 0, -5))
	Daisy.emit_sound(Vector3(3, 0, 0), 20, &"bell")
	await seconds(3)
	var save = await Daisy.save_state()
	npc.free()
	seen.free()
	Daisy.emit_sound(Vector3(900, 0, 0), 1, &"other")
	npc = named(guard(Vector3(50, 0, 0)), "guard")
	seen = player(Vector3(0, 0, -5))
	expect_equal(await Daisy.load_state(save), OK)
	var known = npc.get_knowledge()
	expect_equal(known.map(func(e): return [e.kind, e.subject]), [[&"bell", null], [&"", seen]])
	expect_near(known[0].age, 3, 0.2)
	expect_equal([npc.awareness, npc.get_detection(seen), npc.position], [3, 1.0, Vector3.ZERO])
	await seconds(1)
	expect_equal(
		[said(npc), said(npc, &"lost_sight"), said(npc, &"awareness_changed")], [[], [], [3]]
	)
	await until(npc, &"forgot")
	expect_near(said(npc, &"forgot")[0].age, 30, 0.2)


func test_a_load_turns_back_time_and_leaves_others_alone():
	var npc = named(guard(), "guard")
	var save = await Daisy.save_state()
	var stranger = guard(Vector3(5, 0, 0))
	Daisy.world.set_relation(&"npc", &"player", DaisyRelation.ALLIED)
	npc.blackboard.set_value(&"later", 1)
	var orders = [npc, stranger].map(func(each): return each.receive_order(DaisyOrder.wait(INF)))
	Daisy.emit_sound(Vector3.ZERO, 80, &"gunshot")
	await seconds(0.5)
	npc.position.x = 2
	expect_equal(await Daisy.load_state(save, false), OK)
	expect_equal([npc.get_knowledge(), npc.awareness, npc.blackboard.get_keys()], [[], 0, []])
	expect_equal([orders[0].reason, npc.position.x], [&"loaded", 2.0])
	expect_equal(Daisy.world.get_relation(&"npc", &"player"), DaisyRelation.HOSTILE)
	expect_equal([stranger.awareness, stranger.get_knowledge().size()], [2, 1])
	expect_equal(stranger.current_order, orders[1])


func test_state_timers_blackboards_and_the_generator_go_on():
	var lines = [
		"kept = state({})",
		"door: SceneNode = export()",
		"def on_start(self):",
		"    self.announce('started')",
		"    self.kept = {Vector3(1, 2, 3): (Pace.RUN, 1 << 70, self.npcs[0], self.door)}",
		"    self.blackboard['n'] = 7",
		"    self.set_timer('ring', 2)",
		"def on_timer(self, name):",
		"    pace, big, npc, door = self.kept[Vector3(1, 2, 3)]",
		"    self.announce('rang', [self.random(), pace.name, str(big), npc in self.npcs,",
		"        door.position])",
	]
	var door = marker(Vector3.ONE)
	door.name = "Door"
	var rung = []
	var save
	for run in 2:
		var commander = named(chief(lines, {"door": door}), "chief")
		var npc = named(recruit(commander), "guard")
		if run == 0:
			npc.blackboard.set_value(&"mine", {"big": 1 << 60, 2: [INF, door, "a\vb"]})
			await seconds(1)
			save = await Daisy.save_state()
		else:
			expect_equal(await Daisy.load_state(save), OK)
		expect_near(await until(commander, &"rang"), 1, 0.1)
		expect_equal(said(commander, &"started").size(), 1 - run)
		expect_equal(npc.blackboard.get_value(&"mine"), {"big": 1 << 60, 2: [INF, door, "a\vb"]})
		expect(is_same(commander.blackboard.get_value(&"n"), 7))
		rung += said(commander, &"rang")
		commander.free()
	expect_equal(rung[1], rung[0])
	expect_equal(rung[1].slice(1), ["RUN", "1180591620717411303424", true, Vector3.ONE])


func test_a_knock_out_a_found_body_and_a_suspension_last():
	var save
	for run in 2:
		var commander = named(chief(DaisyCommander.Role.GUARD), "chief")
		var finder = named(recruit(commander), "finder")
		var sleeper = named(guard(Vector3(0, 0, -3)), "sleeper")
		if run == 0:
			finder.suspend_commander()
			sleeper.knock_out(6)
			await seconds(3)
			save = await Daisy.save_state()
		else:
			await Daisy.load_state(save)
		await seconds(2.8)
		expect(sleeper.is_unconscious and finder.is_borrowed)
		expect_equal([said(finder).size(), finder.current_order], [1 - run, null])
		await seconds(0.4)
		expect(not sleeper.is_unconscious)
		commander.free()
		sleeper.free()


func test_a_sound_in_flight_is_heard_after_the_load():
	var npc = named(guard(), "guard")
	await seconds(0.3)
	Daisy.emit_sound(Vector3(5, 0, 0), 80, &"gunshot")
	var save = await Daisy.save_state()
	npc.free()
	npc = named(guard(), "guard")
	await Daisy.load_state(save)
	expect_between(await until(npc), 0, 0.1)


func test_a_call_and_a_position_query_in_flight_are_made_again():
	yard()
	var commander = chief(
		[
			"me: SceneNode = export()",
			"behaviour = steps(announce('first'), call('slowly', on=me),",
			"    announce('asks'), find_place('spot', disc(5)), announce('last'), idle)"
		],
		{"me": self}
	)
	var npc = named(recruit(named(commander, "chief")), "guard")
	await seconds(0.5)
	await Daisy.load_state(await Daisy.save_state())
	await ticks(3)
	expect_equal([calls, said(npc, &"first").size()], [2, 1])
	go_on.emit()
	await npc.announced
	var save = await Daisy.save_state()
	await until(npc, &"last")
	await Daisy.load_state(save)
	expect_between(await until(npc, &"last", 2), 0, 0.5)
	expect_equal([calls, said(npc, &"asks").size()], [2, 1])


# error: The step fail is unreachable: idle never succeeds
# error: The step fail is unreachable: idle never succeeds
func test_an_edited_behaviour_restarts_only_what_no_longer_fits():
	var text = "behaviour:\n  machine:\n%s    - {name: A, transitions: {to: B, after: 0.2}}\n"
	text += "    - {name: B, final: true, do: {steps: [%s]}}\n"
	var steps = "{announce: began}, {wait: 3}, {announce: ended}, idle"
	var extra = "    - {name: New, transitions: {to: A, after: 0.1}}\n"
	var commander = named(chief(text % ["", steps]), "chief")
	var npc = named(recruit(commander), "guard")
	await seconds(2.2)
	var save = await Daisy.save_state()

	commander.behaviour_file = file_of(text % [extra, "succeed, " + steps + ", fail"], "yaml")
	await Daisy.load_state(save)
	expect_equal(npc.activity, "B/wait")
	expect_near(await until(npc, &"ended"), 1, 0.15)
	expect_equal(said(npc, &"began").size(), 1)

	commander.behaviour_file = file_of(text % [extra, "{announce: began}, look_around"], "yaml")
	await Daisy.load_state(save)
	await ticks(3)
	expect_equal([npc.activity, said(npc, &"began").size()], ["B/look_around", 2])


func test_an_amended_order_is_not_amended_twice():
	var npc = named(guard(), "guard")
	npc.python_script = python(
		[
			"def on_order(self, order): order.duration *= 2; self.announce('saw')",
			"def on_order_ended(self, order): self.announce('ended', order.outcome.name)",
		],
		"NPCEntity"
	)
	_record_announcements(npc)
	npc.receive_order(DaisyOrder.wait(2))
	await seconds(1)
	await Daisy.load_state(await Daisy.save_state())
	expect_near(await until(npc, &"ended"), 3, 0.15)
	expect_equal([said(npc, &"saw").size(), said(npc, &"ended")], [1, ["COMPLETED"]])


func test_it_works_while_the_tree_is_paused():
	var npc = named(recruit(named(chief(["behaviour = wait(2)"]), "chief")), "guard")
	await seconds(1)
	get_tree().paused = true
	var save = await Daisy.save_state()
	await seconds(3)
	expect_equal(await Daisy.load_state(save), OK)
	await seconds(3)
	get_tree().paused = false
	var began = now()
	await npc.current_order.wait_finished()
	expect_near(now() - began, 1.1, 0.15)


# error: the save has gone, and the tree does not. Spawn them first
func test_what_is_missing_is_named_and_its_follower_loses_it():
	yard()
	var leader = named(spawn(Vector3(5, 0, 0)), "gone")
	var npc = named(spawn(), "guard")
	leader.faction = &"bandit"
	npc.receive_order(DaisyOrder.follow(leader))
	npc.perceive_sight(leader)
	await seconds(0.2)
	var save = await Daisy.save_state()
	leader.free()
	expect_equal(await Daisy.load_state(save), OK)
	expect_equal([heard[-1][1].reason, npc.get_knowledge()[0].subject], [&"target_lost", null])


# error: nothing was saved: .* both have the save_id twin. Give each its own
# error: may have another path when this save is loaded. Give it a save_id
# error: script of .* will begin afresh from this save: a set is not plain
func test_what_cannot_be_saved_is_said():
	var twins = [named(guard(), "twin"), named(guard(), "twin")]
	expect_equal(await Daisy.save_state(), PackedByteArray())
	twins[0].save_id = ""
	named(chief(["kept = state([])", "def on_start(self): self.kept.append(set())"]), "chief")
	await ticks(3)
	expect((await Daisy.save_state()).size() > 0)


# error: not loaded: it is not a Daisy save
# error: not loaded: it is damaged: it is cut short or has been altered. Use another
# error: not loaded: it is damaged: it is cut short or has been altered. Use another
# error: not loaded: its format is version 9, and this Daisy reads up to 4. Update
# error: not loaded: it is over the limit of 48 MB
# error: not loaded: it is over the limit of 48 MB
func test_a_bad_save_is_refused_and_changes_nothing():
	var npc = named(recruit(named(chief(["behaviour = wait"]), "chief")), "guard")
	var good = await Daisy.save_state()
	npc.perceive_hearing(Vector3.ONE, &"gunshot")
	await ticks(9)
	var before = [npc.current_order, npc.awareness, Daisy.server_pid, news.size()]
	var bad = (
		[PackedByteArray(), good.slice(0, -1)] + range(4).map(func(_n): return good.duplicate())
	)
	bad[2][-9] ^= 1
	bad[3][8] = 9
	bad[4].resize(49 << 20)
	bad[5][15] = 0x7F
	var errors = []
	for bytes in bad:
		errors.append(await Daisy.load_state(bytes))
	expect_equal(errors.slice(0, 3), [ERR_FILE_UNRECOGNIZED, ERR_FILE_CORRUPT, ERR_FILE_CORRUPT])
	expect_equal(errors.slice(3), [ERR_FILE_UNRECOGNIZED, ERR_OUT_OF_MEMORY, ERR_OUT_OF_MEMORY])
	expect_equal([npc.current_order, npc.awareness, Daisy.server_pid, news.size()], before)


## Every option that game code can set, with a value that is not its default.
func options_of_an_order(place):
	var order = DaisyOrder.new()
	var options = {}
	var others = {
		TYPE_INT: 1, TYPE_FLOAT: 2.5, TYPE_VECTOR3: Vector3.ONE, TYPE_STRING_NAME: &"rifle"
	}
	for each in order.get_script().get_script_property_list():
		if each.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and not each.name.begins_with("_"):
			var is_flag = each.type == TYPE_BOOL
			options[each.name] = (
				not order.get(each.name) if is_flag else others.get(each.type, place)
			)
	for read_only in ["kind", "outcome", "reason", "target", "action", "is_from_commander"]:
		options.erase(read_only)
	for twin in ["target_2d", "offset_2d"]:  # other views of the same options
		options.erase(twin)
	return options


func test_every_option_of_an_order_is_saved_copied_and_shown_to_scripts():
	yard()
	var leader = player(Vector3(10, 0, 10))
	var npc = named(recruit(named(squad(), "chief")), "npc")
	var shows = "self.announce('saw', {k: v for k, v in vars(order).items() if k[0] != '_'})"
	npc.python_script = python(["def on_order(self, order): " + shows], "NPCEntity")
	for place in [leader, Vector3(1, 2, 3)]:
		var order = DaisyOrder.follow(leader)
		var options = options_of_an_order(place)
		for option in options:
			order.set(option, options[option])
		npc.receive_order(order)
		var copy = npc.receive_order(order)
		await seconds(0.5)
		expect_equal(await Daisy.load_state(await Daisy.save_state()), OK)
		expect(options.size() >= 9 and npc.current_order not in [order, copy])
		for option in options:
			var found = [
				copy.get(option), npc.current_order.get(option), said(npc, &"saw")[-1][option]
			]
			expect(found.all(func(each): return each == options[option]), [option, found])


func test_an_event_that_is_sent_while_the_save_is_made_is_in_it():
	var commander = named(chief(["def on_event(self, name): self.announce(name)"]), "chief")
	await seconds(0.5)
	get_tree().physics_frame.connect(commander.send_event.bind(&"bell"), CONNECT_ONE_SHOT)
	var save = await Daisy.save_state()
	await seconds(0.5)
	expect_equal(await Daisy.load_state(save), OK)
	await seconds(0.5)
	expect_equal(said(commander, &"bell").size(), 2)


# error: cannot hold an array of 270000 items .the limit is 262144., so tiles of Sam is unchanged
# error: cannot hold so large a value .the limit is 1048576 items in all., so tiles of Sam is
# error: cannot hold so large a value .the limit is 1048576 items in all., so tiles of Sam is
func test_a_value_that_no_save_could_hold_is_refused_where_it_is_set():
	var npc = named(recruit(named(chief(["behaviour = idle()"]), "chief")), "npc")
	npc.name = "Sam"
	npc.blackboard.set_value(&"tiles", range(262144))
	var row = range(200000)
	for value in [range(270000), [row, row, row, row, row, row], "x".repeat(9000000)]:
		npc.blackboard.set_value(&"tiles", value)
	await ticks(5)
	var save = await Daisy.save_state()
	npc.blackboard.set_value(&"tiles", null)
	expect_equal(await Daisy.load_state(save), OK)
	expect_equal(npc.blackboard.get_value(&"tiles").size(), 262144)


## Run by test_fuzzing.py, on damaged saves that the server accepts.
func load_all():
	var scene = load("res://scenes/shipping/quicksave.tscn").instantiate()
	await ticks(1)
	get_tree().root.add_child(scene)
	var folder = OS.get_environment("TEST_FOLDER")
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".accepted"):
			var bytes = FileAccess.get_file_as_bytes(folder.path_join(file))
			expect_equal(await Daisy.load_state(bytes), OK)
			await ticks(8)
