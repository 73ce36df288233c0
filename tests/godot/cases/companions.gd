extends "../fighting.gd"
## What companions need from the engine. tests/roles/test_companion.py has the rules.

var ally: NPCEntity
var player: CharacterBody3D


func begin(changes = {}):
	stage("companion", changes)
	ally = npc_at("Companions/Ally")
	player = at("Player")
	await seconds(2)


## Calls [param each_tick] on the way.
func walk(stops, each_tick = func(): pass):
	for stop in stops:
		var place = Vector3(stop[0], 0, stop[1])
		while across(player.position, place) > 0.15:
			player.direction = ((place - player.position) * Vector3(1, 0, 1)).normalized() * 0.7
			player.aim_at(place)
			await ticks(1)
			each_tick.call()
	player.direction = Vector3.ZERO


func enemy(place, points = 100):
	var npc = guard(place, &"npc", level)
	give_health(npc, points).name = "Health"
	return npc


func offset():
	return player.to_local(ally.global_position)


func test_it_never_stays_in_a_doorway():
	await begin()
	var stays = [0.0, 0.0, 0]  # this one, the longest, and how many
	var watch = func():
		var is_in = absf(ally.global_position.x) < 0.9 and absf(ally.global_position.z) < 1
		stays[2] += int(is_in and stays[0] == 0.0)
		stays[0] = stays[0] + 1 / 60.0 if is_in else 0.0
		stays[1] = maxf(stays[1], stays[0])
	for x in [1.5, 2.5, 3.5, 6, 0, -2.5, -7, 0.8, 7, -1]:
		await walk([[signf(player.position.x) * 1.5, 0], [x, 0]], watch)
		for _tick in 100:
			await ticks(1)
			watch.call()
	at("Companions").command(&"go_to", Vector3.ZERO)
	await walk([[-5, 0], [-5, 4]], watch)
	for _tick in 200:
		await ticks(1)
		watch.call()
	expect(stays[1] <= 1.0 and stays[2] >= 3, str(stays))


func test_it_clears_the_line_of_fire_and_yields():
	await begin()
	at("Companions").command(&"hold")
	await seconds(1)
	player.aim_at(ally.global_position)
	await soon(func(): return absf(offset().x) > 1, 1.2, "the line to be clear")
	await seconds(1)
	var was = ally.global_position
	player.aim_at(player.position * 2 - was)
	player.position = was.move_toward(player.position, 0.9)
	await soon(func(): return across(ally.global_position, player.position) > 1.6, 1.2, "room")


# error: dance is no command. Use one of follow, hold, go_to, attack, use
# error: the command attack needs a Node3D in the tree
func test_a_command_is_checked_and_can_point_out_an_unseen_enemy():
	await begin()
	var squad_node = at("Companions")
	squad_node.command(&"dance")
	squad_node.command(&"attack")
	var victim = enemy(Vector3(-16, 0, 14), 20)
	squad_node.command(&"attack", victim)
	await soon(func(): return victim.is_dead, 20, "the kill")
	expect_equal(said(ally, &"acknowledged"), ["attack"])


func test_it_teleports_only_unseen():
	await begin({"Companions:fields/teleport_distance": 12.0})
	ally.profile.walk_speed = 0.2
	ally.profile.run_speed = 0.2
	player.position = Vector3(12, 0, -8)
	await seconds(3)
	expect(ally.global_position.x < -8, "it to stay while the camera shows it")
	var camera = at("Stage/Camera")
	camera.global_transform = player.global_transform.translated(Vector3.UP * 1.6)
	await until(ally, &"caught_up")
	expect_between(across(ally.global_position, player.position), 2, 8)
	expect(not camera.is_position_in_frustum(ally.global_position + Vector3.UP))


func test_it_calls_out_the_points_of_interest_in_the_scene():
	await begin({"Companions:fields/callout_gap": 0.5})
	await walk([[-2, 0], [3, 0], [6, 8]])
	await seconds(2)
	var kinds = said(ally, &"callout").map(func(each): return String(each.kind))
	kinds.sort()
	expect_equal(kinds, ["point_of_interest", "resource"])


func test_it_is_invulnerable_or_downed_and_revived():
	await begin()
	var health = at("Companions/Ally/Health")
	health.invulnerable = true
	health.take_damage(500)
	expect_equal(health.points, 100.0)
	health.invulnerable = false
	health.take_damage(500)
	await seconds(4)
	expect(health.is_downed and ally.is_unconscious and not ally.is_dead)
	player.position = ally.global_position + Vector3.RIGHT
	expect_near(await soon(func(): return not ally.is_unconscious, 3), 2, 0.1)
	expect_equal([health.points, health.is_downed], [50.0, false])
	await walk([[-4, 6], [-4, -4]])
	await soon(func(): return across(ally.global_position, player.position) < 4, 4)


# error: Companions has nobody to follow. Set its field leader
func test_an_empty_leader_is_named():
	await begin({"Companions:fields/leader": null})
	await seconds(4)
	expect("Stand" in ally.activity)


# error: Companions cannot follow Stage. Give it a DaisyTarget
func test_a_leader_that_cannot_be_sensed_is_named():
	await begin({"Companions:fields/leader": NodePath("../Stage")})
	await seconds(4)
	expect("Stand" in ally.activity)


func test_two_commands_in_one_frame_are_both_carried_out():
	await begin()
	var post = ally.global_position
	var lever = marker(post + Vector3(4, 0, 0))
	at("Companions").command(&"hold")
	at("Companions").command(&"use", lever)
	await ally.interaction_started
	await walk([[-4, 6], [-4, -6]])
	expect_equal(said(ally, &"acknowledged"), ["hold", "use"])
	expect_between(across(ally.global_position, post), 0, 2.5)


# error: Nothing can hit this. Put it right under a character's body
func test_hit_points_under_a_model_are_named():
	await begin()
	var model = Node3D.new()
	player.add_child(model)
	expect(give_health(model)._get_configuration_warnings())
