extends "../sensing.gd"


func light_on(body):
	await seconds(0.3)
	return body.target.light


func test_the_darkest_zone_counts_and_only_a_brightening_one_adds():
	var body = intruder(Vector3.ZERO)
	expect_equal(await light_on(body), 1.0)
	Daisy.world.ambient_light = 0.5
	for preset in [DaisyZone.Preset.QUIET, DaisyZone.Preset.FOG]:
		zone(Vector3.ZERO, Vector3(4, 4, 4), preset)
	expect_equal(await light_on(body), 0.5)
	var shade = zone(Vector3.ZERO, Vector3(4, 4, 4), DaisyZone.Preset.SHADOW)
	shade.light = 0.25
	expect_equal([await light_on(body), shade.preset], [0.25, DaisyZone.Preset.CUSTOM])
	body.target.crouching = true
	expect_equal(body.target.exposure, 0.125)
	body.target.crouch_visibility = 1
	expect_equal(body.target.exposure, 0.25)
	var room = zone(Vector3.ZERO, Vector3(4, 4, 4), DaisyZone.Preset.LIT)
	expect_equal(await light_on(body), 1.0)
	room.free()
	expect_equal(await light_on(body), 0.25)


func test_a_zone_moves_turns_and_scales():
	var body = intruder(Vector3(4, 0, 0))
	var shade = zone(Vector3.ZERO, Vector3(1, 2, 10), DaisyZone.Preset.SHADOW)
	expect_equal(await light_on(body), 1.0)
	shade.rotation.y = PI / 2
	expect_equal(await light_on(body), 0.0)
	shade.scale = Vector3.ONE * 0.5
	expect_equal(await light_on(body), 1.0)
	shade.position.x = 2
	expect_equal(await light_on(body), 0.0)
	shade.size = Vector3.ZERO
	expect_equal(await light_on(body), 1.0)


# each: engine
func test_shooting_out_a_lamp_hides_the_intruder():
	Daisy.world.ambient_light = 0
	Daisy.world.scene_lights = DaisyWorld.Lights.ALL
	var npc = guard()
	var body = intruder(Vector3(0, 0, -8))
	await seconds(2)
	expect_equal(said(npc), [])
	var fixture = block(Vector3(0, 2.9, -8), Vector3.ONE * 0.4)
	var lamp = OmniLight3D.new()
	fixture.add_child(lamp)
	expect_near(await light_on(body), (1 - 0.4 ** 4) ** 2 / 2, 0.001)
	await until(npc, &"noticed", 2)
	fixture.queue_free()
	expect_between(await until(npc, &"lost_sight"), 0.3, 0.8)
	expect_equal(body.target.light, 0.0)


func test_lamps_count_only_where_the_designer_opts_in():
	Daisy.world.ambient_light = 0
	var body = intruder(Vector3.ZERO)
	var lamp = OmniLight3D.new()
	lamp.position.y = 2.9
	add_child(lamp)
	expect_equal(await light_on(body), 0.0)
	Daisy.world.scene_lights = DaisyWorld.Lights.GROUP
	expect_equal(await light_on(body), 0.0)
	lamp.add_to_group(&"daisy_lights")
	var full = await light_on(body)
	expect_between(full, 0.4, 0.5)
	lamp.light_energy = 0.5
	expect_near(await light_on(body), full / 2, 0.001)
	Daisy.world.scene_light_strength = 2
	expect_near(await light_on(body), full, 0.001)
	lamp.hide()
	expect_equal(await light_on(body), 0.0)


func test_a_spot_light_lights_its_cone_and_npcs_too():
	Daisy.world.ambient_light = 0
	Daisy.world.scene_lights = DaisyWorld.Lights.ALL
	var npc = guard()
	var torch = SpotLight3D.new()
	torch.position.y = 1
	torch.spot_range = 15
	torch.spot_angle = 20
	torch.light_energy = 6
	npc.add_child(torch)
	var ahead = guard(Vector3(0, 0, -6), &"rebels")
	guard(Vector3(3, 0, -6), &"rebels")
	await seconds(5)
	expect_equal(said(npc).map(func(entry): return entry.subject), [ahead, ahead])
