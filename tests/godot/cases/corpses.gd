extends "../sensing.gd"


func corpse(at, faction = &"npc"):
	var npc = guard(at, faction)
	npc.die()
	return npc


# each: engine
func test_a_low_wall_hides_a_body_until_it_is_dragged_out():
	var npc = guard()
	block(Vector3(0, 0.4, -5), Vector3(3, 0.8, 0.3))
	var victim = corpse(Vector3(0, 0, -6))
	await seconds(5)
	expect_equal(said(npc), [])
	victim.position.x = 3
	await until(npc)
	var entry = said(npc)[0]
	expect_equal([entry.subject, entry.position, entry.health], [victim, victim.position, 0.0])


func test_a_hidden_body_is_not_found():
	var npc = guard()
	var stashed = corpse(Vector3(0, 0, -1))
	var cloaked = corpse(Vector3(1, 0, -3))
	stashed.hide()
	cloaked.visibility = 0
	await seconds(5)
	expect_equal(said(npc), [])
	stashed.show()
	cloaked.visibility = 1
	expect_between(await until(npc, &"noticed", 2), 1.4, 1.7)


func test_once_per_npc_per_body_even_if_it_is_carried_off():
	var npc = guard()
	npc.profile.memory_time = 2
	var victim = corpse(Vector3(0, 0, -4))
	await until(npc, &"forgot")
	victim.reparent(marker(Vector3.ZERO))
	victim.position.x = 1
	var other = guard(Vector3(0.5, 0, 0))
	await seconds(5)
	expect_equal([said(npc).size(), said(other).size()], [1, 1])
	victim.revive()
	await seconds(0.5)
	victim.knock_out()
	await until(npc, &"noticed", 2)
	expect_equal(said(npc).map(func(entry): return entry.kind), [&"dead", &"unconscious"])


func test_a_foe_that_falls_in_sight_is_lost_and_then_found():
	var npc = guard()
	var foe = guard(Vector3(0, 0, -4), &"rebels")
	await until(npc, &"noticed", 2)
	foe.die()
	await until(npc, &"noticed", 3)
	expect_equal([said(npc, &"lost_sight")[0].health, said(npc)[2].sense], [0.0, &"body"])


func test_a_knock_out_stops_orders_and_senses_for_its_time():
	yard()
	var npc = guard()
	var story = []
	npc.knocked_out.connect(func(): story.append("out"))
	npc.woke.connect(func(): story.append(Daisy.time))
	await seconds(0.5)
	npc.perceive_damage(1, marker(Vector3(3, 0, 0)))
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(0, 0, -4)))
	await seconds(0.2)
	npc.knock_out(1)
	npc.knock_out(4)
	var fell = [Daisy.time, npc.position]
	await expect_end(order, DaisyOrder.CANCELLED, &"unconscious")
	await expect_end(npc.receive_order(DaisyOrder.wait(1)), DaisyOrder.REFUSED, &"unconscious")
	intruder(Vector3(0, 0, -3))
	Daisy.emit_sound(Vector3.ZERO, 20)
	npc.perceive_hearing(Vector3.ZERO)
	await seconds(3)
	expect_equal([npc.is_unconscious, npc.is_dead, npc.position], [true, false, fell[1]])
	expect_equal([said(npc).size(), npc.awareness], [1, 0])
	await until(npc, &"noticed", 3)
	expect_equal([story.size(), story[0], npc.is_unconscious], [2, "out", false])
	expect_near(story[1] - fell[0], 4, 0.02)
	expect_equal(said(npc, &"awareness_changed"), [3, 0, 2, 3])
	await expect_arrival(npc, Vector3(5, 0, 0))


func test_dying_while_unconscious_is_for_good_and_wipes_the_mind():
	var npc = guard()
	npc.perceive_hearing(Vector3.ONE)
	await until(npc)
	npc.knock_out(1)
	npc.die()
	npc.knock_out(1)
	await seconds(2)
	expect_equal([npc.is_dead, npc.is_unconscious, npc.get_knowledge()], [true, false, []])
	npc.revive()
	npc.perceive_hearing(Vector3.ONE)
	await until(npc, &"noticed", 2)
	expect_equal([npc.get_knowledge().size(), npc.awareness], [1, 1])
