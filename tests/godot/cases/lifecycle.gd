extends "../case.gd"

const FAR := Vector3(20, 0, 0)


class OwnInit:
	extends NPCEntity

	func _init():
		add_to_group("guards")


func test_a_subclass_needs_no_super_and_can_be_swapped_in():
	yard()
	var npc = OwnInit.new()
	add_child(npc)
	await expect_arrival(npc, Vector3(3, 0, 0))
	var other = spawn(Vector3(0, 0, 5))
	other.set_script(OwnInit)
	await expect_arrival(other, Vector3(3, 0, 5))
	other.free()
	await ticks(20)


# each: body
func test_death_cancels_and_the_dead_refuse_until_revived():
	yard()
	var npc = spawn()
	var order = npc.receive_order(DaisyOrder.move_to(FAR))
	await seconds(1)
	npc.die()
	npc.die()
	expect(npc.is_dead, "is_dead")
	await expect_end(npc.receive_order(DaisyOrder.move_to(FAR)), DaisyOrder.REFUSED, &"dead")
	expect_between(await speed_of(npc), 0, 0)
	expect_equal(heard, [[&"order_cancelled", order], [&"died", null]])
	expect_equal(order.reason, &"died")
	npc.revive()
	await expect_arrival(npc, Vector3.ZERO)


# each: body
func test_freeing_cancels_at_any_stage_of_an_order():
	yard()
	for delay in 8:
		heard.clear()
		var npc = spawn()
		var order = npc.receive_order(DaisyOrder.move_to(FAR))
		await ticks(delay)
		destroy(npc, delay % 2)
		var heir = spawn(Vector3(0, 0, 5))
		await expect_end(order, DaisyOrder.CANCELLED, &"left_tree")
		await ticks(10)
		expect_equal(heard, [[&"order_cancelled", order]])
		expect_between(across(heir.global_position, Vector3(0, 0, 5)), 0, 0.001)


func test_a_handler_may_give_an_order_or_free_the_npc():
	yard()
	var npc = spawn()
	var next = DaisyOrder.move_to(Vector3(3, 0, 0))
	npc.order_completed.connect(func(_order): npc.receive_order(next), CONNECT_ONE_SHOT)
	npc.receive_order(DaisyOrder.wait(0))
	await expect_end(next, DaisyOrder.COMPLETED)
	npc.free()
	var other = spawn()
	other.order_completed.connect(func(_order): other.queue_free())
	await expect_end(other.receive_order(DaisyOrder.wait(0)), DaisyOrder.COMPLETED)
	await ticks(2)
	expect(not is_instance_valid(other), "freed")


# each: body
func test_a_pooled_npc_starts_its_order_when_it_comes_back():
	yard()
	var npc = spawn()
	var body = body_of(npc)
	var first = npc.receive_order(DaisyOrder.move_to(FAR))
	await seconds(1)
	remove_child(body)
	await expect_end(first, DaisyOrder.CANCELLED, &"left_tree")
	var second = npc.receive_order(DaisyOrder.move_to(Vector3(-5, 0, 9)))
	await seconds(1)
	expect_equal(second.outcome, DaisyOrder.PENDING)
	body.position = Vector3(-5, 0, 0)
	add_child(body)
	await expect_end(second, DaisyOrder.COMPLETED)


func test_reparenting_cancels_and_the_new_parent_becomes_the_body():
	yard()
	var npc = spawn()
	var order = npc.receive_order(DaisyOrder.move_to(FAR))
	await seconds(1)
	var donor = spawn(npc.position, "soldier")
	var body = donor.get_parent()
	donor.free()
	npc.reparent(body)
	await expect_end(order, DaisyOrder.CANCELLED, &"left_tree")
	await expect_arrival(npc, Vector3(8, 0, 4))
	expect_between(across(body.position, Vector3(8, 0, 4)), 0, 0.5)


# each: body
func test_pause_stops_walking_waiting_and_getting_stuck():
	yard()
	var walker = spawn()
	var walk = walker.receive_order(DaisyOrder.move_to(Vector3(9, 0, 0)))
	var wait = spawn().receive_order(DaisyOrder.wait(2))
	var exempt = spawn(Vector3(0, 0, 5), "villager")
	exempt.process_mode = Node.PROCESS_MODE_ALWAYS
	await seconds(1)
	get_tree().paused = true
	await expect_arrival(exempt, Vector3(4, 0, 5))
	expect_between(await speed_of(walker), 0, 0)
	await seconds(6)
	get_tree().paused = false
	var resumed = now()
	await expect_end(wait, DaisyOrder.COMPLETED)
	expect_between(now() - resumed, 0.95, 1.1)
	await expect_end(walk, DaisyOrder.COMPLETED)
	expect_equal(heard.size(), 3)


# each: body
func test_a_disabled_npc_keeps_its_order():
	yard()
	var npc = spawn()
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(9, 0, 0)))
	await seconds(1)
	body_of(npc).process_mode = Node.PROCESS_MODE_DISABLED
	expect_between(await speed_of(npc), 0, 0)
	await seconds(6)
	body_of(npc).process_mode = Node.PROCESS_MODE_INHERIT
	await expect_end(order, DaisyOrder.COMPLETED)
	expect_equal(heard.size(), 1)


func test_a_world_can_be_freed_with_searches_in_flight():
	for delay in 8:
		var viewport = SubViewport.new()
		viewport.own_world_3d = true
		viewport.add_child(load("res://scenes/orders/crossing.tscn").instantiate())
		add_child(viewport)
		var order = viewport.get_node("Crossing/Villager").current_order
		await ticks(delay)
		viewport.free()
		await expect_end(order, DaisyOrder.CANCELLED, &"left_tree")


func test_scene_changes_with_replies_in_flight_leave_no_stale_event():
	get_tree().current_scene = null  # so that the stage stays
	var orders = []
	for delay in [0, 1, 2, 3, 4, 5, 30, 1]:
		get_tree().change_scene_to_file("res://scenes/orders/crossing.tscn")
		await get_tree().scene_changed
		var npc = get_tree().current_scene.get_node("Villager")
		listen(npc)
		orders.append(npc.current_order)
		await ticks(delay)
	await orders[-1].wait_finished()
	var wanted = orders.map(func(order): return [&"order_cancelled", order])
	wanted[-1][0] = &"order_completed"
	expect_equal(heard, wanted)
	get_tree().unload_current_scene()
	get_tree().current_scene = get_parent()
