extends "../building.gd"
## DaisyAnimator, with the rigged guard's skeleton and clips.

const FIGURE := preload("res://daisy_examples/parts/figure/figure.tscn")


## An NPC whose animator has [param settings]. With a [param graph] it has a tree.
func actor(settings = {}, graph = null, parent = self):
	var npc = follow(spawn(Vector3(-10, 0, 8)))
	body_of(npc).reparent(parent)
	npc.profile.walk_speed = 1.6
	npc.profile.run_speed = 4.5
	npc.add_child(FIGURE.instantiate())
	if graph:
		var tree = AnimationTree.new()
		tree.name = "Tree"
		tree.anim_player = ^"../Figure/AnimationPlayer"
		tree.tree_root = graph
		npc.add_child(tree)
	var animator = DaisyAnimator.new()
	animator.name = "Animator"
	for setting in settings:
		animator.set(setting, settings[setting])
	npc.add_child(animator)
	return npc


func rigged(parent = self):
	var body = load("res://scenes/parts/rigged/guard.tscn").instantiate()
	body.position = Vector3(-10, 0, 8)
	parent.add_child(body)
	return follow(body.get_node("NPCEntity"))


func player_of(npc):
	return npc.get_node("Figure/AnimationPlayer")


func state_of(npc):
	return npc.get_node("../AnimationTree")["parameters/playback"].get_current_node()


func height_of_head(figure):
	var skeleton = figure.get_node("Skeleton3D")
	return skeleton.get_bone_global_pose(skeleton.find_bone("head")).origin.y


func clip(title):
	var node = AnimationNodeAnimation.new()
	node.animation = title
	return node


func machine_of(states, type = AnimationNodeStateMachine.STATE_MACHINE_TYPE_ROOT):
	var machine = AnimationNodeStateMachine.new()
	machine.state_machine_type = type
	for title in states:
		machine.add_node(title, states[title])
	var first = AnimationNodeStateMachineTransition.new()
	first.advance_mode = first.ADVANCE_MODE_AUTO
	machine.add_transition("Start", states.keys()[0], first)
	return machine


func go(npc, pace = DaisyOrder.PACE_WALK, stance = DaisyOrder.STANCE_STAND):
	var order = DaisyOrder.move_to(Vector3(25, 0, 8))
	order.pace = pace
	order.stance = stance
	npc.receive_order(order)
	await seconds(0.8)


## Seconds from the wind-up to the strike of a knife that would otherwise take 1.5 s.
func time_strike(npc):
	npc.weapons = [weapon("knife", {"strikes_on_cue": true, "wind_up": 1.5})] as Array[DaisyWeapon]
	await expect_attack(npc, intruder(npc.global_position + Vector3.FORWARD))
	return times(npc, &"attack_struck")[-1] - times(npc, &"attack_started")[-1]


func test_a_players_clips_are_found_by_name_and_follow_the_npc():
	yard()
	var npc = actor()
	var player = player_of(npc)
	await seconds(0.2)
	var shown = [player.assigned_animation]
	for gait in [[0, 0], [1, 0], [0, 1]]:
		await go(npc, gait[0], gait[1])
		shown.append(player.assigned_animation)
	for change in [
		npc.cancel_order,
		npc.receive_order.bind(DaisyOrder.wait(INF)),
		npc.perceive_damage.bind(1),
		npc.get_knowledge,
		npc.die
	]:
		change.call()
		await seconds(0.3 if shown.size() != 7 else 1.0)
		shown.append(player.assigned_animation)
	expect_equal(" ".join(shown), "idle walk run crouch_walk crouch_idle idle hit alert die")
	await seconds(2)
	expect_between(height_of_head(npc.get_node("Figure")), 0, 0.5)
	npc.revive()
	await seconds(0.5)
	expect_between(height_of_head(npc.get_node("Figure")), 1.3, 1.7)


func test_a_state_machine_gets_the_speed_and_travels_to_each_action():
	yard()
	var npc = rigged()
	var tree = npc.get_node("../AnimationTree")
	await go(npc, DaisyOrder.PACE_RUN)
	expect_near(tree["parameters/Move/blend_position"], 4.5, 0.2)
	npc.cancel_order()
	await seconds(0.6)
	expect_near(tree["parameters/Move/blend_position"], 0, 0.1)
	expect_equal(state_of(npc), &"Move")
	expect_between(await time_strike(npc), 0.38, 0.6)
	await soon(func(): return state_of(npc) == &"Alert", 2)
	npc.get_node("../DaisyHealth").take_damage(1)
	await soon(func(): return state_of(npc) == &"Hit", 0.4)
	npc.get_node("../DaisyHealth").take_damage(100)
	await seconds(2)
	expect_equal(state_of(npc), &"Die")
	expect_between(height_of_head(npc.get_node("../Figure")), 0, 0.5)


func test_a_blend_tree_gets_direction_stance_awareness_and_one_shots():
	yard()
	var graph = AnimationNodeBlendTree.new()
	var plane = AnimationNodeBlendSpace2D.new()
	for point in [Vector2(0, 1), Vector2(1, -1), Vector2(-1, -1)]:
		plane.add_blend_point(clip("walk"), point)
	graph.add_node("Plane", plane)
	var last = "Plane"
	for layer in [["Low", "crouch_idle"], ["Wary", "alert"], ["Attack", "attack"]]:
		graph.add_node(
			layer[0],
			AnimationNodeOneShot.new() if layer[0] == "Attack" else AnimationNodeBlend2.new()
		)
		graph.add_node(layer[1], clip(layer[1]))
		graph.connect_node(layer[0], 0, last)
		graph.connect_node(layer[0], 1, layer[1])
		last = layer[0]
	graph.connect_node("output", 0, last)
	var settings = {
		"direction_parameter": "Plane/blend_position",
		"relative_speed": true,
		"crouch_parameter": "parameters/Low/blend_amount",
		"awareness_parameter": "Wary/blend_amount"
	}
	var npc = actor(settings, graph)
	var tree = npc.get_node("Tree")
	var order = DaisyOrder.move_to(Vector3(25, 0, 8))
	order.facing = Vector3(-8, 0, -500)
	order.stance = DaisyOrder.STANCE_CROUCH
	npc.receive_order(order)
	await seconds(1)
	expect_between(
		tree["parameters/Plane/blend_position"].distance_to(Vector2(1.5 / 4.5, 0)), 0, 0.03
	)
	expect_near(tree["parameters/Low/blend_amount"], 1, 0.02)
	expect_equal(tree["parameters/Wary/blend_amount"], 0.0)
	npc.cancel_order()
	expect_near(await time_strike(npc), 0.4, 0.05)
	expect_near(await time_strike(npc), 0.4, 0.05)
	expect_between(tree["parameters/Wary/blend_amount"], 0.9, 1)


func test_the_look_parameter_follows_the_head():
	yard()
	var poses = AnimationNodeBlendSpace1D.new()
	poses.add_blend_point(clip("idle"), 0)
	var commander = chief("behaviour: {watch: [500, 0, 0]}")
	var npc = actor({"look_parameter": "blend_position"}, poses, commander)
	await seconds(2)
	expect_near(npc.get_node("Tree")["parameters/blend_position"], 1, 0.02)


func test_nested_states_and_a_transitions_inputs_are_reached():
	yard()
	var gaits = AnimationNodeBlendTree.new()
	var choice = AnimationNodeTransition.new()
	gaits.add_node("Gait", choice)
	for title in ["idle", "walk"]:
		choice.add_input(title)
		gaits.add_node(title + " clip", clip(title))
		gaits.connect_node("Gait", choice.get_input_count() - 1, title + " clip")
	gaits.connect_node("output", 0, "Gait")
	var nested = AnimationNodeStateMachine.STATE_MACHINE_TYPE_NESTED
	var fight = machine_of({"Ready": clip("alert"), "Attack": clip("attack")}, nested)
	var npc = actor({}, machine_of({"Ground": gaits, "Fight": fight}))
	var tree = npc.get_node("Tree")
	await go(npc)
	expect_equal(tree["parameters/Ground/Gait/current_state"], "walk")
	npc.cancel_order()
	expect_near(await time_strike(npc), 0.42, 0.06)
	await seconds(1)
	expect_equal(tree["parameters/playback"].get_current_node(), &"Ground")
	expect_equal(tree["parameters/Ground/Gait/current_state"], "idle")


func test_conditions_steer_a_machine_that_has_its_own_transitions():
	yard()
	var machine = machine_of({"A": clip("idle"), "B": clip("walk"), "C": clip("die")})
	for link in [["A", "B", "goes"], ["B", "A", "stays"], ["A", "C", "gone"]]:
		var transition = AnimationNodeStateMachineTransition.new()
		transition.advance_mode = transition.ADVANCE_MODE_AUTO
		transition.advance_condition = link[2]
		machine.add_transition(link[0], link[1], transition)
	var settings = {
		"moving_parameter": "conditions/goes",
		"standing_parameter": "conditions/stays",
		"dead_parameter": "conditions/gone"
	}
	var npc = actor(settings, machine)
	var playback = npc.get_node("Tree")["parameters/playback"]
	await go(npc)
	expect_equal(playback.get_current_node(), &"B")
	npc.die()
	await seconds(1)
	expect_equal(playback.get_current_node(), &"C")


func test_a_method_track_gives_the_cue_and_a_weapon_has_its_own_clip():
	yard()
	var npc = actor({"weapon_attacks": {&"knife": "own/stab"} as Dictionary[StringName, String]})
	var stab = Animation.new()
	stab.add_track(Animation.TYPE_METHOD)
	stab.track_set_path(0, ^"../Animator")
	stab.track_insert_key(0, 0.7, {"method": &"strike", "args": []})
	var library = AnimationLibrary.new()
	library.add_animation(&"stab", stab)
	player_of(npc).add_animation_library(&"own", library)
	expect_near(await time_strike(npc), 0.72, 0.05)


# error: got no cue within its Cue Timeout
# error: its clip has none. Add a marker 'other'
# error: knife strikes on a cue, but Villager has no DaisyAnimator
func test_a_cue_that_never_comes_does_not_hang_the_attack():
	yard()
	expect_near(await time_strike(follow(spawn(Vector3(-10, 0, 12)))), 1.5, 0.05)
	expect_near(await time_strike(actor({"strike_marker": "other"})), 2.0, 0.05)


# each: body
func test_root_motion_sets_the_speed_and_still_arrives():
	yard()
	var npc = actor({"root_motion": true, "walk": "walk_root", "run": "run_root"})
	player_of(npc).root_motion_track = ^"Skeleton3D:root"
	npc.profile.walk_speed = 2.5
	await go(npc)
	expect_near(await speed_of(npc), 1.6, 0.08)
	npc.get_node("Figure").scale = Vector3.ONE / 2
	await ticks(2)
	expect_near(await speed_of(npc), 0.8, 0.05)
	npc.get_node("Figure").scale = Vector3.ONE
	await expect_arrival(npc, Vector3(-9, 0, 4))


# error: the walk of Villager has no root motion
func test_clips_without_root_motion_are_reported_and_the_order_ends():
	yard()
	var npc = actor({"root_motion": true})
	player_of(npc).root_motion_track = ^"Skeleton3D:root"
	await expect_end(
		npc.receive_order(DaisyOrder.move_to(Vector3.ZERO)), DaisyOrder.STUCK, &"blocked"
	)


func test_a_clip_plays_as_fast_as_the_npc_walks():
	yard()
	var npc = actor({"walk_clip_speed": 3.2})
	await go(npc)
	var before = player_of(npc).current_animation_position
	await seconds(0.4)
	expect_near(fposmod(player_of(npc).current_animation_position - before, 0.8), 0.2, 0.02)


func test_a_lower_tier_steps_the_mixer_less_often_and_loses_no_time():
	yard()
	var npc = actor()
	var detail = DaisyDetail.new()
	add_child(detail)
	var steps = [0]
	player_of(npc).mixer_applied.connect(func(): steps[0] += 1)
	for each in [[NPCEntity.Tier.MEDIUM, 30], [NPCEntity.Tier.LOW, 10], [NPCEntity.Tier.HIGH, 60]]:
		detail.forced_tier = each[0]
		await soon(func(): return npc.tier == each[0], 5)
		await ticks(8)
		steps[0] = 0
		var before = player_of(npc).current_animation_position
		await seconds(1)
		expect_near(steps[0], each[1], 1)
		expect_near(fposmod(player_of(npc).current_animation_position - before, 3), 1, 0.11)
	npc.get_node("Animator").free()
	expect_equal(
		player_of(npc).callback_mode_process, AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE
	)


func test_the_word_waits_for_the_end_and_an_interruption_stops_it():
	yard()
	var text = """
behaviour:
  selector:
    - sequence: [{is_set: {board: halt}}, idle]
    - repeat: {steps: [{animate: wave}, {announce: waved}]}
"""
	var npc = rigged(chief(text))
	var length = npc.get_node("../Figure/AnimationPlayer").get_animation("wave").length
	expect_near(await until(npc, &"waved"), length + 0.15, 0.15)
	await seconds(0.4)
	expect_equal(state_of(npc), &"Wave")
	expect("animate wave" in await npc.explain())
	npc.blackboard.set_value(&"halt", true)
	await seconds(0.3)
	expect_equal(state_of(npc), &"Move")


func test_an_activity_names_the_animation_of_a_standing_npc():
	yard()
	var text = "behaviour: {machine: [{name: Greet, do: idle}]}"
	var settings = {"activities": {"Greet": "wave"} as Dictionary[String, String]}
	var npc = actor(settings, null, chief(text))
	await soon(func(): return player_of(npc).assigned_animation == "wave", 1)


# error: yaml:1: animate failed: there is no animation 'wav'. Use one of: .*wave
# error: Idle names 'stand still', but AnimationPlayer has no such animation. Choose one of: alert
# error: Speed Parameter names 'x'
func test_a_wrong_name_is_reported_and_fails_the_word():
	yard()
	var commander = chief(
		"behaviour: {selector: [{animate: wav}, {steps: [{announce: failed}, idle]}]}"
	)
	var npc = actor({"idle": "stand still", "speed_parameter": "x"}, null, commander)
	expect_between(await until(npc, &"failed"), 0, 1)


func test_the_dead_of_a_save_lie_still_and_do_not_fall_again():
	yard()
	var npc = actor()
	await seconds(0.2)
	npc.die()
	var save = await Daisy.save_state()
	npc.revive()
	await seconds(0.5)
	await Daisy.load_state(save)
	await ticks(2)
	expect_between(height_of_head(npc.get_node("Figure")), 0, 0.5)


func test_a_death_does_not_wait_for_an_attack_and_the_body_stays_upright():
	yard()
	var npc = rigged()
	var tree = npc.get_node("../AnimationTree")
	tree.tree_root = tree.tree_root.duplicate(true)
	for index in tree.tree_root.get_transition_count():
		if tree.tree_root.get_transition_from(index) == &"Attack":
			tree.tree_root.get_transition(index).switch_mode = (
				AnimationNodeStateMachineTransition.SWITCH_MODE_AT_END
			)
	await go(npc, DaisyOrder.PACE_RUN)
	npc.get_node("../DaisyAnimator").play("Attack")
	await seconds(0.15)
	npc.die()
	await seconds(0.3)
	expect_equal(state_of(npc), &"Die")
	await seconds(2)
	expect_between(npc.global_basis.y.y, 0.99, 1.01)


# error: Walk is a blend space that nothing drives. Pick Move/blend_position as Speed Parameter
# error: has no animation for Death
func test_what_was_not_picked_is_reported():
	yard()
	var blend = AnimationNodeBlendSpace1D.new()
	blend.add_blend_point(clip("idle"), 0)
	var npc = actor({}, machine_of({"Move": blend, "Collapse": clip("die")}))
	await seconds(0.2)
	npc.die()
	await seconds(0.2)
	expect_equal(npc.get_node("Tree")["parameters/playback"].get_current_node(), &"Move")
