extends "../building.gd"
## DaisyDoor in a wall along z = 0, with one door at x = 0 and another at x = 8.

const BEYOND := Vector3(0, 0, -5)

var near
var far


## If they are [param baked], the doors are under the region, and the navmesh has a gap at each.
func house(baked = true, width = 1.4):
	var walls = []
	for span in [[-10, -width / 2], [width / 2, 8 - width / 2], [8 + width / 2, 10]]:
		walls.append([Vector3((span[0] + span[1]) / 2, 1.5, 0), Vector3(span[1] - span[0], 3, 0.3)])
	level = room(Vector3.ZERO, Vector2(20, 20), walls)
	near = door_at(0, width, level if baked else self, "Near")
	far = door_at(8, width, level if baked else self, "Far")


func door_at(x, width, parent, title):
	var shape = box_shape(Vector3(width, 2.2, 0.1))
	var panel = solid(AnimatableBody3D.new(), shape, Vector3(x, 1.1, 0), parent)
	panel.name = title
	var door = DaisyDoor.new()
	door.name = "Door"
	panel.add_child(door)
	for each in [&"opening", &"opened", &"closed", &"found_locked"]:
		door.connect(each, func(by): news.append([door, each, by, Daisy.time]))
	return door


# each: body
func test_a_narrow_door_that_was_baked_shut_is_opened_passed_and_closed():
	house(true, 1.0)
	var npc = spawn(Vector3(2, 0, 5))
	npc.link_reached.connect(func(_link): expect(false, "a door to be no link of the game's"))
	var shut = near.get_parent().global_transform
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(-4, 0, -1)))
	await near.opened
	expect_between(npc.global_position.z, 0.5, 1.4)
	expect_between(near.get_parent().global_position.z, -0.6, -0.4)  # away from the NPC
	await expect_end(order, DaisyOrder.COMPLETED)
	await seconds(1)
	expect_equal(heard.size(), 1)  # it went round the leaf without a stall
	expect_equal([said(near, &"closed"), near.is_left_open], [[body_of(npc)], false])
	expect(near.get_parent().global_transform.is_equal_approx(shut))
	await expect_arrival(npc, Vector3(2, 0, 5))


func test_a_locked_door_that_was_baked_is_gone_round():
	house(true)
	await go_round()


func test_a_locked_door_that_the_navmesh_runs_through_is_gone_round():
	house(false)
	await go_round()


func go_round():
	near.is_locked = true
	var npc = spawn(Vector3(0, 0, 5), "soldier")
	await expect_arrival(npc, BEYOND)
	expect_equal(
		[said(near, &"found_locked"), said(far, &"opened")], [[body_of(npc)], [body_of(npc)]]
	)
	far.is_locked = true
	await seconds(1)
	await expect_end(
		npc.receive_order(DaisyOrder.move_to(-BEYOND)), DaisyOrder.STUCK, &"door_locked"
	)
	near.key_factions = [&"npc"] as Array[StringName]
	await expect_arrival(npc, -BEYOND)


# each: avoider
func test_npcs_pass_one_door_from_both_sides():
	house()
	far.get_parent().get_child(1).free()
	var orders = []
	for x in [-2, 0, 2]:
		for z in [-4, 4]:
			orders.append(
				spawn(Vector3(x, 0, z)).receive_order(DaisyOrder.move_to(Vector3(-x, 0, -z * 1.5)))
			)
	for order in orders:
		await expect_end(order, DaisyOrder.COMPLETED)


func test_a_throng_is_not_pushed_into_the_jambs():
	body_kind = "steered"
	for trial in 3:
		seed(trial)
		house(false, 2.0)
		var orders = []
		for x in [-2, 0, 2]:
			for z in [-4, 4]:
				var npc = spawn(Vector3(x + randf() - 0.5, 0, z + randf()))
				orders.append(npc.receive_order(DaisyOrder.move_to(Vector3(-x, 0, -z * 1.5))))
		for order in orders:
			await expect_end(order, DaisyOrder.COMPLETED)
		for child in get_children():
			child.free()


func test_each_motion_clears_the_doorway():
	house(false)
	var player = AnimationPlayer.new()
	var clip = Animation.new()
	clip.add_track(Animation.TYPE_VALUE)
	clip.track_set_path(0, ^"Near:position:y")
	clip.track_insert_key(0, 0, 1.1)
	clip.track_insert_key(0, 1, -1.2)
	player.add_animation_library(&"", AnimationLibrary.new())
	player.get_animation_library(&"").add_animation(&"open", clip)
	add_child(player)
	near.animation_player = player
	await ticks(2)
	var places = {
		DaisyDoor.Motion.SLIDE: Vector3(-1.4, 1.1, 0),
		DaisyDoor.Motion.LIFT: Vector3(0, 3.3, 0),
		DaisyDoor.Motion.ANIMATION: Vector3(0, -1.2, 0),
		DaisyDoor.Motion.CUSTOM: Vector3(0, 1.1, 0),
		DaisyDoor.Motion.SWING: Vector3(0.7, 1.1, 0.7),
	}
	for motion in places:
		near.motion = motion
		near.flip_hinge = motion == DaisyDoor.Motion.SWING
		near.toggle(marker(BEYOND))
		await near.opened
		expect_between(near.get_parent().position.distance_to(places[motion]), 0, 0.01)
		expect(near.is_left_open)
		near.toggle()
		await near.closed
	near.is_locked = true
	expect(not near.open())


func test_a_save_keeps_the_doors_and_what_an_npc_has_found_out():
	house()
	near.is_locked = true
	near.save_id = "front door"
	var npc = spawn(Vector3(0, 0, 5))
	var order = npc.receive_order(DaisyOrder.move_to(BEYOND))
	await far.opened
	var save = await Daisy.save_state()
	near.get_parent().name = "Renamed"
	await expect_end(order, DaisyOrder.COMPLETED)
	near.is_locked = false
	expect(not far.is_open)
	expect_equal(await Daisy.load_state(save), OK)
	expect(far.is_open and near.is_locked)
	await expect_end(npc.current_order, DaisyOrder.COMPLETED)
	await expect_arrival(npc, -BEYOND)
	expect_equal(said(near, &"found_locked").size(), 1)


func test_a_door_that_is_freed_and_a_new_server_leave_no_npc_waiting():
	house()
	near.duration = 2
	var npc = spawn(Vector3(0, 0, 3))
	var order = npc.receive_order(DaisyOrder.move_to(BEYOND))
	await near.opening
	Daisy.restart_server()
	await expect_end(order, DaisyOrder.COMPLETED)
	await near.closed
	order = npc.receive_order(DaisyOrder.move_to(-BEYOND))
	await near.opening
	near.get_parent().queue_free()
	await expect_end(order, DaisyOrder.COMPLETED)


# error: The door has no size
# error: Motion is Animation, but there is no clip 'open'
func test_a_door_that_cannot_work_says_so():
	house()
	marker(Vector3.ZERO).add_child(DaisyDoor.new())
	near.motion = DaisyDoor.Motion.ANIMATION
	await expect_arrival(spawn(Vector3(8, 0, 3)), Vector3(8, 0, -3))
