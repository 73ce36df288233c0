extends "../situation.gd"


# each: body, engine
func test_commits_to_one_of_two_equal_routes():
	stage("equal_routes")
	var goal = level.get_node("Goal")
	# The goal hops from side to side, which makes each way the shorter in turn.
	while npcs.Soldier.global_position.x < 0:
		goal.position.z = 3.0 if goal.position.z < 0 else -3.0
		await seconds(0.4)
	await play_out()
	expect_all_done()
	var box = extent("Soldier")
	expect_between(minf(-box.position.z, box.end.z), 0, 3.1)
	var sideways = tracks.Soldier.filter(func(at): return at.x < 0).map(func(at): return absf(at.z))
	for index in range(1, sideways.size()):
		expect(sideways[index] >= sideways[index - 1] - 0.01, "no change of mind")


# each: body, engine
func test_keeps_walking_through_a_rebake_twice_a_second():
	stage("rebaking")
	var time = await play_out()
	expect_all_done()
	expect_between(walked("Soldier") / (time - 0.2), 2.85, 3.1)
	expect_between(walked("Soldier"), 29, 32)
	expect(NavigationServer3D.map_get_iteration_id(get_world_3d().navigation_map) > 15, "rebakes")


# each: body, engine
func test_a_door_that_shuts_sends_it_the_other_way():
	stage("shutting_door")
	await play_out()
	expect_all_done()
	expect_equal(repaths, 0)
	expect_between(nearest_to("Soldier", Vector3(0, 0, 6)), 0, 0.2)
	expect_between(nearest_to("Soldier", Vector3(0, 0, -4)), 2, 9)


# each: body, engine
func test_the_only_door_shuts_and_a_retry_succeeds_once_it_opens():
	stage("shutting_door")
	level.get_node("FarLink").free()
	expect_between(await play_out(), 1.5, 2.5)
	expect_equal(endings.Soldier, ["no_path"])
	level.get_node("Timer").set_open(true)
	await expect_arrival(npcs.Soldier, level.get_node("Goal"))


# each: body, engine
func test_a_door_that_only_physics_knows_of_sends_it_the_other_way():
	stage("shutting_door")
	level.get_node("Timer").stop()
	level.get_node("NearDoor").is_open = false
	await play_out()
	expect_all_done()
	expect_equal(repaths, 1)


# each: body
func test_goes_round_a_crate_that_was_never_baked():
	yard()
	block(Vector3(5, 1, 0), Vector3(1, 2, 6))
	await expect_arrival(spawn(), Vector3(10, 0, 0))
	expect_equal(heard.map(func(entry): return entry[0]), [&"order_repathed", &"order_completed"])


# each: body
func test_goes_round_such_a_crate_to_a_target_that_is_solid_itself():
	var player = _player_behind_a_crate()
	var approach = DaisyOrder.move_to(player)
	approach.arrival_distance = 1.5
	for order in [approach, DaisyOrder.interact(player)]:
		var npc = spawn()
		await expect_end(npc.receive_order(order), DaisyOrder.COMPLETED)
		expect_between(across(npc.global_position, player.position), 0, 2)
		destroy(npc, true)


# each: body
func test_follows_a_solid_target_round_such_a_crate():
	var player = _player_behind_a_crate()
	var npc = spawn()
	var order = npc.receive_order(DaisyOrder.follow(player))
	await seconds(15)
	expect_equal(npc.current_order, order)
	expect_between(across(npc.global_position, player.position), 0, 3)


# each: avoider, engine
func test_obstacles_that_carve_and_that_are_only_avoided():
	stage("obstacles")
	await play_out()
	expect_all_done()
	expect_between(nearest_to("Soldier", Vector3(-5, 0, 0)), 1.5, 2.6)
	expect_between(nearest_to("Soldier", Vector3(5, 0, 0)), 1.7, 2.6)


func test_a_carving_obstacle_that_moves_is_baked_in_again_unless_that_is_off():
	for rebakes in [true, false]:
		stage("obstacles")
		level.get_node("Level").rebake_for_obstacles = rebakes
		await seconds(0.3)
		level.get_node("Level/Carving").position = Vector3(8, 0, 0)
		await play_out()
		expect_equal(nearest_to("Soldier", Vector3(8, 0, 0)) > 1.5, rebakes)
		level.free()


# each: body, engine
func test_a_teleported_npc_finds_a_new_route():
	yard()
	var npc = spawn(Vector3(10, 0, 5))
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(10, 0, -12)))
	await seconds(1)
	body_of(npc).position = Vector3(-6, 0, -12)
	await expect_end(order, DaisyOrder.COMPLETED)
	expect_equal(heard.size(), 1)


# each: body, engine
func test_the_target_is_freed_mid_order():
	stage("slalom")
	await seconds(1)
	level.get_node("Goal").free()
	await play_out()
	await seconds(1)
	expect_equal(endings.Soldier, ["target_lost"])


# each: engine
func test_reloading_with_replies_in_flight_leaks_nothing():
	var counts = []
	for delay in [40, 0, 1, 2, 3, 4, 5, 6, 9, 40]:
		for scene in ["large_and_small", "ledges", "areas"]:
			npcs.clear()
			stage(scene)
			await ticks(delay)
			level.free()
		await seconds(0.5)
		counts.append(NavigationServer3D.get_maps().map(_count_contents))
	expect_equal(counts[-1], [0, 0])
	expect(endings.values().all(func(each): return each.is_empty()), "no stale event")


func _count_contents(map):
	var count = NavigationServer3D.map_get_agents(map).size()
	count += NavigationServer3D.map_get_regions(map).size()
	return count + NavigationServer3D.map_get_links(map).size()


func test_a_navmesh_that_the_engine_has_dropped_is_given_to_it_again():
	var region = yard().find_children("*", "NavigationRegion3D")[0]
	await ticks(10)
	NavigationServer3D.region_set_navigation_mesh(region.get_rid(), NavigationMesh.new())
	await ticks(10)
	var order = spawn().receive_order(DaisyOrder.move_to(Vector3(3, 0, 0)))
	await seconds(4)
	expect_equal(order.outcome, DaisyOrder.COMPLETED)


func _player_behind_a_crate():
	yard()
	block(Vector3(5, 1, 0), Vector3(1, 2, 6))
	var player = load("res://scenes/parts/intruder.tscn").instantiate()
	player.position = Vector3(10, 0, 0)
	add_child(player)
	return player
