extends "../case.gd"
## The demos' decoration, which a headless run otherwise leaves out.

const Display := preload("res://scenes/parts/display.gd")
const Layout := preload("res://scenes/parts/caption_layout.gd")


func _exit_tree():
	Display.is_drawn = false


## Opens a scene on a screen of a real size.
func show_scene(path):
	Display.is_drawn = true
	var screen = SubViewport.new()
	screen.name = "Screen"
	screen.size = Vector2i(1280, 720)
	var scene = load("res://scenes/%s.tscn" % path).instantiate()
	screen.add_child(scene)
	add_child(screen)
	return scene


## Returns the widest angle by which the bone turns in half a second.
func swing_of(character, bone):
	var index = character.skeleton.find_bone(bone)
	var first = character.skeleton.get_bone_pose_rotation(index)
	var widest = 0.0
	for _tick in 30:
		await ticks(1)
		widest = maxf(widest, first.angle_to(character.skeleton.get_bone_pose_rotation(index)))
	return widest


func test_captions_at_one_place_are_stacked_and_then_left_out():
	var layout = Layout.new(Rect2(0, 0, 640, 360))
	var boxes = range(4).map(func(_index): return layout.place(Vector2(20, 200), Vector2(90, 20)))
	var stack = [180, 158, 136].map(func(top): return Rect2(0, top, 90, 20))
	expect_equal(boxes, stack + [Rect2()])


## Tests run without fonts, so each box here is only its padding.
func test_captions_of_spawned_npcs_keep_apart_and_clear_of_the_hud():
	var arena = show_scene("combat/arena")
	arena.get_node("Player/Autopilot").set_physics_process(false)
	var captions = arena.get_node("Captions")
	captions.describe = func(_npc): return "A long caption"
	for index in 8:
		var trooper = load("res://scenes/combat/parts/trooper.tscn").instantiate()
		trooper.position = Vector3(index * 0.2 - 1, 0, 13)
		arena.add_child(trooper)
	await ticks(3)
	var boxes = captions.boxes.duplicate()
	expect_equal(boxes.size(), 9)  # with the companion's
	for index in boxes.size():
		expect(not boxes.slice(index + 1).any(func(box): return box.intersects(boxes[index])))
	var panel = arena.get_node("Hud/Team")
	panel.global_position = boxes[0].position
	await ticks(3)
	expect(not captions.boxes.any(func(box): return box.intersects(panel.get_global_rect())))


func test_the_arenas_player_and_companion_run_and_fall():
	var arena = show_scene("combat/arena")
	var player = arena.get_node("Player")
	var ally = arena.get_node("Companions/Ally")
	await seconds(1.5)
	for body in [player, ally]:
		expect(await swing_of(body.get_node("Character"), "thigh_l") > 0.4, "legs to swing")
	for body in [player, ally]:
		body.get_node("Health").take_damage(1000)
	await seconds(1)
	for body in [player, ally]:
		var skeleton = body.get_node("Character").skeleton
		expect_between(skeleton.get_bone_global_pose(skeleton.find_bone("head")).origin.y, 0, 0.4)


func test_a_worker_of_the_skirmish_digs_in_its_sides_colour_and_falls():
	var skirmish = show_scene("kits/skirmish")
	var economy = skirmish.get_node("West/Economy")
	economy.items = economy.items.duplicate()
	economy.items[0] = economy.items[0].duplicate()
	economy.items[0].build_time = 0.1
	economy.build(&"worker", Vector3(-38, 0, -6))
	var worker = (await economy.built)[1]
	var model = worker.get_node("Model")
	await seconds(0.5)
	expect_equal(model.tunic_color, skirmish.get_node("WestLooks").color)
	expect(await swing_of(model, "arm_r") > 0.3, "the pickaxe to swing")
	expect("rush" in skirmish.get_node("Hud/EastPanel/%Style").text)
	worker.get_node("Health").take_damage(1000)
	await ticks(2)
	expect(await swing_of(model, "hips") > 0.2 and model.is_visible_in_tree(), "a fall in view")


func test_the_arena_goes_on_after_a_load_has_freed_a_wave():
	name = "Case"  # which a save knows its nodes by
	var arena = show_scene("combat/arena")
	arena.get_node("Player/Autopilot").set_physics_process(false)
	await ticks(5)
	var saved = await Daisy.save_state()
	arena.get_node("Encounter").start()
	var npc = await arena.get_node("Encounter/Scouts").spawned
	await ticks(7)
	await Daisy.load_state(saved)
	await ticks(13)
	expect(not is_instance_valid(npc))
	expect_equal(arena.get_node("Hud/%Wave").text, "Advance to the courtyard")
	expect_equal(arena.get_node("Captions").boxes.size(), 1)
