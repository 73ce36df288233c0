extends "../building.gd"
## With physics on a thread of its own, changes to bodies and shapes reach queries late.


# each: body, threaded
func test_npcs_that_have_just_appeared_walk_see_and_fight():
	room(Vector3.ZERO, Vector2(20, 20), [[Vector3(0, 1, 0), Vector3(4, 2, 1)]])
	var thief = intruder(Vector3(0, 0, -8))
	await seconds(0.5)
	var npc = spawn(Vector3(0, 0.5, 4))
	npc.weapons = [weapon("knife")] as Array[DaisyWeapon]
	await expect_arrival(npc, Vector3(0, 0, -6.8))
	await expect_attack(npc, thief)
	expect(npc.get_knowledge_of(thief).is_certain)


# each: threaded
func test_a_flier_and_a_new_size_of_body():
	room(Vector3.ZERO, Vector2(20, 20), [[Vector3(0, 1, 0), Vector3(4, 2, 1)]])
	var drone = spawn(Vector3(0, 1, 4), "drone")
	await expect_arrival(drone, Vector3(0, 1, -4))
	drone.profile.radius *= 1.5
	await expect_arrival(drone, Vector3(0, 1, 4))


# each: threaded
func test_calls_from_outside_the_physics_step():
	room(Vector3.ZERO, Vector2(20, 20))
	var camera = Camera3D.new()
	camera.position = Vector3(0, 2, 9)
	add_child(camera)
	var npc = spawn()
	npc.receive_order(DaisyOrder.move_to(Vector3(0, 0, -9)))
	await seconds(1.5)
	await get_tree().process_frame
	expect(not npc.teleport_if_unseen(Vector3(1, 0, 0)))
	npc.report_stuck(&"blocked")
	await seconds(0.1)
