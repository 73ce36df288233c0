extends "../game_hook.gd"

const Overlay := preload("res://addons/daisy/src/internal/debug/overlay.gd")

const INTRUDER := Color(0.45, 1.0, 0.9)


## Writes over the player who it is, for a reader who has not played the demo.
func label_the_intruder() -> void:
	var label := Label3D.new()
	label.text = "Player"
	label.modulate = INTRUDER
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.no_depth_test = true
	label.pixel_size = 0.017
	label.position.y = 2.8
	scene.get_node(^"Player").add_child(label)


## The demo's own captions would repeat the overlay's, and the fox's cone would cover the guards'.
func show_overlay() -> void:
	scene.get_node(^"Captions").queue_free()
	scene.get_node(^"Wildlife").queue_free()
	await tap(KEY_F3)


## Shows the overlay without its text, which would cover the map, and without the animals.
func show_search_map() -> void:
	for animals: NodePath in [^"Wildlife", ^"Herd", ^"Pack"]:
		scene.get_node(animals).queue_free()
	await tap(KEY_F3)
	for layer in get_tree().root.find_children("*", "CanvasLayer", true, false):
		if layer is Overlay:
			layer.hide()


## Returns when a wolf growls after the fourth bite. By then the pack has surrounded the player.
func wait_for_the_ring() -> void:
	var bites: Array[DaisyAttack] = []
	var cries: Array[StringName] = []
	for wolf: NPCEntity in scene.get_node(^"Pack").find_children("*", "NPCEntity", true, false):
		wolf.attack_hit.connect(func(bite: DaisyAttack) -> void: bites.append(bite))
		wolf.announced.connect(func(what: StringName, _value: Variant) -> void: cries.append(what))
	await until(func() -> bool: return bites.size() >= 4)
	cries.clear()
	await until(func() -> bool: return &"telegraph" in cries)
	await wait(0.3)
