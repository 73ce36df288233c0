extends SceneTree
## Prints the addon's public interface for interface.py, one fact to a line.

const Settings := preload("res://addons/daisy/src/settings.gd")

const AUTOLOAD := "res://addons/daisy/src/runtime.gd"
const PRESET_FOLDERS := ["difficulties", "profiles", "weapons"]


func _init():
	list_class("Daisy", AUTOLOAD)
	for each in ProjectSettings.get_global_class_list():
		if each.path.begins_with("res://addons/daisy/"):
			list_class(each.class, each.path)
			say("%s extends %s" % [each.class, each.base])
	for folder in PRESET_FOLDERS:
		for file in DirAccess.get_files_at("res://addons/daisy/" + folder):
			var preset = load("res://addons/daisy/%s/%s" % [folder, file])
			say("preset %s/%s is a %s" % [folder, file, preset.get_script().get_global_name()])
	for setting in Settings.DEFAULTS:
		say("setting %s = %s" % [setting, var_to_str(Settings.DEFAULTS[setting])])
	for setting in Settings.LISTS:
		say("setting %s" % setting)
	for setting in Settings.CHOICES:
		for choice in Settings.CHOICES[setting].split(","):
			say("setting %s takes %s" % [setting, choice])
	quit()


func say(fact):
	print("FACT ", fact.replace("\n", " "))


func list_class(title, path):
	var script = load(path)
	say(
		(
			"%s is at %s, %s"
			% [title, path, FileAccess.get_file_as_string(path + ".uid").strip_edges()]
		)
	)
	var constants = script.get_script_constant_map()
	for constant in constants:
		var value = constants[constant]
		if constant.begins_with("_") or value is Object:
			continue
		for key in value if value is Dictionary else []:
			say("%s.%s.%s = %s" % [title, constant, key, var_to_str(value[key])])
		if value is not Dictionary:
			say("%s.%s = %s" % [title, constant, var_to_str(value)])
	for each in script.get_script_signal_list().filter(is_public):
		say("%s signal %s(%s)" % [title, each.name, ", ".join(each.args.map(type_of))])
	for each in script.get_script_method_list().filter(is_public):
		list_method(title, each)
	var instance = null if path == AUTOLOAD else script.new()
	for each in script.get_script_property_list().filter(is_public):
		if each.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			say("%s.%s: %s" % [title, each.name, type_of(each)])
		if each.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and each.usage & PROPERTY_USAGE_STORAGE:
			# A scene leaves out a value that equals the default, so the default is part of its format.
			var value = instance.get(each.name)
			var shown = "an object" if value is Object else str(value)
			say("%s.%s is stored, default %s" % [title, each.name, shown])
	if instance is Node:
		instance.free()


## One line for each number of arguments, so that a new optional argument only adds a line.
func list_method(title, method):
	var required = method.args.size() - method.default_args.size()
	var sort = "static " if method.flags & METHOD_FLAG_STATIC else ""
	for count in range(required, method.args.size() + 1):
		var types = ", ".join(method.args.slice(0, count).map(type_of))
		say("%s.%s(%s) %s-> %s" % [title, method.name, types, sort, type_of(method.return)])
	for index in method.default_args.size():
		var shown = var_to_str(method.default_args[index])
		say("%s.%s argument %d defaults to %s" % [title, method.name, required + index + 1, shown])


func is_public(member):
	return not (member.name.begins_with("_") or member.name.begins_with("@"))


func type_of(info):
	if info.type == TYPE_NIL:
		return "Variant" if info.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	return str(info.class_name) if info.type == TYPE_OBJECT else type_string(info.type)
