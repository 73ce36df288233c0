extends "../planar.gd"

const WAYS := [
	Vector2(1, 0), Vector2(1, 1), Vector2(0, 1), Vector2(-1, 1), Vector2(-1, 0), Vector2(0, -1)
]

var npc
var sprite := AnimatedSprite2D.new()
var animator := DaisyAnimator.new()


func dress(names, directions = 0):
	hall(24, 20)
	npc = walker(cell(12, 6))
	sprite.sprite_frames = SpriteFrames.new()
	for title in names:
		sprite.sprite_frames.add_animation(title)
		sprite.sprite_frames.set_animation_speed(title, 10)
		for _frame in 6:
			sprite.sprite_frames.add_frame(title, PlaceholderTexture2D.new())
	animator.directions = directions
	npc.get_parent().add_child(sprite)
	npc.get_parent().add_child(animator)


## Walks in each of WAYS, and returns what `read` gives meanwhile.
func tour(read = func(): return sprite.animation + ("<" if sprite.flip_h else "")):
	var shown = []
	for way in WAYS:
		npc.receive_order(DaisyOrder.move_to(npc.global_position + way * 96))
		await seconds(1.0)
		shown.append(read.call())
	expect_equal(npc.get_parent().rotation, 0.0)
	return shown


func test_two_directions_mirror_one_drawing():
	dress(["idle", "walk"])
	expect_equal((await tour()).slice(0, 5), ["walk", "walk", "walk", "walk<", "walk<"])
	await expect_walk(npc, npc.global_position + Vector2(-64, 0))
	await seconds(0.6)
	expect_equal([sprite.animation, sprite.flip_h, sprite.is_playing()], [&"idle", true, true])


func test_four_directions_with_one_side_drawn():
	dress(["walk_side", "walk_up", "walk_down", "walk_down_right"], 4)
	expect_equal(
		await tour(), ["walk_side", "walk_side", "walk_down", "walk_down", "walk_side<", "walk_up"]
	)


func test_a_capital_parts_a_name_from_its_direction():
	dress(["WalkRight", "WalkUp", "WalkDown"])
	expect_equal((await tour()).slice(4), ["WalkRight<", "WalkUp"])


func test_eight_directions_by_the_compass():
	dress(["Walk E", "Walk SE", "Walk S", "Walk SW", "Walk W", "Walk NW", "Walk N", "Walk NE"])
	expect_equal(await tour(), ["Walk E", "Walk SE", "Walk S", "Walk SW", "Walk W", "Walk N"])


func test_a_sprite_strikes_on_its_frame_and_stays_down():
	dress(["idle_left", "idle_right", "attack_left", "attack_right", "death"])
	animator.strike_frame = 4
	var knife = weapon("knife")
	knife.strikes_on_cue = true
	npc.weapons = [knife] as Array[DaisyWeapon]
	var struck = []
	npc.attack_struck.connect(func(_attack): struck.append([sprite.animation, sprite.frame]))
	await expect_end(
		npc.receive_order(DaisyOrder.attack(player(cell(11, 6)))), DaisyOrder.COMPLETED
	)
	expect_equal(struck, [[&"attack_left", 4]])
	await seconds(1)
	expect_equal(sprite.animation, &"idle_left")
	npc.die()
	await seconds(1.5)
	expect_equal([sprite.animation, sprite.frame, sprite.is_playing()], [&"death", 5, false])
	npc.revive()
	await seconds(0.2)
	expect_equal([sprite.animation, sprite.is_playing()], [&"idle_left", true])


func test_a_tree_gets_the_direction_in_its_blend_spaces():
	hall(24, 20)
	npc = walker(cell(12, 6))
	sprite.free()
	var tree = AnimationTree.new()
	var library = AnimationLibrary.new()
	library.add_animation("any", Animation.new())
	tree.add_animation_library("", library)
	tree.tree_root = AnimationNodeStateMachine.new()
	for title in ["Idle", "Walk"]:
		var space = AnimationNodeBlendSpace2D.new()
		for point in [Vector2.UP, Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT]:
			var clip = AnimationNodeAnimation.new()
			clip.animation = "any"
			space.add_blend_point(clip, point)
		tree.tree_root.add_node(title, space)
	animator.directions = 4
	npc.get_parent().add_child(tree)
	npc.get_parent().add_child(animator)
	var shown = await tour(func(): return tree["parameters/Walk/blend_position"])
	expect_equal(
		shown, [Vector2.RIGHT, Vector2.RIGHT, Vector2.DOWN, Vector2.DOWN, Vector2.LEFT, Vector2.UP]
	)
	expect_equal(
		[tree["parameters/playback"].get_current_node(), tree["parameters/Idle/blend_position"]],
		[&"Walk", Vector2.UP]
	)
