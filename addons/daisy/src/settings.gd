extends RefCounted
## Daisy's version and project settings.

const Schema := preload("internal/protocol/schema.gd")

const VERSION := Schema.VERSION
## The feature tag of a build that has no server, and so only ever joins multiplayer games.
const CLIENT_FEATURE := "daisy_client"

const BACKGROUND_LOCKSTEP_TIME := "daisy/background_lockstep_time"
const BACKGROUND_QUEUE := Schema.BACKGROUND_QUEUE_SETTING
const BACKGROUND_WORKERS := "daisy/background_workers"
const HOT_RELOAD := "daisy/hot_reload"
const LOCKSTEP := "daisy/lockstep"
const OVERLAY_KEY := "daisy/overlay_key"
const PATHS_PER_TICK := "daisy/paths_per_tick"
const PIXELS_PER_METRE := "daisy/pixels_per_metre"
const PYTHON_DATA := Schema.PYTHON_DATA_SETTING
const PYTHON_PACKAGES := Schema.PYTHON_PACKAGES_SETTING
const RAYS_PER_TICK := "daisy/rays_per_tick"
const RECORD := "daisy/record"
const RECORD_MINUTES := "daisy/record_minutes"
const REPLICATE_COMBAT := "daisy/replicate_combat"
const SERVER_TIMEOUT := "daisy/server_timeout"
const THOUGHTS_PER_TICK := "daisy/thoughts_per_tick"

const DEFAULTS := {
	LOCKSTEP: false,
	PIXELS_PER_METRE: 32.0,
	PATHS_PER_TICK: 16,
	RAYS_PER_TICK: 256,
	THOUGHTS_PER_TICK: 128,
	SERVER_TIMEOUT: 1.2,
	BACKGROUND_WORKERS: Schema.BACKGROUND_WORKERS,
	BACKGROUND_QUEUE: Schema.BACKGROUND_QUEUE,
	BACKGROUND_LOCKSTEP_TIME: Schema.BACKGROUND_LOCKSTEP_TIME,
	HOT_RELOAD: true,
	REPLICATE_COMBAT: true,
	OVERLAY_KEY: "F3",
	RECORD: "from_editor",
	RECORD_MINUTES: 2.0
}
const CHOICES := {RECORD: "from_editor,always,never"}
## The settings that are lists of strings. Only the editor and the export read them.
const LISTS: Array[String] = [PYTHON_PACKAGES, PYTHON_DATA]
const RANGES := {
	BACKGROUND_WORKERS: "1,32,1,or_greater",
	BACKGROUND_QUEUE: "1,1024,1,or_greater",
	BACKGROUND_LOCKSTEP_TIME: "0.02,10,0.01,or_greater,suffix:s",
	PIXELS_PER_METRE: "1,256,0.5,or_greater,suffix:px",
	PATHS_PER_TICK: "1,256,1,or_greater",
	RAYS_PER_TICK: "16,4096,1,or_greater",
	THOUGHTS_PER_TICK: "1,1024,1,or_greater",
	RECORD_MINUTES: "0.1,30,0.1,or_greater,suffix:min",
	SERVER_TIMEOUT: "0.5,30,0.1,or_greater,suffix:s"
}


## Godot does not save a setting that equals its default, so reading needs the fallback.
static func read(setting: String) -> Variant:
	if not ProjectSettings.has_setting(setting):
		return DEFAULTS[setting]
	var value: Variant = ProjectSettings.get_setting_with_override(setting)
	var wanted := _wanted(setting, value)
	if wanted.is_empty():
		return value
	var parts := [setting, var_to_str(value), DEFAULTS[setting], wanted]
	push_error("Daisy: the project setting %s is %s, so %s is used. Set it to %s." % parts)
	return DEFAULTS[setting]


static func read_list(setting: String) -> PackedStringArray:
	var value: Variant = ProjectSettings.get_setting(setting, [])
	return PackedStringArray(value if value is Array or value is PackedStringArray else [value])


## Returns a description of the valid values for [param setting], or "" if [param value] is valid.
static func _wanted(setting: String, value: Variant) -> String:
	if RANGES.has(setting):
		return "" if (value is int or value is float) and value > 0 else "a number above 0"
	if CHOICES.has(setting):
		var choices: PackedStringArray = CHOICES[setting].split(",")
		return "" if value is String and value in choices else " or ".join(choices)
	if setting == OVERLAY_KEY:
		var is_key: bool = value is String and (value == "" or OS.find_keycode_from_string(value))
		return "" if is_key else "a key such as F3 or Ctrl+D, or to nothing"
	return "" if value is bool else "true or false"
