extends "../situation.gd"


# each: body, engine
func test_the_large_one_goes_round_the_narrow_door():
	stage("large_and_small")
	await play_out()
	expect_all_done()
	expect_between(nearest_to("Soldier", Vector3(0, 0, -5)), 0, 0.4)
	expect_between(extent("Ogre").end.z, 7.3, 9)


func test_the_presets_bake_from_a_shared_source():
	var geometry = marker(Vector3.ZERO)
	block(Vector3(0, -0.5, 0), Vector3(30, 1, 30), geometry)
	var figures = []
	for preset in DaisyNavRegion.Preset.values():
		var region = DaisyNavRegion.new()
		region.preset = preset
		region.source = geometry
		add_child(region)
		await ticks(2)
		var mesh = region.navigation_mesh
		expect_between(
			mesh.vertices[0].abs().x, 14.8 - mesh.agent_radius, 15.01 - mesh.agent_radius
		)
		figures.append([mesh.agent_max_slope, snappedf(mesh.agent_height, 0.5)])
	expect_equal(figures, [[45.0, 2.0], [35.0, 3.0]])
	await expect_arrival(spawn(Vector3.ZERO, "ogre"), Vector3(5, 0, 0))


# each: body, engine
func test_mud_is_gone_round_and_deep_water_is_for_swimmers():
	stage("areas")
	await play_out()
	expect_all_done()
	expect_between(nearest_to("Soldier", Vector3(-7, 0, 0)), 3.2, 9)
	for at in tracks.Soldier.filter(func(at): return absf(at.x - 5) < 1.7):
		expect_between(at.z, 6.2, 9.8)
	expect_between(walked("Otter"), 12, 13.2)


# error: had to parse RenderingServer meshes at runtime
func test_csg_that_is_added_after_its_region_is_baked():
	var region = DaisyNavRegion.new()
	add_child(region)
	var ground = CSGBox3D.new()
	ground.size = Vector3(20, 1, 20)
	ground.position.y = -0.5
	ground.use_collision = true
	region.add_child(ground)
	await expect_arrival(spawn(), Vector3(5, 0, 0))


func test_area_costs_can_change_in_play():
	stage("areas")
	await play_out()
	var mud = level.get_node("Level/Mud")
	var npc = npcs.Soldier
	for setting in [[DaisyArea.Kind.ROAD, 0.0, true], [DaisyArea.Kind.ROAD, 9.0, false]]:
		mud.kind = setting[0]
		mud.cost = setting[1]
		npc.position = Vector3(-15, 0, 0)
		await seconds(0.5)
		tracks.Soldier.clear()
		await expect_arrival(npc, Vector3(1, 0, 0))
		expect_equal(nearest_to("Soldier", mud.position) < 2.5, setting[2])
	level.get_node("Level/Ford").free()
	await seconds(0.5)
	var order = npc.receive_order(DaisyOrder.move_to(level.get_node("Goal")))
	await expect_end(order, DaisyOrder.STUCK, &"no_path")


func test_navigation_layers_open_a_door_to_some():
	stage("shutting_door")
	level.get_node("Timer").stop()
	level.get_node("NearLink").navigation_layers = 2
	var insider = spawn(Vector3(-12, 0, -4))
	insider.profile.navigation_layers = 3
	var began = now()
	await expect_arrival(insider, Vector3(8, 0, -4))
	expect_between(now() - began, 6, 7.5)
	await play_out()
	expect_between(nearest_to("Soldier", Vector3(0, 0, 6)), 0, 0.2)


# each: engine
func test_a_flier_goes_over_a_wall_and_in_at_a_window():
	stage("flier")
	await play_out()
	expect_equal([endings.Drone, repaths], [["done", "done"], 0])
	expect_between(npcs.Drone.position.distance_to(Vector3(7, 12, 0)), 0, 0.75)
	var inside = tracks.Drone.filter(func(at): return at.distance_to(Vector3(7, 1, 0)) < 0.75)
	expect(not inside.is_empty(), "a visit to the room")
	for at in tracks.Drone.filter(func(at): return absf(at.x + 6) < 0.2 and absf(at.z) < 10):
		expect(at.y > 3.9, "over the wall")
	block(Vector3(7, 2.4, 3), Vector3(2, 2, 0.4))
	var order = npcs.Drone.receive_order(DaisyOrder.move_to(level.get_node("Goal")))
	await expect_end(order, DaisyOrder.STUCK, &"no_path")


# each: engine
func test_a_character_body_flies_and_hovers():
	stage("flier")
	var npc = spawn(Vector3(-12, 0, 5), "soldier")
	npc.profile.flies = true
	await expect_arrival(npc, Vector3(0, 6, 5))
	await seconds(2)
	expect_between(npc.global_position.y, 5.5, 6.5)


# each: engine
func test_a_games_own_controller_with_a_model_that_faces_plus_z():
	stage("own_controller")
	await play_out()
	expect_all_done()
	expect_equal(repaths, 0)
	var knight = level.get_node("Knight")
	await expect_end(
		npcs.Knight.receive_order(DaisyOrder.look_at(knight.position + Vector3.LEFT * 5)),
		DaisyOrder.COMPLETED
	)
	expect_between(knight.basis.z.angle_to(Vector3.LEFT), 0, 0.15)


func test_manual_mode_moves_nothing_and_still_notices_being_stuck():
	yard()
	var npc = spawn(Vector3(0, 1, 0), "soldier")
	npc.drive_mode = NPCEntity.DRIVE_MANUAL
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(9, 0, 0)))
	await seconds(1)
	expect_between(npc.desired_velocity.distance_to(Vector3(3, 0, 0)), 0, 0.05)
	expect_between(npc.desired_facing.distance_to(Vector3.RIGHT), 0, 0.05)
	expect_equal(npc.velocity, Vector3.ZERO)
	await expect_end(order, DaisyOrder.STUCK, &"blocked")
	await expect_end(
		npc.receive_order(DaisyOrder.look_at(Vector3(9, 0, 0))), DaisyOrder.STUCK, &"blocked"
	)
	expect_equal(body_of(npc).transform, Transform3D(Basis.IDENTITY, Vector3(0, 1, 0)))
	order = npc.receive_order(DaisyOrder.move_to(Vector3(9, 0, 0)))
	await seconds(0.5)
	npc.drive_mode = NPCEntity.DRIVE_AUTO
	await expect_end(order, DaisyOrder.COMPLETED)


func test_root_motion_only_ever_goes_forward():
	stage("slalom")
	var npc = npcs.Soldier
	npc.drive_mode = NPCEntity.DRIVE_MANUAL
	var fastest = 0.0
	while npc.current_order:
		var angle = (-npc.basis.z).signed_angle_to(npc.desired_facing, Vector3.UP)
		npc.rotate_y(clampf(angle, -0.1, 0.1))
		npc.position -= npc.basis.z * minf(npc.desired_velocity.length(), 2.0) / 60
		fastest = maxf(fastest, npc.velocity.length())
		await ticks(1)
	await ticks(2)
	expect_all_done()
	expect_between(fastest, 1.95, 2.05)


func test_a_driven_model_that_faces_plus_z():
	yard()
	var npc = spawn(Vector3.ZERO, "soldier")
	npc.rotation.y = PI
	await expect_arrival(npc, Vector3(6, 0, 0))
	expect_between(body_of(npc).basis.z.angle_to(Vector3.RIGHT), 0, 0.05)
