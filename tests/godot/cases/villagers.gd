extends "../fighting.gd"
## The addon's side of the village. The rules are tested in tests/roles/test_villager.py.
## Unless a case winds it, the clock stands at noon.

const VILLAGER := DaisyCommander.Role.VILLAGER
const NO_WORK := {"work_starts": 0, "work_ends": 0}

var folk


func village(fields = NO_WORK, day_length = 0):
	yard()
	Daisy.world.day_length = day_length
	folk = chief(VILLAGER, {"schedule_spread": 0, "personality_spread": 0}.merged(fields, true))


func villager(place = Vector3.ZERO, traits = {}):
	var npc = recruit(folk, place)
	var soul = DaisyVillager.new()
	soul.name = "Soul"
	for each in traits:
		soul.set(each, traits[each])
	npc.add_child(soul)
	return npc


## Waits until they have begun to live, and then sets their needs.
func feel(npcs, needs = {}):
	await soon(func(): return npcs.all(func(each): return each.activity != ""), 10)
	for npc in npcs:
		for need in [&"hunger", &"rest", &"company"]:
			npc.get_node("Soul").set_need(need, needs.get(need, 0.0))


func need_of(npc, need):
	return npc.get_node("Soul").get_need(need)


func object(place, need, figures = {}):
	var made = DaisySmartObject.new()
	made.position = place
	made.satisfies.assign({need: 2.0})
	for figure in figures:
		made.set(figure, figures[figure])
	made.use_started.connect(func(npc): news.append([made, &"use_started", npc, Daisy.time]))
	made.use_ended.connect(func(npc): news.append([made, &"use_ended", npc, Daisy.time]))
	add_child(made, true)
	return made


func job(place, priority, figures = {}):
	var made = DaisyJob.new()
	made.position = place
	made.priority = priority
	for figure in figures:
		made.set(figure, figures[figure])
	made.done.connect(func(): news.append([self, &"done", made, Daisy.time]))
	made.started.connect(func(npc): news.append([made, &"started", npc, Daisy.time]))
	add_child(made, true)
	return made


func test_the_clock_strikes_hours_and_counts_days():
	var struck = []
	Daisy.world.hour_struck.connect(struck.append)
	Daisy.world.time_of_day = 22.5
	Daisy.world.day_length = 12
	var script = ["def on_event(self, name): self.announce('hours', self.hours)"]
	var commander = chief(script)
	await seconds(1.5)
	expect_equal([struck, Daisy.world.day], [[22, 23, 0, 1], 1])
	commander.send_event(&"ask")
	await until(commander, &"hours")
	expect_near(said(commander, &"hours")[0], Daisy.world.hours, 0.15)


func test_needs_follow_the_clock_at_each_one_s_own_rate():
	village()
	var npcs = [villager(), villager(Vector3(3, 0, 0), {"hunger_rate": 0.5, "company_rate": 0})]
	await feel(npcs)
	Daisy.world.time_of_day += 2
	expect_near(need_of(npcs[0], &"hunger"), 0.25, 0.001)
	expect_near(need_of(npcs[0], &"company"), 0.125, 0.001)
	expect_near(need_of(npcs[0], &"rest"), 1 / 12.0, 0.001)
	expect_near(need_of(npcs[1], &"hunger"), 0.125, 0.001)
	expect_equal(need_of(npcs[1], &"company"), 0.0)


func test_the_hungry_eat_their_fill_from_the_nearest_stock_and_say_why():
	village(NO_WORK, 120)
	var far = object(Vector3(12, 0, 5), &"hunger")
	var near = object(Vector3(4, 0, 0), &"hunger", {"stock": 1})
	var npc = villager()
	await feel([npc], {&"hunger": 0.8})
	await until(near, &"use_started")
	var why = await npc.explain()
	expect("Eat" in why and "hunger" in why, why)
	await until(near, &"use_ended")
	expect_equal([near.stock, near.get_reservations()], [0, {}])
	expect_between(need_of(npc, &"hunger"), 0, 0.1)
	await feel([npc], {&"hunger": 0.8})
	expect_between(await until(far, &"use_started"), 3, 12)


func test_the_curve_decides_whether_hunger_beats_work():
	village({})
	object(Vector3(3, 0, 0), &"hunger")
	object(Vector3(-3, 0, 0), &"work")
	var npc = villager()
	await feel([npc], {&"hunger": 0.5})
	await seconds(2)
	expect(npc.activity.begins_with("Work"), npc.activity)
	var curve = Curve.new()
	curve.add_point(Vector2(0, 0.5))
	curve.add_point(Vector2(1, 1))
	folk.set_field("hunger_curve", curve)
	await reach_state(npc, "Eat", 3)


func test_a_slot_takes_one_at_a_time_and_is_freed_by_death():
	village()
	var table = object(Vector3(4, 0, 0), &"hunger", {"slots": 2})
	var npcs = range(3).map(func(index): return villager(Vector3(0, 0, index)))
	await feel(npcs, {&"hunger": 0.9})
	await until(table, &"use_started", 2)
	await seconds(2)
	var eaters = said(table, &"use_started")
	expect_equal(eaters.size(), 2)
	expect(across(eaters[0].position, eaters[1].position) > 1, "a place each")
	eaters[0].die()
	expect_between(await until(table, &"use_started", 3), 0, 15)
	expect_equal(table.get_reservations().size(), 2)


func test_it_sleeps_in_its_own_bed_and_rough_when_that_is_switched_off():
	village()
	var npc = villager()
	object(Vector3(2, 0, 0), &"rest", {"belongs_to": marker(Vector3.ZERO)})
	var own = object(Vector3(6, 0, 0), &"rest", {"belongs_to": npc})
	var spot = Marker3D.new()
	spot.position.z = 3
	own.add_child(spot)
	await feel([npc])
	Daisy.world.time_of_day = 23
	await until(own, &"use_started")
	expect_between(across(npc.position, Vector3(6, 0, 3)), 0, 0.6)
	own.enabled = false
	await doing(npc, "SleepRough", 3)
	Daisy.world.time_of_day = 6.5
	await reach_state(npc, "Idle", 3)


func test_the_server_hears_of_objects_that_are_moved_edited_and_freed():
	village({})
	var near = object(Vector3(3, 0, 0), &"work", {"slots": 4})
	var far = object(Vector3(9, 0, 0), &"work", {"slots": 4})
	var anvil = object(Vector3(1, 0, 0), &"hunger", {"slots": 4})
	var choice_of_a_newcomer = func():
		await seconds(0.3)
		var npc = villager(Vector3.ZERO, {"hunger_rate": 0})
		await seconds(0.3)
		var chosen = find_children("*", "DaisySmartObject", false, false)
		return chosen.filter(func(each): return each.get_reservations().has(npc))
	expect_equal(await choice_of_a_newcomer.call(), [near])
	near.position.x = 12
	expect_equal(await choice_of_a_newcomer.call(), [far])
	anvil.satisfies[&"work"] = 1.0
	expect_equal(await choice_of_a_newcomer.call(), [anvil])
	anvil.free()
	expect_equal(await choice_of_a_newcomer.call(), [far])


func test_a_new_server_is_told_of_the_objects_and_nothing_is_booked_twice():
	village({})
	var bench = object(Vector3(3, 0, 0), &"work")
	var npcs = range(2).map(func(_index): return villager(Vector3.ZERO, {"hunger_rate": 0}))
	await until(bench, &"use_started")
	Daisy.restart_server()
	await until(bench, &"use_started", 2)
	await seconds(2)
	expect_equal(bench.get_reservations().size(), 1)
	expect_equal(npcs.filter(func(each): return each.activity.begins_with("Idle")).size(), 1)


func test_jobs_are_done_by_priority_and_an_emergency_interrupts():
	village(NO_WORK, 96)
	var npc = villager(Vector3.ZERO, {"hunger_rate": 0})
	await feel([npc])
	var chore = job(Vector3(1, 0, 0), DaisyJob.Priority.IDLE, {"hours": 0.25})
	var task = job(Vector3(0, 0, 4), DaisyJob.Priority.ASSIGNED)
	await until(task, &"started")
	await seconds(1)
	var fire = job(Vector3(-4, 0, 4), DaisyJob.Priority.EMERGENCY, {"hours": 0.25})
	await reach_state(npc, "Emergency", 1.5)
	await until(self, &"done")
	expect_between(task.progress, 0.1, 0.7)
	await until(self, &"done", 3)
	expect_equal(said(self, &"done"), [fire, task, chore])


func test_a_job_goes_to_those_whom_it_names_and_only_an_emergency_wakes():
	village()
	var near = villager(Vector3.ZERO, {"schedule_shift": 12})
	var smith = villager(Vector3(8, 0, 0), {"trade": &"smith"})
	var named = villager(Vector3(18, 0, 0))
	await feel([near, smith, named])
	var personal = job(Vector3.ZERO, DaisyJob.Priority.ASSIGNED, {"assignee": named})
	var forging = job(Vector3(12, 0, 2), DaisyJob.Priority.ASSIGNED, {"trade": &"smith"})
	var any = job(Vector3.ZERO, DaisyJob.Priority.ASSIGNED)
	await seconds(1)
	expect_equal([personal.get_workers(), forging.get_workers()], [[named], [smith]])
	expect_equal(any.get_workers(), [])
	var fire = job(Vector3.ZERO, DaisyJob.Priority.EMERGENCY, {"workers": 2})
	await reach_state(near, "Emergency", 2)
	expect_equal(fire.get_workers(), [near, smith])
	fire.free()
	await reach_state(near, "Sleep", 3)


func test_a_job_that_cannot_be_reached_does_not_hold_anyone():
	village()
	var npc = villager(Vector3(12, 0, -12))
	await feel([npc])
	var penned = job(Vector3(20, 9, -12), DaisyJob.Priority.EMERGENCY)
	await soon(func(): return did(npc, "Emergency"), 3)
	await reach_state(npc, "Idle", 20)
	await seconds(1)
	expect_equal([penned.get_workers(), penned.is_done], [[], false])


func test_meeting_makes_friends_and_friends_are_worth_a_detour():
	village()
	var near = object(Vector3(2, 0, 0), &"company", {"slots": 3})
	var far = object(Vector3(9, 0, 0), &"company", {"slots": 3})
	var host = villager(Vector3(10, 0, 0))
	var friend = villager(Vector3.ZERO, {"friends": Array([host], TYPE_OBJECT, &"Node3D", null)})
	var stranger = villager(Vector3(8, 0, 3))
	await feel([host, friend, stranger])
	await feel([host], {&"company": 0.9})
	await until(far, &"use_started")
	await feel([friend, stranger], {&"company": 0.9})
	await until(far, &"use_started", 3)
	expect_equal(said(near, &"use_started"), [])
	await ticks(6)
	expect_near(stranger.get_node("Soul").get_friends().get(host, 0), 0.2, 0.001)
	expect_near(host.get_node("Soul").get_friends().get(stranger, 0), 0.2, 0.001)


func test_a_save_has_the_day_needs_stock_and_work():
	village(NO_WORK, 240)
	var table = object(Vector3(2, 0, 0), &"hunger", {"stock": 5, "slots": 2})
	table.satisfies.assign({&"hunger": 0.5})
	var npcs = [villager(), villager(Vector3(0, 0, 5))]
	npcs[0].save_id = "eater"
	npcs[1].save_id = "worker"
	folk.save_id = "folk"
	await feel(npcs)
	await feel([npcs[0]], {&"hunger": 1.0})
	var task = job(Vector3(0, 0, 6), DaisyJob.Priority.ASSIGNED, {"assignee": npcs[1]})
	await seconds(4)
	var figures = func(): return [Daisy.world.hours, need_of(npcs[0], &"hunger"), task.progress]
	var bytes = await Daisy.save_state()
	var before = figures.call()
	await until(self, &"done")
	Daisy.world.day = 3
	table.stock = 0
	expect_equal(await Daisy.load_state(bytes), OK)
	for index in 3:
		expect_near(figures.call()[index], before[index], 0.04)
	await seconds(2)
	expect_equal([table.get_reservations().keys(), table.stock], [[npcs[0]], 4])
	expect_between(await until(self, &"done", 2), 2, 9)


# error: thirst is no need. Use one of hunger, rest, company
# error: cannot be set to 2.* Give a level from 0 to 1
# error: Nobody will use it
func test_mistakes_are_named():
	village()
	var npc = villager()
	await feel([npc], {&"hunger": 0.25})
	need_of(npc, &"thirst")
	npc.get_node("Soul").set_need(&"hunger", 2)
	object(Vector3.ZERO, &"hunger", {"satisfies": {} as Dictionary[StringName, float]})
	expect_near(need_of(npc, &"hunger"), 0.25, 0.001)
