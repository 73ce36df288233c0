extends "../watching.gd"


func path_cache():
	return Core.current.maps.own_map(get_world_3d()).path_cache


func searches_for(npc, place):
	var before = path_cache().searches
	await expect_arrival(npc, place)
	return path_cache().searches - before


func test_a_path_is_kept_until_the_map_changes():
	await settled(yard())
	var npc = guard(Vector3(-5, 0, -12))
	var counts = []
	for _round in 3:
		npc.position = Vector3(-5, 0, -12)
		counts.append(await searches_for(npc, Vector3(5, 0, -12)))
	expect_equal(counts, [1, 0, 0])
	var region = level.get_node("Level")
	region.get_node("Wall").free()
	region.navigation_mesh = region.navigation_mesh.duplicate()
	region.navigation_mesh.geometry_parsed_geometry_type = (
		NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	)
	region.bake_navigation_mesh(false)
	await settled()
	npc.position = Vector3(-5, 0, -12)
	var began = now()
	expect_equal(await searches_for(npc, Vector3(5, 0, -12)), 1)
	expect_between(now() - began, 3, 3.5)


func test_a_crowd_with_one_goal_shares_a_few_searches():
	await settled(yard())
	var before = path_cache().searches
	var orders = []
	for index in 200:
		var npc = guard(Vector3(-14 + index % 10 * 0.4, 0, -14 + index / 10 * 0.3))
		orders.append(npc.receive_order(DaisyOrder.move_to(Vector3(14, 0, -12))))
	await seconds(11.5)
	expect(
		orders.all(func(order): return order.outcome == DaisyOrder.COMPLETED), "all arrive in time"
	)
	expect_between(path_cache().searches - before, 1, 30)


func test_a_path_behind_a_wall_is_not_joined():
	await settled(yard())
	var goal = Vector3(2, 0, 19)
	for _round in 2:
		await expect_arrival(guard(Vector3(15.8, 0, -12)), goal)
	await settled()
	expect_equal(await searches_for(guard(Vector3(15.4, 0, -11.6)), goal), 0)
	var penned = guard(Vector3(18.1, 0, -12))
	await expect_end(penned.receive_order(DaisyOrder.move_to(goal)), DaisyOrder.STUCK, &"no_path")
	expect_equal(penned.position, Vector3(18.1, 0, -12))


func test_a_prepared_route_needs_no_search():
	yard()
	var stops = [Vector3(-5, 0, -12), Vector3(5, 0, -12), Vector3(5, 0, 0)]
	var npc = guard(stops[0])
	npc.prepare_route(stops)
	await seconds(1.2)
	expect_equal([await searches_for(npc, stops[1]), await searches_for(npc, stops[2])], [0, 0])


# alone
func test_the_paths_that_are_kept_have_a_limit():
	await settled(yard())
	var stops = range(400).map(func(index): return Vector3(-5 + index * 0.02, 0, 0))
	guard(stops[0]).prepare_route(stops)
	await ticks(420)
	expect_equal(path_cache().size(), 256 + 8)


func test_a_patrol_prepares_its_route():
	await settled(yard())
	var commander = chief(DaisyCommander.Role.GUARD, {"pause": 0.0})
	for place in [Vector3(-5, 0, -12), Vector3(5, 0, -12), Vector3(5, 0, 0)]:
		marker(place).reparent(commander)
	var npc = recruit(commander, Vector3(-5, 0, -10))
	await seconds(0.5)
	var before = path_cache().searches
	await seconds(16)
	expect_between(said(npc, &"order_started").size(), 4, 6)
	expect_equal(path_cache().searches, before)
