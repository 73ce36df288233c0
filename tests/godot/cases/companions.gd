extends "../fighting.gd"

var ally: NPCEntity
var player: CharacterBody3D


func begin(changes = {}):
	stage("companion", changes)
	ally = npc_at("Companions/Ally")
	player = at("Player")
	await seconds(2)


## Calls [param each_tick] on the way.
func walk(stops, each_tick = func(): pass, pace = 0.7):
	for stop in stops:
		var place = Vector3(stop[0], 0, stop[1])
		while across(player.position, place) > 0.15:
			player.direction = ((place - player.position) * Vector3(1, 0, 1)).normalized() * pace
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


func test_it_follows_behind_and_to_the_side():
	await begin()
	await walk([[-4, 6], [-4, -6]])
	await seconds(2)
	expect(did(ally, "Follow") and "Stand" in await ally.explain())
	expect_between(offset().z, 1.5, 3.5)
	expect_between(absf(offset().x), 0.8, 2.5)


func test_it_prefers_the_players_route_to_a_shorter_one():
	await begin({"Companions:fields/teleport_distance": 0.0})
	ally.profile.walk_speed = 1
	ally.profile.run_speed = 1.2
	await walk([[-15.5, 0], [-15.5, -10], [-6, -10], [-5, -4]], func(): pass, 1.0)
	ally.profile.run_speed = 6
	var north = 0.0
	for _tick in 420:
		await ticks(1)
		north = minf(north, ally.global_position.z)
	expect(north < -8, "it to go round the house")
	expect_between(across(ally.global_position, player.position), 1, 4.5)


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
func test_it_takes_commands():
	await begin()
	var squad_node = at("Companions")
	squad_node.command(&"dance")
	squad_node.command(&"attack")
	squad_node.command(&"hold")
	var held = ally.global_position
	await walk([[-4, 6], [-4, -4]])
	expect_between(across(ally.global_position, held), 0, 1)
	squad_node.command(&"go_to", Vector3(-16, 0, 12))
	await soon(func(): return across(ally.global_position, Vector3(-16, 0, 12)) < 0.6, 5)
	var used = []
	ally.interaction_started.connect(func(order): used.append(order.target))
	squad_node.command(&"use", at("Ammunition"))
	await soon(func(): return used == [at("Ammunition")], 12, "the use")
	squad_node.command(&"follow")
	await soon(func(): return across(ally.global_position, player.position) < 4, 12)
	var victim = enemy(Vector3(10, 0, -10), 20)
	squad_node.command(&"attack", victim)
	await soon(func(): return victim.is_dead, 20, "the kill")
	expect_equal(said(ally, &"acknowledged"), ["hold", "go_to", "use", "follow", "attack"])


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


func test_it_takes_the_other_enemy_and_leaves_the_kill():
	await begin()
	var aimed_at = enemy(Vector3(-10, 0, 0))
	var other = enemy(Vector3(-16, 0, -1), 60)
	ally.perceive_sight(aimed_at)
	ally.perceive_sight(other)
	await until(ally, &"attack_started")
	expect_equal(said(ally, &"attack_started")[0].target, other)
	await seconds(25)
	expect(not (other.is_dead or aimed_at.is_dead))
	expect_between(other.apparent_health, 0.001, 0.25)
	var attacks = said(ally, &"attack_started").size()
	await seconds(3)
	expect_equal(said(ally, &"attack_started").size(), attacks)


func test_it_steps_aside_for_a_shot_past_the_player():
	await begin()
	at("Companions").command(&"hold")
	await seconds(1)
	player.position = ally.global_position + Vector3.FORWARD * 2.5
	player.aim_at(player.position + Vector3.RIGHT)
	var foe = enemy(ally.global_position + Vector3.FORWARD * 8, 1e6)
	ally.perceive_sight(foe)
	await soon(func(): return said(ally, &"attack_hit"), 8, "a hit")


func test_with_a_knife_it_closes_in_from_the_side_and_comes_back():
	var weapons: Array[DaisyWeapon] = [weapon("knife")]
	await begin({"Companions/Ally/NPCEntity:weapons": weapons})
	var foe = enemy(Vector3(-10, 0, 0))
	player.aim_at(foe.global_position)
	ally.perceive_sight(foe)
	await soon(func(): return said(ally, &"attack_hit").size() > 1, 10, "two hits")
	expect(absf(offset().x) > 0.8, "it to be out of the line of fire")
	await soon(func(): return foe.apparent_health <= 0.25, 10)
	await soon(func(): return across(ally.global_position, player.position) < 4, 6)


func test_it_calls_out_each_thing_once_and_not_too_often():
	await begin()
	var foes = [enemy(Vector3(-10, 0, 0), 1e6), enemy(Vector3(-12, 0, 0), 1e6)]
	await seconds(14)
	foes.map(func(each): each.free())
	await walk([[-2, 0], [3, 0], [6, 8]])
	await seconds(20)
	var kinds = said(ally, &"callout").map(func(each): return String(each.kind))
	kinds.sort()
	expect_equal(kinds, ["enemy", "point_of_interest", "resource"])
	expect(times(ally, &"callout")[2] - times(ally, &"callout")[1] >= 6)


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


# error: Player is no ally of Ally. Give the two the same Faction
func test_a_leader_of_another_faction_is_named_and_stops_nothing():
	await begin(
		{
			"Companions/Ally/NPCEntity:faction": &"npc",
			"Companions/Ally/NPCEntity:weapons": [] as Array[DaisyWeapon]
		}
	)
	await walk([[-4, 6], [-4, -6]])
	expect(did(ally, "Follow") and not said(ally, &"failed"))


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
