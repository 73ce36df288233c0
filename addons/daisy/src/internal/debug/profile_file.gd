extends RefCounted
## The profiles that come from one text resource or scene. When the file is saved, they get the
## settings that changed in it, and keep those that the game has set meanwhile.

## Whether the last [method apply] changed a setting.
var has_changed := false

var _path: String
var _text: String  # the file's text as it was last applied
var _profiles: Dictionary[String, WeakRef] = {}  # by id, which is "" for the file's own resource


func _init(path: String, text: String) -> void:
	_path = path
	_text = text


func add(profile: DaisyProfile) -> void:
	_profiles[profile.resource_path.trim_prefix(_path).trim_prefix("::")] = weakref(profile)


## Applies the file's new [param text]. If that has a mistake, returns a message and changes
## nothing.
func apply(text: String) -> String:
	var changes: Dictionary[DaisyProfile, Dictionary] = {}
	for id in _profiles:
		var profile: DaisyProfile = _profiles[id].get_ref()
		var settings: Variant = _settings(text, id)
		if settings == null and id.is_empty():
			return "%s: it has no [resource] section. Save it from the editor again." % _path
		if profile and settings != null:
			changes[profile] = {}
			var problem := _compare(_settings(_text, id), settings, profile, changes[profile])
			if problem:
				return problem
	_text = text
	has_changed = changes.values().any(func(each: Dictionary) -> bool: return not each.is_empty())
	for profile in changes:
		for setting: String in changes[profile]:
			profile.set(setting, changes[profile][setting])
	return ""


## Returns the text and the line of each setting in a section, by name. Returns null if there is no
## such section.
func _settings(text: String, id: String) -> Variant:
	var heading := '(?m)^\\[sub_resource .*id="%s"' % id if id else "(?m)^\\[resource\\]"
	var found := RegEx.create_from_string(heading).search(text)
	if found == null:
		return null
	var settings := {}
	var number := text.count("\n", 0, found.get_end()) + 1
	var end := text.find("\n[", found.get_end())
	for line in text.substr(found.get_end(), end - found.get_end() if end > 0 else -1).split("\n"):
		if line.contains("=") and not line.strip_edges().begins_with(";"):
			var value := line.split("=", true, 1)[1].get_slice(";", 0).strip_edges()
			settings[line.get_slice("=", 0).strip_edges()] = [value, number]
		number += 1
	return settings


## Fills in [param changes], or returns what is wrong.
func _compare(old: Variant, new: Dictionary, profile: DaisyProfile, changes: Dictionary) -> String:
	var before: Dictionary = old if old else {}
	var trial: DaisyProfile = profile.get_script().new()
	for setting: String in before.merged(new):
		var written: Array = new.get(setting, ["", 0])
		var usual: Variant = trial.get(setting)
		if written[0] == before.get(setting, [""])[0] or setting.contains("/"):
			continue
		if not new.has(setting):
			changes.merge({setting: usual} if setting in trial else {})
		elif setting not in trial:
			return "%s:%d: a profile has no %s. Check the spelling." % [_path, written[1], setting]
		elif typeof(usual) in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]:
			var is_flag: bool = written[0] in ["true", "false"]
			if is_flag if usual is bool else written[0].is_valid_float():
				changes[setting] = written[0] == "true" if is_flag else written[0].to_float()
				trial.set(setting, profile.get(setting))  # an error then names the current value
				trial.set(setting, changes[setting])
			if not changes.has(setting) or trial.get(setting) != changes[setting]:
				return (
					"%s:%d: %s cannot be %s. Correct it." % [_path, written[1], setting, written[0]]
				)
	return ""
