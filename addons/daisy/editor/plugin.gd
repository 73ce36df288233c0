@tool
extends EditorPlugin
## Adds the autoload and the project settings, and takes them away again.

const Settings := preload("../src/settings.gd")

const AUTOLOAD := "Daisy"


func _enter_tree() -> void:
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


func _enable_plugin() -> void:
	if not ProjectSettings.has_setting("autoload/" + AUTOLOAD):
		add_autoload_singleton(AUTOLOAD, "res://addons/daisy/src/runtime.gd")


func _disable_plugin() -> void:
	remove_autoload_singleton(AUTOLOAD)
