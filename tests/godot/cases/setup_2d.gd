extends "../setting_up.gd"

const Planar := preload("../planar.gd")
const TypedMemberChecks := preload("res://addons/daisy/src/internal/setup/typed_member_checks.gd")

const TYPED := """extends Node
func _on_noticed(entry: TYPE) -> void:
	print(entry.position, entry.subject.name, entry.subject.is_in_group("player"))
	entry.subject_2d.hide()  # entry.subject.hide()
	entry.subject.hide()
	print(entry.position.length())
func _on_lost_sight(untyped) -> void:
	untyped.subject.hide()
"""


func flat_level():
	var flat = Planar.new()
	add_child(flat)
	flat.hall()
	flat.player(flat.cell(20, 10))
	return flat


func test_a_sound_2d_level_has_no_mistake():
	var flat = flat_level()
	flat.walker(flat.cell(2, 2), "character", 12.0, flat.chief(DaisyCommander2D.Role.GUARD))
	await expect_lines([])


func test_a_scale_that_is_plainly_wrong_is_reported():
	var flat = flat_level()
	flat.walker(flat.cell(2, 2), "character", 1.3)
	await expect_lines(["0.4 m is 13 pixels, but .* reaches 1. .*pixels_per_metre to about 3,"])


func test_a_tall_shape_is_no_wrong_scale():
	var flat = flat_level()
	flat.walker(flat.cell(4, 4), "character", Vector2(24, 120))
	await expect_lines([])


func test_a_small_sprite_without_a_body_is_held_against_the_tiles():
	var flat = Planar.new()
	add_child(flat)
	flat.lay(Planar.ROOM, Planar.Tiles.make_set(16))
	for width in [16, 32]:
		var sprite = Sprite2D.new()
		sprite.texture = PlaceholderTexture2D.new()
		sprite.texture.size = Vector2(width, width)
		flat.walker(flat.cell(3, width / 8), "steered").add_child(sprite)
	await expect_lines(["[^e]: It counts as 26 pixels wide.*pixels_per_metre to about 16,"])


func test_walls_on_a_layer_that_npcs_ignore_are_reported():
	var flat = flat_level()
	for index in 2:
		flat.map.tile_set.set_physics_layer_collision_layer(index, 2)
	flat.walker(flat.cell(2, 2))
	flat.walker(flat.cell(4, 2), "steered")
	flat.walker(flat.cell(6, 2)).get_parent().collision_mask = 3
	await expect_lines(
		[
			"see and shoot through all tiles, .* layer 2. .* Occlusion Mask",
			"[^e]: It walks through .* its body's Collision Mask",
			"walks through .* its profile's Solid Mask",
		]
	)


func test_a_commander_that_breaks_y_sorting_is_reported():
	var flat = flat_level()
	flat.plane.y_sort_enabled = true
	for is_sorted in [false, true]:
		var commander = flat.chief(DaisyCommander2D.Role.GUARD)
		commander.y_sort_enabled = is_sorted
		flat.walker(flat.cell(2, 2 + 3 * int(is_sorted)), "steered", 0, commander)
	await expect_lines(["[^e]: Its parent sorts by y"])


# error: has nowhere to attack
# error: has no economy
func test_nodes_of_the_other_dimension_are_reported():
	var flat = flat_level()
	flat.plane.add_child(DaisyZone.new())
	flat.plane.add_child(DaisyFlock.new())
	flat.chief(DaisyCommander2D.Role.STRATEGIST)
	add_child(DaisySoundEmitter2D.new())
	await expect_lines(
		[
			"3D node in a 2D scene. Change its type to DaisyZone2D",
			"DaisyFlock works only in 3D",
			"Strategist role works only in 3D",
			"2D node in a 3D scene. Change its type to DaisySoundEmitter\\."
		]
	)


func test_typed_code_that_takes_a_2d_value_for_3d_is_reported():
	var script = GDScript.new()
	script.source_code = TYPED.replace("TYPE", "DaisyKnowledge")  # or this file would be reported
	script.reload()
	flat_level().add_child(script.new())
	await expect_lines(["line 5: .* Write entry.subject_2d", "line 6: .* Write entry.position_2d"])
	var leaf = "extends %s\nfunc _start():\n\tnpc.die()\n\tbody.rotate(1.0)\n" % "DaisyAction"
	expect_equal(
		Array(TypedMemberChecks.find_in("spin.gd", leaf)),
		["spin.gd, line 4: GDScript takes body for 3D there. Write body_2d."]
	)
