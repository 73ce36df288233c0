@tool
extends "../editor_hook.gd"

const TEMPLATES := "res://addons/daisy/templates/"


## Returns the window down to the bottom panel, which opens when the game starts.
func show_running_tree() -> Rect2:
	await play()
	await _until(_is_running)
	hide_bottom_panel()
	await open_behaviour(TEMPLATES + "shopkeeper.yaml", "behaviour/children/0")
	await _pause(1)
	var window := EditorInterface.get_base_control().get_global_rect()
	window.end.y = behaviour_screen.get_global_rect().end.y
	return window


func show_machine() -> void:
	await open_behaviour(TEMPLATES + "guard.yaml", "behaviour/states/2/transitions/0")


func show_utility() -> void:
	await open_behaviour(TEMPLATES + "creature.yaml", "behaviour/options/2/considerations/0")


func show_goap() -> void:
	await open_behaviour("res://scenes/commanders/woodcutter.yaml", "behaviour/steps/1")


func _is_running() -> bool:
	return behaviour_screen.pages.outline.item_of("behaviour").get_text(2) == "running"
