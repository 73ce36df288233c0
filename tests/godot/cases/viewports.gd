extends "../building.gd"
## Games that draw their world in a SubViewport.


func screen(has_own_world = false):
	var viewport = SubViewport.new()
	viewport.own_world_3d = has_own_world
	add_child(viewport)
	return viewport


func camera(viewport, place):
	var made = Camera3D.new()
	made.position = place
	viewport.add_child(made)
	return made


func flock(parent):
	var made = DaisyFlock.new()
	made.name = "Birds"
	parent.add_child(made)
	return made


func expect_tiers(npcs, tiers):
	await seconds(4)
	expect_equal(npcs.map(func(npc): return npc.tier), tiers)


func test_a_camera_in_a_subviewport_is_a_viewer_whatever_the_window_shows():
	var viewport = screen(true)
	camera(self, Vector3(500, 2, 5))  # it shows the picture on a quad, say
	camera(viewport, Vector3(0, 2, 5))
	var npcs = [guard(Vector3.ZERO, &"npc", viewport), guard(Vector3(500, 0, 0), &"npc", viewport)]
	await expect_tiers(npcs, [NPCEntity.Tier.HIGH, NPCEntity.Tier.MINIMAL])


func test_each_half_of_a_split_screen_is_one():
	camera(screen(), Vector3(0, 2, 5))
	camera(screen(), Vector3(500, 2, 5))
	var npcs = [0, 500, 1000].map(func(x): return guard(Vector3(x, 0, 0)))
	await expect_tiers(npcs, [NPCEntity.Tier.HIGH, NPCEntity.Tier.HIGH, NPCEntity.Tier.MINIMAL])


func test_a_minimap_beside_the_window_s_own_camera_is_none():
	camera(self, Vector3(0, 2, 5))
	camera(screen(), Vector3(500, 2, 5))
	await expect_tiers([guard(Vector3(500, 0, 0))], [NPCEntity.Tier.MINIMAL])


func test_a_flock_is_drawn_for_a_camera_in_a_subviewport():
	var viewport = screen(true)
	camera(viewport, Vector3(0, 2, 20))
	var birds = flock(viewport)
	await seconds(3)
	var drawn = birds.get_children(true).filter(func(each): return each is MultiMeshInstance3D)
	expect(drawn and drawn.all(func(each): return each.visible))


# error: Birds shows nothing, since no viewer is in its world. Give that World3D a current camera
func test_a_flock_that_no_camera_can_see_is_named():
	camera(self, Vector3(0, 2, 20))
	expect(flock(screen(true)))
	await seconds(5)


# error: Stray can neither sense nor be sensed. .* the viewport Mirror has another
func test_an_npc_in_a_second_world_is_named_once():
	guard()
	guard()
	guard()
	var viewport = screen(true)
	viewport.name = "Mirror"
	guard(Vector3.ZERO, &"npc", viewport).name = "Stray"
	intruder(Vector3(0, 0, -3)).reparent(viewport)
	await seconds(1)
	expect_equal(news, [])
