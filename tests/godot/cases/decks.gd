extends "../building.gd"
## Routes, posts, homes and memories on a ship, and in a level that is shifted.

const GUARD := DaisyCommander.Role.GUARD

var ship
var speed := Vector3.ZERO
var spin := 0.0


func _physics_process(delta):
	if ship is AnimatableBody3D:
		ship.transform = Transform3D(
			ship.basis.rotated(Vector3.UP, spin * delta), ship.position + speed * delta
		)


## Its navmesh is baked while it sails.
func sail(velocity, radians = 0.0):
	ship = AnimatableBody3D.new()
	solid(ship, box_shape(Vector3(20, 1, 20)), Vector3.ZERO).get_child(0).position.y = -0.5
	var deck = DaisyNavRegion.new()
	deck.source = ship
	ship.add_child(deck)
	speed = velocity
	spin = radians


func shiftable_level():
	ship = Node3D.new()
	ship.name = "Level"
	add_child(ship)
	room(Vector3(-5, 0, 0), Vector2(10, 20), [], ship)
	room(Vector3(5, 0, 0), Vector2(10, 20), [], ship)


func aboard(role, stops = [], fields = {}):
	var commander = chief(role, fields)
	commander.reparent(ship, false)
	commander.save_id = "crew %d" % commander.get_index()
	for stop in stops:
		marker(stop).reparent(commander, false)
	return commander


func sailor(commander, place):
	var npc = follow(spawn(ship.to_global(place)))
	npc.commander = commander
	npc.save_id = "sailor %d" % get_child_count()
	return npc


func reach(npc, place, within = 15):
	await soon(
		func(): return across(ship.to_local(npc.global_position), place) < 0.7, within, place
	)


func expect_patrol(npc):
	for z in [-6, 6, -6]:
		await reach(npc, Vector3(2, 0, z))


func expect_nothing_stuck():
	expect_equal(heard.filter(func(each): return each[0] == &"order_stuck"), [])


# each: body, engine
func test_a_patrol_on_a_fast_ship_that_turns():
	sail(Vector3(8, 0, 0), 0.15)
	await expect_patrol(
		sailor(aboard(GUARD, [Vector3(2, 0, 6), Vector3(2, 0, -6)]), Vector3(2, 0, 6))
	)
	expect_nothing_stuck()


func test_a_curved_path_and_markers_under_the_npc_sail_too():
	sail(Vector3(3, 0, 2))
	var commander = aboard(GUARD)
	var path = Path3D.new()
	path.curve = Curve3D.new()
	path.curve.add_point(Vector3(2, 0, 6), Vector3.ZERO, Vector3(6, 0, 0))
	path.curve.add_point(Vector3(2, 0, -6), Vector3(6, 0, 0))
	commander.add_child(path)
	await expect_patrol(sailor(commander, Vector3(2, 0, 6)))
	commander.free()
	var npc = sailor(null, Vector3(2, 0, 2))
	var route = Node3D.new()
	npc.add_child(route)
	for z in [6, -6]:
		marker(ship.to_global(Vector3(2, 0, z))).reparent(route)
	npc.commander = aboard(GUARD, [], {"route": route})
	await expect_patrol(npc)


# each: avoider
func test_a_guard_checks_a_noise_on_deck_and_returns_to_its_post():
	sail(Vector3(0, 0, 5), 0.1)
	var npc = sailor(aboard(GUARD), Vector3(-4, 0, 4))
	await seconds(3)
	npc.perceive_hearing(ship.to_global(Vector3(4, 0, -2)), &"stone")
	await soon(
		func(): return across(ship.to_local(npc.global_position), Vector3(4, 0, -2)) < 1.8, 10
	)
	expect_between(
		across(ship.to_local(npc.get_knowledge()[0].position), Vector3(4, 0, -2)), 0, 1.2
	)
	await reach(npc, Vector3(-4, 0, 4))
	await seconds(3)
	expect_between(npc.global_basis.z.angle_to(ship.global_basis.z), 0, 0.15)
	expect_nothing_stuck()


func test_a_companion_holds_its_place_on_deck():
	sail(Vector3(4, 0, 0))
	var player = intruder(Vector3(0, 0, -5))
	player.reparent(ship)
	var commander = aboard(DaisyCommander.Role.COMPANION, [], {"leader": player})
	var ally = sailor(commander, Vector3.ZERO)
	ally.faction = &"player"
	await seconds(2)
	commander.command(&"go_to", ship.to_global(Vector3(5, 0, 5)))
	await seconds(10)
	expect_between(across(ship.to_local(ally.global_position), Vector3(5, 0, 5)), 0, 1.5)


func test_a_post_on_the_quay_stays_when_the_ship_leaves():
	sail(Vector3.ZERO)
	room(Vector3(-15.2, 0, 0))
	var npc = sailor(chief(GUARD), Vector3(-10.9, 0, 0))
	await seconds(2)
	speed = Vector3(2, 0, 0)
	await seconds(12)
	expect_between(across(npc.global_position, Vector3(-10.9, 0, 0)), 0, 0.6)
	expect_nothing_stuck()


# each: body
func test_a_level_that_is_shifted_takes_patrols_and_posts_along():
	shiftable_level()
	var walker = sailor(aboard(GUARD, [Vector3(2, 0, 6), Vector3(2, 0, -6)]), Vector3(2, 0, 6))
	var sentry = sailor(chief(GUARD), Vector3(-4, 0, 4))
	sentry.receive_order(DaisyOrder.move_to(Vector3(6, 0, 0)))
	await seconds(6)
	for node in [ship, body_of(walker), body_of(sentry)]:
		node.position += Vector3(-1000, 20, 300)
	await reach(sentry, Vector3(-4, 0, 4))
	await expect_patrol(walker)
	expect_nothing_stuck()


func test_a_home_on_a_ship_is_saved_where_it_is():
	sail(Vector3(3, 0, 0))
	var npc = sailor(aboard(GUARD), Vector3(-4, 0, 4))
	await seconds(8)
	speed = Vector3.ZERO
	await ticks(2)
	var place = ship.position
	var save = await Daisy.save_state()
	speed = Vector3(3, 0, 0)
	await seconds(3)
	speed = Vector3.ZERO
	await ticks(2)
	speed = (place - ship.position) * 60
	await ticks(1)
	speed = Vector3.ZERO
	await ticks(2)
	expect_equal(await Daisy.load_state(save), OK)
	speed = Vector3(0, 0, 3)
	await npc.receive_order(DaisyOrder.move_to(ship)).wait_finished()
	await reach(npc, Vector3(-4, 0, 4))


func test_drop_links_come_back_after_a_shift():
	shiftable_level()
	room(Vector3(15, -2, 0), Vector2(10, 20), [], ship)
	var npc = spawn(Vector3(5, 0, 0))
	npc.reparent(ship)
	await seconds(1)
	ship.position.x += 500
	await seconds(3)
	await expect_arrival(npc, ship.to_global(Vector3(15, -2, 0)))


func test_the_example_of_a_patrol():
	open("res://scenes/movement/deck_patrol.tscn")
	var soldier = level.get_node("Soldier")
	for stop in ["Bow", "Stern", "Bow"].map(func(each): return level.get_node("Ship/Crew/" + each)):
		await soon(func(): return across(soldier.position, stop.global_position) < 0.7, 15)


func test_a_post_sails_with_a_ship_that_has_just_replaced_another():
	for gap in [0, 1, 0, 1]:
		sail(Vector3(3, 0, 0))
		var npc = sailor(aboard(GUARD), Vector3(-4, 0, 4))
		await seconds(2)
		await npc.receive_order(DaisyOrder.move_to(ship)).wait_finished()
		await reach(npc, Vector3(-4, 0, 4))
		ship.queue_free()
		npc.queue_free()
		ship = null
		await ticks(gap)
