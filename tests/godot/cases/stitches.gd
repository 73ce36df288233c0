extends "../building.gd"
## Regions that are baked apart, and the default bake.


## A wall along the east side of a 10 m room, with a doorway of that width at that z.
func east_wall(door_z, width, side = 1):
	var walls = []
	for span in [[-5.0, door_z - width / 2.0], [door_z + width / 2.0, 5.0]]:
		walls.append(
			[
				Vector3(4.9 * side, 1.5, (span[0] + span[1]) / 2.0),
				Vector3(0.2, 3, span[1] - span[0])
			]
		)
	return walls


# each: body, engine
func test_two_turns_of_a_spiral_stair_up_and_down():
	var tower = room(Vector3.ZERO, Vector2(20, 20), [[Vector3(0, 4, 0), Vector3(1, 8, 1)]])
	var top = Vector3.ZERO
	for index in 40:
		top = (
			Vector3.RIGHT.rotated(Vector3.UP, index * TAU / 20) * 2
			+ Vector3.UP * (index + 1) * 0.18
		)
		block(top + Vector3.DOWN * 0.09, Vector3(3, 0.18, 1.2), tower).rotation.y = index * TAU / 20
	var foot = Vector3(top.x, 0, top.z + 0.8)
	var npc = spawn(foot)
	for goal in [top, foot]:
		await expect_arrival(npc, goal)
		expect_near(npc.global_position.y, goal.y, 0.6)


## Adds an open spiral stair, and returns its top.
func wind(tower, radius, width, per_turn, count):
	var top = Vector3.ZERO
	var size = Vector3(width, 0.2, (radius + width / 2.0) * TAU / per_turn * 1.12)
	for index in count:
		var angle = index * TAU / per_turn
		top = Vector3.RIGHT.rotated(Vector3.UP, angle) * radius + Vector3.UP * (index + 1) * 0.15
		block(top + Vector3.DOWN * 0.1, size, tower).rotation.y = angle
	return top


# each: body
func test_spirals_of_other_sizes():
	for figures in [[5, 3.5, 24, 48], [3, 2, 26, 70], [1.6, 2, 18, 24]]:
		var tower = room(Vector3.ZERO, Vector2(24, 24))
		var top = wind.callv([tower] + figures)
		var npc = spawn(Vector3(9, 0, 3))
		await expect_arrival(npc, top)
		expect_near(npc.global_position.y, top.y, 0.6)
		destroy(npc, true)
		tower.free()


# each: body, engine
func test_two_floors_that_touch_are_crossed_in_a_straight_line_with_no_link():
	room(Vector3(-5, 0, 0))
	room(Vector3(5, 0, 0))
	var npc = spawn(Vector3(-5, 0, 2))
	npc.link_reached.connect(func(_link): expect(false, "no link"))
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(5, 0, 2)))
	while order.outcome == DaisyOrder.PENDING:
		expect_near(npc.global_position.z, 2, 0.3)
		await ticks(10)
	expect_equal(order.outcome, DaisyOrder.COMPLETED)


# each: avoider
func test_rooms_join_at_a_doorway_however_they_are_turned():
	for degrees in [0, 30, 90]:
		var house = Node3D.new()
		house.rotation_degrees.y = degrees
		add_child(house)
		room(Vector3(-5, 0, 0), Vector2(10, 10), east_wall(3, 1.2), house)
		room(Vector3(5, 0.2, 0), Vector2(10, 10), east_wall(3, 1.2, -1), house)
		var npc = spawn(house.to_global(Vector3(-3, 0, -3)))
		await expect_arrival(npc, house.to_global(Vector3(3, 0.2, -3)))
		destroy(npc, true)
		house.free()


func test_a_wall_a_gap_a_high_step_and_the_setting_keep_them_apart():
	room(Vector3.ZERO, Vector2(10, 10), [[Vector3(4.95, 1.5, 0), Vector3(0.1, 3, 10)]])
	room(Vector3(10, 0, 0))
	room(Vector3(-10.5, 0, 0))
	room(Vector3(0, 1, 10))
	room(Vector3(0, 0, -10)).join_neighbours = false
	var npc = spawn()
	for goal in [Vector3(10, 0, 0), Vector3(-10, 0, 0), Vector3(0, 1, 10), Vector3(0, 0, -10)]:
		await expect_no_path(npc, goal)


# each: avoider
func test_the_corner_where_four_meet_is_walkable():
	for corner in [Vector3(5, 0, 5), Vector3(-5, 0, 5), Vector3(5, 0, -5), Vector3(-5, 0, -5)]:
		room(corner)
	var npc = spawn(Vector3(-7, 0, -7))
	for goal in [Vector3.ZERO, Vector3(7, 0, 7), Vector3(-7, 0, 7), Vector3(0, 0, -4)]:
		await expect_arrival(npc, goal)


func test_a_room_that_comes_and_goes_in_play():
	room(Vector3.ZERO)
	var npc = spawn()
	await expect_no_path(npc, Vector3(10, 0, 0))
	var added = room(Vector3(10, 0, 0))
	await expect_arrival(npc, Vector3(10, 0, 0))
	await expect_arrival(npc, Vector3.ZERO)
	added.free()
	await seconds(0.5)
	await expect_no_path(npc, Vector3(5.9, 0, 0))


func test_a_room_with_areas_and_one_that_was_baked_before_join_too():
	var first = room(Vector3.ZERO)
	var area = DaisyArea.new()
	area.kind = DaisyArea.Kind.MUD
	area.position = Vector3(4, 0, 0)
	first.add_child(area)
	var second = room(Vector3(50, 0, 0))
	await seconds(1)
	remove_child(second)
	second.position.x = 10
	add_child(second)
	await expect_arrival(spawn(), Vector3(10, 0, 0))


func test_a_link_across_the_gap_stays_the_only_way():
	room(Vector3(-5, 0, 0))
	room(Vector3(5, 0, 0))
	var door = NavigationLink3D.new()
	door.start_position = Vector3(-1, 0, 0)
	door.end_position = Vector3(1, 0, 0)
	door.enabled = false
	add_child(door)
	var npc = spawn(Vector3(-5, 0, 0))
	await expect_no_path(npc, Vector3(5, 0, 0))
	door.enabled = true
	await expect_arrival(npc, Vector3(5, 0, 0))


func test_the_example_of_three_rooms():
	open("res://scenes/movement/joined_rooms.tscn")
	var soldier = level.get_node("Soldier")
	await soon(func(): return across(soldier.position, level.get_node("Goal").position) < 0.6, 20)


func test_only_a_torn_bake_changes_its_partition_type():
	var hall = room(Vector3(40, 0, 0), Vector2(20, 20), [[Vector3(0, 2.5, 0), Vector3(6, 0.2, 6)]])
	var tower = room(Vector3.ZERO, Vector2(20, 20))
	await seconds(1)
	var top = wind(tower, 2.5, 2.2, 20, 50)
	tower.bake_navigation_mesh(true)
	await tower.bake_finished
	await expect_arrival(spawn(Vector3(8, 0, 3)), top)
	expect_equal(
		[hall, tower].map(func(each): return each.navigation_mesh.sample_partition_type),
		[NavigationMesh.SAMPLE_PARTITION_WATERSHED, NavigationMesh.SAMPLE_PARTITION_MONOTONE]
	)
