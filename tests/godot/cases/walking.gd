extends "../case.gd"


# each: body, engine
func test_turns_smoothly_to_face_its_way():
	yard()
	var npc = spawn()
	npc.profile.turn_speed = 180.0
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(9, 0, 0)))
	var fastest = 0.0
	while order.outcome == DaisyOrder.PENDING:
		var before = npc.global_basis.z
		await ticks(1)
		fastest = maxf(fastest, rad_to_deg(before.angle_to(npc.global_basis.z)) * 60)
	expect_between(fastest, 175, 181)
	expect_between((-npc.global_basis.z).angle_to(Vector3.RIGHT), 0, 0.02)


# each: body
func test_velocity_is_how_it_really_moves():
	yard()
	var npc = spawn()
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(9, 0, 0)))
	await seconds(1)
	expect_between(npc.velocity.distance_to(Vector3(3, 0, 0)), 0, 0.05)
	await order.wait_finished()
	await ticks(3)
	expect_between(npc.velocity.length(), 0, 0.01)


# each: body, engine
func test_comes_down_to_the_ground():
	yard()
	var npc = spawn(Vector3(0, 2, 0))
	await expect_arrival(npc, Vector3(9, 0, 0))
	expect_between(npc.global_position.y, -0.02, 0.02)


# each: engine
func test_a_plain_node_passes_over_a_kerb_and_under_a_beam_by_its_profile():
	yard()
	block(Vector3(4, 0.175, 0), Vector3(2, 0.35, 40))
	block(Vector3(8, 1.2, 0), Vector3(0.2, 0.4, 40))
	var goal = Vector3(12, 0, 0)
	var fox = spawn(Vector3.ZERO, "fox")
	var tall = spawn()
	var stubby = spawn()
	stubby.profile.step_height = 0.1
	var ghost = spawn()
	ghost.profile.solid_mask = 4
	var wide = spawn()
	wide.profile.radius = 1.0
	wide.profile.height = 1.6
	var orders = [fox, ghost, tall, stubby, wide].map(
		func(npc): return npc.receive_order(DaisyOrder.move_to(goal))
	)
	while fox.global_position.x < 4.0:
		await ticks(1)
	expect_between(fox.global_position.y, 0.34, 0.36)
	await expect_end(orders[0], DaisyOrder.COMPLETED)
	await expect_end(orders[1], DaisyOrder.COMPLETED)
	for order in orders.slice(2):
		await expect_end(order, DaisyOrder.STUCK, &"blocked")
	expect_between(tall.global_position.x, 7.35, 7.55)
	expect_between(stubby.global_position.x, 2.5, 3.0)
	expect_between(wide.global_position.x, 6.75, 6.95)


# each: engine
func test_a_plain_node_minds_a_thin_post_but_not_its_own_collider():
	yard()
	var npc = spawn()
	block(Vector3(0, 1, -0.5), Vector3(0.2, 1, 0.2), npc)
	await expect_arrival(npc, Vector3(0, 0, 6))
	block(Vector3(5, 1, 6), Vector3(0.04, 2, 0.04))
	npc.position = Vector3(0, 0, 6.1)
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(10, 0, 6.1)))
	while order.outcome == DaisyOrder.PENDING:
		expect(across(npc.position, Vector3(5, 0, 6)) > 0.19, "room for the post")
		await ticks(1)
	expect_equal(order.outcome, DaisyOrder.COMPLETED)


# each: body, engine
func test_goes_on_when_the_way_clears_after_the_repath():
	yard()
	var crate = block(Vector3(5, 1, 0), Vector3(1, 2, 40))
	var npc = spawn()
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(10, 0, 0)))
	await npc.order_repathed
	crate.free()
	await expect_end(order, DaisyOrder.COMPLETED)


# each: body
func test_a_wall_that_is_baked_in_mid_walk_is_gone_round_without_a_stall():
	yard()
	var npc = spawn()
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(10, 0, 0)))
	await seconds(0.3)
	block(Vector3(5, 1, 0), Vector3(1, 2, 8), level.get_node("Level"))
	level.get_node("Level").bake_navigation_mesh(false)
	await expect_end(order, DaisyOrder.COMPLETED)
	expect_equal(heard.size(), 1)


func test_stuck_time_and_distance_come_from_the_profile():
	yard()
	block(Vector3(1.2, 1, 0), Vector3(1, 2, 40))
	var npc = spawn()
	npc.profile.stuck_time = 0.6
	await ticks(5)
	var began = now()
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(10, 0, 0)))
	await expect_end(order, DaisyOrder.STUCK, &"blocked")
	expect_between(now() - began, 1.2, 2.2)
	# Held to a crawl of 0.2 m/s, which is enough for one and too little for the other.
	var crawlers = [spawn(Vector3(0, 0, 9)), spawn(Vector3(0, 0, 12))]
	crawlers[1].profile.stuck_distance = 1.0
	for crawler in crawlers:
		crawler.receive_order(DaisyOrder.move_to(crawler.position + Vector3(25, 0, 0)))
	for tick in 6 * 60:
		await ticks(1)
		for crawler in crawlers:
			crawler.position.x = tick * 0.2 / 60
	expect_equal(crawlers[0].state, NPCEntity.STATE_EXECUTING)
	expect_equal(crawlers[1].state, NPCEntity.STATE_STUCK)


func test_a_very_slow_npc_is_not_stuck():
	yard()
	var npc = spawn()
	npc.profile.walk_speed = 0.1
	await expect_arrival(npc, Vector3(1.5, 0, 0))
	expect_equal(heard.size(), 1)


func test_under_a_turned_and_scaled_parent():
	yard()
	var holder = marker(Vector3(3, 0, 3))
	holder.rotation.y = 1.0
	holder.scale = Vector3.ONE * 2
	var npc = spawn()
	npc.reparent(holder)
	npc.receive_order(DaisyOrder.move_to(Vector3(20, 0, 0)))
	await seconds(1)
	expect_between(await speed_of(npc), 2.95, 3.05)
	await expect_arrival(npc, Vector3(-5, 0, 5))


func test_body_names_another_node():
	yard()
	var cart = marker(Vector3.ZERO)
	var rider = NPCEntity.new()
	rider.body = cart
	cart.add_child(rider)
	await expect_arrival(rider, Vector3(6, 0, 0))
	expect_equal(rider.position, Vector3.ZERO)
	var remote = NPCEntity.new()
	add_child(remote)
	remote.body = marker(Vector3(0, 0, 5))
	var order = remote.receive_order(DaisyOrder.move_to(Vector3(6, 0, 5)))
	await expect_end(order, DaisyOrder.COMPLETED)
	expect_between(remote.body.position.x, 5.5, 6.0)
	order = remote.receive_order(DaisyOrder.move_to(Vector3(-9, 0, 5)))
	await seconds(1)
	remote.body.free()
	await expect_end(order, DaisyOrder.CANCELLED, &"left_tree")
	await ticks(5)


func test_walks_a_navmesh_that_has_no_collider():
	yard()
	level.get_node("Level/Ground").free()
	var npc = spawn()
	await expect_arrival(npc, Vector3(10, 0, -12))
	expect_between(npc.global_position.y, -0.05, 0.05)


func test_an_order_waits_for_a_bake_on_a_thread():
	var region = yard().get_node("Level")
	region.navigation_mesh.clear()
	region.navigation_mesh = region.navigation_mesh.duplicate()
	var npc = spawn()
	region.bake_navigation_mesh(true)
	await expect_arrival(npc, Vector3(9, 0, 0))


# error: Soldier is falling. Give both it and the floor a collision shape
func test_falling_through_the_floor_is_explained():
	yard().get_node("Level/Ground").free()
	var order = spawn(Vector3.ZERO, "soldier").receive_order(DaisyOrder.move_to(Vector3(9, 0, 0)))
	await order.wait_finished()
	expect_equal(order.outcome, DaisyOrder.STUCK)


# error: there is no navmesh to walk on. Add a DaisyNavRegion
func test_no_navmesh_at_all_is_explained_once():
	var npc = spawn()
	for attempt in 2:
		var order = npc.receive_order(DaisyOrder.move_to(Vector3(9, 0, 0)))
		await expect_end(order, DaisyOrder.STUCK, &"no_path")


func test_paths_are_handed_out_under_the_quota_and_nobody_starves():
	yard()
	var npcs = range(80).map(func(index): return spawn(Vector3(index * 0.5 - 20, 0, 5)))
	await ticks(20)
	for npc in npcs:
		npc.receive_order(DaisyOrder.move_to(npc.position + Vector3(0, 0, 9)))
	var counts = []
	for tick in 12:
		await ticks(1)
		var count = npcs.filter(func(npc): return npc.position.z > 5).size()
		if count not in counts:
			counts.append(count)
	expect_equal(counts, [0, 16, 32, 48, 64, 80])
