extends "../building.gd"
## Sight and touch in real geometry.

const GLASS := 4


func expect_hidden_until_freed(npc, obstacle):
	await seconds(2)
	expect_equal(said(npc), [])
	obstacle.free()
	expect_between(await until(npc), 0, 2)


## A pane from x = -3 to 3 at z = 0, on a layer that stops bodies and not sight.
func glass(parent = self):
	var pane = block(Vector3(0, 1.5, 0), Vector3(6, 3, 0.1), parent)
	pane.collision_layer = GLASS
	return pane


func behind_glass(npc):
	npc.profile.solid_mask |= GLASS
	return npc


# each: engine
func test_a_solid_blocks_from_inside_whatever_its_shape():
	intruder(Vector3(0, 0, -6))
	for shape in [
		box_shape(Vector3(8, 4, 2)), trimesh_box(Vector3(8, 4, 2)), box_shape(Vector3.ONE * 20)
	]:
		var wall = solid(StaticBody3D.new(), shape, Vector3(0, 2, -0.5))
		await expect_hidden_until_freed(guard(), wall)


# each: engine
func test_a_one_sided_wall_blocks_sight_and_shots_from_either_side():
	var thief = intruder(Vector3(0, 0, -6))
	for degrees in [0, 180]:
		var mesh = QuadMesh.new()
		mesh.size = Vector2(8, 8)
		var wall = solid(StaticBody3D.new(), mesh.create_trimesh_shape(), Vector3(0, 0, -3))
		wall.rotation_degrees.y = degrees
		var npc = armed([weapon("rifle")])
		await expect_attack(npc, thief, &"no_line_of_fire")
		await expect_hidden_until_freed(npc, wall)
		npc.free()


func test_a_tilted_npc_sees_where_it_points_and_not_level():
	var below = intruder(Vector3(0, 0, -6))
	var level_with_it = intruder(Vector3(0, 4.5, -12))
	var camera = guard(Vector3(0, 5, -1))
	camera.rotation.x = deg_to_rad(-40)
	camera.profile.height = 0.3
	camera.profile.vertical_angle = 40
	await seconds(3)
	expect_equal([camera.get_detection(below), camera.get_detection(level_with_it)], [1.0, 0.0])
	expect("too far above or below" in await camera.explain_noticing(level_with_it))
	camera.rotation.x = -PI / 2
	below.position = Vector3(0, 0, -0.5)
	await seconds(1)
	expect_equal(camera.get_view(below), 1.0)


func test_one_that_hangs_from_the_ceiling_has_its_eye_below():
	block(Vector3(0, 6, 0), Vector3(30, 4, 30))
	intruder(Vector3(0, 0, -6))
	var spider = guard(Vector3(0, 4, 0))
	spider.rotation.z = PI
	expect_between(await until(spider), 0, 2)


# each: engine
func test_what_carries_a_target_does_not_hide_it_but_hides_others():
	for made in [
		[RigidBody3D.new(), box_shape(Vector3(3, 4, 4))],
		[AnimatableBody3D.new(), trimesh_box(Vector3(3, 4, 4))],
		[CharacterBody3D.new(), box_shape(Vector3(3, 4, 12))]
	]:
		made[0].set(&"freeze", true)
		var car = solid(made[0], made[1], Vector3(0, 0, -8))
		var seat = Node3D.new()
		car.add_child(seat)
		var driver = DaisyTarget.new()
		seat.add_child(driver)
		var behind = intruder(Vector3(0, 0, -16))
		var npc = guard()
		await seconds(2)
		expect_equal([npc.get_view(driver), npc.get_view(behind)], [1.0, 0.0])
		for node in [car, behind, npc]:
			node.free()


func test_the_cabin_of_a_ship_hides_its_passenger():
	var ship = solid(AnimatableBody3D.new(), box_shape(Vector3(20, 1, 20)), Vector3(0, -0.5, 0))
	var cabin = CollisionShape3D.new()
	cabin.shape = box_shape(Vector3(4, 4, 1))
	cabin.position = Vector3(0, 2, -3)
	ship.add_child(cabin)
	intruder(Vector3(0, 0, -6)).reparent(ship)
	await expect_hidden_until_freed(guard(), cabin)


func test_a_camera_sees_out_of_its_own_housing():
	intruder(Vector3(0, 0, -6))
	var housing = solid(StaticBody3D.new(), box_shape(Vector3.ONE), Vector3(0, 1.5, 0))
	expect_between(await until(guard(Vector3(0, -1.5, 0), &"npc", housing)), 0, 2)


func test_a_lamp_shines_out_of_its_fitting():
	Daisy.world.ambient_light = 0
	Daisy.world.scene_lights = DaisyWorld.Lights.ALL
	solid(StaticBody3D.new(), box_shape(Vector3.ONE), Vector3(0, 3, 0)).add_child(OmniLight3D.new())
	var thief = intruder(Vector3.ZERO)
	await seconds(1)
	expect_between(thief.target.light, 0.1, 1)


# each: engine
func test_no_blow_lands_through_glass():
	var pane = glass()
	var thief = intruder(Vector3(0, 0, -0.6))
	var npc = behind_glass(armed([weapon("knife")], Vector3(0, 0, 0.6)))
	await expect_attack(npc, thief, &"no_line_of_fire")
	pane.free()
	await expect_attack(npc, thief)
	expect_equal(said(npc, &"attack_hit").size(), 1)


func test_a_guard_walks_round_glass_before_it_catches_anyone():
	var hall = room(Vector3.ZERO, Vector2(20, 20))
	hall.navigation_mesh.geometry_collision_mask |= GLASS  # the only place that calls it solid
	glass(hall)
	intruder(Vector3(0, 0, -0.9))
	var npc = recruit(chief(DaisyCommander.Role.GUARD), Vector3(0, 0, 1))
	npc.profile.sight_angle = 360
	expect_between(await until(npc, &"caught"), 1, 12)
	expect_between(npc.position.z, -3, 0)


func test_nothing_is_used_through_glass_nor_once_a_pane_has_shut():
	room(Vector3.ZERO, Vector2(6, 20))
	var pane = glass()
	var npc = spawn(Vector3(0, 0, 1))
	var lever = marker(Vector3(0, 1, -0.3))
	behind_glass(npc)
	var order = npc.receive_order(DaisyOrder.interact(lever, &"pull", 3))
	await order.wait_finished()
	expect_equal(order.outcome, DaisyOrder.STUCK)
	pane.free()
	npc.position = Vector3(0, 0, 1)
	order = npc.receive_order(DaisyOrder.interact(lever, &"pull", 3))
	await npc.interaction_started
	glass()
	await expect_end(order, DaisyOrder.STUCK, &"interrupted")


func test_a_behaviour_cannot_frisk_someone_through_glass():
	room(Vector3.ZERO, Vector2(6, 20))
	var pane = glass()
	intruder(Vector3(0, 0, -0.5))
	var lines = ["behaviour = steps(sees_hostile, interact(hostile), announce('frisked'))"]
	var npc = behind_glass(recruit(chief(lines), Vector3(0, 0, 0.7)))
	await seconds(6)
	expect_equal(said(npc, &"frisked"), [])
	pane.free()
	expect_between(await until(npc, &"frisked"), 0, 5)


func test_a_guard_finds_its_way_round_a_pane_that_was_not_baked():
	room(Vector3.ZERO, Vector2(20, 20))
	glass()
	intruder(Vector3(0, 0, -0.5))
	for tick in 6:  # where it turns for the intruder depends on when it looks
		await ticks(6 + posmod(tick - Engine.get_physics_frames(), 6))
		var commander = chief(DaisyCommander.Role.GUARD)
		var npc = behind_glass(recruit(commander, Vector3(0, 0, 3)))
		npc.profile.sight_angle = 360
		expect_between(await until(npc, &"caught"), 2, 15)
		expect_between(npc.position.z, -3, 0.3)
		commander.free()
