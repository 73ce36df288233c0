extends "../deciding.gd"

var _lane := 0


func says(text, pattern):
	expect(RegEx.create_from_string(pattern).search(text), "%s in: %s" % [pattern, text])


## A guard and an intruder at an offset from it, far from all earlier ones.
func pair(offset, figures = {}):
	_lane += 200
	var npc = guard(Vector3(_lane, 0, 0))
	npc.name = "Guard"
	for figure in figures:
		npc.profile.set(figure, figures[figure])
	return [npc, intruder(npc.position + offset)]


func around(node, preset, size = Vector3(3, 4, 3)):
	return zone(node.position, size, preset)


## Each row is a pair, and what the answer has to match.
func check_all(rows, after = 0.5):
	await seconds(after)
	for row in rows:
		says(await row[0][0].explain_noticing(row[0][1]), row[1])


func test_each_rule_of_sight_that_rules_a_target_out():
	var ahead = Vector3(0, 0, -12)
	var rows = [
		[
			pair(Vector3(0, 0, -45), {"sight_range": 30}),
			"not see Intruder: out of range at 45.0 m.* 30"
		],
		[pair(Vector3(9, 0, 0), {"sight_angle": 100}), "outside the cone, 90° .* 50° each way"],
		[pair(Vector3(0, 15, -3)), "too far above or below"],
		[pair(ahead, {"sight_range": 0}), "its sight_range is 0"],
	]
	for each in [
		["behind a wall", func(two): block(two[0].position + ahead / 2, Vector3(4, 6, 1))],
		[
			"at 12 m, but light 0: it sees \\d.\\d m",
			func(two): around(two[1], DaisyZone.Preset.SHADOW)
		],
		["fog makes that 60 m", func(two): around(two[0], DaisyZone.Preset.FOG, Vector3(9, 9, 30))],
		["allies.* another Faction than 'npc'", func(two): two[1].target.faction = &"npc"],
		["visibility is 0", func(two): two[1].target.visibility = 0],
		["it is dead", func(two): two[0].die()],
		["it is unconscious", func(two): two[0].knock_out()],
	]:
		rows.append([pair(ahead), each[0]])
		each[1].call(rows[-1][0])
	await check_all(rows)
	expect_equal(news.filter(func(each): return each[1] == &"noticed"), [])
	says(await rows[0][0][0].explain_noticing(marker(Vector3.ZERO)), "has no DaisyTarget")
	says(await rows[0][0][0].explain_noticing(null), "not in the tree")


func test_what_slows_a_meter_and_where_it_stands():
	var slow = {"fill_time_near": 10, "fill_time_far": 10, "dark_range": 15, "focus_angle": 30}
	var ahead = Vector3(0, 0, -12)
	var dim = pair(ahead, slow)
	around(dim[1], DaisyZone.Preset.SHADOW).light = 0.1
	var rows = [
		[dim, "has not noticed Intruder: in the cone at 12 m, but light 0.1: meter at 3[34]%"]
	]
	await check_all(rows, 3.4)
	expect_near(dim[0].get_detection(dim[1]), 0.34, 0.02)
	rows = [
		[pair(Vector3(8, 0, -10), slow), "but 39° to the side: meter at \\d%, and it notices at"]
	]
	for each in [
		["\\d\\d% in cover", func(two): block(two[0].position + ahead * 0.9, Vector3(4, 2, 0.3))],
		["but fog:", func(two): around(two[1], DaisyZone.Preset.FOG)],
		["but visibility 0.\\d", func(two): two[1].target.crouching = true],
	]:
		rows.append([pair(ahead, slow), each[0]])
		each[1].call(rows[-1][0])
	await check_all(rows)


func test_one_that_is_noticed_lost_or_turned_down():
	var seen = pair(Vector3(0, 0, -5))
	var picky = pair(Vector3(0, 0, -5))
	picky[0].python_script = python(["def notices(self, entry): return False"], "NPCEntity")
	await check_all([[seen, "is certain of Intruder"], [picky, "notices\\(\\) has turned"]], 2)
	seen[1].position.z = 5
	await check_all([[seen, "outside the cone.* and falling. It last saw them 1.\\d s ago"]], 1.2)


func test_each_rule_of_finding_a_body():
	var rows = []
	for each in [
		[Vector3(0, 0, -5), "has found Intruder\\d*'s body"],
		[Vector3(0, 0, -12), "at 12.0 m, and it finds bodies within 8.0 m"],
		[Vector3(0, 0, 4), "outside the cone"],
		[Vector3(0, 0, -5), "light 0, and a body takes 0.3"],
		[Vector3(0, 0, -5), "behind a wall"],
		[Vector3(0, 0, -5), "in view at 5.0 m: meter at [12]\\d%"],
	]:
		rows.append([pair(each[0]), each[1]])
		rows[-1][0][1].target.is_dead = true
	around(rows[3][0][1], DaisyZone.Preset.SHADOW)
	block(rows[4][0][0].position + Vector3(0, 0, -2.5), Vector3(4, 6, 1))
	rows[5][0][0].profile.body_time = 10
	await check_all(rows, 2)


func test_each_rule_of_hearing():
	var behind = Vector3(0, 0, 10)
	var deaf = python(["def notices(self, entry): return False"], "NPCEntity")
	var rows = [
		[pair(behind), "heard the bang0 of Intruder .*: loudness 0.50 at 10.0 m\\."],
		[pair(behind * 3), "did not hear .*out of earshot, and hears that within [12]\\d"],
		[pair(behind, {"hearing": 0}), "its hearing is 0"],
		[pair(behind, {"hearing_threshold": 0.6}), "10.0 m off, and hears that within 8.0 m"],
	]
	for each in [
		[
			"loudness 0.00 .* walls",
			func(two): block(two[0].position + behind / 2, Vector3(9, 9, 1))
		],
		["a quiet zone leaves 0%", func(two): around(two[0], DaisyZone.Preset.QUIET)],
		["a quiet zone leaves 0%", func(two): around(two[1], DaisyZone.Preset.QUIET)],
		["an ally made it", func(two): two[1].target.faction = &"npc"],
		["it is unconscious", func(two): two[0].knock_out()],
		["notices\\(\\) turned", func(two): two[0].python_script = deaf],
	]:
		rows.append([pair(behind), each[0]])
		each[1].call(rows[-1][0])
	await seconds(0.5)
	for index in rows.size():
		var source = rows[index][0][1]
		Daisy.emit_sound(source.position + Vector3.UP, 20, "bang%d" % index, source)
	await seconds(1)
	for index in rows.size():
		says(await rows[index][0][0].explain_hearing("bang%d" % index), rows[index][1])
		expect_equal(said(rows[index][0][0]).size(), int(index == 0))
	says(
		await rows[0][0][0].explain_noticing(rows[0][0][1]),
		"outside the cone.*\n  Guard heard the bang0"
	)
	says(await rows[0][0][0].explain_hearing(&"sneeze"), "no sneeze in the last 30 s")


func test_why_this_order_and_what_lost():
	yard()
	var npc = recruit(chief(DaisyCommander.Role.GUARD))
	await seconds(1)
	npc.perceive_hearing(Vector3(8, 0, 8))
	await seconds(2)
	var text = await npc.explain()
	says(text, "has the order move_to \\(8.0, 0.0, 8.0\\) in Investigate/Check/move_to, because")
	says(
		text, "chose Investigate \\(has_lead\\)\\.\n  What it chose.*\n    Investigate.*\n    Check"
	)
	var lost = [
		"Chase: not sees_hostile",
		"Track: not can_track",
		"Put right: not can_put_right",
		"Rush: not is_serious$"
	]
	says(text, "What lost \\(4\\)\n    " + "\n    ".join(lost))
	npc.receive_order(DaisyOrder.wait(5))
	says(await npc.explain(), "has the order wait 5.0 s from game code\\.$")
	npc.cancel_order()
	npc.suspend_commander()
	says(await npc.explain(), "game code has suspended its Commander")
	var loner = guard()
	await seconds(0.3)
	says(await loner.explain(), "has no order, and no Commander that decides")


func test_an_npc_entity_goes_by_the_name_of_its_body_or_else_its_parent():
	var soldier = spawn(Vector3.ZERO, "soldier")
	soldier.get_parent().name = "Sergeant"
	var post = Node3D.new()
	post.name = "Post"
	add_child(post)
	var bare = NPCEntity.new()
	bare.name = "NPCEntity"
	post.add_child(bare)
	await seconds(0.3)
	expect_equal([soldier.name, bare.name], [&"NPCEntity", &"NPCEntity"])
	says(await soldier.explain(), "^Sergeant has")
	says(await bare.explain(), "^Post/NPCEntity has")


func test_why_it_is_stuck():
	yard()
	var npc = spawn(Vector3(10, 0, 0))
	await expect_end(
		npc.receive_order(DaisyOrder.move_to(Vector3(20, 0, -12))), DaisyOrder.STUCK, &"no_path"
	)
	says(await npc.explain(), "stuck on move_to .*\\(no_path\\): the nearest .* [2-9].\\d m short")
	block(Vector3(10, 1, 3), Vector3(200, 4, 1)).name = "Gate"
	await expect_end(
		npc.receive_order(DaisyOrder.move_to(Vector3(10, 0, 8))), DaisyOrder.STUCK, &"blocked"
	)
	says(await npc.explain(), "\\(blocked\\): Gate is in the way; it gained less than .* m to go")
	npc.receive_order(DaisyOrder.wait(9))
	await seconds(0.2)
	npc.report_stuck(&"locked")
	says(await npc.explain(), "stuck on wait 9.0 s .*\\(locked\\): the game or a script said so")


# error: \.yaml:4: The branch chase is all but unreachable: the earlier branch patrol
func test_an_unreachable_branch_is_one_line_in_output():
	var commander = chief(
		"behaviour:\n  selector:\n  - patrol\n  - sequence: [sees_hostile, chase]"
	)
	var npcs = [recruit(commander), recruit(commander, Vector3(3, 0, 0))]
	await seconds(0.5)
	expect_equal(npcs.map(func(npc): return npc.activity), ["patrol", "patrol"])
