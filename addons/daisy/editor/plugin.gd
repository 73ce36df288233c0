@tool
extends EditorPlugin
## Hands Godot's calls to [code]editor_tools.gd[/code], if this Godot is new enough for Daisy.
## Every Godot 4 must be able to read this file, so it preloads nothing and keeps to the API of 4.0.

const OLDEST_MINOR := 6
const TOOLS := "res://addons/daisy/editor/editor_tools.gd"
const TOO_OLD := """Daisy needs Godot 4.%d or newer, and this is %s. Open the project in a newer \
Godot. Any errors about scripts in addons/daisy have this cause."""

var _tools: Node


func _init() -> void:
	if Engine.get_version_info().hex >= 0x040000 + (OLDEST_MINOR << 8):
		_tools = load(TOOLS).new()
		add_child(_tools)


func _ready() -> void:
	if _tools == null:
		var dialog := AcceptDialog.new()
		dialog.title = "Daisy"
		dialog.dialog_text = TOO_OLD % [OLDEST_MINOR, Engine.get_version_info().string]
		dialog.dialog_autowrap = true
		dialog.exclusive = false
		add_child(dialog)
		dialog.popup_centered(Vector2i(560, 0))
		push_error(dialog.dialog_text)


func _enable_plugin() -> void:
	_call("enable")


func _disable_plugin() -> void:
	_call("disable")


func _has_main_screen() -> bool:
	return _tools != null


func _get_plugin_name() -> String:
	return _call("get_title", [], "Daisy")


func _get_plugin_icon() -> Texture2D:
	return _call("get_icon")


func _make_visible(is_visible: bool) -> void:
	_call("set_screen_visible", [is_visible])


func _forward_canvas_force_draw_over_viewport(overlay: Control) -> void:
	_call("draw_over_canvas", [overlay])


func _save_external_data() -> void:
	_call("save")


func _get_unsaved_status(for_scene: String) -> String:
	return _call("get_unsaved_status", [for_scene], "")


func _get_window_layout(layout: ConfigFile) -> void:
	_call("write_layout", [layout])


func _set_window_layout(layout: ConfigFile) -> void:
	_call("read_layout", [layout])


func _call(method: String, arguments: Array = [], otherwise: Variant = null) -> Variant:
	return _tools.callv(method, arguments) if _tools else otherwise
