extends "../fighting.gd"
## Every role plays on while the game changes what it relies on. Any script error fails a case.

const Role := DaisyCommander.Role
const FACTIONS := [&"red", &"blue", &"hired", &"player"]
const WEAPONS := ["rifle", "knife", "grenade", "machine_gun"]

var random := RandomNumberGenerator.new()
var chiefs := []
var npcs := []
var players := []


func pick(choices):
	return choices[random.randi() % choices.size()]


func somewhere():
	return Vector3(random.randf_range(-14, 14), 0, random.randf_range(-3, 16))


func add_player():
	var body = intruder(somewhere())
	give_health(body, 400)
	players.append(body)


func add_npc(commander):
	var npc = armed([weapon(pick(WEAPONS)), weapon(pick(WEAPONS))], somewhere())
	npc.faction = pick(FACTIONS)
	npc.commander = commander
	give_health(npc, 150)
	npcs.append(npc)


func add_chief(role):
	var commander = chief(role)
	match role:
		Role.SOLDIER:
			commander.set_field("formation", pick(["none", "column", "wedge"]))
		Role.COMPANION:
			commander.set_field("leader", players[0])
		Role.STRATEGIST:
			var west = load("res://scenes/kits/skirmish.tscn").instantiate()
			commander.set_field("enemy_base", marker(somewhere()))
			var economy = west.get_node("West/Economy")
			economy.owner = null
			economy.reparent(commander, false)
			west.free()
		Role.VILLAGER:
			var table = DaisySmartObject.new()
			table.satisfies.assign({&"hunger": 2.0, &"company": 1.0, &"work": 1.0})
			table.slots = 3
			table.position = somewhere()
			add_child(table)
	chiefs.append(commander)
	return commander


func change_something():
	var npc = pick(npcs)
	var commander = pick(chiefs)
	match random.randi() % 14:
		0, 1:
			npc.faction = pick(FACTIONS)
		2:
			pick(players).target.faction = pick(FACTIONS)
		3, 4:
			Daisy.world.set_relation(
				pick(FACTIONS), pick(FACTIONS), random.randi() % 3, pick([true, false])
			)
		5:
			npc.commander = pick(chiefs + [null])
		6:
			var titles = WEAPONS.filter(func(_title): return random.randf() < 0.4)
			npc.weapons = Array(titles.map(weapon), TYPE_OBJECT, &"Resource", DaisyWeapon)
		7:
			change_role(commander)
		8:
			lead_and_command(commander)
		9:
			pick([npc.die, npc.revive, npc.revive, npc.knock_out.bind(1.0)]).call()
		10:
			npcs.erase(npc)
			npc.free()
			add_npc(commander)
		11:
			players.pop_front().free()
			add_player()
		12:
			pick(players).position = somewhere()
		13:
			npc.perceive_damage(5, pick(players + npcs))


func change_role(commander):
	var squad = commander.get_npcs()
	chiefs.erase(commander)
	var next = add_chief(commander.role)
	for npc in squad.filter(func(each): return not commander.is_ancestor_of(each)):
		npc.commander = next
	commander.free()


func lead_and_command(commander):
	if commander.role == Role.COMPANION:
		commander.set_field("leader", pick(players + npcs + [null]))
		commander.command(
			pick([&"follow", &"hold", &"go_to", &"attack", &"use"]), pick(players + npcs)
		)


## Run by test_roles.py. $TEST_ROLE has half of the NPCs, and the other roles share the rest.
func play_through_random_changes():
	random.seed = randi()
	yard()
	Daisy.world.day_length = 60
	add_player()
	add_player()
	for role in Role.values().slice(1):
		add_npc(add_chief(role))
	var main = add_chief(Role[OS.get_environment("TEST_ROLE")])
	for _index in 6:
		add_npc(main)
	for _change in 150:
		await seconds(0.2)
		change_something()
	var failures = news.filter(func(each): return each[1] == &"failed")
	expect_equal(failures.map(func(each): return each[2]), [])
	expect(news.filter(func(each): return each[1] == &"activity_changed").size() > 50, "activity")


# error: has nowhere to attack. Set Enemy Base
func test_a_strategist_goes_on_once_its_set_up_is_mended():
	yard()
	var commander = add_chief(Role.STRATEGIST)
	commander.set_field("enemy_base", null)
	await seconds(2)
	expect_equal(said(commander, &"build"), [])
	commander.set_field("enemy_base", marker(Vector3(20, 0, 10)))
	expect_between(await until(commander, &"build"), 0, 2)
