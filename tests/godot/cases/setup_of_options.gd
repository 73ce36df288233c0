extends "../setting_up.gd"
## The set-up checks of traits, bindings and senses, and that they cost a game without those
## nothing.


func test_a_misspelt_trait_and_a_misspelt_bound_key():
	var text = "behaviour:\n  selector: [{sees: {trait: armd}}, {is_set: {board: visibilty}}, idle]"
	var binding = DaisyBinding.new()
	binding.property = "visibility"
	recruit(chief(text)).add_child(binding)
	hidden_player().traits.armed = true
	await expect_lines(
		[
			"Nobody shows the trait 'armd'. Did you mean 'armed'",
			"No binding has the key 'visibilty'. Did you mean 'visibility'"
		]
	)


# alone
func test_a_game_that_uses_no_optional_feature_runs_none():
	var npc = NPCEntity.new()
	var shared = npc._record.profile
	chief(DaisyCommander.Role.GUARD).add_child(npc)
	hidden_player()
	await expect_lines([])
	expect_equal(npc._record.profile, shared)
	expect_equal(Core.current._optional.keys(), [PlayCheck])


func test_a_keenness_for_a_sense_that_is_not_declared():
	recruit(squad()).profile.keenness[&"smell"] = 1.0
	await expect_lines(["The sense 'smell' is not declared. Add it to Senses"])
