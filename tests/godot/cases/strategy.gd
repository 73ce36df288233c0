extends "../fighting.gd"
## In the skirmish of scenes/kits.

const SCENE := preload("res://scenes/kits/skirmish.tscn")

var west
var east


## An opponent without a style builds nothing.
func skirmish(fields, opponent = ""):
	level = SCENE.instantiate()
	level.time_limit = INF
	west = level.get_node("West")
	east = level.get_node("East")
	for field in fields:
		west.set_field(field, fields[field])
	east.set_field(&"style", opponent if opponent else "rush")
	if not opponent:
		east.get_node("Economy").funds = 0
		east.get_node("Economy").base_income = 0
	add_child(level)
	_record_announcements(west)
	var economy = west.get_node("Economy")
	economy.work_started.connect(func(item, at): news.append([west, item.name, at, Daisy.time]))
	economy.work_started.connect(func(item, _at): news.append([west, &"paid", item.name, 0]))
	economy.built.connect(func(_item, npc): news.append([west, &"built", follow(npc), 0]))
	return economy


func choices(by):
	return said(west, &"decided").filter(func(each): return each.by == by)


func expect_counter(opponent, counter):
	skirmish({}, opponent)
	await soon(func(): return choices("style").size() > 1, 45)
	expect_equal(choices("style").map(func(each): return each.choice), ["balanced", counter])
	expect(("looks like a " + opponent) in choices("style")[-1].reason)
	expect(did(said(west, &"built")[0], "Scout"))


func test_it_counters_a_rush():
	await expect_counter("rush", "turtle")


func test_it_counters_a_turtle():
	await expect_counter("turtle", "boom")


func test_it_counters_a_boom():
	await expect_counter("boom", "rush")


func test_it_fights_on_when_the_enemy_base_is_gone():
	var economy = skirmish({"style": "rush", "rush_strength": 1})
	await seconds(2)
	at("EastBase").free()
	await soon(func(): return economy.get_count(&"soldier") == 3, 25)
	await doing(said(west, &"built")[0], "Fight")


# error: worker cannot fight
# error: a is among its own requirements
func test_items_that_cannot_work_are_named():
	var economy = skirmish({"style": "rush"}).duplicate()
	var item = economy.items[0].duplicate()
	item.kind = DaisyBuildItem.Kind.ARMY
	var circle = item.duplicate()
	circle.name = &"a"
	circle.requires = &"a"
	economy.items = Array([item, circle], TYPE_OBJECT, &"Resource", DaisyBuildItem)
	squad().add_child(economy)
	expect(economy.build(&"worker", Vector3.ZERO))
	await seconds(5)


func test_it_learns_nothing_that_it_does_not_see():
	skirmish({}, "turtle")
	block(Vector3(20, 5, 0), Vector3(1, 10, 60))
	await seconds(40)
	expect_equal(choices("style").size(), 1)


func test_a_script_is_followed_and_things_are_placed_by_the_maps():
	var economy = skirmish({"style": "boom", "boom_order": "2 worker, tower, soldier"})
	var danger = DaisyInfluence.new()
	danger.layer = &"threat"
	danger.radius = 14
	danger.position = Vector3(-34, 0, 16)
	add_child(danger)
	economy.funds = 300
	await soon(func(): return said(west, &"built").size() >= 4, 20)
	expect_equal(said(west, &"paid").slice(0, 4), [&"worker", &"worker", &"tower", &"soldier"])
	for place in said(west, &"worker"):
		expect_between(across(place, at("WestMine").position), 0, 5)
	expect_between(across(said(west, &"tower")[0], danger.position), 0, 9)
	expect_near(economy.get_income(), 5.6, 0.001)


func test_on_hard_it_searches_for_its_order():
	skirmish({"style": "boom", "attack_strength": 2})
	await soon(func(): return choices("build"), 5)
	expect("next in the boom order" in choices("build")[0].reason)
	set_difficulty({"aggression": 0.9})
	await soon(func(): return said(west, &"soldier"), 30)
	expect("it has its army in" in choices("build")[-1].reason, choices("build")[-1])


func test_an_army_gathers_goes_round_a_threat_and_says_why():
	var economy = skirmish({"style": "rush", "rush_strength": 3})
	var danger = DaisyInfluence.new()
	danger.layer = &"threat"
	danger.radius = 12
	danger.position = Vector3(0, 0, 2)
	add_child(danger)
	await soon(func(): return economy.get_count(&"soldier") == 3, 25)
	var first = said(west, &"built")[0]
	expect(first.global_position.x < -20)
	await soon(func(): return first.global_position.x > -2, 20)
	expect_between(first.global_position.z, -20, -6)
	expect_equal(choices("plan").map(func(each): return each.choice), ["gather", "attack"])
	expect(said(first, &"decided").any(func(each): return "3 of the 3" in each.reason))
	await doing(first, "Fight")
	for npc in said(west, &"built"):
		npc.die()
	await soon(func(): return "of the 4.5 that" in choices("plan")[-1].reason, 3)


func test_a_save_has_the_funds_the_works_and_what_was_built():
	var economy = skirmish({"style": "boom"})
	await soon(func(): return said(west, &"paid").size() == 3, 20)
	var bytes = await Daisy.save_state()
	var funds = economy.funds
	await soon(func(): return economy.get_count(&"worker") == 4, 20)
	expect_equal(await Daisy.load_state(bytes), OK)
	expect_near(economy.funds, funds, 1)
	expect_equal(economy.get_count(&"worker"), 2)
	await seconds(4.5)
	expect_equal(economy.get_count(&"worker"), 3)
	await soon(func(): return economy.get_count(&"worker") == 4, 20)


# error: cannot build ship.*worker
# error: 'wroker', which is no item or kind.*worker
func test_mistakes_are_named_and_code_can_build():
	var economy = skirmish({"style": "boom", "boom_order": "wroker"})
	expect(not economy.build(&"ship", Vector3.ZERO))
	expect(economy.build(&"tower", Vector3.ZERO) and not economy.build(&"tower", Vector3.ZERO))
	await seconds(9)
	expect_equal(economy.get_count(&"tower"), 1)
