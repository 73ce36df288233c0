extends RefCounted
## Daisy's version and project settings.

const VERSION := "0.1.0"
## The feature tag of a build that has no server, and so only ever joins multiplayer games.
const CLIENT_FEATURE := "daisy_client"

const LOCKSTEP := "daisy/lockstep"
const PATHS_PER_TICK := "daisy/paths_per_tick"
const PYTHON_DATA := "daisy/python_data"
const PYTHON_PACKAGES := "daisy/python_packages"
const RAYS_PER_TICK := "daisy/rays_per_tick"
const SERVER_TIMEOUT := "daisy/server_timeout"
const THOUGHTS_PER_TICK := "daisy/thoughts_per_tick"

const DEFAULTS := {
	LOCKSTEP: false,
	PATHS_PER_TICK: 16,
	RAYS_PER_TICK: 256,
	THOUGHTS_PER_TICK: 128,
	SERVER_TIMEOUT: 1.2
}
## Lists of strings, which only the editor and the export read.
const LISTS: Array[String] = [PYTHON_PACKAGES, PYTHON_DATA]
const RANGES := {
	PATHS_PER_TICK: "1,256,1,or_greater",
	RAYS_PER_TICK: "16,4096,1,or_greater",
	THOUGHTS_PER_TICK: "1,1024,1,or_greater",
	SERVER_TIMEOUT: "0.5,30,0.1,or_greater,suffix:s"
}


## Godot does not save a setting that equals its default, so reading needs the fallback.
static func read(setting: String) -> Variant:
	if not ProjectSettings.has_setting(setting):
		return DEFAULTS[setting]
	var value: Variant = ProjectSettings.get_setting_with_override(setting)
	var is_number := value is int or value is float
	if (is_number and value > 0) if RANGES.has(setting) else value is bool:
		return value
	push_error(
		(
			"Daisy: the project setting %s is %s, so %s is used. Set it to %s."
			% [
				setting,
				var_to_str(value),
				DEFAULTS[setting],
				"a number above 0" if RANGES.has(setting) else "true or false"
			]
		)
	)
	return DEFAULTS[setting]


static func read_list(setting: String) -> PackedStringArray:
	var value: Variant = ProjectSettings.get_setting(setting, [])
	return PackedStringArray(value if value is Array or value is PackedStringArray else [value])
