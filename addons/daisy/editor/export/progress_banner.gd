@tool
extends RefCounted
## Shows the progress of an export's server, in the console and over the editor's topmost window.
## An export plugin blocks the editor, so no Control would be redrawn. This draws by itself.

const ProgressLine := preload("../progress_line.gd")

## The banner's size, in pixels before the editor's scale.
const SIZE := Vector2(520, 72)

var _percent := 0
var _text := "Preparing the server"
var _window := (Engine.get_main_loop() as SceneTree).root.get_last_exclusive_window()
var _canvas := RenderingServer.canvas_create()
var _item := RenderingServer.canvas_item_create()


func _init() -> void:
	RenderingServer.canvas_item_set_parent(_item, _canvas)
	RenderingServer.viewport_attach_canvas(_window.get_viewport_rid(), _canvas)
	var top := RenderingServer.CANVAS_LAYER_MAX
	RenderingServer.viewport_set_canvas_stacking(_window.get_viewport_rid(), _canvas, top, 0)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_item)
		RenderingServer.free_rid(_canvas)


## Takes in what Python has printed.
func read(printed: String) -> void:
	for line in printed.split("\n", false):
		print("Daisy: " + line)
		if ProgressLine.percent_of(line) >= 0:
			_percent = ProgressLine.percent_of(line)
			_text = ProgressLine.text_of(line)


func draw() -> void:
	if DisplayServer.get_name() == "headless":
		return
	var theme := EditorInterface.get_editor_theme()
	var scale := EditorInterface.get_editor_scale()
	var frame := Rect2((Vector2(_window.size) - SIZE * scale) / 2, SIZE * scale)
	var inside := frame.grow(-14 * scale)
	var bar := inside.grow_side(SIDE_TOP, -32 * scale)
	var accent := theme.get_color("accent_color", "Editor")
	RenderingServer.canvas_item_clear(_item)
	RenderingServer.canvas_item_add_rect(_item, frame.grow(scale), accent)
	RenderingServer.canvas_item_add_rect(_item, frame, theme.get_color("base_color", "Editor"))
	RenderingServer.canvas_item_add_rect(_item, bar, Color(accent, 0.2))
	bar.size.x *= _percent / 100.0
	RenderingServer.canvas_item_add_rect(_item, bar, accent)
	theme.get_font("main", "EditorFonts").draw_string(
		_item,
		inside.position + Vector2(0, 16 * scale),
		"Daisy: " + _text,
		HORIZONTAL_ALIGNMENT_LEFT,
		inside.size.x,
		theme.get_font_size("main_size", "EditorFonts"),
		theme.get_color("font_color", "Editor")
	)
	DisplayServer.force_process_and_drop_events()  # or the system takes the editor for hung
	RenderingServer.force_draw()
