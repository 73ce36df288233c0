extends "../case.gd"

const FOX := preload("res://addons/daisy/profiles/fox.tres")


# each: body
func test_one_brain_walks_and_runs_at_each_preset_speed():
	yard()
	var speeds = {"fox": [2.5, 9.0], "light_infantry": [3.0, 6.0], "heavy_gunner": [2.0, 3.5]}
	for preset in speeds:
		var npc = spawn(Vector3(-25, 0, 5))
		npc.importance = NPCEntity.Importance.IMPORTANT  # it starts off screen
		npc.profile = load("res://addons/daisy/profiles/%s.tres" % preset)
		var order = npc.receive_order(DaisyOrder.move_to(Vector3(25, 0, 5)))
		for speed in speeds[preset]:
			await seconds(0.7)
			expect_between(await speed_of(npc), speed - 0.05, speed + 0.05)
			order.pace = DaisyOrder.PACE_RUN


# each: body
func test_a_change_takes_effect_mid_walk():
	yard()
	var npc = spawn()
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(25, 0, 0)))
	await seconds(1)
	npc.profile.walk_speed = 5.0
	await ticks(4)
	expect_between(await speed_of(npc), 4.95, 5.05)
	npc.profile.arrival_distance = 6.0
	await order.wait_finished()
	expect_between(npc.global_position.x, 19.0, 20.3)


func test_tuning_one_npc_changes_no_other_and_no_preset():
	var foxes = [spawn(Vector3.ZERO, "fox"), spawn(Vector3.ZERO, "fox")]
	var plain = [spawn(), spawn()]
	var twin = foxes[0].duplicate()
	add_child(twin)
	foxes[0].profile.walk_speed = 7.0
	plain[0].profile.walk_speed = 7.0
	expect_equal([foxes[1].profile.walk_speed, twin.profile.walk_speed], [2.5, 2.5])
	expect_equal(FOX.walk_speed, 2.5)
	expect_equal([plain[1].profile.walk_speed, spawn().profile.walk_speed], [3.0, 3.0])


## This is also how the editor's inspector reaches a running game.
func test_tuning_a_shared_profile_reaches_everyone_who_was_given_it():
	yard()
	var shared = DaisyProfile.new()
	var npcs = [spawn(), spawn()]
	for npc in npcs:
		npc.profile = shared
		npc.receive_order(DaisyOrder.move_to(Vector3(25, 0, 0)))
	npcs[0].profile.run_speed = 8.0
	await seconds(0.7)
	shared.walk_speed = 1.0
	await ticks(4)
	for npc in npcs:
		expect_between(await speed_of(npc), 0.95, 1.05)
	expect_equal([npcs[0].profile.run_speed, shared.run_speed], [8.0, 6.0])


# error: walk_speed must be a number above 0, not -1.0. It stays 3.0
# error: radius must be a number above 0, not nan
func test_a_senseless_figure_is_refused():
	var profile = DaisyProfile.new()
	profile.walk_speed = -1
	profile.radius = NAN
	expect_equal([profile.walk_speed, profile.radius], [3.0, 0.4])


func test_every_figure_has_a_unit_a_range_and_a_tooltip():
	var script: Script = DaisyProfile
	for property in script.get_script_property_list():
		if property.usage & PROPERTY_USAGE_EDITOR:
			var documented = RegEx.create_from_string("##.*\\n@export.* var %s\\b" % property.name)
			expect(documented.search(script.source_code), "a tooltip for " + property.name)
			if property.type == TYPE_FLOAT:
				expect_equal(property.hint, PROPERTY_HINT_RANGE)
				var is_share = (
					property.hint_string.begins_with("0.0") and ",1.0," in property.hint_string
				)
				expect(is_share or "suffix:" in property.hint_string, "a unit for " + property.name)
