extends "../fighting.gd"
## In the skirmish of scenes/kits. The rules are tested in tests/roles/test_strategist.py.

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


func test_it_counters_a_rush():
	skirmish({}, "rush")
	await soon(func(): return choices("style").size() > 1, 45)
	expect_equal(choices("style").map(func(each): return each.choice), ["balanced", "turtle"])
	expect("looks like a rush" in choices("style")[-1].reason)
	expect(did(said(west, &"built")[0], "Scout"))


func test_what_is_built_stands_where_it_was_wanted_and_earns_while_it_lives():
	var economy = skirmish({"style": "boom", "boom_order": "2 worker"})
	await soon(func(): return economy.get_count(&"worker") == 2, 10)
	for npc in said(west, &"built"):
		expect_between(across(npc.global_position, at("WestMine").position), 0, 5)
	expect_near(economy.get_income(), 5.6, 0.001)
	said(west, &"built")[0].die()
	expect_near(economy.get_income(), 4.8, 0.001)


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


func test_on_hard_it_searches_for_its_order():
	skirmish({"style": "boom", "attack_strength": 2})
	await soon(func(): return choices("build"), 5)
	expect("next in the boom order" in choices("build")[0].reason)
	set_difficulty({"aggression": 0.9})
	await soon(func(): return said(west, &"soldier"), 30)
	expect("it has its army in" in choices("build")[-1].reason, choices("build")[-1])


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
