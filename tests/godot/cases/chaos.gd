extends "../case.gd"
## Run by test_chaos.py, against a server whose replies come late at random.

var _orders := []
var _finishes := {}
var _npcs := []


func storm():
	yard()
	while not Daisy.is_server_ready:
		await ticks(1)
	for tick in 1500:
		if _npcs.size() < 16:
			_npcs.append(spawn(_somewhere(), ["soldier", "villager"].pick_random()))
			_npcs[-1].profile.avoidance = randf() < 0.7
			_npcs[-1].order_completed.connect(_on_completed.bind(_npcs[-1]))
		while randf() < 0.55 and _npcs:
			_meddle(_npcs.pick_random())
		OS.delay_usec(500)
		await ticks(1)
	get_tree().paused = false
	for npc in _npcs:
		if npc.current_order and npc.current_order.kind == &"follow":
			npc.cancel_order()
		if not npc.is_inside_tree():
			add_child(body_of(npc))
	while _orders.any(func(order): return order.outcome == DaisyOrder.PENDING):
		await ticks(5)
	await ticks(3)
	_audit()


func _meddle(npc):
	var here = body_of(npc).position
	match randi() % 16:
		0, 1, 2, 3:
			_give(
				npc, DaisyOrder.move_to(here + Vector3(randf_range(-2, 2), 0, randf_range(-2, 2)))
			)
		4:
			_give(npc, DaisyOrder.move_to(Vector3(20, 0, -12)))
		5:
			var maker = [DaisyOrder.move_to, DaisyOrder.follow, DaisyOrder.look_at].pick_random()
			_give(npc, maker.call(_npcs.pick_random()))
		6:
			_give(npc, DaisyOrder.interact(_npcs.pick_random(), &"greet", randf()))
			_npcs.pick_random().perceive_damage(1)
		7:
			_give(npc, DaisyOrder.wait(randf() * 0.3))
		8:
			npc.cancel_order(_orders.pick_random() if _orders and randf() < 0.5 else null)
		9:
			npc.call(["complete_order", "die"].pick_random())
		10, 11:
			npc.revive()
		12:
			_npcs.erase(npc)
			destroy(npc, randi() % 2)
		13, 14:
			if not npc.is_inside_tree():
				add_child(body_of(npc))
			elif randf() < 0.3:
				remove_child(body_of(npc))
		15:
			get_tree().paused = randf() < 0.15


func _on_completed(_order, npc):
	if randf() < 0.3:
		_give(npc, DaisyOrder.wait(0))


func _give(npc, order):
	if npc.receive_order(order).outcome != DaisyOrder.REFUSED:
		_orders.append(order)
		_finishes[order._record.id] = 0
		order.finished.connect(_on_finished.bind(order._record.id))


func _on_finished(id):
	_finishes[id] += 1


func _somewhere():
	return Vector3(randf_range(-8, 8), 0, randf_range(0, 12))


func _audit():
	var signals = {
		DaisyOrder.COMPLETED: &"order_completed",
		DaisyOrder.STUCK: &"order_stuck",
		DaisyOrder.CANCELLED: &"order_cancelled",
	}
	var told = {}
	for entry in heard:
		if entry[0] in signals.values():
			told.get_or_add(entry[1], []).append(entry[0])
	var tally = {}
	for order in _orders:
		expect_equal(told.get(order), [signals[order.outcome]])
		expect_equal(_finishes[order._record.id], 1)
		var ending = order.reason if order.reason else &"completed"
		tally[ending] = tally.get(ending, 0) + 1
	expect_equal(told.size(), _orders.size())
	note("endings", tally)
