extends "../watching.gd"
## It needs real time, so test_scale.py runs it.


func strains_the_tiers_and_starves_nobody():
	await settled(yard())
	viewer(Vector3(-25, 0, 0), 60.0)
	Daisy.detail.most_high = 2
	var near = [guard(Vector3(-26, 0, 2)), guard(Vector3(-28, 0, 5))]
	var far = guard(Vector3(20, 0, 15))
	await reach_tier(far, Tier.MINIMAL, 30)
	Daisy.detail.frame_budget = 0.0001
	var order = far.receive_order(DaisyOrder.move_to(Vector3(20, 0, 3)))
	await seconds(1.2)
	expect(Core.current.motion.far_movers.interval > 3, "longer steps")
	expect_equal(tiers_of(near), [1, 1])
	await reach_tier(near[1], Tier.MEDIUM, 5)
	await expect_end(order, DaisyOrder.COMPLETED)
	expect_equal(near[0].tier, Tier.HIGH)
	Daisy.detail.frame_budget = 0
	await reach_tier(near[1], Tier.HIGH, 2)


func spares_those_in_view_within_40_metres():
	await settled(yard())
	viewer(Vector3(0, 0, 20))
	var near = range(12).map(func(x): return guard(Vector3(x - 6, 0, -15)))
	var far = range(12).map(func(x): return guard(Vector3(x - 6, 0, -27)))
	Daisy.detail.most_medium = 24
	await reach_tier(far[0], Tier.MEDIUM, 30)
	Daisy.detail.frame_budget = 0.0001
	for npc in far:
		await reach_tier(npc, Tier.LOW, 10)
	expect(near.all(func(npc): return npc.tier == Tier.MEDIUM), tiers_of(near))
