@tool
extends EditorPlugin
## test_editor.py installs this as a plugin. It does what a designer would, and prints the results.


func _ready():
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	await get_tree().create_timer(1).timeout
	EditorInterface.open_scene_from_path("res://level.tscn")
	await get_tree().process_frame
	var level = EditorInterface.get_edited_scene_root()
	var fox = load("res://addons/daisy/profiles/fox.tres")
	var first = _add(level, load("res://addons/daisy/src/npc_entity.gd").new(), "First")
	var seen = {"default": first.profile.walk_speed}
	first.profile = fox
	first.profile.walk_speed = 4.0
	await get_tree().process_frame
	var second = _add(level, first.duplicate(), "Second")
	await get_tree().process_frame
	await get_tree().process_frame
	second.profile.walk_speed = 5.0
	seen.preset = fox.walk_speed
	seen.warnings = first._get_configuration_warnings().size()
	seen.setting = ProjectSettings.get_setting("daisy/paths_per_tick")
	var packed = PackedScene.new()
	packed.pack(level)
	ResourceSaver.save(packed, "res://saved.tscn")
	seen.autoload = []
	for enabled in [false, true]:
		EditorInterface.set_plugin_enabled("daisy", enabled)
		seen.autoload.append(ProjectSettings.has_setting("autoload/Daisy"))
	print("SEEN ", JSON.stringify(seen))
	await get_tree().create_timer(0.5).timeout
	get_tree().quit()


func _add(level, npc, title):
	npc.name = title
	level.add_child(npc)
	npc.owner = level
	return npc
