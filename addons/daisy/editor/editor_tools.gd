@tool
extends Node
## Adds the autoload, the project settings, scripts' fields, the gizmos, the behaviour editor, the
## debugger's tab, the set-up and the export, and takes them away again. It is the plugin's child.

const BehaviourScreen := preload("behaviour/screen.gd")
const CanvasGizmos := preload("gizmos/canvas.gd")
const DebuggerPlugin := preload("debugger/plugin.gd")
const Describer := preload("describer.gd")
const Exporter := preload("export/exporter.gd")
const ExtentGizmos := preload("gizmos/extents.gd")
const FieldTooltips := preload("field_tooltips.gd")
const FileButtons := preload("behaviour/file_buttons.gd")
const PixelHints := preload("pixel_hints.gd")
const PythonFinder := preload("../src/internal/protocol/python_finder.gd")
const RouteGizmos := preload("gizmos/routes.gd")
const SenseGizmos := preload("gizmos/senses.gd")
const Settings := preload("../src/settings.gd")
const SetUpDialog := preload("set_up/dialog.gd")
const SetupWatcher := preload("setup_watcher.gd")
const Template := preload("export/template.gd")
const Tidying := preload("tidying.gd")
const TrackGizmos := preload("gizmos/tracks.gd")

const AUTOLOAD := "Daisy"
const MENU_ITEM := "Set Up Daisy's Python..."
## Create Node matches only names, so this entry below NPCEntity lets a search for Daisy find it.
const NPC_ALIAS := "DaisyNPC"
const NPC_ICON := "res://addons/daisy/icons/npc_entity.svg"
const NPC_SCRIPT := "res://addons/daisy/src/npc_entity.gd"
const NPC_ICON_2D := "res://addons/daisy/icons/2d/npc_entity.svg"
const NPC_SCRIPT_2D := "res://addons/daisy/src/2d/npc_entity_2d.gd"
const POLL_SECONDS := 0.25

var _tooltips := FieldTooltips.new()
var _file_buttons := FileButtons.new()
var _exporter := Exporter.new()
var _debugger := DebuggerPlugin.new()
var _routes := RouteGizmos.new()
var _gizmos: Array[EditorNode3DGizmoPlugin] = [
	SenseGizmos.new(), ExtentGizmos.new(), TrackGizmos.new(), _routes
]
var _canvas_gizmos := CanvasGizmos.new()
var _pixel_hints := PixelHints.new()
var _watcher := SetupWatcher.new()
var _plugin: EditorPlugin
var _set_up: SetUpDialog
var _screen: BehaviourScreen
var _since_poll := 0.0


func _init() -> void:
	add_child(_canvas_gizmos)


func _enter_tree() -> void:
	_plugin = get_parent()
	_canvas_gizmos.plugin = _plugin
	Tidying.remove_outdated_files()
	Template.register()
	_plugin.add_inspector_plugin(_tooltips)
	_plugin.add_inspector_plugin(_pixel_hints)
	_plugin.add_export_plugin(_exporter)
	_plugin.add_debugger_plugin(_debugger)
	_gizmos.map(_plugin.add_node_3d_gizmo_plugin)
	_plugin.add_custom_type(NPC_ALIAS, "NPCEntity", load(NPC_SCRIPT), _get_icon(NPC_ICON))
	_plugin.add_custom_type(
		NPC_ALIAS + "2D", "NPCEntity2D", load(NPC_SCRIPT_2D), _get_icon(NPC_ICON_2D)
	)
	_watcher.start(_plugin)
	_set_up = SetUpDialog.new()
	_set_up.settled.connect(_on_settled)
	EditorInterface.get_base_control().add_child(_set_up)
	_add_behaviour_editor()
	_plugin.add_tool_menu_item(MENU_ITEM, _set_up.offer_set_up)
	if DisplayServer.get_name() != "headless":
		_set_up.check.call_deferred()
	var defaults := _defaults()
	for setting: String in defaults:
		if not ProjectSettings.has_setting(setting):
			ProjectSettings.set_setting(setting, defaults[setting])
		ProjectSettings.set_initial_value(setting, _defaults()[setting])
		ProjectSettings.set_as_basic(setting, true)
		var info := {"name": setting, "type": typeof(defaults[setting])}
		if Settings.RANGES.has(setting):
			info.merge({"hint": PROPERTY_HINT_RANGE, "hint_string": Settings.RANGES[setting]})
		elif Settings.CHOICES.has(setting):
			info.merge({"hint": PROPERTY_HINT_ENUM, "hint_string": Settings.CHOICES[setting]})
		ProjectSettings.add_property_info(info)


func _exit_tree() -> void:
	_plugin.remove_inspector_plugin(_tooltips)
	_plugin.remove_inspector_plugin(_pixel_hints)
	_plugin.remove_export_plugin(_exporter)
	_plugin.remove_debugger_plugin(_debugger)
	_gizmos.map(_plugin.remove_node_3d_gizmo_plugin)
	_plugin.remove_custom_type(NPC_ALIAS)
	_plugin.remove_custom_type(NPC_ALIAS + "2D")
	_watcher.stop()
	_plugin.remove_tool_menu_item(MENU_ITEM)
	_plugin.remove_inspector_plugin(_file_buttons)
	_screen.free()
	_screen = null
	_set_up.free()
	Describer.stop()


func _process(delta: float) -> void:
	_since_poll += delta
	if _since_poll >= POLL_SECONDS:
		_since_poll = 0.0
		Describer.poll()
		_watcher.poll()
		_routes.poll()
		_canvas_gizmos.poll()


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		Describer.retry_failed()


func enable() -> void:
	if not ProjectSettings.has_setting("autoload/" + AUTOLOAD):
		_plugin.add_autoload_singleton(AUTOLOAD, "res://addons/daisy/src/runtime.gd")
	var editor := EditorInterface.get_editor_settings()
	var kept: Dictionary = editor.get_project_metadata("daisy", "kept", {})
	editor.set_project_metadata("daisy", "kept", {})
	for setting: String in kept:
		if setting != PythonFinder.NOTE:
			ProjectSettings.set_setting(setting, kept[setting])
		elif not FileAccess.file_exists(setting):
			Tidying.make_local_folder()
			FileAccess.open(setting, FileAccess.WRITE).store_string(kept[setting])
	ProjectSettings.save()


## Removes the autoload and the settings. Their values are kept in the editor's metadata, in case
## the plugin is enabled again.
func disable() -> void:
	_plugin.remove_autoload_singleton(AUTOLOAD)
	if _screen:
		_screen.session.dropped_on_exit = []
	var kept := {}
	for property in ProjectSettings.get_property_list():
		if property.name.begins_with("daisy/"):
			kept[property.name] = ProjectSettings.get_setting(property.name)
			ProjectSettings.clear(property.name)
	if FileAccess.file_exists(PythonFinder.NOTE):
		kept[PythonFinder.NOTE] = FileAccess.get_file_as_string(PythonFinder.NOTE)
	EditorInterface.get_editor_settings().set_project_metadata("daisy", "kept", kept)
	Tidying.remove_local_files()
	# Deferred until the editor has taken the plugin off its list.
	ProjectSettings.save.call_deferred()


func get_title() -> String:
	return BehaviourScreen.TITLE


func get_icon() -> Texture2D:
	return BehaviourScreen.Style.icon("machine")


func draw_over_canvas(overlay: Control) -> void:
	_canvas_gizmos.draw(overlay)


func set_screen_visible(is_visible: bool) -> void:
	if _screen:
		_screen.visible = is_visible


## This runs when Godot saves a scene, and before it plays one.
func save() -> void:
	if _screen:
		_screen.save()


func get_unsaved_status(for_scene: String) -> String:
	var names := (
		_screen.session.list_unsaved_for_quitting() if _screen and for_scene.is_empty() else []
	)
	return "Save these behaviours before closing?\n" + "\n".join(names) if names else ""


func write_layout(layout: ConfigFile) -> void:
	if _screen:
		var paths := _screen.session.documents.map(
			func(each: RefCounted) -> String: return each.path
		)
		layout.set_value("Daisy", "behaviours", paths)


func read_layout(layout: ConfigFile) -> void:
	for path: String in layout.get_value("Daisy", "behaviours", []):
		if FileAccess.file_exists(path):
			_screen.session.open(path)


func _add_behaviour_editor() -> void:
	_screen = BehaviourScreen.new(_debugger.live)
	_screen.hide()
	_screen.notice.set_up_wanted.connect(_set_up.offer_set_up)
	EditorInterface.get_editor_main_screen().add_child(_screen)
	_file_buttons.new_pressed.connect(_screen.new_dialog.offer)
	_file_buttons.edit_pressed.connect(_screen.open_commander)
	_file_buttons.hovered.connect(_screen.session.prepare)
	_plugin.add_inspector_plugin(_file_buttons)


## Returns null in a project that has not imported the addon yet.
func _get_icon(path: String) -> Texture2D:
	var imported := ConfigFile.new()
	imported.load(path + ".import")
	return load(path) if FileAccess.file_exists(imported.get_value("remap", "path", "")) else null


func _defaults() -> Dictionary:
	var defaults := Settings.DEFAULTS.duplicate()
	for setting in Settings.LISTS:
		defaults[setting] = PackedStringArray()
	return defaults


func _on_settled(is_ready: bool) -> void:
	if is_ready:
		Describer.retry_failed()
		_screen.session.refresh(true)
