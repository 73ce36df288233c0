@tool
extends EditorPlugin
## Adds the autoload, the project settings and scripts' fields, and takes them away again.

const Describer := preload("describer.gd")
const FieldTooltips := preload("field_tooltips.gd")
const Settings := preload("../src/settings.gd")

const AUTOLOAD := "Daisy"
const POLL_SECONDS := 0.25

var _tooltips := FieldTooltips.new()
var _since_poll := 0.0


func _enter_tree() -> void:
	add_inspector_plugin(_tooltips)
	for setting: String in Settings.DEFAULTS:
		var default: Variant = Settings.DEFAULTS[setting]
		if not ProjectSettings.has_setting(setting):
			ProjectSettings.set_setting(setting, default)
		ProjectSettings.set_initial_value(setting, default)
		ProjectSettings.set_as_basic(setting, true)
		var info := {"name": setting, "type": typeof(default)}
		if Settings.RANGES.has(setting):
			info.merge({"hint": PROPERTY_HINT_RANGE, "hint_string": Settings.RANGES[setting]})
		ProjectSettings.add_property_info(info)


func _exit_tree() -> void:
	remove_inspector_plugin(_tooltips)
	Describer.stop()


func _process(delta: float) -> void:
	_since_poll += delta
	if _since_poll >= POLL_SECONDS:
		_since_poll = 0.0
		Describer.poll()


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		Describer.retry_failed()


func _enable_plugin() -> void:
	if not ProjectSettings.has_setting("autoload/" + AUTOLOAD):
		add_autoload_singleton(AUTOLOAD, "res://addons/daisy/src/runtime.gd")


func _disable_plugin() -> void:
	remove_autoload_singleton(AUTOLOAD)
