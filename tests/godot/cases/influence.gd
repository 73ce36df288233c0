extends "../watching.gd"

const READER := [
	"def on_event(self, name):",
	"    found = self.influence(name)",
	"    self.announce('read', [found.at(Vector3(0, 0, -10)), found.peak(Vector3(), 20)])"
]


func read(commander, layer):
	var count = said(commander, &"read").size()
	await ticks(8)
	commander.send_event(layer)
	await until(commander, &"read", count + 1)
	return said(commander, &"read")[-1]


func source(layer, at, parent = self):
	var node = DaisyInfluence.new()
	node.layer = layer
	node.position = at
	parent.add_child(node)
	return node


func test_a_commander_avoids_a_threat():
	var found = []
	for strength in [1.0, 0.0]:
		open("res://scenes/scale/influence.tscn")
		level.get_node("Minefield").strength = strength
		var soldier = level.get_node("Commander/Soldier")
		var nearest = INF
		while across(soldier.position, Vector3(18, 0, 0)) > 0.5:
			await ticks(6)
			nearest = minf(nearest, across(soldier.position, Vector3(0, 0, 1)))
		found.append(nearest)
		level.free()
		await ticks(12)
	expect(found[0] > 7.5 and found[1] < 4, found)


func test_threat_comes_from_reports_and_not_from_the_true_world():
	var commander = chief(READER)
	var npc = recruit(commander)
	npc.profile.report_mode = DaisyProfile.ReportMode.MANUAL
	var player = intruder(Vector3(0, 0, -10))
	source(&"threat", Vector3.ZERO, player)
	await seconds(3)
	expect_equal((await read(commander, &"threat"))[0], 0.0)
	npc.report()
	var found = await read(commander, &"threat")
	expect_near(found[0], 1, 0.05)
	expect_between(found[1].distance_to(player.position), 0, 1)
	expect_near((await read(commander, &"territory"))[0], 1 / 3.0 - 1, 0.05)


func test_sources_move_marks_fade_and_secrets_are_kept():
	var commander = chief(READER)
	commander.name = "Chief"
	recruit(commander).name = "Guard"
	var berries = source(&"resources", Vector3(0, 0, -5))
	source(&"resources", Vector3(0, 0, -10)).known_to = &"rebels"
	expect_near((await read(commander, &"resources"))[0], 0.5, 0.001)
	berries.position.z = -8
	berries.known_to = &"npc"
	expect_near((await read(commander, &"resources"))[0], 0.8, 0.001)
	Daisy.add_influence(&"smoke", Vector3(0, 0, -10), 2.0, 5.0, 4.0)
	await seconds(1.8)
	var bytes = await Daisy.save_state()
	expect_near((await read(commander, &"smoke"))[0], 1, 0.1)
	await seconds(2)
	expect_equal((await read(commander, &"smoke"))[0], 0.0)
	await load_again(bytes)
	expect_near((await read(commander, &"smoke"))[0], 1, 0.1)


# error: There is no influence map 'thraet'.* Did you mean 'threat'
# error: is no influence. It needs a layer
func test_mistakes_are_named():
	Daisy.add_influence(&"threat", Vector3.ZERO, 1.0, 0.0)
	var npc = recruit(
		chief("behaviour: {steps: [{remember: {key: a, value: {influence: thraet}}}]}")
	)
	expect_between(await until(npc, &"failed"), 0, 1)
