extends "../building.gd"
## The squad search, packs and herds, on real navmeshes.

const GUARD := DaisyCommander.Role.GUARD
## A hall with a side room in each corner. Each of those opens toward the middle of the hall.
const HALL := [
	[Vector3(-6.5, 1.5, -3), Vector3(7, 3, 0.3)],
	[Vector3(6.5, 1.5, -3), Vector3(7, 3, 0.3)],
	[Vector3(-6.5, 1.5, 3), Vector3(7, 3, 0.3)],
	[Vector3(6.5, 1.5, 3), Vector3(7, 3, 0.3)],
	[Vector3(-3, 1.5, -7.5), Vector3(0.3, 3, 5)],
	[Vector3(3, 1.5, -7.5), Vector3(0.3, 3, 5)],
	[Vector3(-3, 1.5, 7.5), Vector3(0.3, 3, 5)],
	[Vector3(3, 1.5, 7.5), Vector3(0.3, 3, 5)],
]


## Returns the guards and the thief, once they search for it. It is hidden at that place.
func _lose_thief(hides_at, count = 3):
	var commander = chief(GUARD, {"give_up_time": 30.0})
	var guards = range(count).map(func(index): return spawn(Vector3(index - 1, 0, 2)))
	var thief = intruder(Vector3.ZERO)
	thief.get_node("DaisyTarget").visibility = 0
	commander.save_id = "guards"
	for each in guards:
		each.commander = commander
	await seconds(1)
	for each in guards:
		each.perceive_sight(thief)
	await seconds(0.3)
	thief.global_position = hides_at
	await reach_state(guards[0], "Search")
	return [guards, thief]


func _crouch_in_view(thief):
	thief.get_node("DaisyTarget").crouching = true
	thief.get_node("DaisyTarget").visibility = 1


func _cells():
	await ticks(32)
	return Daisy._overlay.search_maps.cells


func _heat(cells):
	return cells.reduce(func(sum, cell): return sum + cell[4], 0.0)


# each: avoider
func test_guards_find_a_thief_who_crouches_in_the_blind_corner_of_a_room():
	room(Vector3.ZERO, Vector2(20, 20), HALL)
	var cast = await _lose_thief(Vector3(3.8, 0, 9.2))
	_crouch_in_view(cast[1])
	await soon(func(): return cast[0].any(func(each): return "Chase" in each.activity), 25)


func test_they_search_an_upper_floor_by_its_ramp():
	var level = room(Vector3.ZERO, Vector2(20, 20), [[Vector3(0, 2.9, -7), Vector3(20, 0.2, 6)]])
	block(Vector3(8, 1.35, 0), Vector3(2.5, 0.2, 8.8), level).rotation.x = atan2(3, 8.2)
	block(Vector3(-1.8, 3.6, -4.2), Vector3(16.4, 1.2, 0.2), level)
	var cast = await _lose_thief(Vector3(-8, 3, -6))
	_crouch_in_view(cast[1])
	await soon(func(): return cast[0].any(func(each): return "Chase" in each.activity), 28)


func test_the_overlay_draws_the_map_and_a_load_keeps_it():
	room(Vector3.ZERO, Vector2(20, 20), HALL)
	await _lose_thief(Vector3(0, 0, 500))
	Daisy.show_overlay = true
	await seconds(3)
	var early = await _cells()
	expect(early.all(func(cell): return absf(cell[1]) < 0.1), "the cells to lie on the floor")
	await seconds(7)
	var saved = await Daisy.save_state()
	var before = _heat(await _cells())
	expect_between(before, 1, _heat(early) * 0.7)
	expect_equal(await Daisy.load_state(saved), OK)
	expect_between(_heat(await _cells()), before * 0.6, before * 1.4)
	Daisy.show_overlay = false


# each: avoider
func test_six_creatures_surround_a_player_and_attack_in_turn():
	room(Vector3.ZERO, Vector2(30, 30))
	var commander = chief(DaisyCommander.Role.CREATURE, {"roam_radius": 0.5})
	var player = intruder(Vector3.ZERO)
	var winding = {}
	var biters = {}
	var pack = range(6).map(func(index): return spawn(Vector3(index * 1.2 - 3, 0, 8 + index % 2)))
	for each in pack:
		each.weapons = [weapon("claws")] as Array[DaisyWeapon]
		each.commander = commander
		each.attack_started.connect(func(_attack): winding[each] = true)
		each.attack_struck.connect(func(_attack): winding.erase(each))
		each.attack_cancelled.connect(func(_attack): winding.erase(each))
		each.attack_hit.connect(func(_attack): biters[each] = true)
	var most = 0
	var least = INF
	for tick in 16 * 60:
		await ticks(1)
		most = maxi(most, winding.size())
		for one in pack if tick > 5 * 60 else []:
			for other in pack.filter(func(each): return each != one):
				var ways = [one, other].map(
					func(each): return (each.global_position - player.position) * Vector3(1, 0, 1)
				)
				least = minf(least, rad_to_deg(ways[0].angle_to(ways[1])))
	expect_between(least, 30, 60)
	expect_between(most, 1, 2)
	expect_equal(biters.size(), 6)


func test_a_creature_gives_up_prey_on_a_rock():
	room(Vector3.ZERO, Vector2(30, 30), [[Vector3(0, 1.25, 0), Vector3(2.5, 2.5, 2.5)]])
	var beast = spawn(Vector3(0, 0, 9))
	beast.weapons = [weapon("claws")] as Array[DaisyWeapon]
	beast.profile.sight_angle = 360
	beast.commander = chief(DaisyCommander.Role.CREATURE, {"roam_radius": 0.5, "patience": 3.0})
	intruder(Vector3(0, 2.5, 0.8))
	await doing(beast, "prowl")
	await reach_state(beast, "Return", 4)
	await reach_state(beast, "Roam", 4)


func test_an_area_weapon_hurts_each_hostile_around_unless_a_wall_shields_it():
	room(Vector3.ZERO, Vector2(20, 20), [[Vector3(-1.2, 1, 0), Vector3(0.2, 2, 3)]])
	var beast = armed([weapon("stomp")])
	var places = [Vector3(0, 0, -2), Vector3(0, 0, 3), Vector3(-2.5, 0, 0), Vector3(0, 0, 7)]
	var characters = places.map(intruder) + [guard(Vector3(1, 0, 0)), beast]
	var healths = characters.map(give_health)
	await seconds(0.5)
	await expect_attack(beast, characters[0], &"", &"area")
	var lost = healths.map(func(health): return 100 - health.points)
	expect(lost[0] > lost[1] and lost[1] > 0 and lost.slice(2) == [0.0, 0.0, 0.0, 0.0], lost)
	expect_equal(said(beast, &"attack_exploded")[0].position, beast.global_position)
