extends "../setting_up.gd"
## The set-up checks in a running game. test_editor.py tests the editor's side of them.

const KnownNames := preload("res://addons/daisy/editor/known_names.gd")
const Survey := PlayCheck.Survey

const RIFLE := preload("res://addons/daisy/weapons/rifle.tres")
const Role := DaisyCommander.Role
const WAITING := """behaviour:
  machine:
    states:
      - {name: Calm, do: wait, transitions: [{to: Roused, on: %s}]}
      - {name: Roused, do: wait, final: true}
"""


func test_a_player_without_a_target_gets_one_line_for_all_guards():
	yard()
	bare_player()
	for index in 3:
		recruit(chief(Role.GUARD), Vector3(index * 2, 0, 0))
	recruit(chief("behaviour: wait"), Vector3(-3, 0, 0))
	recruit(chief(Role.WILDLIFE), Vector3(-9, 0, 9)).faction = &"wildlife"
	await expect_lines(["and 3 more: .* no DaisyTarget is here. Add one under Hero"])
	recruit(chief(Role.GUARD), Vector3(8, 0, 0))
	await expect_lines([])


func test_a_plain_player_without_a_target_is_reported_for_a_games_own_behaviour():
	yard()
	var player = Node3D.new()
	player.name = "Player"
	add_child(player)
	recruit(chief("behaviour: {steps: [sees_hostile, chase]}"))
	await expect_lines(["no DaisyTarget is here. Add one under Player"])


func test_a_player_may_be_spawned_later_or_be_freed():
	yard()
	recruit(chief(Role.GUARD))
	await expect_lines([])
	var target = hidden_player()
	await seconds(PlayCheck.INTERVAL + 0.5)
	target.get_parent().free()
	bare_player()
	await expect_lines([])


func test_two_factions_need_no_player():
	yard()
	bare_player()
	recruit(chief(Role.GUARD))
	wave_of("combat/parts/ally", chief(Role.SOLDIER))
	await expect_lines([])


func test_a_player_of_the_guards_faction():
	recruit(chief(Role.GUARD))
	recruit(chief(Role.GUARD), Vector3(3, 0, 0))
	hidden_player(&"npc")
	await expect_lines(
		["DaisyTarget and 1 more: The player and the guards share the faction 'npc'"]
	)


func test_a_disguise_and_friendly_soldiers_are_meant():
	var commander = chief(Role.GUARD)
	recruit(commander)
	var target = hidden_player()
	await seconds(PlayCheck.INTERVAL + 0.5)
	target.faction = &"npc"
	recruit(commander, Vector3(3, 0, 0))
	await expect_lines([])
	commander.free()
	target.faction = &"player"
	guard(Vector3.ZERO, &"player", chief(Role.SOLDIER)).weapons = [RIFLE] as Array[DaisyWeapon]
	await expect_lines([])


func test_a_relation_of_a_faction_to_itself_is_meant():
	recruit(chief(Role.GUARD))
	hidden_player(&"npc")
	relate(&"npc", &"npc")
	await expect_lines([])


func test_an_edited_file_is_checked_again():
	var commander = chief(WAITING % "hurt")
	recruit(commander)
	await expect_lines([])
	var edits: Dictionary[String, PackedByteArray] = {}
	edits[commander.behaviour_file] = (WAITING % "hrut").to_utf8_buffer()
	Core.current.bindings.reload(edits)
	await expect_lines(["yaml:4: Nothing sends the event 'hrut'"])


# alone
func test_a_client_leaves_the_checks_to_the_authority():
	var peer = ENetMultiplayerPeer.new()
	var host = ENetMultiplayerPeer.new()
	host.set_bind_ip("127.0.0.1")
	host.create_server(0)
	peer.create_client("127.0.0.1", host.host.get_local_port())
	Core.current.network._has_hosted = false
	multiplayer.multiplayer_peer = peer
	recruit(chief(Role.SOLDIER)).replicate = false
	await expect_lines([])
	expect(not Daisy.is_authority)
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func test_an_npc_beside_an_empty_commander():
	chief(Role.WILDLIFE).name = "Herd"
	guard().name = "Stray"
	guard(Vector3(3, 0, 0)).receive_order(DaisyOrder.wait(0.1))
	await expect_lines(["Stray and 1 more: An NPC has no Commander, and Herd has no NPC"])


func test_a_commander_that_has_had_npcs_or_awaits_a_wave_is_not_empty():
	var npc = recruit(chief(Role.WILDLIFE))
	wave_of("parts/fox", chief(Role.WILDLIFE))
	await seconds(PlayCheck.INTERVAL + 0.5)
	npc.free()
	guard()
	await expect_lines([])


func test_soldiers_without_a_weapon():
	var commander = chief(Role.SOLDIER)
	var late = recruit(commander, Vector3(-3, 0, 0))
	for index in 40:
		recruit(commander, Vector3(index * 2, 0, 0)).weapons = [null] as Array[DaisyWeapon]
	await seconds(1)
	late.weapons = [RIFLE] as Array[DaisyWeapon]
	await expect_lines(["and 39 more: A soldier has no weapon"])


func test_a_node_can_be_exempted():
	recruit(chief(Role.SOLDIER)).add_to_group(&"daisy_unchecked")
	await expect_lines([])


func test_regions_with_nothing_to_bake():
	var regions = []
	for index in 4:
		regions.append(DaisyNavRegion.new())
		regions[-1].name = "Region%d" % index
		regions[-1].position.x = index * 30
	regions[1].add_child(CSGBox3D.new())
	block(Vector3.ZERO, Vector3(9, 1, 9), regions[2]).collision_layer = 2
	regions[3].source = block(Vector3(90, 0, 0), Vector3(9, 1, 9))
	regions.map(add_child)
	await expect_lines(
		[
			"Region0: It has nothing to bake.* under it, or set its Source",
			"Region1: .*Use Collision",
			"Region2: .*Collision Mask"
		]
	)


func test_a_wave_without_a_commander():
	wave_of("parts/fox").name = "Lost"
	wave_of("parts/fox").commander = squad()
	wave_of("parts/fox").spawned.connect(func(_npc): pass)
	await expect_lines(["Lost: Its NPCs will have no Commander"])


func test_villagers_without_a_world():
	var world = Daisy.world
	var stage = world.get_parent()
	stage.remove_child(world)
	Daisy.world.day_length = 600  # a game may use the default world from code
	var commander = chief(Role.VILLAGER)
	await expect_lines([])
	commander.free()
	Daisy.world.day_length = 0
	Daisy.world.time_of_day = 12
	Daisy.world.day = 0
	chief(Role.VILLAGER)
	await expect_lines(["There is no DaisyWorld"])
	stage.add_child(world)


func test_misspelt_factions():
	for faction in [&"gaurds", &"guards", &"guards", &"wolves", &"team_a", &"team_b", &"players"]:
		guard(Vector3(get_child_count() * 60, 0, 0), faction)
	relate(&"wolfes", &"bandits")
	(
		guard(Vector3.ZERO, &"guards", chief(Role.SOLDIER, {"valuable_faction": "palyer"}))
		. weapons
		. append(RIFLE)
	)
	await expect_lines(
		[
			"Faction: The faction 'gaurds' is a side of its own. Did you mean 'guards', as in Faction",
			"Relations: Nobody has the faction 'wolfes'. Did you mean 'wolves'",
			"Valuable Faction: Nobody has the faction 'palyer'. Did you mean 'player'\\?",
		]
	)


func test_misspelt_events():
	var commander = chief(WAITING % "alarm")
	recruit(commander)
	recruit(chief(WAITING % "lost_sihgt"), Vector3(3, 0, 0))
	for _each in 5:
		commander.send_event(&"alram")
		commander.send_event(&"nightfall")
		await ticks(1)
	await expect_lines(
		[
			"^res://.*setup.gd:\\d+: Nothing waits for the event 'alram'.* 'alarm', as in .*yaml:4",
			"yaml:4: Nothing sends the event 'lost_sihgt'. Did you mean 'lost_sight'",
		]
	)


func test_a_phase_a_trigger_and_a_script_have_to_agree():
	var commander = chief(["def on_event(self, name):", "    if name == 'retreet': pass"])
	var wave = wave_of("parts/fox", commander)
	for event in [&"enrage", &"retreat"]:
		var phase = DaisyPhase.new()
		phase.event = event
		wave.add_child(phase)
	var trigger = DaisyTrigger.new()
	trigger.kind = DaisyTrigger.Kind.EVENT
	trigger.event = &"enrgae"
	wave.add_child(trigger)
	await expect_lines(
		["Event: Nothing sends the event 'enrgae'. .*'enrage'", "py:4: .*'retreet'. .*'retreat'"]
	)


# error: kind gunshto has no usual radius.*Did you mean 'gunshot'
func test_misspelt_sound_kinds():
	var text = "behaviour:\n  selector:\n    - heard: shouts\n    - heard: explotion\n    - wait\n"
	var npc = recruit(chief(text))
	Daisy.world.sound_radii[&"shouts"] = 5.0
	var weapon = RIFLE.duplicate()
	weapon.sound = &"gun_shot"
	npc.weapons = [weapon] as Array[DaisyWeapon]
	for kind in [&"footstep", &"shot", &"shouts", &"bell", &"footstep"]:
		Daisy.emit_sound(Vector3(90, 0, 0), 1, kind)
	Daisy.emit_sound(Vector3.ZERO, Daisy.BY_KIND, &"gunshto")
	npc.perceive_hearing(Vector3.ONE, &"niose")
	await expect_lines(
		[
			"yaml:4: Nothing makes a sound of the kind 'explotion'. Did you mean 'explosion'",
			"Weapons: The sound kind 'gun_shot' is unknown. Did you mean 'gunshot'",
			"setup.gd:\\d+: The sound kind 'footstep' .*'footsteps'.* add it to Sound Radii",
			"'niose' .*'noise'",
		]
	)


func test_a_sound_emitters_kind_is_checked():
	var emitter = DaisySoundEmitter.new()
	emitter.kind = &"gunshoot"
	emitter.radius = 5
	emitter.interval = 0.5
	emitter.emitting = true
	add_child(emitter)
	await expect_lines(["Kind: The sound kind 'gunshoot' is unknown. Did you mean 'gunshot'"])


func test_misspelt_variants():
	var commander = chief("behaviour: wait")
	var file = commander.behaviour_file
	Daisy.world.difficulty = DaisyDifficulty.new()
	Daisy.world.difficulty.variants.assign({"solider": file, "guard": file, file: file})
	Daisy.difficulty = DaisyDifficulty.new()
	Daisy.difficulty.variants[file.replace(".yaml", ".yml")] = file
	await expect_lines(
		["'solider' names no role or file. Did you mean 'soldier'", "yml' .* mean '.*script1.yaml'"]
	)
	Daisy.difficulty = null


func test_known_names_are_those_that_the_scene_has():
	guard(Vector3.ZERO, &"wolves")
	wave_of("combat/parts/trooper").add_child(DaisyWorld.new())
	find_children("*", "DaisyWorld", true, false)[0].sound_radii[&"bell"] = 9.0
	var known = KnownNames.in_scene(self)
	expect_equal(known.faction, PackedStringArray(["npc", "player", "wolves"]))
	expect(Array(known.sound).slice(0, 2) == ["bell", "explosion"], known.sound)
	expect("footsteps" in KnownNames.in_scene(null).sound)


func test_the_survey_reads_the_enums_rightly():
	var roles = Role.keys().map(func(role): return role.to_lower().trim_prefix("none"))
	expect_equal(Array(Survey.ROLES), roles)
	expect_equal(Survey.EVENT_TRIGGER, DaisyTrigger.Kind.EVENT)


func test_a_new_role_is_not_sent_the_old_ones_fields():
	var commander = chief(Role.GUARD, {"pause": 3.0})
	recruit(commander)
	await seconds(0.2)
	commander.role = Role.WILDLIFE
	await seconds(0.5)
	commander.role = Role.GUARD
	expect_equal(commander.get_field("pause"), 3.0)


# error: route of .* must be of the type node, not 'Path'. Assign a node in the inspector
func test_a_field_of_the_wrong_type_names_its_fix():
	recruit(chief(Role.GUARD, {"route": "Path"}))
	await seconds(0.5)
	expect(true)


func test_the_example_scenes_have_no_mistake():
	var project = Survey.ProjectScenes.new()
	var folders = ["res://scenes"]
	while folders:
		var folder = folders.pop_back()
		folders.append_array(Array(DirAccess.get_directories_at(folder)).map(folder.path_join))
		for file in DirAccess.get_files_at(folder):
			if file.ends_with(".tscn"):
				var root = load(folder.path_join(file)).instantiate()
				var survey = Survey.new()
				survey.path = root.scene_file_path
				survey.project = project
				survey.add_tree(root)
				var found = PlayCheck.SetupChecks.find_mistakes(survey)
				expect(found.is_empty(), [file, found.map(func(each): return each.text)])
				for node in root.get_children().filter(func(each): return "folk" in each):
					node.folk.free()  # a settlement adds this node only once it is ready
				root.free()


## For test_setup_checks.py.
func note_misspellings():
	var names = JSON.parse_string(OS.get_environment("TEST_NAMES"))
	var pairs = []
	for one in names:
		for other in names:
			if PlayCheck.SetupChecks.NameChecks.Spelling.is_misspelling(one, other):
				pairs.append([one, other])
	note("pairs", JSON.stringify(pairs))
	expect(pairs)
