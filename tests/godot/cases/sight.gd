extends "../sensing.gd"

const AWAY = Vector3(0, 0, 500)

var _lanes = 0


## How long a fresh guard takes to be certain of an intruder that appears at `offset`.
## `prepare` gets both first.
func time_to_certain(offset, prepare = func(_npc, _body): pass):
	_lanes += 1
	var npc = guard(Vector3(_lanes * 200, 0, 0))
	var body = intruder(npc.position + AWAY)
	prepare.call(npc, body)
	await seconds(0.3)
	body.position = npc.position + offset
	body._home = body.position
	return await until(npc, &"noticed", 2)


func disguised(setting, value):
	return func(_npc, body): body.target.set(setting, value)


func test_a_target_s_settings_and_a_collider_s_cover_reach_the_meter():
	for row in [
		[2.4, disguised(&"crouching", true)],
		[0.6, disguised(&"visibility", 2)],
		[0.3 + 2.7 * 10 / 16, disguised(&"light_override", 0.5)],
		[4.8, behind_a_wall],
	]:
		var took = await time_to_certain(Vector3(0, 0, -10), row[1])
		expect_near(took, row[0] + 0.03, 0.09 + row[0] * 0.04)


func behind_a_wall(npc, _body):
	block(npc.position + Vector3(0, 0.75, -9), Vector3(4, 1.5, 0.3))


func test_the_time_to_notice_does_not_depend_on_whose_turn_it_is():
	for index in 2100:  # three pages
		guard(Vector3(index, 0, 5000))
	var took = []
	for phase in 6:
		await ticks(phase)
		took.append(await time_to_certain(Vector3(0, 0, -10)))
	expect_between(took.min(), 1.15, 1.4)
	expect_between(took.max() - took.min(), 0, 0.13)


func test_a_short_glimpse_drains_away_and_glimpses_add_up():
	var npc = guard()
	var body = intruder(AWAY)
	await seconds(0.3)
	body.position = Vector3(0, 0, -10)
	await seconds(0.4)
	expect_near(npc.get_detection(body), 0.33, 0.08)
	expect_equal(npc.get_view(body.target), 1.0)
	expect_equal(body.target.get_watchers(), {npc: body.target.detection})
	body.position = AWAY
	await seconds(0.8)
	expect_near(npc.get_detection(body), 0.13, 0.08)
	expect_equal([said(npc), npc.get_view(body)], [[], 0.0])
	body.position = Vector3(0, 0, -10)
	expect_between(await until(npc), 0.35, 0.56)
	npc.profile.drain_time = 0.5
	body.position = AWAY
	await seconds(0.6)
	expect_equal([npc.get_detection(body), body.target.detection], [0.0, 0.0])


func test_a_crouching_npc_is_lower_and_looks_from_lower():
	var npc = guard()
	var foe = guard(Vector3(0, 0, -6), &"rebels")
	foe.rotation.y = PI
	block(Vector3(0, 0.7, -3), Vector3(6, 1.4, 0.3))
	foe.receive_order(DaisyOrder.wait(INF)).stance = DaisyOrder.STANCE_CROUCH
	await seconds(6)
	expect_equal([said(npc), said(foe)], [[], []])
	foe.receive_order(DaisyOrder.wait(INF))
	await seconds(6)
	expect_equal([said(npc)[0].subject, said(foe)[0].subject], [foe, npc])


# each: engine
func test_characters_on_the_occlusion_layer_do_not_block():
	yard()
	var npc = guard()
	for z in [-2, -4]:
		var soldier = spawn(Vector3(0, 0, z), "soldier")
		body_of(soldier).collision_layer = 1
		block(Vector3(0, 1, -0.6), Vector3(2, 2, 0.1), body_of(soldier))  # a shield
		body_of(soldier).add_collision_exception_with(body_of(soldier).get_child(-1))
	var body = intruder(Vector3(0, 0, -5.5))
	await until(npc)
	expect_equal([said(npc)[0].subject, npc.get_view(body)], [body, 1.0])


func test_a_target_put_straight_into_a_level_does_not_make_its_walls_transparent():
	var npc = guard()
	var wall = block(Vector3(0, 1, -3), Vector3(4, 4, 0.2))
	var target = DaisyTarget.new()
	target.position.z = -6
	add_child(target)
	await seconds(3)
	expect_equal(said(npc), [])
	wall.free()
	await until(npc)
	expect_equal(said(npc)[0].subject, target)


func test_a_target_under_a_plain_node_stands_for_that_node():
	var npc = guard()
	var player = marker(Vector3(0, 0, -6))
	player.add_child(DaisyTarget.new())
	block(Vector3(0, 1, 0), Vector3(1, 2, 1), player)
	await until(npc)
	expect_equal(said(npc)[0].subject, player)


# each: engine
func test_a_teleported_subject_is_seen_though_its_collider_lags():
	var npc = guard()
	var body = intruder(Vector3(0, 0, -5))
	body.target.run_noise = 0
	for tick in 180:
		body.position = Vector3(3 if tick % 2 else -3, 0, -5 - tick % 7)
		await ticks(1)
	expect_equal([said(npc).size(), said(npc, &"lost_sight")], [2, []])
	expect_equal(npc.get_view(body), 1.0)


# each: engine
func test_nothing_is_sensed_before_the_colliders_exist():
	await seconds(0.5)
	for phase in 6:
		var npc = guard(Vector3(phase * 100, 0, 0))
		npc.profile.fill_time_near = 0.01
		npc.profile.fill_time_far = 0.01
		intruder(npc.position + Vector3(0, 0, -6))
		Daisy.emit_sound(npc.position + Vector3(0, 1, -6), 10)
		await ticks(1)
		var wall = CSGBox3D.new()
		wall.size = Vector3(30, 8, 0.5)
		wall.use_collision = true
		wall.position = npc.position + Vector3(0, 0, -3)
		add_child(wall)
	await seconds(1)
	expect_equal(news, [])


func test_the_occlusion_mask_is_a_setting_and_the_level_s_world_outranks_the_default():
	var npc = guard()
	intruder(Vector3(0, 0, -6))
	block(Vector3(0, 1, -3), Vector3(4, 4, 0.2)).collision_layer = 4
	var world = DaisyWorld.new()
	world.occlusion_mask = 5
	add_child(world)
	await seconds(3)
	expect_equal([said(npc), Daisy.world], [[], world])
	world.free()
	expect_between(await until(npc), 0.3, 0.8)


# error: Intruder/DaisyTarget can neither sense nor be sensed. Senses work in the one World3D
func test_characters_in_another_world_are_not_sensed():
	var npc = guard()
	guard(Vector3(5, 0, 5))
	var preview = SubViewport.new()
	preview.own_world_3d = true
	add_child(preview)
	var body = intruder(Vector3(0, 0, -4))
	body.reparent(preview)
	await seconds(3)
	expect_equal(said(npc), [])
	body.reparent(self)
	expect_between(await until(npc), 0.3, 0.6)


func test_over_budget_everyone_still_gets_a_turn():
	Daisy._core.senses.caster.budget = 16
	var npcs = []
	for index in 120:
		npcs.append(guard(Vector3(index * 0.01, 0, 0)))
	intruder(Vector3(0, 0, -10))
	var most = 0
	for tick in 150:
		var before = Daisy._core.senses.caster.total
		await ticks(1)
		most = maxi(most, Daisy._core.senses.caster.total - before)
	expect_between(most, 16, 32)  # each ray that meets the intruder's collider goes on as another
	expect(npcs.all(func(npc): return said(npc).size() > 0), "all have noticed")


func test_a_disabled_npc_leaves_the_indicator_and_a_paused_game_keeps_it():
	var npc = guard()
	var player = intruder(Vector3(0, 0, -4))
	await seconds(2)
	get_tree().paused = true
	expect_equal(player.target.detection, 1.0)
	get_tree().paused = false
	npc.process_mode = PROCESS_MODE_DISABLED
	expect_equal(player.target.detection, 0.0)
