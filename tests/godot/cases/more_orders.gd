extends "../situation.gd"


class Lever:
	extends Node3D
	var pulls := []

	func daisy_interacted(npc, action):
		pulls.append([npc, action])


func lever(at):
	var node = Lever.new()
	node.position = at
	add_child(node)
	return node


func error_in_facing(npc, place):
	var way = (place - npc.global_position) * Vector3(1, 0, 1)
	return rad_to_deg((-npc.global_basis.z).angle_to(way))


# each: body
func test_look_at_turns_on_the_spot():
	yard()
	var npc = spawn()
	npc.profile.turn_speed = 90
	await ticks(5)
	var began = now()
	await expect_end(npc.receive_order(DaisyOrder.look_at(Vector3(5, 3, 0))), DaisyOrder.COMPLETED)
	expect_between(now() - began, 0.9, 1.15)
	expect_between(error_in_facing(npc, Vector3(5, 0, 0)), 0, 5)
	expect_between(across(npc.global_position, Vector3.ZERO), 0, 0.001)
	npc.profile.facing_tolerance = 45
	await npc.receive_order(DaisyOrder.look_at(marker(Vector3(-5, 0, 0)))).wait_finished()
	expect_between(error_in_facing(npc, Vector3(-5, 0, 0)), 20, 45)
	var target = marker(Vector3(5, 0, 0))
	var order = npc.receive_order(DaisyOrder.look_at(target))
	await ticks(5)
	target.free()
	await expect_end(order, DaisyOrder.STUCK, &"target_lost")


# each: body
func test_a_move_can_crouch_and_face_elsewhere():
	yard()
	var npc = spawn()
	var watched = marker(Vector3(4, 0, 6))
	var order = DaisyOrder.move_to(Vector3(20, 0, 0))
	order.pace = DaisyOrder.PACE_RUN
	order.stance = DaisyOrder.STANCE_CROUCH
	order.facing = watched
	npc.receive_order(order)
	await seconds(1)
	expect_equal(npc.stance, DaisyOrder.STANCE_CROUCH)
	expect_between(await speed_of(npc), 1.45, 1.55)
	expect_between(error_in_facing(npc, watched.position), 0, 2)
	order.stance = DaisyOrder.STANCE_STAND
	order.facing = null
	await seconds(0.6)
	expect_between(await speed_of(npc), 5.9, 6.1)
	expect_between(error_in_facing(npc, Vector3(20, 0, 0)), 0, 2)


# each: body, engine
func test_follow_keeps_its_distance_at_any_pace_and_never_completes():
	yard()
	var leader = marker(Vector3(-22, 0, 5))
	var npc = spawn(Vector3(-24, 0, 5))
	var order = npc.receive_order(DaisyOrder.follow(leader))
	for speed in [1.0, 5.0, 0.0]:
		var gaps = []
		var stops = 0
		for tick in 6 * 60:
			leader.position.x += speed / 60
			await ticks(1)
			if tick > 4 * 60:
				gaps.append(across(leader.position, npc.global_position))
				stops += int(npc.velocity.length() < 0.1)
		note("gaps", [speed, gaps.min(), gaps.max(), stops])
		expect_between(gaps.min(), 1.0, 3.5)
		expect_between(gaps.max(), 1.0, 4.0 if speed > 1 else 2.6)
		expect_equal(stops, 0 if speed else gaps.size())
	expect_equal([order.outcome, heard], [DaisyOrder.PENDING, []])
	leader.free()
	await expect_end(order, DaisyOrder.STUCK, &"target_lost")


# each: engine
func test_followers_keep_their_places():
	stage("escort")
	var gunner = npcs.Gunner
	await seconds(5)
	expect_between(across(npcs.Left.position, gunner.to_global(Vector3(-2, 0, 1))), 0, 1.3)
	while endings.Gunner.size() < 2:
		await ticks(1)
	await seconds(3)
	expect_between(across(npcs.Left.position, gunner.to_global(Vector3(-2, 0, 1))), 0, 0.9)
	expect_between(across(npcs.Right.position, gunner.to_global(Vector3(2, 0, 1))), 0, 0.9)
	expect_between(across(npcs.Tail.position, gunner.global_position), 0.9, 2.4)
	expect_equal([endings.Tail, endings.Left, endings.Right], [[], [], []])


func test_a_leader_may_jump_high():
	yard()
	var leader = marker(Vector3(3, 0, 5))
	var npc = spawn(Vector3(0, 0, 5))
	var order = npc.receive_order(DaisyOrder.follow(leader))
	for tick in 5 * 60:
		leader.position.x += 2.0 / 60
		leader.position.y = 3.0 * absf(sin(tick / 40.0))
		await ticks(1)
	expect_equal(order.outcome, DaisyOrder.PENDING)
	expect_between(across(leader.position, npc.position), 1, 3)


# each: body
func test_move_to_a_character_ends_at_arms_length():
	yard()
	var player = CharacterBody3D.new()
	var shape = CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.position.y = 1
	player.add_child(shape)
	player.position = Vector3(6, 0, 0)
	add_child(player)
	var npc = spawn()
	await expect_end(npc.receive_order(DaisyOrder.move_to(player)), DaisyOrder.COMPLETED)
	expect_between(across(npc.global_position, player.position), 0.85, 1.25)


# each: body, engine
func test_the_door_and_the_radio():
	stage("radio")
	var lines = []
	level.narrated.connect(func(line): lines.append([line, now()]))
	await play_out()
	expect_equal(
		lines.map(func(line): return line[0]),
		[
			"open: started",
			"open: done",
			"call: started",
			"call: interrupted",
			"call: started",
			"call: done"
		]
	)
	expect_between(lines[3][1] - lines[2][1], 1.0, 1.1)
	expect_between(lines[5][1] - lines[4][1], 2.95, 3.1)
	var at = npcs.Soldier.global_position
	expect(at.z > -5 and across(at, Vector3(5, 0, -4.5)) <= 1.5, "inside and in reach: %s" % at)
	expect_between(error_in_facing(npcs.Soldier, Vector3(5, 0, -4.5)), 0, 5)


func test_a_target_behind_a_wall_is_used_from_its_own_side_and_told_once():
	yard()
	var target = lever(Vector3(0.3, 1.9, -12))
	var npc = spawn(Vector3(-1, 0, -12))
	var order = npc.receive_order(DaisyOrder.interact(target, &"pull", 0.5))
	npc.perceive_damage(5, null)
	await expect_end(order, DaisyOrder.COMPLETED)
	expect(npc.position.x > 0.5, "the lever's side")
	expect_equal([order.target, order.action, target.pulls], [target, &"pull", [[npc, &"pull"]]])
	order = npc.receive_order(DaisyOrder.interact(lever(Vector3(17.4, 0.2, -12))))
	await expect_end(order, DaisyOrder.STUCK, &"no_path")


func test_a_stand_point_and_a_channel_that_the_game_completes():
	yard()
	var target = lever(Vector3(6, 1, 0))
	var spot = marker(Vector3(9, 0, 2))
	spot.name = "StandPoint"
	spot.reparent(target)
	var npc = spawn()
	var order = npc.receive_order(DaisyOrder.interact(target, &"pull", INF))
	await npc.interaction_started
	expect_between(across(npc.position, spot.global_position), 0, 0.5)
	expect_between(error_in_facing(npc, target.position), 0, 5)
	await seconds(5)
	expect_equal([order.outcome, target.pulls], [DaisyOrder.PENDING, []])
	npc.complete_order(order)
	await ticks(2)
	expect_equal(target.pulls, [[npc, &"pull"]])


func test_a_target_that_leaves_reach_interrupts_and_is_not_told():
	yard()
	var target = lever(Vector3(9, 1, 0))
	var npc = spawn()
	npc.profile.interact_reach = 4
	var order = npc.receive_order(DaisyOrder.interact(target, &"pull", 3))
	await npc.interaction_started
	expect_between(across(npc.position, target.position), 2.5, 4)
	target.position.x += 3
	await expect_end(order, DaisyOrder.STUCK, &"interrupted")
	expect_equal(target.pulls, [])


# error: refuses follow.*the target must be a Node3D
# error: refuses interact.*the time must be 0 or more
# error: facing cannot be north
# error: stance must be
# error: offset must be finite
func test_senseless_orders_and_options():
	var npc = spawn()
	for bad in [DaisyOrder.follow(Vector3.ONE), DaisyOrder.interact(self, &"use", NAN)]:
		expect_equal(npc.receive_order(bad).outcome, DaisyOrder.REFUSED)
	var order = DaisyOrder.follow(self)
	order.facing = "north"
	order.stance = 9
	order.offset = Vector3.INF
	expect_equal([order.facing, order.stance, order.offset], [null, 0, Vector3.ZERO])
