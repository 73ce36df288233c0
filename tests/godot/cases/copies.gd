extends "../sensing.gd"
## Notes the addon's side of the rules of perception that exist twice, for test_copies.py.

const SenseGizmos := preload("res://addons/daisy/editor/gizmos/senses.gd")
const Settings := preload("res://addons/daisy/src/settings.gd")
const Traits := preload("res://addons/daisy/src/internal/perception/traits.gd")


func note_rules():
	var chief = squad()
	chief.memory_time = 8
	var npc = guard(Vector3.ZERO, &"npc", chief)
	npc.profile.memory_time = 4
	npc.profile.report_delay = 0.2
	await seconds(0.2)
	npc.perceive_hearing(Vector3.ONE)
	await until(npc)
	expect_equal(said(npc)[0].confidence, 1.0)
	var samples = []
	for step in 18:
		if step == 12:
			npc.profile.memory_time = 2
		for pair in [[npc, npc.profile.memory_time], [chief, chief.memory_time]]:
			for entry in pair[0].get_knowledge():
				samples.append([entry.confidence, entry.age, pair[1]])
		await seconds(0.1)
	note("decay", JSON.stringify(samples))
	npc.profile.hearing_threshold = 0.25
	note("earshot", JSON.stringify(SenseGizmos.earshot(npc.profile, &"run_noise")))
	var target = DaisyTarget.new()
	var defaults = {
		"crouch": [Traits.CROUCH.x, Traits.CROUCH.y],
		"sound_radii": Daisy.world.sound_radii,
		"alarming_sounds": Daisy.world.alarming_sounds,
		"wall_factor": Daisy.world.wall_factor,
		"rays_per_tick": Settings.read(Settings.RAYS_PER_TICK),
		"target": {},
	}
	for property in target.get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and property.type == TYPE_FLOAT:
			if property.usage & PROPERTY_USAGE_EDITOR:
				defaults.target[property.name] = target.get(property.name)
	target.free()
	note("defaults", JSON.stringify(defaults))
