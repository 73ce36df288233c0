@tool
extends EditorPlugin
## test_editor.py installs this as a plugin. It makes set-up mistakes and mends them as a designer
## would, with undo, and prints the warnings that the editor was told to show.

const RECRUIT := "res://recruit.tscn"
const SOURCES := "res://addons/daisy/src/"

var _level: Node
var _shown := {}  # by node name, as of its last refresh
var _refreshes := 0
var _seen := {}


func _ready():
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	await get_tree().create_timer(0.5).timeout
	get_tree().node_configuration_warning_changed.connect(_on_refreshed)
	await _open("squad")
	_seen.squad_scene = _warnings_of("Commander")
	await _open("level")
	await _mend_the_level()
	await _change_the_role()
	await _search_create_node()
	await _edit_among_many()
	print("SEEN ", JSON.stringify(_seen))
	get_tree().quit()


func _mend_the_level():
	var commander = _level.get_node("Commander")
	var npc = _level.get_node("NPC")
	await _step("stray", "NPC", func(): _assign(npc, "commander", commander))
	var target = load(SOURCES + "target.gd").new()
	await _step("no_target", "Commander", _add.bind(target, "Target"))
	_assign(npc, "faction", &"player")
	await _step("own_faction", "Target", _undo)
	_assign(commander, "role", 3)
	await _step("no_weapon", "NPC", _undo)
	_assign(commander, "role", 5)
	var world = load(SOURCES + "world.gd").new()
	await _step("no_world", "Commander", _add.bind(world, "World"))
	var floor_box = CSGBox3D.new()
	floor_box.use_collision = true
	var region = _level.get_node("Region")
	await _step("no_floor", "Region", _add.bind(floor_box, "Floor", region))
	var encounter = _add(load(SOURCES + "encounter.gd").new(), "Encounter")
	var wave = _add(load(SOURCES + "wave.gd").new(), "Wave", encounter)
	wave.npc_scene = load(RECRUIT)
	await _step("no_commander", "Wave", _assign.bind(wave, "commander", commander))
	_assign(commander, "role", 3)
	await _step("unarmed_wave", "Wave", _assign.bind(commander, "role", 1))
	var relation = load(SOURCES + "relation.gd").new()
	relation.other = &"plyer"
	world.relations.append(relation)
	_assign(relation, "mutual", false)
	await _step("relation", "World", _assign.bind(relation, "other", &"player"))
	_assign(commander, "behaviour_file", "res://listener.yaml")
	await _until(func(): return _shown.get("Commander"))
	var radii = world.sound_radii.merged({&"gunshots": 9.0})
	await _step("file", "Commander", _assign.bind(world, "sound_radii", radii))
	_assign(commander, "behaviour_file", "")
	var emitter = _add(load(SOURCES + "sound_emitter.gd").new(), "Emitter")
	emitter.kind = &"explosoin"
	await _step("emitter", "Emitter", _assign.bind(emitter, "kind", &"explosion"))
	var squad = _add(load("res://squad.tscn").instantiate(), "Squad")
	var hidden = squad.get_node("Commander/NPC")
	_assign(hidden, "faction", &"npcs")
	await _step("instanced", "World", _undo)
	squad.free()
	_level.remove_child(region)
	await _step("no_region", "NPC", _add.bind(region, "Region"))
	_seen.mended = _shown.values().filter(func(each): return each)


func _change_the_role():
	var commander = _level.get_node("Commander")
	await _until(func(): return "fields/pause" in _fields_of(commander))
	_assign(commander, "fields/pause", 3.0)
	_assign(commander, "fields/route", ^"../Target")
	_assign(commander, "role", 2)
	_seen.as_wildlife = [_saved_fields(), "fields/pause" in _fields_of(commander)]
	await _until(func(): return "fields/rest_time" in _fields_of(commander))
	_seen.as_wildlife.append(_warnings_of("Commander"))
	_undo()
	_seen.undone = _saved_fields()
	_assign(commander, "role", 3)
	_seen.as_soldier = _saved_fields()
	_assign(commander, "role", 0)
	_assign(commander, "python_script", "res://broken.py")
	await _until(func(): return "SyntaxError" in str(_warnings_of("Commander")))
	_seen.with_a_typo = _saved_fields()
	_assign(commander, "python_script", "")
	_assign(commander, "role", 1)


func _search_create_node():
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(_level)
	var dock = (
		EditorInterface.get_base_control().find_children("*", "SceneTreeDock", true, false)[0]
	)
	dock.find_children("*", "Button", true, false).filter(_adds_a_node)[0].pressed.emit()
	var dialog = dock.find_children("*", "CreateDialog", true, false)[0]
	var boxes = dialog.find_children("*", "LineEdit", true, false)
	var box = boxes.filter(func(each): return each.clear_button_enabled)[0]
	box.text = "Daisy"
	box.text_changed.emit(box.text)
	for tree in dialog.find_children("*", "Tree", true, false):
		var item = tree.get_root()
		while item:
			_seen.get_or_add("found", []).append(item.get_text(0))
			if item.get_text(0) == "DaisyNPC":
				_seen.found_under = item.get_parent().get_text(0)
				item.select(0)
			item = item.get_next_in_tree()
	await _settle()
	dialog.confirmed.emit()
	var made = _level.get_child(-1)
	_seen.created = [made.name, made.get_script().get_global_name()]
	made.free()


func _edit_among_many():
	var commander = _level.get_node("Commander")
	for index in 1000:
		var npc = load(RECRUIT).instantiate()
		npc.name = "Recruit%d" % index
		commander.add_child(npc)
		npc.owner = _level
	await _settle()
	await _settle()
	_refreshes = 0
	_assign(_level.get_node("Commander/Recruit7"), "faction", &"ncp")
	await _settle()
	_seen.among_many = [_refreshes, _shown.Recruit7]


func _adds_a_node(button):
	return button.shortcut and button.shortcut.resource_name == "Add Child Node..."


## Notes what a node shows before and after the mending.
func _step(title, node_name, mend):
	await _settle()
	var before = _shown.get(node_name, [])
	mend.call()
	await _settle()
	_seen[title] = [before, _shown.get(node_name, [])]


func _on_refreshed(node):
	if node.has_method(&"_get_configuration_warnings") and node.get_script():
		_refreshes += 1
		_shown[node.name] = Array(node._get_configuration_warnings())


func _warnings_of(path):
	return _level.get_node(path)._get_configuration_warnings()


func _open(scene):
	EditorInterface.open_scene_from_path("res://%s.tscn" % scene)
	await _settle()
	_level = EditorInterface.get_edited_scene_root()


func _add(node, title, parent = _level):
	node.name = title
	parent.add_child(node)
	node.owner = _level
	return node


func _assign(object, property, value):
	var history = get_undo_redo()
	history.create_action("Set " + property, UndoRedo.MERGE_DISABLE, _level)
	history.add_do_property(object, property, value)
	history.add_undo_property(object, property, object.get(property))
	history.commit_action()


func _undo():
	var history = get_undo_redo()
	history.get_history_undo_redo(history.get_object_history_id(_level)).undo()
	history.version_changed.emit()  # as the editor's own Undo does


func _fields_of(node):
	return node.get_property_list().map(func(each): return each.name)


func _saved_fields():
	var packed = PackedScene.new()
	packed.pack(_level)
	ResourceSaver.save(packed, "res://saved.tscn")
	var lines = Array(FileAccess.get_file_as_string("res://saved.tscn").split("\n"))
	return lines.filter(func(line): return line.begins_with("fields/"))


## Has Daisy's plugin poll now, which saves waiting for it.
func _settle():
	await get_tree().process_frame
	for plugin in get_parent().get_children():
		if plugin.get_script() == load("res://addons/daisy/editor/plugin.gd"):
			plugin._tools._process(1.0)
	await get_tree().process_frame


func _until(test):
	while not test.call():
		await get_tree().create_timer(0.1).timeout
