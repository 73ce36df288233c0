extends "../situation.gd"


## Bodies on one layer, as in a new project, collide as well as avoid.
func make_solid():
	for npc in npcs.values():
		if body_of(npc) is CharacterBody3D:
			body_of(npc).collision_layer = 1


func expect_everyone_on_the_navmesh():
	var map = get_world_3d().navigation_map
	var farthest = 0.0
	for track in tracks.values():
		for tick in range(0, track.size(), 10):
			var nearest = NavigationServer3D.map_get_closest_point(map, track[tick])
			farthest = maxf(farthest, across(nearest, track[tick]) + maxf(-track[tick].y, 0))
	expect_between(farthest, 0, 0.15)


# each: avoider, engine
func test_two_meet_exactly_head_on():
	stage("head_on")
	make_solid()
	expect_between(await play_out(), 4, 5.5)
	expect_all_done()
	expect_between(meetings().min(), 0.75, 1.5)


func test_without_avoidance_they_pass_through_each_other():
	stage("head_on")
	await play_out()
	expect_between(meetings().min(), 0, 0.2)


# each: avoider, engine
func test_a_narrow_gap_from_both_sides():
	stage("doorway")
	make_solid()
	var time = await play_out()
	expect_between(time, 5, 25)
	expect_all_done()
	var overlaps = meetings().filter(func(distance): return distance < 0.5)
	# Nothing solid holds plain nodes apart, and one with the right of way may brush through.
	expect_between(overlaps.size(), 0, 0 if body_kind == "character" else meetings().size() / 20)
	expect_everyone_on_the_navmesh()


# each: avoider, engine
func test_twenty_to_one_point_by_a_ledge():
	stage("crowd_by_ledge")
	make_solid()
	var time = await play_out()
	expect_between(time, 3, 16)
	expect_all_done()
	expect_everyone_on_the_navmesh()
	for npc in npcs.values():
		expect_between(across(npc.global_position, level.get_node("Goal").position), 0, 4.5)
		for other in npcs.values():
			expect(npc == other or across(npc.global_position, other.global_position) > 0.5, "room")


# each: avoider, engine
func test_an_idler_in_a_doorway_makes_way_and_one_in_the_open_stays_put():
	open("res://scenes/orders/yard.tscn")
	var sentry = spawn(Vector3(5, 0, 5))
	await expect_arrival(spawn(Vector3(0, 0, 5)), Vector3(10, 0, 5))
	expect_between(across(sentry.global_position, Vector3(5, 0, 5)), 0, 0.01)
	for child in get_children():
		child.free()
	stage("doorway")
	for title in npcs.keys().slice(1):
		body_of(npcs[title]).free()
		npcs.erase(title)
		endings.erase(title)
	npcs.Idler = spawn(Vector3.ZERO)
	tracks.Idler = []
	make_solid()
	expect_between(await play_out(), 3, 9)
	expect_all_done()


func test_a_queue_at_a_shut_door_is_told_promptly_and_patience_ends():
	body_kind = "character"
	stage("doorway")
	make_solid()
	block(Vector3(0, 1, 0), Vector3(0.2, 2, 1.2))
	for npc in npcs.values():
		npc.profile.crowd_patience = 3
	expect_between(await play_out(), 4, 20)
	for each in endings.values():
		expect_equal(each, ["blocked"])
