extends "../situation.gd"


# each: body, engine
func test_an_order_before_the_first_bake():
	stage("early_order")
	await play_out()
	expect_all_done()
	expect_at("Soldier", "Goal")


# each: body, engine
func test_a_deck_overhead_is_reached_by_its_ramp_or_not_at_all():
	stage("deck_overhead")
	await play_out()
	expect_equal(endings, {"Soldier": ["done"], "Stranded": ["no_path"]})
	expect_at("Soldier", "Goal")
	expect_between(walked("Stranded"), 0, 0.01)


# each: body, engine
func test_an_island_inside_a_box():
	stage("island")
	var map = get_world_3d().navigation_map
	await play_out()
	var goal = level.get_node("Goal").position
	expect_between(NavigationServer3D.map_get_closest_point(map, goal).distance_to(goal), 0, 0.6)
	expect_equal(endings.Soldier, ["no_path"])
	expect_between(walked("Soldier"), 0, 0.01)


# each: body, engine
func test_feet_stay_on_a_slope():
	stage("slope")
	await play_out()
	expect_all_done()
	var gaps = tracks.Soldier.map(func(at): return at.y - clampf((7 - absf(at.x)) * 0.7, 0, 3.5))
	expect_between(gaps.min(), -0.06, 0.06)
	expect_between(gaps.max(), 0.0, 0.15)


# each: body, engine
func test_stairs_and_the_highest_steps_that_the_bake_allows():
	stage("stairs")
	expect_between(await play_out(), 13, 19)
	expect_equal([endings.Soldier, repaths], [["done", "done"], 0])
	expect_between(extent("Soldier").end.y, 1.55, 1.75)


# each: body, engine
func test_thirty_metres_a_second():
	stage("slalom")
	npcs.Soldier.profile.walk_speed = 30
	expect_between(await play_out(), 1.5, 2.6)
	await _expect_a_clean_slalom()


# each: body, engine
func test_time_scale_eight():
	Engine.time_scale = 8
	stage("slalom")
	expect_between(await play_out(), 2, 3.2)
	await _expect_a_clean_slalom()


func _expect_a_clean_slalom():
	await seconds(0.5)
	expect_all_done()
	expect_at("Soldier", "Goal")
	var xs = tracks.Soldier.map(func(at): return at.x)
	for index in range(1, xs.size()):
		expect(xs[index] >= xs[index - 1] - 0.01, "no step back at %s" % xs[index])
	expect_between(xs.max(), 12.5, 13.0)


# each: body, engine
func test_a_capsule_gets_round_a_corner_that_its_route_cuts():
	stage("tight_corner")
	await play_out()
	expect_all_done()
	expect_equal(repaths, 0)


# each: body, engine
func test_two_regions_a_step_apart():
	stage("two_regions")
	await play_out()
	expect_equal(endings.Soldier, ["no_path"])


# each: body, engine
func test_walks_and_stands_on_a_ship_faster_than_itself():
	stage("ship")
	await play_out()
	expect_equal([endings.Soldier, repaths], [["done", "done"], 0])
	await seconds(3)
	var offset = npcs.Soldier.global_position - level.get_node("Ship/Stern").global_position
	expect_between(offset.length(), 0, 0.7)
	expect_between(npcs.Soldier.velocity.length(), 0, 0.1)


# each: body, engine
func test_rides_a_lift():
	stage("ship")
	level.get_node("SoldierErrand").free()
	npcs.Soldier.cancel_order()
	level.get_node("Ship").travel = Vector3(0, 20, 0)
	level.get_node("Ship").speed = 1.5
	await seconds(4)
	expect_between(npcs.Soldier.global_position.y, 5.85, 6.15)
