extends "../building.gd"
## Speeding up, braking, corners, making way, and the head.

const DOORWAY := [
	[Vector3(-5.4, 1.5, 0), Vector3(9.2, 3, 0.4)], [Vector3(5.4, 1.5, 0), Vector3(9.2, 3, 0.4)]
]
const CORNER := [[Vector3(5, 1.5, 5), Vector3(10, 3, 10)]]


## Returns its level velocity in each tick, until it stands after its order has ended.
func _velocities(npc, order):
	var found = []
	npc.receive_order(order)
	while order.outcome == DaisyOrder.PENDING or found[-1].length() > 0.001:
		var from = npc.global_position
		await ticks(1)
		found.append((npc.global_position - from) * Vector3(60, 0, 60))
	expect_equal(order.outcome, DaisyOrder.COMPLETED)
	return found


func _ready_at(place, walls = []):
	room(Vector3.ZERO, Vector2(20, 20), walls)
	var npc = spawn(place)
	await expect_arrival(npc, place)
	await seconds(0.3)
	return npc


func _run_to(place):
	var order = DaisyOrder.move_to(place)
	order.pace = DaisyOrder.PACE_RUN
	return order


# each: body
func test_it_speeds_up_and_brakes_at_the_profiles_rate():
	var npc = await _ready_at(Vector3(-8, 0, 0))
	npc.profile.acceleration = 6
	var speeds = (await _velocities(npc, _run_to(Vector3(8, 0, 0)))).map(
		func(each): return each.length()
	)
	var moving = speeds.filter(func(each): return each > 0.01)
	expect_between(moving[29], 2.7, 3.4)
	expect_between(speeds.max(), 5.99, 6.01)
	expect_between(moving[-20], 1.5, 4.5)
	for tick in range(1, speeds.size()):
		expect_between(speeds[tick] - speeds[tick - 1], -0.9, 0.31)


# each: body
func test_by_default_it_takes_a_few_ticks_and_arrives_at_most_a_moment_later():
	var npc = await _ready_at(Vector3(-3, 0, 8), CORNER)
	var eased = await _velocities(npc, _run_to(Vector3(8, 0, -3)))
	var starting = eased.filter(func(each): return each.length() > 0.01).slice(0, 8)
	expect(starting.all(func(each): return each.length() < 5), starting)
	npc.profile.acceleration = 1e6
	npc.profile.corner_radius = 0
	body_of(npc).position = Vector3(-3, body_of(npc).position.y, 8)
	await seconds(0.3)
	var abrupt = await _velocities(npc, _run_to(Vector3(8, 0, -3)))
	expect_between(eased.size() - abrupt.size(), 1, 18)


# each: body
func test_it_rounds_a_corner_without_slowing():
	var npc = await _ready_at(Vector3(-1, 0, 8), CORNER)
	var sharpest = []
	for radius in [0.0, 1.0]:
		npc.profile.corner_radius = radius
		body_of(npc).position = Vector3(-1, body_of(npc).position.y, 8)
		await seconds(0.3)
		var run = (await _velocities(npc, DaisyOrder.move_to(Vector3(8, 0, -1)))).slice(30, -30)
		var turns = range(3, run.size()).map(func(tick): return run[tick].angle_to(run[tick - 3]))
		sharpest.append(turns.max())
		expect_between(run.map(func(each): return each.length()).min(), 2.5 * radius, 3.01)
	expect(sharpest[1] < 0.5 * sharpest[0], sharpest)


# each: body
func test_momentum_never_takes_it_off_a_ledge():
	var npc = await _ready_at(Vector3(-8, 0, 0))
	npc.profile.acceleration = 3
	npc.receive_order(_run_to(Vector3(9, 0, 9)))
	await soon(func(): return npc.global_position.x > 3, 6)
	var order = npc.receive_order(_run_to(Vector3(9, 0, -9)))
	var farthest = 0.0
	while order.outcome == DaisyOrder.PENDING:
		await ticks(1)
		farthest = maxf(farthest, maxf(npc.global_position.x, npc.global_position.z))
	expect_equal(order.outcome, DaisyOrder.COMPLETED)
	expect_between(farthest, 5, 9.8)


# each: body
func test_it_brakes_when_its_behaviour_changes_its_mind():
	var npc = await _ready_at(Vector3(-8, 0, 0))
	npc.commander = chief(
		["behaviour = selector(timeout(1, move_to((8, 0, 0), Pace.RUN)), wait(), memory=True)"]
	)
	await doing(npc, "wait")
	var from = npc.global_position
	await seconds(0.5)
	expect_between(across(from, npc.global_position), 0.1, 0.4)
	expect_between(await speed_of(npc), 0, 0.001)


# each: avoider
func test_a_crowd_in_a_doorway_neither_twitches_nor_overlaps():
	room(Vector3.ZERO, Vector2(20, 20), DOORWAY)
	var orders = {}
	for index in 6:
		var place = Vector3(index % 3 * 1.5 - 1.5, 0, 4 if index < 3 else -4)
		var npc = spawn(place)
		orders[npc] = npc.receive_order(DaisyOrder.move_to(-place * 1.6))
	var twitches = 0
	var nearest = INF
	var turns = {}
	var tick = 0
	while orders.values().any(func(each): return each.outcome == DaisyOrder.PENDING):
		await ticks(1)
		tick += 1
		for npc in orders:
			var last = turns.get(npc, [npc.global_rotation.y, 0.0, -99])
			var rate = angle_difference(last[0], npc.global_rotation.y) * 60
			turns[npc] = [npc.global_rotation.y, last[1], last[2]]
			if absf(rate) > 1.5:
				twitches += int(signf(rate) == -last[1] and tick - last[2] < 9)
				turns[npc] = [npc.global_rotation.y, signf(rate), tick]
			for other in orders.keys().filter(func(each): return each != npc):
				nearest = minf(nearest, across(npc.global_position, other.global_position))
	expect(orders.values().all(func(each): return each.outcome == DaisyOrder.COMPLETED))
	expect_equal(twitches, 0)
	expect_between(nearest, 1.9 * orders.keys()[0].profile.radius, 2)


# each: avoider
func test_over_the_frame_budget_a_jam_is_steered_less_often_and_still_clears():
	room(Vector3.ZERO, Vector2(20, 20), DOORWAY)
	var core = Daisy._core
	var orders = {}
	for index in 12:
		var place = Vector3(
			index % 3 * 1.5 - 1.5, 0, (4 + index / 6 * 1.5) * (index % 6 / 3 * 2 - 1)
		)
		var npc = spawn(place)
		orders[npc] = npc.receive_order(DaisyOrder.move_to(-place * 1.5))
	var nearest = INF
	var crushed = 0
	var steered = 0
	var priorities = {}
	while orders.values().any(func(each): return each.outcome == DaisyOrder.PENDING):
		core.tiers.budget.strain = core.tiers.budget.STRAINS.size() - 1
		await ticks(1)
		for npc in orders:
			var mover = npc._record.mover
			if mover.priority_left > 0.0 and mover.close_rows.size() > 1:
				crushed += 1
				steered += int(mover.priority_left != priorities.get(npc))  # steering uses it up
			priorities[npc] = mover.priority_left
			for other in orders.keys().filter(func(each): return each != npc):
				nearest = minf(nearest, across(npc.global_position, other.global_position))
	expect(orders.values().all(func(each): return each.outcome == DaisyOrder.COMPLETED))
	expect(crushed > 300, crushed)
	expect_between(steered / float(crushed), 0.2, 0.65)
	expect_between(nearest, 1.5 * orders.keys()[0].profile.radius, 2)


# each: avoider
func test_an_idler_that_made_way_steps_back():
	var idler = await _ready_at(Vector3.ZERO, DOORWAY)
	var facing = idler.global_basis.z
	var order = spawn(Vector3(0, 0, 5)).receive_order(DaisyOrder.move_to(Vector3(0, 0, -7)))
	var farthest = 0.0
	while order.outcome == DaisyOrder.PENDING:
		await ticks(1)
		farthest = maxf(farthest, across(idler.global_position, Vector3.ZERO))
	expect_equal(order.outcome, DaisyOrder.COMPLETED)
	expect_between(farthest, 0.5, 4)
	await seconds(4)
	expect_between(across(idler.global_position, Vector3.ZERO), 0, 0.2)
	expect(idler.global_basis.z.is_equal_approx(facing))


func test_the_head_turns_apart_from_the_body_and_the_cone_and_an_animation_follow():
	room(Vector3.ZERO, Vector2(20, 20))
	var body = load("res://scenes/parts/rigged/guard.tscn").instantiate()
	add_child(body)
	var npc = body.find_children("*", "NPCEntity")[0]
	var animator = body.find_children("*", "DaisyAnimator")[0]
	animator.look_target = marker(Vector3.ZERO)
	var thief = intruder(Vector3(-6, 0, 0))
	await seconds(1)
	expect_equal([npc.look_angle, npc.get_detection(thief)], [0.0, 0.0])
	npc.commander = chief("behaviour: {watch: [-9, 0, 0]}")
	await soon(func(): return npc.look_angle > 0, 1)
	await ticks(6)
	expect_between(rad_to_deg(npc.look_angle), 15, 25)
	await seconds(1)
	var wanted = Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(70))
	expect(npc.look_direction.is_equal_approx(wanted), npc.look_direction)
	expect_equal(body.rotation.y, 0.0)
	expect_between(across(animator.look_target.global_position, wanted * 5), 0, 0.01)
	expect_between(npc.get_detection(thief), 0.5, 1)


# each: avoider
func test_one_with_the_right_of_way_does_not_walk_into_one_that_has_no_room():
	room(Vector3.ZERO, Vector2(20, 20), DOORWAY)
	var cornered = spawn(Vector3.ZERO)
	cornered.profile.walk_speed = 0.05  # too slow to get out of the way
	var walker = spawn(Vector3(0, 0, 3))
	walker.receive_order(DaisyOrder.move_to(Vector3(0, 0, -6)))
	var nearest = INF
	for tick in 3 * 60:
		await ticks(1)
		nearest = minf(nearest, across(walker.global_position, cornered.global_position))
	expect_between(nearest, 0.7, 1)


# each: avoider
func test_one_that_is_pushed_behind_a_wall_gets_a_new_route_without_stalling():
	room(Vector3.ZERO, Vector2(40, 20), [[Vector3(-1.5, 1, 5), Vector3(1, 2, 8)]])
	var npc = spawn(Vector3(-12, 0, 0))
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(18, 0, 0)))
	var stalls = []
	npc.order_repathed.connect(stalls.append)
	await seconds(1.5)
	npc._record.mover.has_strayed = true  # as after making way for others
	while npc.global_position.x < -3.2:
		body_of(npc).position.z = minf(body_of(npc).position.z + 0.1, 3)
		await ticks(1)
	var old_route = npc._record.mover.route
	var held_up = 0
	while npc._record.mover.route == old_route:
		var from = npc.global_position
		await ticks(1)
		held_up += int(across(from, npc.global_position) < npc.profile.walk_speed / 120)
	expect_between(held_up, 0, 10)
	await expect_end(order, DaisyOrder.COMPLETED)
	expect_equal(stalls, [])
