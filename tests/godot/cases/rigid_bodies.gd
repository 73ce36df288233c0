extends "../building.gd"
## NPCs whose body is a RigidBody3D, and fliers with a range of heights.


func rigid(at, settings = {}, shape = CapsuleShape3D.new()):
	var body = RigidBody3D.new()
	var collider = CollisionShape3D.new()
	if shape is CapsuleShape3D:
		shape.radius = 0.4
		shape.height = 1.8
	collider.shape = shape
	collider.position.y = shape.get_debug_mesh().get_aabb().size.y / 2
	body.add_child(collider)
	body.position = at
	for setting in settings:
		body.set(setting, settings[setting])
	var npc = NPCEntity.new()
	body.add_child(npc)
	add_child(body)
	listen(npc)
	return npc


func tilt_of(npc):
	return npc.global_basis.y.angle_to(Vector3.UP)


func flier(at, least, most):
	var npc = spawn(at, "drone")
	npc.profile.min_flight_height = least
	npc.profile.max_flight_height = most
	return npc


## The places that the NPC passes on its way, which has to end as completed.
func track_of(npc, order):
	var track = []
	npc.receive_order(order)
	while order.outcome == DaisyOrder.PENDING:
		await ticks(1)
		track.append(npc.global_position)
	expect_equal([order.outcome, order.reason], [DaisyOrder.COMPLETED, &""])
	return track


# each: engine
func test_any_rigid_body_walks_upright_at_the_speed_that_it_reports():
	yard()
	var slippery = PhysicsMaterial.new()
	slippery.friction = 0
	var npcs = [
		rigid(Vector3(-10, 0, 2)),
		rigid(Vector3(-10, 0, 4), {"lock_rotation": true}, box_shape(Vector3.ONE)),
		rigid(Vector3(-10, 0, 6), {"mass": 80, "linear_damp": 2}),
		rigid(Vector3(-10, 0, 8), {"physics_material_override": slippery}, SphereShape3D.new()),
		rigid(Vector3(-10, 0, 10), {"freeze": true}),
	]
	var orders = []
	for npc in npcs:
		orders.append(
			npc.receive_order(DaisyOrder.move_to(npc.global_position + Vector3.RIGHT * 12))
		)
	await seconds(1.5)
	var from = npcs.map(func(npc): return npc.get_parent().global_position)
	await seconds(1)
	for index in npcs.size():
		var npc = npcs[index]
		expect_between(across(from[index], npc.get_parent().global_position), 2.85, 3.15)
		expect_between(npc.velocity.length(), 2.85, 3.15)
		expect_between((-npc.global_basis.z).angle_to(Vector3.RIGHT), 0, 0.1)
	await seconds(3.5)
	for index in npcs.size():
		expect_equal(orders[index].outcome, DaisyOrder.COMPLETED)
		expect_between(npcs[index].global_position.x, 1.5, 2.2)
		expect_between(npcs[index].global_position.y, -0.05, 0.05)
		expect_between(npcs[index].velocity.length(), 0, 0.05)


# each: engine
func test_a_rigid_body_takes_steps_a_ramp_and_a_drop():
	var level = room(Vector3.ZERO, Vector2(30, 4))
	block(Vector3(-6, 0.1, 0), Vector3(2, 0.2, 4), level)
	block(Vector3(0, 0, 0), Vector3(8, 0.2, 4), level).rotation.z = 0.3
	block(Vector3(5.8, 0.63, 0), Vector3(4, 1.26, 4), level)
	var npc = rigid(Vector3(-12, 0, 0), {"lock_rotation": true})
	var track = await track_of(npc, DaisyOrder.move_to(Vector3(13, 0, 0)))
	expect_between(track.size() / 60.0, 8, 10.5)
	expect_between(track.map(func(place): return place.y).max(), 1.2, 2.2)


# each: engine
func test_a_thrown_body_gets_up_and_finishes_its_order():
	yard()
	var npc = rigid(Vector3(-10, 0, 8))
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(5, 0, 8)))
	await seconds(1.5)
	npc.get_parent().apply_impulse(Vector3(-9, 4, 4), Vector3(0, 1.3, 0))
	var most_tilt = 0
	for tick in 40:
		await ticks(1)
		most_tilt = maxf(most_tilt, tilt_of(npc))
	expect_between(most_tilt, 1, PI)
	expect_between(npc.global_position.z, 9.5, 14)
	expect("knocked off its feet" in await npc.explain())
	await expect_end(order, DaisyOrder.COMPLETED)
	expect_equal(heard.size(), 1)  # the knock was no stall
	expect_between(tilt_of(npc), 0, 0.1)


# each: engine
func test_an_idle_body_that_is_toppled_gets_up_and_a_dead_one_stays_down():
	yard()
	var npcs = [rigid(Vector3(-10, 0, 8)), rigid(Vector3(-10, 0, 12), {}, box_shape(Vector3.ONE))]
	var dead = rigid(Vector3(-10, 0, 4))
	await seconds(0.2)
	dead.die()
	for npc in npcs + [dead]:
		npc.get_parent().rotation.z = PI / 2
		npc.get_parent().position.y = 0.6
	await seconds(3)
	for npc in npcs:
		expect_between(tilt_of(npc), 0, 0.1)
	expect_between(tilt_of(dead), 1.4, 1.8)


func test_a_body_can_be_frozen_and_unfrozen_on_its_way():
	yard()
	var npc = rigid(Vector3(-10, 0, 8))
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(5, 0, 8)))
	for is_frozen in [true, false]:
		await seconds(1)
		npc.get_parent().freeze = is_frozen
		await seconds(0.3)
		expect_between(await speed_of(npc), 2.8, 3.2)
	await expect_end(order, DaisyOrder.COMPLETED)


func test_acceleration_limits_how_fast_a_rigid_body_sets_off():
	yard()
	var slippery = PhysicsMaterial.new()
	slippery.friction = 0
	var npc = rigid(Vector3(-10, 0, 8), {"physics_material_override": slippery})
	npc.profile.acceleration = 2
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(5, 0, 8)))
	while npc.velocity.length() < 0.1:
		await ticks(1)
	await seconds(0.5)
	expect_between(npc.velocity.length(), 0.9, 1.3)
	await expect_end(order, DaisyOrder.COMPLETED)
	await seconds(1)
	expect_between(npc.global_position.x, 4.4, 5.3)


func test_the_hit_points_of_a_rigid_body_are_its_npcs():
	yard()
	var npc = rigid(Vector3(-10, 0, 8))
	var health = DaisyHealth.new()
	npc.get_parent().add_child(health)
	expect_equal(health._get_configuration_warnings(), PackedStringArray())
	health.take_damage(100)
	expect(npc.is_dead)


func test_a_passenger_leaves_its_rigid_body_alone():
	yard()
	var raft = solid(RigidBody3D.new(), box_shape(Vector3(2, 0.4, 2)), Vector3(-10, 0.2, 8))
	var npc = NPCEntity.new()
	npc.position.y = 0.2
	raft.add_child(npc)
	await expect_end(npc.receive_order(DaisyOrder.look_at(Vector3(0, 0, 8))), DaisyOrder.COMPLETED)
	expect_between(raft.rotation.length(), 0, 0.01)
	expect("passenger of" in npc._get_configuration_warnings()[0])


# each: engine
func test_a_rigid_flier_hovers_against_gravity_and_recovers():
	yard()
	var npc = rigid(Vector3(-10, 0, 8), {}, SphereShape3D.new())
	npc.profile.flies = true
	npc.profile.height = 1.0
	npc.profile.min_flight_height = 2
	await seconds(2)
	expect_between(npc.global_position.y, 1.85, 2.1)
	npc.get_parent().apply_central_impulse(Vector3(3, -8, 0))
	await seconds(0.2)
	expect_between(npc.global_position.y, -0.2, 1)
	await seconds(2.5)
	expect_between(npc.global_position.y, 1.85, 2.1)
	await expect_arrival(npc, Vector3(5, 0, 8))


func test_a_flier_keeps_its_range_over_a_rise_and_for_any_goal():
	yard()
	block(Vector3(0, 1.5, 10), Vector3(4, 3, 30))
	var npc = flier(Vector3(-10, 2, 8), 2, 3)
	for goal in [Vector3(10, 0, 8), Vector3(-10, 15, 8), Vector3(10, -3, 8)]:
		var track = await track_of(npc, DaisyOrder.move_to(goal))
		for place in track.filter(func(each): return absf(each.x) < 2):
			expect_between(place.y, 4.95, 6.05)
		expect_between(track.map(func(place): return place.y).min(), 1.95, 3)
		expect_between(track[-1].y, 1.95, 3.5)


func test_a_flier_ducks_under_a_roof_and_comes_down_to_touch():
	yard()
	block(Vector3(0, 6.5, 10), Vector3(4, 10, 30))
	var npc = flier(Vector3(-6, 3, 8), 3, 0)
	var track = await track_of(npc, DaisyOrder.interact(marker(Vector3(8, 0, 8)), &"use", 1.0))
	expect_between(track[-1].y, 0, 1.5)
	await seconds(2)
	expect_between(npc.global_position.y, 2.9, 3.1)


func test_a_knock_interrupts_an_attack():
	yard()
	var npc = follow(rigid(Vector3(-10, 0, 8)))
	npc.weapons = [weapon("knife", {"wind_up": 1.0})] as Array[DaisyWeapon]
	var victim = intruder(Vector3(-10, 0, 6.8))
	await seconds(0.5)
	var order = npc.receive_order(DaisyOrder.attack(victim))
	await npc.attack_started
	body_of(npc).apply_central_impulse(Vector3.UP * 5)
	await expect_end(order, DaisyOrder.STUCK, &"interrupted")


# error: something keeps moving the rigid body
func test_a_script_that_still_sets_the_velocity_is_reported():
	yard()
	var npc = rigid(Vector3(-25, 0, 8), {"lock_rotation": true})
	npc.receive_order(DaisyOrder.move_to(Vector3(-28, 0, 8)))
	for _tick in 300:
		body_of(npc).linear_velocity.x = 3
		await ticks(1)
	expect(npc.global_position.x > -15)
