extends "../fighting.gd"

const AHEAD := Vector3(0, 0, -10)
const SURE := {"accuracy": 10.0}


class Crate:
	extends "res://scenes/parts/block.gd"
	var hits := []

	func daisy_hit(attack):
		hits.append(attack)


func test_the_range_has_three_weapons_a_wall_and_a_friend():
	stage("weapons")
	await seconds(6)
	for lane in ["Rifle", "Knife", "Grenade"]:
		var hits = said(npc_at(lane), &"attack_hit")
		expect(hits and hits.all(func(each): return each.victim == at(lane + "Target")), lane)
	for lane in ["Walled", "Screened"]:
		expect_equal(said(npc_at(lane), &"attack_started"), [])


func test_reaction_wind_up_burst_and_cooldown():
	var npc = armed([weapon("rifle", SURE)])
	var player = intruder(AHEAD)
	var health = give_health(player)
	await seconds(0.5)
	var began = Daisy.time
	await expect_attack(npc, player)
	await expect_attack(npc, player)
	var started = times(npc, &"attack_started")
	var struck = times(npc, &"attack_struck")
	expect_near(started[0] - began, 0.4, 0.05)
	expect_near(struck[0] - started[0], 0.5, 0.02)
	expect_near(struck[1] - struck[0], 0.12, 0.02)
	expect_near(started[1] - struck[2], 0.8, 0.03)
	expect_equal(said(npc, &"attack_struck").map(func(each): return each.shot), [0, 1, 2, 0, 1, 2])
	expect_near(health.points, 52, 0.001)
	expect_near(player.target.apparent_health, 0.52, 0.001)


func test_it_turns_before_it_winds_up_and_a_repeated_order_does_not_stall_it():
	var npc = armed([weapon("rifle", {"reaction_time": 0.0})])
	npc.profile.turn_speed = 90
	var player = intruder(-AHEAD)
	while said(npc, &"attack_struck").is_empty():
		npc.receive_order(DaisyOrder.attack(player))
		await ticks(1)
		if said(npc, &"attack_started"):
			expect(absf(npc.rotation.y) > 2.8, "it to face its target")
	expect_equal(said(npc, &"attack_started").size(), 1)


# error: has no weapon 'bow'
func test_ammunition_runs_out_and_is_refilled():
	var npc = armed([weapon("rifle", {"magazine": 4, "spare_ammo": 2})])
	await expect_attack(npc, AHEAD)
	expect_equal([npc.get_ammo(), npc.get_spare_ammo()], [1, 2])
	await expect_attack(npc, AHEAD)
	await expect_attack(npc, AHEAD)
	expect_equal(said(npc, &"attack_struck").size(), 6)
	expect_near(times(npc, &"attack_started")[2] - times(npc, &"reload_started")[0], 2, 0.05)
	await expect_attack(npc, AHEAD, &"no_ammo")
	npc.add_ammo(3, &"ranged")
	npc.add_ammo(3, &"bow")
	await expect_attack(npc, AHEAD)
	expect_equal(said(npc, &"attack_struck").size(), 9)


func test_each_way_to_fail_ends_the_order():
	var npc = armed([weapon("knife"), weapon("grenade")])
	var player = intruder(AHEAD * 3)
	await expect_attack(npc, player, &"out_of_range")
	await expect_attack(npc, player, &"no_weapon", &"rifle")
	await expect_attack(guard(Vector3(9, 0, 0)), player, &"no_weapon")
	player.position = AHEAD * 0.15
	var order = npc.receive_order(DaisyOrder.attack(player))
	await until(npc, &"attack_started")
	npc.perceive_damage(1)
	await expect_end(order, DaisyOrder.STUCK, &"interrupted")
	order = npc.receive_order(DaisyOrder.attack(player))
	await until(npc, &"attack_started", 2)
	player.free()
	await expect_end(order, DaisyOrder.STUCK, &"target_lost")
	npc.drive_mode = NPCEntity.DRIVE_MANUAL
	await expect_attack(npc, Vector3(0, 0, 1), &"blocked")
	expect_equal([said(npc, &"attack_cancelled").size(), said(npc, &"attack_struck")], [2, []])


func test_a_blow_can_be_dodged_and_a_shot_ducked():
	var npc = armed([weapon("knife"), weapon("rifle", SURE)])
	var player = intruder(AHEAD * 0.15)
	var order = npc.receive_order(DaisyOrder.attack(player, &"melee"))
	await until(npc, &"attack_started")
	player.position = AHEAD
	await order.wait_finished()
	block(Vector3(0, 0.6, -9), Vector3(3, 1.2, 0.5))
	order = npc.receive_order(DaisyOrder.attack(player))
	await until(npc, &"attack_started", 2)
	player.target.crouching = true
	await order.wait_finished()
	expect_equal([said(npc, &"attack_struck").size(), said(npc, &"attack_hit")], [4, []])


# each: engine
func test_no_shot_passes_a_wall_or_an_ally():
	var npc = armed([weapon("rifle", {"burst": 150, "burst_interval": 0.01, "magazine": 0})])
	set_difficulty({"accuracy_still": 0.0, "aim_sway": 15.0})
	var friend = guard(Vector3(0.8, 0, -5))
	block(Vector3(-2.6, 0, -5), Vector3(4, 9, 0.2))
	var player = intruder(AHEAD)
	intruder(Vector3(-2, 0, -10))
	await expect_attack(npc, player)
	var shots = said(npc, &"attack_struck")
	expect(shots.filter(func(each): return each.position.z > -5.01).size() > 5, "some in the wall")
	for shot in shots:
		var there = shot.origin + shot.direction * (-5 / shot.direction.z)
		if shot.position.z < -5.01:
			expect(there.x > -0.61, "none through the wall")
			expect(absf(there.x - 0.8) > 0.4 or there.y > 1.8, "none through the friend")
	expect(said(npc, &"attack_hit").all(func(each): return each.victim == player))
	var order = npc.receive_order(DaisyOrder.attack(player))
	await until(npc, &"attack_started", 2)
	friend.position.x = 0
	npc.weapons[0].accuracy = 1
	set_difficulty({"accuracy_still": 1.0})
	await expect_end(order, DaisyOrder.STUCK, &"no_line_of_fire")
	friend.position.x = 9
	block(Vector3(0, 1, -7), Vector3(2, 4, 0.1)).collision_layer = 4
	npc.weapons[0].also_blocked_by = 4
	await ticks(2)
	await expect_attack(npc, player, &"no_line_of_fire")


func test_shots_are_heard():
	var npc = armed([weapon("rifle"), weapon("rifle", {"name": &"quiet", "sound_radius": 5.0})])
	var listener = guard(Vector3(40, 0, 0), &"other")
	await expect_attack(npc, AHEAD, &"", &"quiet")
	expect_equal(said(listener), [])
	await expect_attack(npc, AHEAD, &"", &"rifle")
	expect_equal(said(listener).map(func(each): return each.kind), [&"gunshot"])


func test_a_grenade_clears_a_wall_and_spares_friends_and_the_sheltered():
	block(Vector3(0, -0.5, 0), Vector3(60, 1, 60))
	block(Vector3(0, 1.5, -5), Vector3(6, 3, 0.5))
	block(Vector3(1.2, 1, -10), Vector3(0.2, 2, 3))
	var npc = armed([weapon("grenade", SURE)])
	var near = intruder(AHEAD)
	var far = intruder(AHEAD + Vector3.LEFT * 2.4)
	intruder(AHEAD + Vector3.RIGHT * 2)
	var friend = guard(AHEAD + Vector3.FORWARD)
	await ticks(2)
	await expect_attack(npc, near, &"no_line_of_fire")
	friend.position.z = -20
	await expect_attack(npc, near)
	friend.position.z = -11
	await until(npc, &"attack_exploded")
	var throw = said(npc, &"attack_struck")[0]
	var time = throw.flight_time
	var landing = throw.origin + throw.velocity * time + Vector3.DOWN * 4.9 * time * time
	expect_between(landing.distance_to(AHEAD), 0, 0.2)
	expect_near(
		times(npc, &"attack_exploded")[0] - times(npc, &"attack_struck")[0], time + 1.5, 0.05
	)
	var amounts = {}
	for hit in said(npc, &"attack_hit"):
		amounts[hit.victim] = roundi(hit.amount)
	expect_equal(amounts, {near: 60, far: 30})


func test_the_game_may_keep_hit_points_and_projectiles():
	var npc = armed([weapon("rifle", SURE)])
	var crate = Crate.new()
	crate.position = AHEAD
	add_child(crate)
	var victim = guard(Vector3(5, 0, -10), &"other")
	await ticks(2)
	await expect_attack(npc, crate)
	expect_equal(crate.hits.map(func(each): return [each.attacker, each.amount]).max(), [npc, 8.0])
	await expect_attack(npc, victim)
	expect_equal([victim.apparent_health, victim.get_knowledge_of(npc).sense], [1.0, &"damage"])
	npc.weapons[0].resolves_hits = false
	await expect_attack(npc, crate)
	expect_equal([crate.hits.size(), said(npc, &"attack_struck").size()], [3, 9])


func test_it_fires_on_the_move_and_can_leave_its_victim_alive():
	yard()
	var npc = armed([weapon("rifle", SURE)], Vector3(-10, 0, 15))
	var victim = guard(Vector3(0, 0, 5), &"other")
	var health = give_health(victim, 20)
	var order = DaisyOrder.move_to(Vector3(10, 0, 15))
	order.fire_at = victim
	order.lethal = false
	await expect_end(npc.receive_order(order), DaisyOrder.COMPLETED)
	expect(said(npc, &"attack_started").size() > 2 and not victim.is_dead)
	expect_near(health.points, 0.2, 0.001)
	await expect_attack(npc, victim)
	expect(victim.is_dead)
	victim.revive()
	expect_equal([health.points, victim.apparent_health], [20.0, 1.0])


func test_a_behaviour_fires_at_what_it_knows_and_not_at_what_is():
	var commander = chief("behaviour:\n  repeat:\n    force_success:\n      attack: {}\n")
	var npc = armed([weapon("rifle", SURE)], Vector3.ZERO, commander)
	var player = intruder(-AHEAD)
	await seconds(2)
	expect_equal(said(npc, &"attack_started"), [])
	player.position = AHEAD
	await until(npc, &"attack_hit", 3)
	player.target.visibility = 0
	await seconds(1)
	player.position.x = 4
	await until(npc, &"attack_struck", 9)
	expect_near(said(npc, &"attack_struck")[-1].direction.x, 0, 0.01)


func test_a_pause_stops_a_wind_up():
	var npc = armed([weapon("rifle")])
	npc.receive_order(DaisyOrder.attack(AHEAD))
	await until(npc, &"attack_started")
	npc.process_mode = Node.PROCESS_MODE_DISABLED
	await seconds(2)
	npc.process_mode = Node.PROCESS_MODE_INHERIT
	expect_near(await until(npc, &"attack_struck"), 0.5, 0.05)


# error: wind_up of a weapon must be a number from 0.05 up, not 0. It stays 0.5
# error: accuracy_still of a difficulty must be a number from 0 to 1, not 2
# error: damage to .* must be 0 or more
func test_bad_figures_are_refused():
	expect_equal(weapon("rifle", {"wind_up": 0.0}).wind_up, 0.5)
	set_difficulty({"accuracy_still": 2.0})
	expect_equal(Daisy.difficulty.preset, DaisyDifficulty.Preset.NORMAL)
	var health = give_health(guard())
	health.take_damage(NAN)
	expect_equal(health.points, 100.0)


# alone
func test_an_attack_outlasts_its_server():
	var npc = armed([weapon("rifle")])
	for step in [&"order_started", &"attack_started"]:
		var order = npc.receive_order(DaisyOrder.attack(AHEAD))
		await Signal(npc, step)
		Daisy.restart_server()
		await expect_end(order, DaisyOrder.COMPLETED)
	expect_equal(said(npc, &"attack_cancelled"), [])
	expect_equal(said(npc, &"attack_struck").size(), 6)
	var last = npc.receive_order(DaisyOrder.attack(AHEAD))
	while said(npc, &"attack_struck").size() < 9:
		await ticks(1)
	await ticks(3)  # the server has heard of the burst, and ends the order a little later
	expect_equal(last.outcome, DaisyOrder.PENDING)
	Daisy.restart_server()
	await expect_end(last, DaisyOrder.COMPLETED)
	expect_equal(said(npc, &"attack_struck").size(), 9)


func test_a_target_may_be_freed_in_the_tick_of_the_last_shot():
	var npc = armed([weapon("rifle", {"burst": 1})])
	var player = intruder(AHEAD)
	npc.attack_struck.connect(func(_attack): player.free(), CONNECT_ONE_SHOT)
	await expect_attack(npc, player)
