extends "../sensing.gd"

var _lanes = 0


## A system that notes the pages in the frames, and the most rows in a report of positions.
class FrameSizes:
	var seen

	func _init(_core):
		pass

	func add_to(frame):
		for table in ["poses", "transforms"] if seen else []:
			seen.rows = maxi(seen.rows, frame[table].row.size() if frame.has(table) else 0)
		for page in frame.rounds.page if seen and frame.has("rounds") else []:
			seen.pages[page] = true


func lane():
	_lanes += 1
	return guard(Vector3(_lanes * 1000, 0, 0))


## The loudness at which a guard hears a sound behind it, or 0.
func loudness(npc, metres, radius, kind = &"noise", source = null):
	news.clear()
	Daisy.emit_sound(npc.position + Vector3(0, 1, metres), radius, kind, source)
	await seconds(2.5)
	return said(npc)[0].confidence if said(npc) else 0.0


func test_the_world_gives_each_kind_of_sound_its_radius_and_alarm():
	for row in [[&"shout", 25], [&"gunshot", 80], [&"explosion", 200]]:
		var npc = lane()
		expect_near(await loudness(npc, row[1] * 0.9, Daisy.BY_KIND, row[0]), 0.1, 0.001)
		expect_equal([said(npc)[0].kind, npc.awareness], [row[0], NPCEntity.Awareness.ALERT])
	var npc = lane()
	Daisy.world.sound_radii[&"bell"] = 40.0
	expect_near(await loudness(npc, 10, Daisy.BY_KIND, &"bell"), 0.75, 0.001)
	expect_equal(npc.awareness, NPCEntity.Awareness.SUSPICIOUS)
	Daisy.world.alarming_sounds.append(&"bell")
	await loudness(npc, 10, 20, &"bell")
	expect_equal(npc.awareness, NPCEntity.Awareness.ALERT)


# each: engine
func test_each_wall_halves_it():
	for walls in 4:
		var npc = lane()
		for index in walls:
			block(npc.position + Vector3(0, 1, 1 + index), Vector3(20, 6, 0.3))
		intruder(npc.position + Vector3(0, 0, 4.4))  # no wall
		expect_near(await loudness(npc, 5, 25), maxf(0.5 ** walls - 0.2, 0), 0.001)
	var npc = lane()
	var wall = CSGBox3D.new()
	wall.size = Vector3(20, 6, 1)
	wall.use_collision = true
	wall.position = npc.position + Vector3(0, 1, 2)
	add_child(wall)
	Daisy.world.wall_factor = 0.8
	expect_near(await loudness(npc, 5, 25), 0.6, 0.001)


# each: engine
func test_a_shut_door_that_the_navmesh_does_not_know_is_a_wall_on_the_way_round():
	yard()
	var npc = guard(Vector3(-2, 0, -9))
	await seconds(0.5)
	Daisy.emit_sound(Vector3(2, 0, -9), 30)
	await until(npc)
	expect_near(said(npc)[0].confidence, 1 - 9.3 / 30, 0.03)
	block(Vector3(0, 1, -2), Vector3(0.4, 3, 8))
	await seconds(2.5)
	Daisy.emit_sound(Vector3(2, 0, -9), 30, &"again")
	await until(npc, &"noticed", 2)
	expect_near(said(npc)[1].confidence, 0.5 - 4.0 / 30, 0.001)


func test_a_sound_does_not_tell_who_made_it_and_allies_are_not_noticed():
	var npc = lane()
	var ally = guard(npc.position + Vector3(0, 0, 3))
	var body = intruder(npc.position + Vector3(0, 0, 5))
	var gun = Node3D.new()
	body.add_child(gun)
	expect_equal(await loudness(npc, 5, 25, &"gunshot", ally), 0.0)
	expect_equal(await loudness(npc, 5, 25, &"gunshot", npc), 0.0)
	Daisy.world.set_relation(&"npc", &"player", DaisyRelation.NEUTRAL)
	expect_near(await loudness(npc, 5, 25, &"gunshot", gun), 0.8, 0.001)
	var entry = said(npc)[0]
	expect_equal([entry.subject, entry.faction, npc.awareness], [null, &"", 0])
	expect_equal(npc.get_knowledge_of(body), null)


func test_a_target_has_a_noise_for_walking_running_and_sneaking():
	for row in [
		[2, false, 3.5, true],
		[6, false, 9, true],
		[1, true, 0.8, true],
		[1, true, 1.2, false],
	]:
		var npc = lane()
		npc.profile.sight_range = 0
		var body = intruder(npc.position + Vector3(0, 0, row[2]))
		body.target.crouching = row[1]
		for tick in 120:  # round the guard
			var turn = row[0] / 60.0 / row[2]
			body.position = npc.position + (body.position - npc.position).rotated(Vector3.UP, turn)
			await ticks(1)
		expect(said(npc).size() == int(row[3]), row)


func test_footsteps_are_settings_and_an_npc_can_have_them():
	yard()
	var npc = guard(Vector3(0, 0, 5))
	npc.profile.sight_range = 0
	var foe = spawn(Vector3(-3, 0, 15), "soldier")
	foe.faction = &"rebels"
	var feet = DaisyTarget.new()
	feet.walk_noise = 0
	feet.run_noise = 15
	body_of(foe).add_child(feet)
	await expect_arrival(foe, Vector3(3, 0, 15))
	expect_equal(said(npc), [])
	feet.run_from = 2
	await expect_arrival(foe, Vector3(-3, 0, 15))
	expect_equal(
		[said(npc).size(), said(npc)[0].kind, foe.get_knowledge_of(feet)], [1, &"footsteps", null]
	)


func test_teleporting_and_being_carried_make_no_footsteps():
	var npc = guard(Vector3(0, 0, -2))
	var body = intruder(Vector3(0, 0.01, 0))
	var deck = AnimatableBody3D.new()
	var shape = CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = Vector3(8, 1, 2)
	deck.add_child(shape)
	deck.position.y = -0.5
	add_child(deck)
	await seconds(0.5)
	body.position.x = -2
	await seconds(0.5)
	for tick in 150:
		deck.position.x += 1.5 / 60
		body.velocity = Vector3.DOWN
		body.move_and_slide()
		await ticks(1)
	expect_between(body.position.x, 1.4, 2)
	expect_equal(said(npc), [])


# each: engine
func test_a_sound_of_one_frame_is_heard_whoever_s_turn_it_is():
	var npcs = []
	for index in 2100:  # two pages
		npcs.append(guard(Vector3(index % 40, 0, index / 40.0)))
	Daisy.emit_sound(Vector3.ZERO, 200, &"first")  # before the server has started
	await seconds(1)
	for phase in 6:
		await ticks(7)
		Daisy.emit_sound(Vector3.ZERO, 200, "tick %d" % phase)
	await seconds(1.5)
	expect(npcs.all(func(npc): return npc.get_knowledge().size() == 7), "all heard all")


func test_those_who_have_left_are_not_reported_and_their_page_can_be_used_again():
	var npcs = range(2100).map(func(index): return guard(Vector3(index * 100, 0, 0)))
	await seconds(0.5)
	for npc in npcs.slice(2, -1):
		npc.free()
	var sizes = Daisy._core.use(FrameSizes)
	for wanted in [{"rows": 3, "pages": {0: true, 1: true}}, {"rows": 2, "pages": {0: true}}]:
		await seconds(0.5)
		sizes.seen = {"rows": 0, "pages": {}}
		await seconds(0.5)
		expect_equal(sizes.seen, wanted)
		if is_instance_valid(npcs[-1]):
			npcs[-1].free()
	sizes.seen = null
	npcs = range(2100).map(func(index): return guard(Vector3(index * 100, 0, 100)))
	Daisy.emit_sound(npcs[-1].position, 10, &"knock")
	await seconds(1)
	expect_equal(npcs[-1].get_knowledge().size(), 1)


func test_a_burst_is_one_entry_and_another_place_is_another():
	var npc = guard()
	var made = []
	Daisy.sound_made.connect(func(_at, radius, kind): made.append([radius, kind]))
	for tick in 200:
		Daisy.emit_sound(Vector3(0, 0, 20), 80, &"gunshot")
		await ticks(1)
	Daisy.emit_sound(Vector3(20, 0, 0), 80, &"gunshot")
	await seconds(0.3)
	expect_equal([said(npc).size(), npc.get_knowledge().size()], [2, 2])
	expect_between(npc.get_knowledge()[0].age, 0, 0.4)
	expect_equal([made.size(), made[0]], [201, [80.0, &"gunshot"]])


# error: a sound needs a finite position and a radius from 0 up, not \(0.0, 0.0, 0.0\) and -5
# error: a sound needs a finite position .* not \(inf
# error: kind whistle has no usual radius. Give one, or add the kind to Sound Radii
# error: cannot hear a sound at \(inf
# error: cannot be shown a node that is null
# error: sight_angle of a profile must be a number from 0 to 360, not 400. It stays 110.0
# error: fog of .* must be a number from 0 to 1, not 2
# error: a relation is DaisyRelation.ALLIED, NEUTRAL or HOSTILE, not 7
# error: can be knocked out for 0 or more seconds, not -1
# error: awareness of .* is read-only
func test_bad_input_is_refused_and_loses_nothing():
	var npc = guard()
	Daisy.emit_sound(Vector3.ZERO, -5)
	Daisy.emit_sound(Vector3.INF, 5)
	Daisy.emit_sound(Vector3.ZERO, Daisy.BY_KIND, &"whistle")
	npc.perceive_hearing(Vector3.INF)
	npc.perceive_sight(null)
	npc.profile.sight_angle = 400
	zone(Vector3.ZERO, Vector3.ONE, DaisyZone.Preset.CUSTOM).fog = 2
	Daisy.world.set_relation(&"a", &"b", 7)
	npc.knock_out(-1)
	npc.awareness = NPCEntity.Awareness.ALERT
	expect_near(await loudness(npc, 5, 10), 0.5, 0.001)
