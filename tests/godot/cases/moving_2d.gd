extends "../planar.gd"

const FIELD := [
	"..............",
	"..............",
	"..............",
	"..............",
	"..............",
	"..............",
	"..............",
]


func repaths():
	return heard.filter(func(each): return each[0] == &"order_repathed").size()


func test_each_kind_of_body_walks_round_a_wall_and_stays_upright():
	lay()
	for kind in ["character", "rigid", "steered", "gliding"]:
		var npc = walker(cell(5, 3), kind)
		var body = npc.get_parent() if npc.get_parent() != plane else npc
		await expect_walk(npc, cell(9, 3))
		expect_equal(body.global_rotation, 0.0)
		expect(npc.look_direction.y < -0.5, "%s looks up, not %s" % [kind, npc.look_direction])
		await expect_no_path(npc, cell(14, 1))
		body.free()
	expect_equal(repaths(), 0)


func test_a_square_body_does_not_snag_on_the_corners_of_a_winding_corridor():
	lay(["#######", "#.#...#", "#.#.#.#", "#...#.#", "#######"])
	var npc = walker(cell(1, 1), "character", Vector2(24, 24))
	var places = await trace(npc, cell(5, 3))
	var slow = range(1, places.size()).filter(
		func(at): return places[at].distance_to(places[at - 1]) < 1.0
	)
	var under_way = slow.filter(
		func(at): return places[at].distance_to(cell(1, 1)) > 8 and at < places.size() - 8
	)
	expect_equal([under_way, repaths()], [[], 0])


func test_a_body_that_is_wider_than_the_gap_has_no_path():
	lay()
	await expect_no_path(walker(cell(3, 3), "character", 20.0), cell(10, 4))
	await expect_walk(walker(cell(5, 6), "character", 9.0), cell(10, 6))


func test_isometric_and_hexagonal_tiles():
	for tile_shape in [TileSet.TILE_SHAPE_ISOMETRIC, TileSet.TILE_SHAPE_HEXAGON]:
		lay(ROOM, Tiles.make_set(64, tile_shape))
		var npc = walker(cell(5, 5), "character", 8.0)
		await expect_walk(npc, cell(9, 5))
		await expect_no_path(npc, cell(14, 1))
		npc.get_parent().free()
		map.free()
	expect_equal(repaths(), 0)


func test_a_scaled_and_moved_tile_map_with_its_walls_on_a_layer_above():
	var tiles = Tiles.make_set(16)
	lay(FIELD, tiles)
	var walls = Tiles.make_map(
		["", "", "      #", "      #", "      #", "      #", "      #"], tiles
	)
	map.add_child(walls)
	map.transform = Transform2D(0.0, Vector2(2, 2), 0.0, Vector2(-500, -300))
	var places = await trace(walker(cell(4, 5), "gliding", 0, plane), cell(8, 5))
	expect(places.any(func(at): return at.y < cell(6, 2).y - 16), "a way round the wall's top")
	expect_equal(repaths(), 0)


func test_tiles_that_change_in_play_are_respected():
	lay()
	var npc = walker(cell(5, 3))
	await expect_no_path(npc, cell(14, 1))
	map.set_cell(Vector2i(13, 1), 0, Tiles.FLOOR)
	map.set_cell(Vector2i(7, 3), 0, Tiles.FLOOR)
	var places = await trace(npc, cell(14, 1))
	expect(places.all(func(at): return at.y < cell(7, 5).y), "the short way through the new gap")
	var order = npc.receive_order(DaisyOrder.move_to(cell(2, 3)))
	await seconds(0.5)
	map.set_cell(Vector2i(7, 3), 0, Tiles.WALL)
	await expect_end(order, DaisyOrder.COMPLETED)
	map.set_cell(Vector2i(7, 7), 0, Tiles.WALL)
	await expect_no_path(npc, cell(10, 3))


func region(rect, parent = plane):
	var node = NavigationRegion2D.new()
	node.navigation_polygon = NavigationPolygon.new()
	var right = Vector2(rect.size.x, 0)
	node.navigation_polygon.vertices = [
		rect.position, rect.position + right, rect.end, rect.end - right
	]
	node.navigation_polygon.add_polygon([0, 1, 2, 3])
	return put(node, Vector2.ZERO, parent)


func test_plain_regions_with_costs_and_layers():
	region(Rect2(0, 0, 100, 300))
	var marsh = region(Rect2(100, 100, 100, 200))
	var bridge = region(Rect2(100, 0, 100, 100))
	region(Rect2(200, 0, 100, 300))
	marsh.travel_cost = 20.0
	var npc = walker(Vector2(50, 200), "steered")
	var places = await trace(npc, Vector2(250, 200))
	expect(places.any(func(at): return at.y < 105), "the way over the bridge")
	bridge.navigation_layers = 2
	await seconds(0.5)
	places = await trace(npc, Vector2(50, 200))
	expect(places.all(func(at): return at.y > 150), "the way through the marsh")


func test_areas_have_costs_and_deep_water_needs_a_swimmer():
	lay(FIELD)
	var area = DaisyArea2D.new()
	area.kind = DaisyArea2D.Kind.DANGER
	area.size = Vector2(96, 192)
	put(area, cell(6, 4))
	var npc = walker(cell(3, 4))
	var places = await trace(npc, cell(9, 4))
	expect(places.any(func(at): return at.y < cell(6, 1).y + 4), "a way round the danger")
	area.kind = DaisyArea2D.Kind.DEEP_WATER
	area.size = Vector2(96, 600)
	await expect_no_path(npc, cell(3, 4))
	npc.profile.can_swim = true
	await expect_walk(npc, cell(3, 4))


func test_a_link_leads_over_a_wall_and_tells_the_game_in_pixels():
	lay()
	var link = NavigationLink2D.new()
	link.start_position = cell(12, 1)
	link.end_position = cell(14, 1)
	put(link)
	var npc = walker(cell(10, 2))
	var crossed = []
	npc.link_crossed.connect(crossed.append)
	await expect_walk(npc, cell(14, 1))
	await ticks(2)
	expect_equal([crossed[0].node, crossed[0].node_2d], [link, link])
	expect_near(crossed[0].start, cell(12, 1), 4)
	expect_near(crossed[0].end_2d, cell(14, 1), 4)
	link.enabled = false
	await expect_no_path(npc, cell(10, 2))


func test_a_daisy_region_bakes_from_colliders_and_follows_them():
	var baked = DaisyNavRegion2D.new()
	for wall in [
		Rect2(0, -100, 420, 20),
		Rect2(0, 100, 420, 20),
		Rect2(-200, 0, 20, 200),
		Rect2(200, 0, 20, 200)
	]:
		solid(wall.position, wall.size, baked)
	var screen = solid(Vector2(0, 30), Vector2(20, 140), baked)
	put(baked)
	var npc = walker(Vector2(-60, 60))
	var places = await trace(npc, Vector2(60, 60))
	expect(places.any(func(at): return at.y < -45), "a way round the screen")
	expect(baked.navigation_polygon.get_polygon_count() > 0, "a polygon for the game's own agents")
	solid(Vector2(0, -60), Vector2(20, 70), baked)
	await expect_no_path(npc, Vector2(-60, 60))
	screen.free()
	await expect_walk(npc, Vector2(-60, 60))
	expect_equal(repaths(), 0)


func test_a_daisy_region_bakes_tiles_that_have_no_navigation():
	lay(ROOM, Tiles.make_set(32, TileSet.TILE_SHAPE_SQUARE, false))
	put(DaisyNavRegion2D.new())
	var obstacle = NavigationObstacle2D.new()
	obstacle.vertices = [Vector2(-20, -20), Vector2(20, -20), Vector2(20, 20), Vector2(-20, 20)]
	obstacle.affect_navigation_mesh = true
	var npc = walker(cell(5, 5))
	await expect_walk(npc, cell(9, 5))
	put(obstacle, cell(7, 7))
	await expect_no_path(npc, cell(5, 5))


# error: no navmesh to walk on. Add a DaisyNavRegion2D
func test_a_level_without_navigation_says_so():
	lay(ROOM, Tiles.make_set(32, TileSet.TILE_SHAPE_SQUARE, false))
	await expect_no_path(walker(cell(2, 2)), cell(5, 5))


func test_an_unbaked_crate_is_walked_round_and_a_plug_blocks():
	lay()
	solid(cell(3, 4), Vector2(32, 32))
	var npc = walker(cell(3, 2))
	await expect_walk(npc, cell(3, 6))
	solid(cell(7, 7), Vector2(32, 32))
	await expect_end(
		npc.receive_order(DaisyOrder.move_to(cell(10, 7))), DaisyOrder.STUCK, &"blocked"
	)


func test_a_body_that_presses_against_another_stands_still():
	hall()
	var other = put(shape(CharacterBody2D.new(), 12.0), cell(6, 5))
	var npc = walker(cell(4, 5) + Vector2(0, 3))
	var order = DaisyOrder.move_to(other.position + Vector2(-4, 0))
	order.arrival_distance = 0.1
	npc.receive_order(order)
	await expect_soon(
		func(): return npc.global_position.distance_to(other.position) < 25, "contact"
	)
	await ticks(10)
	var fastest = 0.0
	for _tick in 20:
		await ticks(1)
		fastest = maxf(fastest, npc.velocity.length())
	expect(fastest < 16, "no shaking, not %s pixels a second" % fastest)


func test_npcs_avoid_each_other_and_the_games_own_agents():
	hall(14, 6)
	var stranger = put(Node2D.new(), cell(4, 3))
	var agent = NavigationAgent2D.new()
	agent.avoidance_enabled = true
	agent.radius = 14
	stranger.add_child(agent)
	agent.target_position = stranger.position
	var one = walker(cell(2, 3), "steered")
	var other = walker(cell(12, 3), "steered")
	var orders = [
		one.receive_order(DaisyOrder.move_to(cell(12, 3))),
		other.receive_order(DaisyOrder.move_to(cell(2, 3)))
	]
	var least = Vector2.INF
	while orders.any(func(order): return order.outcome == DaisyOrder.PENDING):
		least = least.min(
			Vector2(
				one.position.distance_to(other.position),
				one.position.distance_to(stranger.position)
			)
		)
		await ticks(1)
	expect_equal(
		orders.map(func(order): return order.outcome), [DaisyOrder.COMPLETED, DaisyOrder.COMPLETED]
	)
	expect(least.x > 22 and least.y > 22, "room between them, not %s" % least)


func test_the_games_own_controller_moves_the_body_and_daisy_turns_the_eyes():
	lay()
	var npc = walker(cell(5, 5))
	npc.drive_mode = NPCEntity2D.DRIVE_MANUAL
	var body = npc.get_parent()
	var order = npc.receive_order(DaisyOrder.move_to(cell(9, 5)))
	var fastest = 0.0
	while order.outcome == DaisyOrder.PENDING:
		body.velocity = npc.desired_velocity
		body.move_and_slide()
		fastest = maxf(fastest, npc.velocity.length())
		await ticks(1)
	expect_equal(order.outcome, DaisyOrder.COMPLETED)
	expect_between(fastest / 32 / npc.profile.walk_speed, 0.95, 1.05)
	await expect_end(npc.receive_order(DaisyOrder.look_at(cell(9, 7))), DaisyOrder.COMPLETED)
	expect_between(npc.global_rotation, 1.2, 1.9)


func test_turn_body_turns_the_body():
	hall()
	var npc = walker(cell(5, 5))
	npc.turn_body = true
	await expect_end(npc.receive_order(DaisyOrder.look_at(cell(5, 1))), DaisyOrder.COMPLETED)
	expect_between(npc.get_parent().rotation, -1.7, -1.45)
	expect_equal(npc.rotation, 0.0)


func test_follow_interact_and_the_options_of_orders():
	hall()
	var leader = player(cell(10, 6))
	leader.rotation = PI / 2
	var npc = walker(cell(3, 3))
	var order = DaisyOrder.follow(leader)
	order.offset_2d = Vector2(-64, 32)
	order.arrival_distance = 0.3
	order.facing = cell(1, 4)
	npc.receive_order(order)
	await seconds(6)
	expect_near(npc.global_position, leader.position + Vector2(-32, -64), 20)
	expect_equal([order.target, order.target_2d, order.facing], [leader, leader, cell(1, 4)])
	expect(npc.look_direction.x < -0.9, "it faces left")
	var lever = put(Node2D.new(), cell(14, 3))
	put(Marker2D.new(), Vector2(0, 64), lever).name = "StandPoint"
	await expect_end(
		npc.receive_order(DaisyOrder.interact(lever, &"pull", 0.2)), DaisyOrder.COMPLETED
	)
	expect_near(npc.global_position, cell(14, 5))


func test_a_flier_crosses_a_chasm_and_goes_round_walls():
	lay(["...  ...", "... #...", "...  ..."])
	var npc = walker(cell(1, 1))
	npc.profile.flies = true
	await expect_walk(npc, cell(6, 1))


func test_a_rigid_body_that_is_knocked_recovers():
	hall()
	var npc = walker(cell(3, 6), "rigid")
	var order = npc.receive_order(DaisyOrder.move_to(cell(12, 6)))
	await seconds(1.5)
	npc.get_parent().apply_central_impulse(Vector2(0, 130))
	await seconds(0.6)
	expect(npc.global_position.y > cell(3, 7).y, "it is thrown aside")
	await expect_end(order, DaisyOrder.COMPLETED)


func door_at(at, size = Vector2(8, 32)):
	var panel = shape(AnimatableBody2D.new(), size)
	var door = DaisyDoor2D.new()
	panel.add_child(door)
	put(panel, at)
	return door


func test_doors_are_opened_in_each_way_and_locked_ones_are_avoided():
	lay()
	map.set_cell(Vector2i(7, 3), 0, Tiles.FLOOR)
	var npc = walker(cell(5, 3))
	var goals = [cell(9, 3), cell(5, 3), cell(9, 3)]
	for motion in [DaisyDoor2D.Motion.SWING, DaisyDoor2D.Motion.SLIDE, DaisyDoor2D.Motion.LIFT]:
		var door = door_at(cell(7, 3))
		door.motion = motion
		var openers = []
		door.opened.connect(openers.append)
		await ticks(3)
		var places = await trace(npc, goals[motion])
		expect(places.all(func(at): return at.y < cell(7, 5).y), "the way through the door")
		expect_equal(openers, [npc.get_parent()])
		await expect_soon(func(): return not door.is_open, "it is closed behind")
		door.get_parent().free()
	var locked = door_at(cell(7, 3))
	locked.is_locked = true
	await ticks(3)
	var way = await trace(npc, cell(5, 3))
	expect(way.any(func(at): return at.y > cell(7, 6).y), "the way round")
	expect(not locked.is_open, "it stays shut")


func test_a_door_may_fill_a_tile_in_either_direction():
	lay(["#########", "#...#...#", "#.......#", "#...#...#", "######.##", "#.......#", "#.......#"])
	var doors = [door_at(cell(4, 2), Vector2(32, 32)), door_at(cell(6, 4), Vector2(32, 32))]
	var npc = walker(cell(2, 1))
	for motion in [DaisyDoor2D.Motion.SWING, DaisyDoor2D.Motion.SLIDE]:
		for door in doors:
			door.motion = motion
		await expect_walk(npc, cell(2 if motion else 4, 1 if motion else 6))
		await expect_soon(func(): return not (doors[0].is_open or doors[1].is_open), "both shut")
		await seconds(0.7)
	expect_equal(repaths(), 0)


func test_a_thick_leaf_swings_clear_of_the_doorway():
	lay()
	var door = door_at(cell(7, 7), Vector2(15, 32))
	await expect_walk(walker(cell(5, 6), "character", 14.0), cell(10, 7))
	expect_equal([repaths(), door._get_configuration_warnings().size()], [0, 0])


func test_shapes_that_are_tall_or_flat_and_off_the_feet_fit_where_they_can():
	lay(["#######", "#...###", "#...###", "###.###", "#...###", "#......", "#...###", "#######"])
	for size in [Vector2(24, 56), Vector2(24, 6)]:
		var body = shape(CharacterBody2D.new(), size)
		var npc = NPCEntity2D.new()
		body.get_child(0).position.y = -size.y / 2.0
		body.add_child(npc)
		put(body, cell(1, 2) + Vector2(0, 12))
		listen(npc)
		await expect_end(npc.receive_order(DaisyOrder.move_to(cell(1, 5))), DaisyOrder.COMPLETED)
		expect_near(body.get_child(0).global_position, cell(1, 5))
		await (expect_no_path if size.y > 32 else expect_walk).call(npc, cell(6, 5))
		body.free()
	expect_equal(repaths(), 0)


func test_mirroring_the_body_to_flip_its_sprite_does_not_turn_the_eyes():
	hall()
	var npc = walker(cell(8, 5))
	await expect_walk(npc, cell(5, 5))
	npc.get_parent().scale.x = -1
	await ticks(2)
	expect(npc.look_direction.x < -0.9, "it looks left, not %s" % npc.look_direction)
	await expect_walk(npc, cell(5, 2))
	npc.get_parent().transform = Transform2D(0.0, npc.global_position)
	await ticks(2)
	expect(npc.look_direction.y < -0.9, "it looks up, not %s" % npc.look_direction)


func test_a_tile_map_of_walls_alone_has_a_floor_between_them():
	var rows = ROOM.map(func(row): return row.replace(".", " "))
	lay(rows, Tiles.make_set(32, TileSet.TILE_SHAPE_SQUARE, false))
	expect(put(DaisyNavRegion2D.new()).navigation_polygon != null, "no cause for Godot to warn")
	var npc = walker(cell(5, 5))
	await expect_walk(npc, cell(9, 5))
	await expect_no_path(npc, cell(14, 1))


# error: it leads to a place in 2D, and the NPC is in 3D
# error: it leads to a place in 3D, and the NPC is in 2D
func test_an_order_of_the_other_dimension_is_refused():
	hall()
	var npc = walker(cell(3, 3))
	await expect_end(
		npc.receive_order(DaisyOrder.move_to(marker(Vector3.ZERO))),
		DaisyOrder.REFUSED,
		&"invalid_order"
	)
	npc.get_parent().free()
	await expect_end(
		spawn().receive_order(DaisyOrder.move_to(Vector2.ONE)), DaisyOrder.REFUSED, &"invalid_order"
	)
