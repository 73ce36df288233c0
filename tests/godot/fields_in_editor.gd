@tool
extends EditorPlugin
## test_editor.py installs this as a plugin. It tunes a script's fields, and prints the results.


func _ready():
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	await get_tree().create_timer(0.5).timeout
	EditorInterface.open_scene_from_path("res://level.tscn")
	await get_tree().process_frame
	var level = EditorInterface.get_edited_scene_root()
	var npc = level.get_node("NPC")
	var commander = level.get_node("Commander")
	var seen = {}
	if OS.has_environment("DAISY_PYTHON"):
		await _until(func(): return commander._get_configuration_warnings())
		seen.warning = commander._get_configuration_warnings()[0]
	else:
		npc.python_script = "res://sleepy.py"
		commander.role = 1
		await _until(func(): return _fields(npc) and _fields(commander))
		seen.fields = _fields(npc)
		seen.default = npc.get("fields/drowsiness")
		npc.set("fields/drowsiness", 0.8)
		commander.set("fields/route", ^"../NPC")
		EditorInterface.inspect_object(npc)
		await _until(_tooltips)
		seen.tooltips = _tooltips()
		var text = FileAccess.get_file_as_string("res://sleepy.py")
		FileAccess.open("res://sleepy.py", FileAccess.WRITE).store_string(text + "\n    x = (")
		await _until(func(): return "SyntaxError" in str(npc._get_configuration_warnings()))
		seen.warning = npc._get_configuration_warnings()[-1]
	var packed = PackedScene.new()
	packed.pack(level)
	ResourceSaver.save(packed, "res://saved.tscn")
	print("SEEN ", JSON.stringify(seen))
	get_tree().quit()


func _until(test):
	while not test.call():
		await get_tree().create_timer(0.1).timeout


func _fields(node):
	var found = {}
	for property in node.get_property_list():
		if property.name.begins_with("fields/"):
			found[property.name] = [type_string(property.type), property.hint_string]
	return found


func _tooltips():
	var found = {}
	for control in EditorInterface.get_inspector().find_children("*", "Control", true, false):
		if control.get_parent() is Node2D:
			found[control.get_parent().get_parent().get_edited_property()] = control.tooltip_text
	return found
