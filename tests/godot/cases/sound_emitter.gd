extends "../sensing.gd"

## Each is a time, a position, a radius and a kind.
var made := []


func _ready():
	Daisy.sound_made.connect(_on_sound_made)


func _on_sound_made(place, radius, kind):
	made.append([now(), place, radius, kind])


func emitter(at, parent = self):
	var node = DaisySoundEmitter.new()
	node.position = at
	parent.add_child(node, true)
	return node


func test_an_animation_makes_sounds_by_a_method_track_and_by_a_property_track():
	var npc = guard()
	var gun = emitter(Vector3(0, 0, 30))
	gun.kind = &"gunshot"
	var animation = Animation.new()
	animation.length = 2.0
	animation.add_track(Animation.TYPE_METHOD)
	animation.track_set_path(0, NodePath(gun.name))
	animation.track_insert_key(0, 0.5, {"method": &"play", "args": []})
	animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(1, "%s:emitting" % gun.name)
	animation.value_track_set_update_mode(1, Animation.UPDATE_DISCRETE)
	for key in [[0.0, false], [1.0, true], [1.3, false], [1.5, true]]:
		animation.track_insert_key(1, key[0], key[1])
	var player = AnimationPlayer.new()
	player.add_animation_library(&"", AnimationLibrary.new())
	player.get_animation_library(&"").add_animation(&"fire", animation)
	add_child(player)
	await seconds(0.2)
	var began = now()
	player.play(&"fire")
	await seconds(2.2)
	expect_equal(made.size(), 3)
	for index in made.size():
		expect_near(made[index][0] - began, 0.5 * (index + 1), 0.2)
		expect_equal(made[index].slice(1), [gun.position, 80.0, &"gunshot"])
	expect_equal([said(npc)[0].kind, npc.awareness], [&"gunshot", NPCEntity.Awareness.ALERT])


func test_it_repeats_from_the_start_until_it_is_turned_off():
	var npc = guard()
	await seconds(0.2)
	var machine = DaisySoundEmitter.new()
	machine.emitting = true
	machine.interval = 0.5
	machine.radius = 3.0
	machine.kind = &"clank"
	add_child(machine)
	await seconds(1.3)
	machine.emitting = false
	await seconds(1)
	expect_equal(made.map(func(each): return each[2]), [3.0, 3.0, 3.0])
	expect_equal(said(npc)[0].kind, &"clank")
	machine.interval = 0.0
	machine.emitting = true
	await seconds(1)
	machine.interval = 0.5
	await seconds(0.7)
	expect_equal(made.size(), 5)


func test_a_signal_plays_it_and_allies_of_its_maker_do_not_notice():
	var npc = guard()
	var ally = guard(Vector3(0, 0, 3))
	var carried = emitter(Vector3.ZERO, ally)
	var apart = emitter(Vector3(0, 0, 4))
	apart.source = ally
	await seconds(0.2)
	for each in [carried, apart]:
		child_entered_tree.connect(each.play, CONNECT_ONE_SHOT)
	marker(Vector3.ZERO)
	await seconds(0.5)
	expect_equal([made.size(), said(npc)], [2, []])
	apart.source = null
	apart.play()
	await seconds(0.5)
	expect_equal(said(npc).size(), 1)
