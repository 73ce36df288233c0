extends "../watching.gd"

var wood
var hills
var eye


func hunt():
	open("res://scenes/scale/populations.tscn")
	wood = level.get_node("Wildlife/Wood")
	hills = level.get_node("Wildlife/Hills")
	eye = level.get_node("Hunter/Viewer")
	wood.appeared.connect(func(npc, activity): heard.append([npc.global_position, activity]))


func test_members_appear_out_of_view_in_the_numbers_of_the_count():
	hunt()
	eye.look_at(Vector3(-12, 1.6, 0))
	await seconds(4)
	expect_equal(wood.get_members().size(), 12)
	for each in heard:
		var way = (each[0] - eye.global_position) * Vector3(1, 0, 1)
		var ray = PhysicsRayQueryParameters3D.create(
			eye.global_position, each[0] + Vector3.UP * 0.4
		)
		var is_covered = not get_world_3d().direct_space_state.intersect_ray(ray).is_empty()
		expect(is_covered or way.angle_to(-eye.global_basis.z) > deg_to_rad(50), "out of view")
		expect(each[0].x < -1 and absf(each[0].y) < 0.01, "on the ground of its region")
	expect_equal(heard.filter(func(each): return each[1] == &"foraging").size(), 9)
	expect_equal(wood.get_activity_count(&"foraging"), 9.0)
	var fox = wood.get_members()[0]
	expect_equal([fox.blackboard.get_value(&"activity"), fox.activity != ""], [&"foraging", true])
	eye.global_position = Vector3(49, 0, 0)  # half of the wood is in reach
	eye.rotation = Vector3.ZERO
	await seconds(2)
	expect_between(wood.get_members().size(), 4, 7)
	eye.global_position = Vector3(500, 0, 0)
	await seconds(2)
	expect_equal([wood.get_child_count(), wood.count], [0, 12.0])


func test_hunting_depletes_a_region_and_it_recovers():
	hunt()
	wood.neighbours.clear()
	wood.recovery_time = 10
	await seconds(2)
	for fox in wood.get_members().slice(2):
		fox.die()
	await ticks(11)
	expect_between(wood.count, 2, 2.4)
	await seconds(10)
	expect_near(wood.count, 7, 0.4)
	expect_equal(wood.get_members().size(), 7)
	wood.pass_time(3600)
	await seconds(1.5)
	expect_equal([wood.get_members().size(), wood.count], [12, 12.0])


func test_migration_evens_regions_out_and_makes_nobody():
	hunt()
	eye.enabled = false
	for region in [wood, hills]:
		region.recovery_time = 0
	wood.count = 0
	wood.migration_time = 3
	await seconds(3.2)
	expect_near(wood.count, 3, 0.4)
	expect_near(wood.count + hills.count, 12, 1e-6)
	Daisy.freeze_background()
	var before = wood.count
	await seconds(1)
	expect_equal([wood.count, wood.get_child_count()], [before, 0])


func test_a_save_keeps_the_count_and_who_is_there():
	hunt()
	await seconds(2)
	wood.get_members()[0].die()
	wood.get_members()[0].blackboard.set_value(&"marked", 7)
	var id = wood.get_members()[0].save_id
	var bytes = await Daisy.save_state()
	for fox in wood.get_members():
		fox.free()
	await seconds(1)
	await load_again(bytes)
	expect_near(wood.count, 11, 0.1)
	expect_equal([wood.get_members().size(), wood.get_child_count()], [11, 12])
	expect_equal(
		[wood.get_members()[0].save_id, wood.get_members()[0].blackboard.get_value(&"marked")],
		[id, 7]
	)


# error: the members of Wood have nowhere to appear
# error: Wood has no activity forraging
func test_mistakes_are_named():
	hunt()
	wood.navigation_layers = 2
	expect_equal(wood.get_activity_count(&"forraging"), 0.0)
	await seconds(6)
