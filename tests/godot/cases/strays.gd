extends "../building.gd"
## NPCs that are off the navmesh, in the air, or can only go forward.


## Only the 20 m square in the middle has a navmesh.
func field():
	room(Vector3.ZERO, Vector2(20, 20))
	block(Vector3(25, -0.5, 0), Vector3(30, 1, 40))


## Moved by the game, as with root motion. [param steering] names what it turns toward.
func forward_only(at, degrees, steering = &"desired_facing", is_all_or_nothing = false):
	var npc = spawn(at, "soldier")
	npc.profile.avoidance = true
	npc.drive_mode = NPCEntity.DRIVE_MANUAL
	var body = npc.get_parent()
	var drive = func():
		var most = deg_to_rad(degrees) / 60
		var way = npc.get(steering)
		if way != Vector3.ZERO:
			body.rotate_y(clampf((-body.basis.z).signed_angle_to(way, Vector3.UP), -most, most))
		var speed = npc.desired_velocity.length()
		body.velocity = (
			-body.basis.z * (3.0 * signf(speed) if is_all_or_nothing else speed) + Vector3.DOWN
		)
		body.move_and_slide()
	get_tree().physics_frame.connect(drive)
	body.tree_exiting.connect(func(): get_tree().physics_frame.disconnect(drive))
	return npc


func go_to(npc, offset, options = {}):
	var goal = npc.to_global(offset)
	var order = DaisyOrder.move_to(goal)
	for option in options:
		order.set(option, options[option])
	await expect_end(npc.receive_order(order), DaisyOrder.COMPLETED)
	expect_between(across(npc.global_position, goal), 0, options.get("arrival_distance", 0.5) + 0.1)


# each: body, engine
func test_it_walks_back_from_near_and_far():
	field()
	for metres in [3, 20]:
		await expect_arrival(
			spawn(Vector3(10 + metres, 0, metres / 4.0)), Vector3(-5, 0, metres / 4.0)
		)


# each: body
func test_knocked_off_in_mid_walk_it_carries_on():
	field()
	var npc = spawn(Vector3(8, 0, 8))
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(8, 0, -8)))
	await seconds(1.5)
	body_of(npc).position.x += 7
	await expect_end(order, DaisyOrder.COMPLETED)


# each: body
func test_it_goes_round_what_is_in_the_way_back():
	field()
	block(Vector3(13, 1, 0), Vector3(0.5, 2, 5))
	await expect_arrival(spawn(Vector3(16, 0, 0)), Vector3(-5, 0, 0))


# each: body
func test_it_does_not_walk_into_a_chasm_on_the_way_back():
	room(Vector3.ZERO, Vector2(20, 20))
	block(Vector3(20, -0.5, 0), Vector3(16, 1, 40))
	var npc = spawn(Vector3(16, 0, 0))
	await expect_no_path(npc, Vector3.ZERO)
	expect_near(npc.global_position.x, 16, 0.01)


# each: body, engine
func test_set_down_in_the_air_it_settles_with_or_without_an_order():
	room(Vector3.ZERO, Vector2(20, 20), [[Vector3(-4, 4, 6), Vector3(4, 8, 4)]])
	var npcs = [
		spawn(Vector3(0, 3, 0)),
		spawn(Vector3(4, 6, 0)),
		spawn(Vector3(0, 9, 6)),
		spawn(Vector3(6, 0, 6))
	]
	var orders = [
		npcs[1].receive_order(DaisyOrder.move_to(Vector3(4, 0, 0))),
		npcs[2].receive_order(DaisyOrder.move_to(Vector3(2, 0, 3)))
	]
	await seconds(1)
	body_of(npcs[3]).position.y = 4
	await seconds(3)
	for npc in npcs:
		expect_near(npc.global_position.y, 0, 0.06)
	expect(
		orders.all(func(order): return order.outcome == DaisyOrder.COMPLETED),
		orders.map(func(order): return order.reason)
	)


func test_what_is_meant_to_be_up_there_stays():
	field()
	var npcs = range(4).map(func(index): return guard(Vector3(index * 2, 3, 0)))
	npcs[0].drive_mode = NPCEntity.DRIVE_MANUAL
	npcs[1].profile.flies = true
	npcs[2].rotation.x = -0.5
	npcs[3].position.x = -50  # over nothing
	await seconds(3)
	expect(npcs.all(func(npc): return is_equal_approx(npc.position.y, 3)))


# each: engine
func test_a_forward_only_body_reaches_goals_all_round_it_at_any_pace():
	room(Vector3.ZERO, Vector2(40, 40))
	for degrees in [30, 120]:
		var npc = forward_only(Vector3.ZERO, degrees)
		for pace in [DaisyOrder.PACE_WALK, DaisyOrder.PACE_RUN]:
			for offset in [
				Vector3(1.5, 0, 0), Vector3(0, 0, 2), Vector3(-0.8, 0, -0.3), Vector3(3, 0, -4)
			]:
				await go_to(npc, offset, {"pace": pace})
		await go_to(npc, Vector3(1, 0, 0), {"arrival_distance": 0.1})
		expect(not heard.any(func(each): return each[0] == &"order_repathed"))
		destroy(npc, true)


func test_it_runs_round_the_bends_of_a_narrow_bridge_and_stays_on():
	var bridge = region()
	for piece in [[0, -4, 2, 10], [4, -9, 10, 2], [8, -4, 2, 10]]:
		block(Vector3(piece[0], -0.5, piece[1]), Vector3(piece[2], 1, piece[3]), bridge)
	var npc = forward_only(Vector3.ZERO, 60)
	await go_to(npc, Vector3(8, 0, 0), {"pace": DaisyOrder.PACE_RUN})
	expect_near(npc.global_position.y, 0, 0.1)


func test_other_forward_only_controllers_and_an_order_to_face_elsewhere():
	room(Vector3.ZERO, Vector2(40, 40))
	await go_to(forward_only(Vector3(-9, 0, 0), 90, &"desired_velocity"), Vector3(1.5, 0, 0.5))
	await go_to(forward_only(Vector3.ZERO, 90, &"desired_facing", true), Vector3(1.5, 0, 0.5))
	await go_to(
		forward_only(Vector3(9, 0, 0), 90), Vector3(0, 0, 4), {"facing": Vector3(9, 0, -99)}
	)


func test_one_that_cannot_turn_at_all_is_blocked():
	room(Vector3.ZERO, Vector2(40, 40))
	var order = forward_only(Vector3.ZERO, 0).receive_order(DaisyOrder.move_to(Vector3(0, 0, 5)))
	await expect_end(order, DaisyOrder.STUCK, &"blocked")


# each: body, engine
func test_it_gets_down_from_a_crate_that_was_not_baked_or_that_is_gone():
	room(Vector3.ZERO, Vector2(20, 20))
	for height in [0.8, 2.0]:
		var crate = block(Vector3(0, height / 2, 0), Vector3(2, height, 2))
		var npc = spawn(Vector3(0, height, 0))
		await expect_arrival(npc, Vector3(6, 0, 0))
		expect_near(npc.global_position.y, 0, 0.06)
		body_of(npc).position = Vector3(0, height, 0)
		await seconds(1)
		expect_near(npc.global_position.y, height, 0.06)
		crate.free()
		await seconds(1.5)
		expect_near(npc.global_position.y, 0, 0.06)
		destroy(npc, true)


func test_a_body_that_turns_slowly_has_time_to_look_and_to_strike():
	room(Vector3.ZERO, Vector2(20, 20))
	var npc = forward_only(Vector3.ZERO, 20)
	await expect_end(
		npc.receive_order(DaisyOrder.look_at(Vector3(0.1, 0, 5))), DaisyOrder.COMPLETED
	)
	npc.weapons = [weapon("rifle")] as Array[DaisyWeapon]
	await expect_attack(npc, Vector3(0.3, 0, -5))


# each: avoider
func test_pushed_behind_a_crate_it_goes_round_although_someone_stands_at_the_corner():
	room(Vector3.ZERO, Vector2(20, 20), [[Vector3(0, 0.55, -5), Vector3(1, 1.1, 3)]])
	spawn(Vector3(1.1, 0, -2.6)).receive_order(DaisyOrder.wait(30))
	var npc = spawn(Vector3(1.2, 0, -1.5))
	npc.profile.walk_speed = 3.0
	await seconds(0.5)
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(2.7, 0, -6)))
	while npc.velocity == Vector3.ZERO:
		await ticks(1)
	for tick in 30:  # as a crowd would push it
		body_of(npc).position = body_of(npc).position.move_toward(Vector3(0.2, 0, -2.9), 0.15)
		await ticks(1)
	await seconds(3.3)  # sooner than stuck recovery would get it there
	expect_end(order, DaisyOrder.COMPLETED)
