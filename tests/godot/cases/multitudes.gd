extends "../watching.gd"

var eye
var crowd


func gather(count = 60, with_path = false):
	yard()
	eye = viewer(Vector3(0, 0, 60), 360.0)
	crowd = DaisyCrowd.new()
	crowd.name = "Crowd"
	crowd.count = count
	crowd.size = Vector3(56, 4, 36)
	crowd.route_count = 6
	crowd.traits.assign({&"name": PackedStringArray(["Ada", "Bram", "Cleo", "Dov", "Edda"])})
	crowd.schedule.assign({8.0: &"work", 18.0: &"home"})
	if with_path:
		var path = Path3D.new()
		path.curve = Curve3D.new()
		for point in [Vector3(-20, 0, 5), Vector3(20, 0, 5)]:
			path.curve.add_point(point)
		crowd.add_child(path)
	add_child(crowd)
	await crowd.populated
	await ticks(8)


## The transform and the colour of each instance, as the renderer has them.
func drawn():
	var found = []
	for model in crowd._crowd_runtime.models:
		var data = model.multimesh.buffer
		for at in range(0, model.multimesh.visible_instance_count * 16, 16):
			var back = Vector3(data[at + 2], data[at + 6], data[at + 10])
			var place = Vector3(data[at + 3], data[at + 7], data[at + 11])
			found.append(
				{
					"place": place,
					"back": back,
					"color": Color(data[at + 12], data[at + 13], data[at + 14])
				}
			)
	return found


func drawn_at(place):
	var all = drawn()
	all.sort_custom(func(a, b): return a.place.distance_to(place) < b.place.distance_to(place))
	return all[0]


func looks(person):
	return [person.index, person.person_seed, person.color, person.pace, person.traits]


func test_members_are_drawn_where_their_seeds_say_and_keep_out_of_walls():
	await gather()
	eye.position.z = 30
	crowd.most_promoted = 0
	var before = range(60).map(func(index): return crowd.get_person(index).position)
	await seconds(0.5)
	expect_equal([drawn().size(), crowd.get_child_count()], [60, 0])
	var paces = {}
	for index in 60:
		var person = crowd.get_person(index)
		var figure = drawn_at(person.position)
		expect_between(figure.place.distance_to(person.position), 0, 0.15)
		var way = person.position - before[index]
		if way.length() > person.pace * 0.49 and figure.place.distance_to(person.position) < 0.001:
			expect(
				figure.color.is_equal_approx(person.color) and figure.back.dot(way) < 0, "its looks"
			)
			paces[snappedf(way.length() * 2, 0.1)] = true
		expect_near(person.position.y, 0, 0.05)
		expect(
			absf(person.position.x) > 0.2 or absf(person.position.z + 12) > 6, "clear of the wall"
		)
	expect(paces.size() > 3, "paces of their own")
	expect_equal(crowd.find_member(crowd.get_person(17).position), 17)
	expect_equal(crowd.find_member(Vector3(0, 30, 0)), -1)
	crowd.draw_distance = 25
	await ticks(8)
	expect_between(drawn().size(), 1, 45)


func test_a_promoted_member_is_the_same_individual_each_time():
	await gather(1, true)
	var first = looks(crowd.get_person(0))
	crowd.promoted.connect(func(_npc, person): heard.append(looks(person)))
	crowd.demoting.connect(func(_npc, _person): heard.append("back"))
	for _visit in 3:
		eye.position = crowd.get_person(0).position + Vector3(0, 0, 3)
		var last = crowd.get_person(0).position
		for tick in 200:
			if tick == 120:
				expect(crowd.get_npc(0) is NPCEntity and drawn().is_empty(), "an NPC in its place")
				expect_near(crowd.get_npc(0).velocity.length(), first[3], 0.05)
				eye.position.z += 30
			await ticks(1)
			expect_between(crowd.get_person(0).position.distance_to(last), 0, 0.15)
			expect(crowd.get_child_count() + drawn().size() > 1, "it is never missing")
			last = crowd.get_person(0).position
		expect_equal([crowd.get_npc(0), crowd.get_child_count(), drawn().size()], [null, 1, 1])
		expect_between(drawn()[0].place.distance_to(last), 0, 0.1)
	expect_equal(heard, [first, "back", first, "back", first, "back"])


func test_the_nearest_are_promoted_up_to_the_cap():
	await gather(200, true)
	crowd.most_promoted = 5
	crowd.npc_scene = load("res://scenes/parts/soldier.tscn")
	eye.position = Vector3(0, 0, 5)
	await seconds(0.5)
	expect_equal([crowd.get_promoted().size(), drawn().size()], [5, 195])
	for index in crowd.get_promoted():
		expect(crowd.get_npc(index).get_parent() is CharacterBody3D)
		expect_between(crowd.get_person(index).position.distance_to(eye.position), 0, 2)


func test_details_follow_the_seed_and_the_time_of_day():
	await gather()
	var everyone = func(): return range(60).map(crowd.get_person)
	var at_work = func():
		return everyone.call().filter(func(each): return each.activity == &"work").size()
	var found = []
	for hour in [3.0, 8.0, 12.0, 20.0]:
		Daisy.world.time_of_day = hour
		found.append(at_work.call())
	expect_equal([found[0], found[2], found[3]], [0, 60, 0])
	expect_between(found[1], 15, 45)
	Daisy.world.day_length = 24
	await seconds(5)
	expect_near(Daisy.world.time_of_day, 1, 0.05)
	var before = everyone.call().map(looks)
	crowd.crowd_seed = 2
	expect(everyone.call().map(looks) != before, "other people")
	crowd.crowd_seed = 1
	expect_equal(everyone.call().map(looks), before)


func test_an_inspected_or_busy_member_stays_and_a_dead_one_never_returns():
	await gather(3)
	var npcs = [0, 1, 2].map(crowd.promote)
	npcs[1].receive_order(DaisyOrder.wait(3))
	npcs[2].die()
	crowd.release(1)
	crowd.release(2)
	await seconds(2)
	expect_equal(crowd.get_promoted(), [0, 1, 2])
	eye.position.z = 600
	await seconds(3)
	expect_equal(crowd.get_promoted(), [0])
	crowd.release(0)
	await seconds(0.5)
	eye.position.z = 60
	await seconds(0.5)
	expect_equal([drawn().size(), crowd.get_person(2).is_gone, crowd.promote(2)], [2, true, null])


func test_a_save_keeps_the_crowd():
	await gather(20)
	Daisy.world.time_of_day = 7
	crowd.promote(3).perceive_hearing(Vector3(1, 0, 1))
	crowd.promote(4).free()
	await seconds(1)
	var places = range(20).map(func(index): return crowd.get_person(index).position)
	var bytes = await Daisy.save_state()
	crowd.free()
	level.free()
	eye.free()
	Daisy.world.time_of_day = 12
	await ticks(12)
	await gather(20)
	crowd.promote(9)
	crowd.rebuild_routes()
	await load_again(bytes)
	expect(crowd.is_populated, "the load waits for the routes")
	expect_equal(
		[crowd.get_promoted(), crowd.get_person(4).is_gone, Daisy.world.time_of_day],
		[[3], true, 7.0]
	)
	expect_equal(crowd.get_npc(3).get_knowledge()[0].position, Vector3(1, 0, 1))
	for index in range(20).filter(func(each): return each != 4):
		expect_between(crowd.get_person(index).position.distance_to(places[index]), 0, 0.3)
	await ticks(8)
	expect_equal(drawn().size(), 18)


# alone
# error: the server ended unexpectedly
func test_a_new_server_takes_over_crowds_tiers_and_influence():
	await gather(20)
	eye.position.z = 80
	crowd.promote(3)
	var commander = chief(
		[
			"def on_event(self, name): self.announce('threat', self.influence('threat').at(Vector3()))"
		]
	)
	var far = recruit(commander, Vector3(0, 0, 900))
	Daisy.add_influence(&"threat", Vector3.ZERO, 1.0, 5.0, 1e6)
	await seconds(2)
	OS.execute("sh", ["-c", "kill -9 %d" % Daisy.server_pid])
	await Daisy.server_ready
	await seconds(1)
	expect_equal([drawn().size(), far.tier], [19, Tier.MINIMAL])
	expect_between(
		drawn_at(crowd.get_person(5).position).place.distance_to(crowd.get_person(5).position),
		0,
		0.15
	)
	commander.send_event(&"look")
	await until(commander, &"threat")
	expect_near(said(commander, &"threat")[0], 1, 0.01)
	eye.position.z = 899
	await reach_tier(far, Tier.HIGH)


# error: has no member 5. Use a number from 0 to 4
# error: the NPC Scene of Crowd holds no NPCEntity
# error: the crowd Crowd has nowhere to walk
func test_mistakes_are_named():
	await gather(5, true)
	expect_equal(crowd.get_person(5), null)
	crowd.npc_scene = load("res://scenes/parts/flag.tscn")
	eye.position = crowd.get_person(0).position
	await seconds(1)
	crowd.get_child(0).curve.clear_points()
	crowd.rebuild_routes()
	await ticks(8)
	expect_equal([crowd.is_populated, drawn()], [false, []])


func test_routes_are_not_laid_out_on_the_last_levels_navmesh():
	await gather()
	var routes = crowd._crowd_runtime.loops.routes.duplicate()
	for delay in 6:
		await ticks(delay)
		for node in [crowd, level, eye]:
			node.free()
		await gather()
		expect_equal(crowd._crowd_runtime.loops.routes, routes)


# error: The Schedule has the hour 700
# error: The trait name has no choices
# error: Slowest is above Fastest
# error: nowhere to walk. Put its origin on a navmesh
func test_bad_details_and_a_box_beside_the_navmesh_are_named():
	yard()
	crowd = DaisyCrowd.new()
	crowd.schedule.assign({700.0: &"work"})
	crowd.traits.assign({&"name": PackedStringArray()})
	crowd.slowest = 3
	crowd.position.x = 500
	add_child(crowd)
	await seconds(2)
	expect(not crowd.is_populated)


func test_freezing_and_marks_end_with_the_scene():
	var stage = get_tree().current_scene
	var scene = Node.new()
	get_tree().root.add_child(scene)
	get_tree().current_scene = scene
	Daisy.freeze_background()
	Daisy.add_influence(&"threat", Vector3.ZERO)
	await ticks(2)
	scene.free()
	get_tree().current_scene = stage
	expect_equal([Daisy.is_background_frozen, Daisy._core.ambient.influences.save()], [false, []])


func test_the_example_names_those_whom_the_player_passes():
	open("res://scenes/scale/crowd.tscn")
	await seconds(4)
	var tags = level.get_node("Crowd").find_children("*", "Label3D", true, false)
	expect(tags and tags.all(func(tag): return tag.text.ends_with("running errands")), tags)


func test_flocks_and_traffic_follow_their_curves_and_freeze():
	open("res://scenes/scale/ambience.tscn")
	eye = viewer(Vector3(0, 0, 60))
	var traffic = level.get_node("Traffic")
	var flock = level.get_node("Flock")
	var poses = func(swarm): return range(swarm.count).map(swarm.get_member_transform)
	for _sample in 12:
		var before = poses.call(traffic) + poses.call(flock)
		await ticks(6)
		var after = poses.call(traffic) + poses.call(flock)
		for index in after.size():
			var way = after[index].origin - before[index].origin
			expect(way.normalized().dot(-after[index].basis.z) > 0.7, "it faces its way")
		for car in after.slice(0, 10):
			var middle = traffic.curve.get_closest_point(car.origin)
			expect_between((car.origin - middle).dot(car.basis.x), 1, 1.3)
		for bird in after.slice(10):
			expect_between(bird.origin.distance_to(after[10].origin), 0, 2 * flock.radius)
		await ticks(30)
	expect(traffic._model.visible and traffic._model.multimesh.instance_count == 10)
	Daisy.freeze_background()
	var frozen = poses.call(flock)
	eye.rotation.y = PI
	await seconds(0.5)
	expect_equal([poses.call(flock), traffic._model.visible], [frozen, false])
	var bytes = await Daisy.save_state()
	Daisy.thaw_background()
	await seconds(0.5)
	expect(poses.call(flock) != frozen, "it goes on")
	Daisy.freeze_background()
	await load_again(bytes)
	expect_between(poses.call(flock)[3].origin.distance_to(frozen[3].origin), 0, 0.001)


func test_the_city_has_everything():
	level = load("res://scenes/scale/city.tscn").instantiate()
	level.watchmen = 150
	level.get_node("Crowd").route_count = 32
	add_child(level)
	crowd = level.get_node("Crowd")
	await seconds(4)
	expect([2, 3, 4].all(func(tier): return Daisy.get_tier_count(tier) > 0), "tiers")
	expect(drawn().size() > 3000 and crowd.get_promoted(), "a crowd")
