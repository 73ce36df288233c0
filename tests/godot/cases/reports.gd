extends "../sensing.gd"

var commander
var witness
var mate
var body


## The witness faces the intruder. Its mate stands 10 m behind and looks away.
func post(mode = DaisyProfile.ReportMode.AUTOMATIC):
	commander = squad()
	witness = guard(Vector3.ZERO, &"npc", commander)
	witness.profile.report_mode = mode
	mate = guard(Vector3(0, 0, 10))
	mate.commander = commander
	mate.rotation.y = PI
	body = intruder(Vector3(0, 0, -6))


func expect_nobody_told():
	expect_equal([commander.get_knowledge(), mate.get_knowledge(), mate.awareness], [[], [], 0])


func test_a_report_reaches_the_squad_alone_and_is_kept_current():
	post()
	var stranger = guard(Vector3(0, 0, 5))
	stranger.rotation.y = PI
	witness.profile.report_delay = 2
	var told = []
	commander.noticed.connect(told.append)
	await until(witness)
	expect_near(await until(mate), 2, 0.07)
	expect_equal([told.size(), told[0].reporter, told[0].subject], [1, witness, body])
	expect_equal([said(mate)[0].is_in_sight, commander.get_npcs()], [false, [witness, mate]])
	body.position.x = 3
	await seconds(2.3)
	expect_equal(commander.get_knowledge_of(body).position.x, 3.0)
	expect_equal([said(stranger), said(mate).size(), said(witness, &"reported").size()], [[], 1, 1])


func test_a_shout_must_be_heard():
	post(DaisyProfile.ReportMode.SHOUT)
	witness.profile.shout_interval = 2
	var wall = block(Vector3(0, 0, 5), Vector3(40, 8, 0.3))
	var second = block(Vector3(0, 0, 6), Vector3(40, 8, 0.3))
	var foe = guard(Vector3(15, 0, 2), &"player")
	foe.profile.sight_range = 0
	var shouts = []
	Daisy.sound_made.connect(func(_at, radius, kind): shouts.append([radius, kind]))
	await seconds(6)
	expect_nobody_told()
	expect_equal(shouts, [[25.0, &"shout"], [25.0, &"shout"], [25.0, &"shout"]])
	expect_equal([said(foe)[0].kind, said(foe)[0].subject], [&"shout", null])
	second.free()
	expect_between(await until(mate), 0, 2.1)
	expect_equal([said(mate)[0].subject, commander.get_knowledge().size()], [body, 1])
	wall.free()


func test_a_manual_witness_tells_on_report_even_if_it_dies_at_once():
	post(DaisyProfile.ReportMode.MANUAL)
	await until(witness)
	await seconds(1.5)
	expect_nobody_told()
	witness.report()
	witness.die()
	expect_between(await until(mate), 0, 0.05)
	expect_equal(commander.get_knowledge()[0].subject, body)


func test_a_commander_forgets_in_its_own_time_and_can_be_freed():
	post()
	commander.memory_time = 3
	await until(mate)
	body.free()
	var began = Daisy.time
	await commander.forgot
	expect_between(Daisy.time - began, 2.8, 3.2)
	witness.reparent(self)
	witness.commander = commander
	witness.perceive_hearing(Vector3.ONE)
	await ticks(5)
	commander.free()
	var other = squad()
	await seconds(2)
	expect_equal([said(mate).size(), other.get_knowledge()], [1, []])
