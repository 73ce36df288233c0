extends "../case.gd"

const FAR := Vector3(20, 0, 10)
const IN_PEN := Vector3(20, 0, -12)


func test_states_follow_the_diagram():
	yard()
	var npc = spawn()
	expect_equal(npc.state, NPCEntity.STATE_IDLE)
	var order = npc.receive_order(DaisyOrder.wait(0.1))
	expect_equal([npc.state, npc.current_order], [NPCEntity.STATE_EXECUTING, order])
	await order.wait_finished()
	expect_equal([npc.state, npc.current_order], [NPCEntity.STATE_DONE, null])
	order = npc.receive_order(DaisyOrder.move_to(IN_PEN))
	expect_equal(npc.state, NPCEntity.STATE_EXECUTING)
	await order.wait_finished()
	expect_equal(npc.state, NPCEntity.STATE_STUCK)
	npc.receive_order(DaisyOrder.move_to(FAR))
	expect_equal(npc.state, NPCEntity.STATE_EXECUTING)
	npc.cancel_order()
	expect_equal(npc.state, NPCEntity.STATE_IDLE)


func test_wait_takes_its_time_without_a_navmesh():
	var npc = spawn()
	await ticks(5)
	var began = now()
	await expect_end(npc.receive_order(DaisyOrder.wait(1.5)), DaisyOrder.COMPLETED)
	expect_between(now() - began, 1.5, 1.56)
	var endless = npc.receive_order(DaisyOrder.wait(INF))
	await seconds(5)
	expect_equal(endless.outcome, DaisyOrder.PENDING)


# each: body
func test_a_new_order_replaces_the_current_one():
	yard()
	var npc = spawn()
	var first = npc.receive_order(DaisyOrder.move_to(FAR))
	await seconds(1)
	var second = npc.receive_order(DaisyOrder.wait(1))
	expect_equal([first.outcome, first.reason], [DaisyOrder.CANCELLED, &"replaced"])
	expect_between(await speed_of(npc), 0.0, 0.001)
	await second.wait_finished()
	expect_equal(heard, [[&"order_cancelled", first], [&"order_completed", second]])


# each: body
func test_an_order_repeated_every_tick_still_arrives():
	yard()
	var npc = spawn(Vector3(-5, 0, -12))
	var goal = Vector3(5, 0, -12)
	for tick in 7 * 60:
		npc.receive_order(DaisyOrder.move_to(goal))
		await ticks(1)
	expect_between(across(npc.global_position, goal), 0.0, 0.5)


func test_ending_goes_by_order():
	yard()
	var npc = spawn()
	var old = npc.receive_order(DaisyOrder.wait(9))
	var order = npc.receive_order(DaisyOrder.move_to(FAR))
	npc.cancel_order(old)
	npc.complete_order(old)
	npc.report_stuck(&"bored", old)
	expect_equal(npc.current_order, order)
	npc.report_stuck(&"bored", order)
	await expect_end(order, DaisyOrder.STUCK, &"bored")
	order = npc.receive_order(DaisyOrder.move_to(FAR))
	await seconds(1)
	npc.complete_order()
	await expect_end(order, DaisyOrder.COMPLETED)
	expect_between(await speed_of(npc), 0.0, 0.001)


func test_signals_are_queued_and_waiting_for_an_ended_order_is_instant():
	var npc = spawn()
	var order = npc.receive_order(DaisyOrder.wait(9))
	npc.cancel_order()
	var frame = Engine.get_physics_frames()
	await order.wait_finished()
	expect_equal([Engine.get_physics_frames(), heard], [frame, []])
	await ticks(2)
	expect_equal(heard, [[&"order_cancelled", order]])


func test_one_order_can_be_given_to_several_npcs():
	yard()
	var order = DaisyOrder.move_to(Vector3(4, 0, 0))
	var first = spawn().receive_order(order)
	var second = spawn(Vector3(0, 0, 9)).receive_order(order)
	expect(first == order and second != order, "a copy for the second")
	await expect_end(first, DaisyOrder.COMPLETED)
	await expect_end(second, DaisyOrder.COMPLETED)


# each: body
func test_a_moving_node_is_tracked():
	yard()
	var npc = spawn()
	var target = marker(Vector3(8, 0, 0))
	var order = npc.receive_order(DaisyOrder.move_to(target))
	while order.outcome == DaisyOrder.PENDING:
		target.position.z += 1.0 / 60
		await ticks(1)
	expect_equal(order.outcome, DaisyOrder.COMPLETED)
	expect_between(across(npc.global_position, target.position), 0.0, 0.6)
	expect(target.position.z > 2.0, "a target that had moved")


func test_a_freed_target_is_lost_once():
	yard()
	var target = marker(FAR)
	var order = spawn().receive_order(DaisyOrder.move_to(target))
	var early_target = marker(FAR)
	var early = spawn().receive_order(DaisyOrder.move_to(early_target))
	early_target.free()
	await seconds(1)
	target.free()
	await expect_end(order, DaisyOrder.STUCK, &"target_lost")
	await seconds(1)
	expect_equal(heard, [[&"order_stuck", early], [&"order_stuck", order]])
	expect_equal(early.reason, &"target_lost")


# each: body
func test_accept_nearest_ends_beside_the_pen():
	yard()
	var npc = spawn(Vector3(10, 0, -12))
	var order = DaisyOrder.move_to(IN_PEN)
	order.accept_nearest = true
	await expect_end(npc.receive_order(order), DaisyOrder.COMPLETED)
	expect_between(across(npc.global_position, IN_PEN), 3.3, 4.2)


func test_a_goal_on_a_table_is_reached_from_the_floor():
	open("res://scenes/movement/radio.tscn").get_node("Soldier").free()
	level.get_node("Door").free()
	var order = DaisyOrder.move_to(Vector3(5, 0.9, -4.2))
	order.arrival_distance = 1.3
	await expect_end(spawn(Vector3(2, 0, 2)).receive_order(order), DaisyOrder.COMPLETED)


func test_a_goal_overhead_is_never_done_from_below():
	yard()
	var npc = spawn(Vector3(-20, 0, -12))
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(-20, 3, -12)))
	await expect_end(order, DaisyOrder.STUCK, &"no_path")
	npc.profile.arrival_height = 3.5
	await expect_arrival(npc, Vector3(-20, 3, -12))


# error: refuses move_to\(\(nan, 0.0, 0.0\)\): the place must be finite
# error: refuses move_to\(<null>\): the place must be a Vector3 or a Node3D
# error: refuses move_to\(.*\(1.0, 2.0\)\): it leads to a place in 2D, and the NPC is in 3D
# error: refuses wait\(-1.0\): the time must be 0 or more
# error: was given null as an order
# error: it has no kind
func test_a_senseless_order_is_an_error_for_that_order_alone():
	yard()
	var npc = spawn()
	var good = npc.receive_order(DaisyOrder.move_to(Vector3(6, 0, 0)))
	for bad in [
		DaisyOrder.move_to(Vector3(NAN, 0, 0)),
		DaisyOrder.move_to(null),
		DaisyOrder.move_to(Vector2(1, 2)),
		DaisyOrder.wait(-1),
		DaisyOrder.new(),
		null,
	]:
		await expect_end(npc.receive_order(bad), DaisyOrder.REFUSED, &"invalid_order")
	await expect_end(good, DaisyOrder.COMPLETED)


# error: cannot carry out move_to.*its position is not finite
func test_an_npc_at_nan_fails_its_own_order_only():
	yard()
	var broken = NPCEntity.new()  # a mesh at NaN would draw errors from the renderer
	add_child(broken)
	var order = broken.receive_order(DaisyOrder.move_to(FAR))
	var other = spawn().receive_order(DaisyOrder.move_to(FAR))
	await seconds(1)
	broken.position = Vector3(NAN, 0, 0)
	await expect_end(order, DaisyOrder.STUCK, &"invalid_position")
	broken.position = Vector3.ZERO
	await expect_arrival(broken, Vector3(3, 0, 0))
	await expect_end(other, DaisyOrder.COMPLETED)


# error: state of Villager is read-only
# error: an order's outcome is read-only
# error: pace must be
func test_bad_writes_change_nothing():
	var npc = spawn()
	var order = npc.receive_order(DaisyOrder.wait(1))
	npc.state = NPCEntity.STATE_DONE
	order.outcome = DaisyOrder.COMPLETED
	order.pace = 7
	expect_equal(npc.state, NPCEntity.STATE_EXECUTING)
	expect_equal([order.outcome, order.pace], [DaisyOrder.PENDING, DaisyOrder.PACE_WALK])
