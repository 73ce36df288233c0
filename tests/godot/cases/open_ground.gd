extends "../watching.gd"
## On open ground an NPC needs neither physics nor avoidance, and gets both back in time.


func movers():
	return Core.current.motion._steered_movers


func is_avoiding(npc):
	return movers().neighbours.awake.has(npc._record.mover)


## An NPC that has begun to walk from (-10, 0, 10) along +X.
func walker():
	await settled(yard())
	var npc = spawn(Vector3(-10, 0, 10))
	npc.receive_order(DaisyOrder.move_to(Vector3(10, 0, 10)))
	await seconds(1.5)
	return npc


## The least distance between the two nodes until the NPC's order has ended.
func closest_until_done(npc, other):
	var least = INF
	while npc.current_order:
		least = minf(least, across(npc.global_position, other.global_position))
		await ticks(1)
	return least


# each: avoider
func test_a_lone_npc_walks_at_its_pace_without_physics_or_avoidance():
	var npc = await walker()
	var ticks_without = 0
	for _tick in 120:
		ticks_without += int(movers().walkers.has(npc._record.row) and not is_avoiding(npc))
		await ticks(1)
	expect_between(ticks_without, 110, 120)
	expect_near(await speed_of(npc), npc.profile.walk_speed, 0.05)
	if body_kind == "character":
		expect(body_of(npc).is_on_floor(), "it to be on the floor")
		expect_near(body_of(npc).velocity.x, npc.profile.walk_speed, 0.05)


# each: avoider
func test_two_npcs_avoid_each_other_only_around_their_meeting():
	var npc = await walker()
	var other = spawn(Vector3(14, 0, 10))
	other.receive_order(DaisyOrder.move_to(Vector3(-10, 0, 10)))
	await seconds(1)
	expect(not (is_avoiding(npc) or is_avoiding(other)), "no avoidance yet")
	expect_between(await closest_until_done(npc, other), 0.7, 2.0)
	await seconds(1)
	expect(not (is_avoiding(npc) or is_avoiding(other)), "no avoidance any more")


# each: avoider
func test_it_goes_round_an_obstacle_of_the_games():
	var npc = await walker()
	var obstacle = NavigationObstacle3D.new()
	obstacle.radius = 1.0
	obstacle.position = Vector3(2, 0, 10.1)
	add_child(obstacle)
	expect_between(await closest_until_done(npc, obstacle), 1.2, 2.5)
	expect_equal(heard.map(func(each): return each[0]).back(), &"order_completed")


# each: avoider
func test_a_solid_that_appears_within_a_stride_stops_it():
	var npc = await walker()
	for phase in 12:
		npc.receive_order(DaisyOrder.move_to(Vector3(28, 0, 10)))
		await ticks(30 + 3 * phase)
		var wall_x = npc.global_position.x + 0.7
		var wall = block(Vector3(wall_x + 0.1, 1, 10), Vector3(0.2, 2, 16))
		await seconds(0.5)
		expect_between(npc.global_position.x, wall_x - 1.0, wall_x - 0.19)
		wall.free()
		body_of(npc).position = Vector3(-10, 0, 10)


# each: avoider
func test_an_area_sees_it_pass():
	var npc = await walker()
	var area = Area3D.new()
	area.collision_mask = 0xFFFF
	area.position = Vector3(0, 1, 10)
	area.add_child(CollisionShape3D.new())
	area.get_child(0).shape = BoxShape3D.new()
	add_child(area)
	var passed = []
	for each in [area.body_entered, area.body_exited]:
		each.connect(func(body): passed.append(body))
	await seconds(4)
	expect_equal(passed.count(body_of(npc)), 2 if body_kind == "character" else 0)
	expect_between(npc.global_position.x, 5.5, 7.0)


func test_a_standing_character_is_pushed_and_launched():
	await settled(yard())
	var body = body_of(spawn(Vector3(0, 0, 10), "soldier"))
	var ram = AnimatableBody3D.new()
	ram.position = Vector3(-8, 1, 10)
	ram.add_child(CollisionShape3D.new())
	ram.get_child(0).shape = BoxShape3D.new()
	ram.get_child(0).shape.size = Vector3(1, 1.6, 4)
	add_child(ram)
	await seconds(1)
	expect(movers().walkers.has(body.get_node("NPCEntity")._record.row), "it to need no physics")
	for _tick in 150:
		ram.position.x += 4.0 / 60
		await ticks(1)
	expect_between(body.position.x, ram.position.x + 0.5, ram.position.x + 1.5)
	ram.free()
	await seconds(1.5)
	body.velocity.y = 5.0
	await seconds(0.3)
	expect_between(body.position.y, 0.5, 1.5)
