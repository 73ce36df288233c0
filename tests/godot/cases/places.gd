extends "../deciding.gd"
## Position queries, in the yard: a wall from (0, -18) to (0, -6), and a pen around (20, -12).


func test_paths_and_lines_of_sight_come_from_the_level():
	yard()
	await seconds(0.5)
	var among = "[[3, 0, -12], [-4, 0, -2], [20, 0, -12]]"
	for row in [
		["{by_path: -1}", Vector3(-4, 0, -2)],
		["{by_path: {least: 12}}", Vector3(3, 0, -12)],
		["{hidden_from: [-4, 0, -12]}", Vector3(3, 0, -12)],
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
