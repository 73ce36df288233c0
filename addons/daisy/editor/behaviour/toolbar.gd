@tool
extends HBoxContainer
## The behaviour editor's top row: files, history, commands, and the switch to the text.

signal new_pressed

enum FileItem { NEW, OPEN, SAVE, REVERT, CLOSE }

const Commands := preload("commands.gd")
const Session := preload("session.gd")
const Style := preload("style.gd")

const FILE_ITEMS: Array[String] = ["New…", "Open…", "Save", "Revert to Saved", "Close"]

var files := OptionButton.new()
var save := Style.button(
	"", "Save", "Saves the open behaviours. So does Ctrl+S.", _on_file.bind(FileItem.SAVE)
)
var undo := Style.button(
	"", "UndoRedo", "Undoes the last edit (Ctrl+Z).", _on_history.bind(&"undo")
)
var redo := Style.button(
	"", "Redo", "Makes the undone edit again (Ctrl+Shift+Z).", _on_history.bind(&"redo")
)
var add_word: Button
var add_part: Button
var text := Style.button("YAML", "Script", "Shows the file as text.", _update)

var _session: Session
var _commands: Commands
var _file_menu := MenuButton.new()
var _edit_menu := MenuButton.new()
var _browser := EditorFileDialog.new()


func _init(session: Session, commands: Commands) -> void:
	_session = session
	_commands = commands
	_file_menu.text = "File"
	for item in FILE_ITEMS:
		_file_menu.get_popup().add_item(item)
	_file_menu.get_popup().id_pressed.connect(_on_file)
	_edit_menu.text = "Edit"
	_edit_menu.about_to_popup.connect(commands.fill.bind(_edit_menu.get_popup()))
	_edit_menu.get_popup().id_pressed.connect(commands.run)
	_edit_menu.set_disable_shortcuts(true)
	files.fit_to_longest_item = false
	files.custom_minimum_size.x = Style.scaled(170)
	files.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	files.tooltip_text = "The open behaviours. (*) marks one that is not saved."
	files.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	files.item_selected.connect(func(at: int) -> void: session.switch_to(session.documents[at]))
	var word_help := "Adds a word in or after the selected item (Ctrl+A)."
	add_word = Style.button("Word", "Add", word_help, commands.run.bind(Commands.Command.ADD))
	var part_help := "Adds a state to the machine, an option to the utility or a step to the goap."
	add_part = Style.button("", "Add", part_help, commands.run.bind(Commands.Command.ADD_PART))
	text.toggle_mode = true
	for part: Control in [_file_menu, _edit_menu, files, save, undo, redo, add_word, add_part]:
		add_child(part)
	add_spacer(false)
	add_child(text)
	_browser.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
	_browser.add_filter("*.yaml, *.yml", "Behaviour files")
	_browser.file_selected.connect(session.open)
	add_child(_browser)
	for news: Signal in [session.switched, session.changed, session.viewed, session.navigated]:
		news.connect(_update)
	_update()


func _update() -> void:
	var document := _session.document
	files.clear()
	for each in _session.documents:
		files.add_item(("(*) " if each.is_unsaved() else "") + each.title)
	files.selected = _session.documents.find(document)
	files.visible = document != null
	save.disabled = not (document and document.is_unsaved())
	undo.disabled = not (document and document.has_undo())
	redo.disabled = not (document and document.has_redo())
	_edit_menu.disabled = not _session.view.has("pages") or text.button_pressed
	add_word.visible = _session.can_edit() and not text.button_pressed
	add_part.text = _commands.get_part_name() if add_word.visible else ""
	add_part.visible = add_part.text != ""
	text.disabled = document == null or document.path.is_empty()
	_file_menu.get_popup().set_item_disabled(FileItem.SAVE, save.disabled)
	_file_menu.get_popup().set_item_disabled(FileItem.REVERT, save.disabled)
	_file_menu.get_popup().set_item_disabled(FileItem.CLOSE, document == null)


func _on_file(item: FileItem) -> void:
	match item:
		FileItem.NEW:
			new_pressed.emit()
		FileItem.OPEN:
			_browser.popup_file_dialog()
		FileItem.SAVE:
			_session.save_all()
		FileItem.REVERT:
			_session.document.revert()
		FileItem.CLOSE when _session.document.is_unsaved():
			_session.refused.emit("This has unsaved work. Save it or revert it, and then close it.")
		FileItem.CLOSE:
			_session.close()


func _on_history(method: StringName) -> void:
	_session.document.call(method)
