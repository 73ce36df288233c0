extends Node
## Compiles each script of a JSON file, with a member that the compiler cannot find as an error.

signal refused(sample, message)
signal finished(count)

@export var file := ""


class Listener:
	extends Logger
	var messages := []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _traces):
		messages.append(code + rationale)


func _ready():
	for warning in ["unsafe_method_access", "unsafe_property_access"]:
		ProjectSettings.set_setting("debug/gdscript/warnings/" + warning, 2)
	await ProjectSettings.settings_changed
	var listener := Listener.new()
	OS.add_logger(listener)
	var samples = JSON.parse_string(FileAccess.get_file_as_string(file))
	for sample in samples:
		var script := GDScript.new()
		script.source_code = samples[sample]
		script.reload()
		while listener.messages:
			refused.emit(sample, listener.messages.pop_front())
	OS.remove_logger(listener)
	finished.emit(samples.size())
	get_tree().quit()
