@tool
extends ConfirmationDialog
## Makes a new behaviour file from one of the addon's templates.

signal created(path: String)

const Commanders := preload("commanders.gd")
const Style := preload("style.gd")

const TEMPLATES := "../../templates"
const FIRST: Array[String] = ["empty", "shopkeeper", "guard"]

var templates := ItemList.new()
var path_edit := LineEdit.new()

var _description := Label.new()
var _problem := Label.new()
var _browser := EditorFileDialog.new()
var _commander_id := 0
var _suggested := ""


func _init() -> void:
	title = "New Behaviour"
	ok_button_text = "Create"
	dialog_hide_on_ok = false
	var column := VBoxContainer.new()
	templates.custom_minimum_size = Vector2(460, 160) * Style.scaled(1)
	templates.item_selected.connect(_on_template_selected)
	templates.item_activated.connect(_create.unbind(1))
	for label: Label in [_description, _problem]:
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		label.custom_minimum_size = (
			Vector2(460, 70 if label == _description else 0) * Style.scaled(1)
		)
	var line := HBoxContainer.new()
	path_edit.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	path_edit.tooltip_text = "Where the new behaviour file is saved."
	path_edit.text_changed.connect(_check.unbind(1))
	line.add_child(path_edit)
	line.add_child(Style.button("", "Folder", "Chooses where the file is saved.", _browse))
	for part: Control in [templates, _description, line, _problem]:
		column.add_child(part)
	add_child(column)
	register_text_enter(path_edit)
	confirmed.connect(_create)
	_browser.add_filter("*.yaml, *.yml", "Behaviour files")
	_browser.disable_overwrite_warning = true
	_browser.file_selected.connect(_set_path)
	add_child(_browser)


## Shows the dialog. The new file becomes the Behaviour File of [param commander], if there is one.
func offer(commander: Node = null) -> void:
	_commander_id = commander.get_instance_id() if commander else 0
	var folder := (get_script() as Script).resource_path.get_base_dir().path_join(TEMPLATES)
	var files := Array(DirAccess.get_files_at(folder)).filter(_is_yaml)
	var names := files.map(func(file: String) -> String: return file.get_basename())
	templates.clear()
	for stem: String in FIRST.filter(names.has) + names.filter(_is_later):
		var index := templates.add_item(stem.capitalize())
		templates.set_item_metadata(index, folder.path_join(stem + ".yaml"))
	_suggested = ""
	path_edit.text = ""
	templates.select(0)
	_on_template_selected(0)
	popup_centered()
	templates.grab_focus()


func _is_yaml(file: String) -> bool:
	return file.get_extension() in ["yaml", "yml"]


func _is_later(stem: String) -> bool:
	return stem not in FIRST


## A template's opening comment describes it.
func _on_template_selected(index: int) -> void:
	var file: String = templates.get_item_metadata(index)
	var comment := FileAccess.get_file_as_string(file).replace("\r", "").get_slice("\n\n", 0)
	_description.text = comment.replace("\n# ", " ").trim_prefix("# ")
	if path_edit.text != _suggested:
		return
	var scene := EditorInterface.get_edited_scene_root()
	var folder := scene.scene_file_path.get_base_dir() if scene else ""
	var stem := file.get_file().get_basename().replace("empty", "behaviour")
	var count := 1
	_suggested = (folder if folder else "res://").path_join(stem + ".yaml")
	while FileAccess.file_exists(_suggested):
		count += 1
		_suggested = _suggested.get_base_dir().path_join("%s_%d.yaml" % [stem, count])
	_set_path(_suggested)


func _set_path(path: String) -> void:
	path_edit.text = path
	_check()


func _get_path() -> String:
	var path := path_edit.text.strip_edges()
	path = "res://".path_join(path) if path.is_relative_path() else path
	return (path if _is_yaml(path) else path + ".yaml").simplify_path()


func _check() -> bool:
	var path := _get_path()
	_problem.text = ""
	if not path.begins_with("res://") or "../" in path:
		_problem.text = "Choose a path within the project, such as res://ai/guard.yaml."
	elif not path.get_file().get_basename().is_valid_filename():
		_problem.text = 'Give the file a name, without any of : * ? " < > | %.'
	elif FileAccess.file_exists(path):
		_problem.text = "That file exists. Choose another name."
	_problem.add_theme_color_override(&"font_color", Style.problem_color(true))
	get_ok_button().disabled = _problem.text != ""
	return _problem.text.is_empty()


func _browse() -> void:
	_browser.current_path = _get_path()
	_browser.popup_file_dialog()


func _create() -> void:
	if not _check():
		return
	var path := _get_path()
	var template: String = templates.get_item_metadata(templates.get_selected_items()[0])
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		_problem.text = "That file cannot be written. Choose another folder."
		return
	var text := FileAccess.get_file_as_string(template)
	# The empty template's description would be untrue after the first edit.
	file.store_string(text.substr(text.find("behaviour:")) if "/empty." in template else text)
	file.close()
	hide()
	EditorInterface.get_resource_filesystem().scan()
	var commander := instance_from_id(_commander_id) as Node
	if commander:
		Commanders.set_property(commander, "behaviour_file", path)
	created.emit(path)
