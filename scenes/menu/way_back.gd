extends CanvasLayer
## Stays beside a demo that the menu has started. It shows a hint, and on Esc it opens the menu and
## resets the settings that outlast a scene.

const MENU := "res://scenes/menu/menu.tscn"
const MARGIN := 12.0  # pixels

var _panels: Array[Node] = []  # of the demo's HUD

@onready var _hint: Control = $Hint


func _ready() -> void:
	get_tree().scene_changed.connect(_on_scene_changed)


## Keeps the hint in the top right corner, below any panel that the demo has there.
func _process(_delta: float) -> void:
	_hint.position.y = MARGIN
	for panel: Control in _panels.filter(is_instance_valid):
		if panel.is_visible_in_tree() and panel.get_global_rect().intersects(_hint.get_rect()):
			_hint.position.y = panel.get_global_rect().end.y + MARGIN / 2.0


func _input(event: InputEvent) -> void:
	if not event.is_action_pressed(&"ui_cancel") or is_queued_for_deletion():
		return
	get_viewport().set_input_as_handled()
	get_tree().paused = false
	Engine.time_scale = 1.0
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	Daisy.thaw_background()
	Daisy.difficulty = null
	Daisy.show_overlay = false
	get_tree().change_scene_to_file(MENU)
	queue_free()


func _on_scene_changed() -> void:
	_panels = get_tree().current_scene.find_children("*", "PanelContainer", true, false)
