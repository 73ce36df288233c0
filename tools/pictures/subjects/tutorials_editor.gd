@tool
extends "../editor_hook.gd"
## Sets up the editor for the tutorials' pictures.

const WARDEN := "res://daisy_examples/tutorials/first_behaviour/warden.yaml"


func offer_a_new_behaviour() -> void:
	behaviour_screen.new_dialog.offer()
	behaviour_screen.new_dialog._set_path("res://warden.yaml")
	await _frames(3)


## Shows the warden before [code]investigate[/code] is added.
func select_sees() -> void:
	var document: Object = behaviour_screen.session.document
	document.set_text(document.text.replace("    - investigate\n", ""))
	await open_behaviour(WARDEN, "behaviour/children/0/children/0")
	await _search("sees")


func watch_it_run() -> void:
	behaviour_screen.session.document.revert()
	await open_behaviour(WARDEN, "behaviour/children/1")
	await _search("investigate")
	await get_tree().process_frame  # playing saves, which must not happen in a timer's callback
	EditorInterface.play_current_scene()
	await _until(func() -> bool: return behaviour_screen.live_bar.status.text == "patrol")
	hide_bottom_panel()
	await _pause(1.0)


func show_the_fields() -> void:
	await _until(func() -> bool: return row_of("chase_range") != null)
	await unfold("chase_range")
	await _pause(0.3)
	EditorInterface.get_inspector().ensure_control_visible(row_of("chase_range"))


func open_the_weapon() -> void:
	EditorInterface.edit_resource(scene.get_node("NPCEntity").weapons[0])
	await _pause(0.3)
	for property: String in ["cooldown", "sound"]:
		await unfold(property)


func _search(word: String) -> void:
	behaviour_screen.palette.search.text = word
	behaviour_screen.palette.search.text_changed.emit(word)
	await _frames(3)
