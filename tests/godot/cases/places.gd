extends "../deciding.gd"
## Position queries, in the yard: a wall from (0, -18) to (0, -6), and a pen around (20, -12).


func test_points_are_filtered_and_scored():
	yard()
	await seconds(0.5)
	var west = "[-4, 0, -12]"
	var east = "[3, 0, -12]"
	var south = "[-4, 0, -2]"
	var among = "[%s, %s, [20, 0, -12]]" % [east, south]
	for row in [
		["{by_distance: {weight: -1}}", Vector3(3, 0, -12)],
		["{by_distance: {weight: 1}}", Vector3(-4, 0, -2)],  # the pen cannot be reached
		["{by_path: -1}", Vector3(-4, 0, -2)],
		["{by_path: {least: 12}}", Vector3(3, 0, -12)],
		["{hidden_from: %s}" % west, Vector3(3, 0, -12)],
		["{visible_from: %s}, {by_distance: {weight: -1}}" % west, Vector3(-4, 0, -2)],
		[
			"{visible_from: {place: %s, weight: 0.5}}, {by_distance: {weight: -1}}" % west,
			Vector3(3, 0, -12)
		],
		["{by_distance: {to: %s, least: 1}}" % east, Vector3(-4, 0, -2)],
	]:
		var npc = _ask(among, row[0], Vector3(-4, 0, -12))
		await until(npc, &"decided")
		expect_between(npc.blackboard.get_value(&"spot").distance_to(row[1]), 0, 0.05)
		expect_equal(npc.get_decisions()[0].rejected["out of reach"], "1 points")


func test_it_says_why_no_point_is_left():
	yard()
	await seconds(0.5)
	var npc = _ask("{ring: 3}", "{hidden_from: home}", Vector3(10, 0, 10))
	await until(npc, &"decided")
	expect_equal(
		str(npc.get_decisions()[0]),
		"nothing (no point is left); not fail 'hidden from home' (12 points)"
	)


func test_each_shape_of_points():
	yard()
	await seconds(0.5)
	var here = Vector3(10, 0, 10)
	for row in [["{ring: 4}", 4], ["{disc: 4}", 4], ["{grid: {spacing: 2, across: 3}}", sqrt(8)]]:
		var npc = _ask(row[0], "{by_distance: {weight: 1}}", here)
		await until(npc, &"decided")
		expect_near(npc.blackboard.get_value(&"spot").distance_to(here), row[1], 0.05)


func test_markers_by_heading_and_by_a_function():
	yard()
	var player = intruder(Vector3(10, 0, 4))
	player.rotation.y = PI / 2
	var commander = chief(
		[
			"stops = stops_of(lambda npc: npc.commander.node)",
			"behaviour = steps(sees_hostile, find_place('ahead', stops, by_heading(hostile)),",
			"    find_place('own', stops, by_function(lambda npc, point: point.z)), idle)",
		]
	)
	for at in [Vector3(14, 0, 4), Vector3(6, 0, 4), Vector3(10, 0, 8)]:
		marker(at).reparent(commander)
	var npc = recruit(commander, Vector3(10, 0, 10))
	await seconds(2)
	expect_equal(npc.blackboard.get_value(&"ahead").round(), Vector3(6, 0, 4))
	expect_equal(npc.blackboard.get_value(&"own").round(), Vector3(10, 0, 8))


func test_queries_keep_within_the_path_quota():
	yard()
	await seconds(0.5)
	var npcs = range(10).map(
		func(_index): return _ask("{ring: {radius: 4, count: 64}}", "by_chance", Vector3(10, 0, 10))
	)
	await until(npcs[-1], &"decided")
	var took = times(npcs[-1], &"decided")[0] - times(npcs[0], &"decided")[0]
	expect_near(took * 60, 9 * 64 / 16.0, 2)


func _ask(among, criteria, at):
	var query = "{find_place: {into: spot, among: %s, criteria: [%s]}}" % [among, criteria]
	return recruit(chief("behaviour: {steps: [%s, idle]}" % query), at)


func test_a_patrol_on_an_open_path_goes_on_while_any_stop_can_be_reached():
	yard()
	var commander = chief(["behaviour = steps(announce('began'), patrol)"])
	var path = Path3D.new()
	path.curve = Curve3D.new()
	for x in [3, 6, 100, 110, 120]:
		path.curve.add_point(Vector3(x, 0, 5))
	commander.add_child(path)
	var npc = recruit(commander, Vector3(0, 0, 5))
	await seconds(10)
	expect_equal(said(npc, &"began").size(), 1)
