@tool
extends RefCounted
## An open behaviour file: its text, its history of edits, and whether the disk has the same.
##
## Unsaved text is also kept as a draft, which is back after a crash when the file is next opened.

## The text has changed, or whether it is saved.
signal changed

const TYPING_MSEC := 800
const MOST_STEPS := 1000
const MOST_BYTES := 800_000
const DRAFTS := "daisy_drafts"

## The file's path, or "" for a behaviour that is written in Python.
var path := ""
var title := ""
var text := ""
## Why the text cannot be changed here, or "".
var read_only_reason := ""
## Whether the file was changed outside while there was unsaved work.
var has_conflict := false
## Whether the latest change was typed into the text view.
var was_typed := false
## The role and the Python script that the file goes with. Either may be "".
var role := ""
var python_script := ""
## The ids of the page that is shown, of the selected item, and of the items with breakpoints.
var page := "behaviour"
var selected := ""
var breakpoints: Array = []

var _undone: Array[Array] = []  # each is a text, its breakpoints and its selected item
var _earlier: Array[Array] = []
var _typed_at := 0
var _saved := PackedByteArray()  # what the disk had when it was last read or written
var _saved_text := ""
var _exists := true
var _restored := ""  # the draft with which it was opened
var _order_mark := PackedByteArray()


func open(file: String) -> void:
	path = file
	title = file.get_file()
	_read()
	text = _saved_text
	var draft := ConfigFile.new()
	if draft.load(_draft_path()) == OK and read_only_reason.is_empty():
		var base: PackedByteArray = draft.get_value("draft", "base", _saved)
		set_text(draft.get_value("draft", "text", text))
		has_conflict = is_unsaved() and base != _saved
		_restored = text


## Whether the text is unsaved work from before Godot last ended.
func is_restored() -> bool:
	return is_unsaved() and text == _restored


func is_missing() -> bool:
	return not _exists


func is_unsaved() -> bool:
	return path != "" and (text != _saved_text or (not _exists and text != ""))


## Changes the text as one step of the history. Typing without a pause is one step.
func set_text(new_text: String, is_typed := false, new_breakpoints: Array = breakpoints) -> void:
	if new_text == text:
		return
	if not (is_typed and was_typed and Time.get_ticks_msec() - _typed_at < TYPING_MSEC):
		_earlier.append([text, breakpoints, selected])
		_earlier.assign(_earlier.slice(-MOST_STEPS))
	_undone.clear()
	_typed_at = Time.get_ticks_msec()
	was_typed = is_typed
	_apply(new_text, new_breakpoints, selected)


func undo() -> void:
	_go(_earlier, _undone)


func redo() -> void:
	_go(_undone, _earlier)


func has_undo() -> bool:
	return not _earlier.is_empty()


func has_redo() -> bool:
	return not _undone.is_empty()


## Writes the text if it has changed. Returns what went wrong, or "".
func save() -> String:
	check_disk()
	if not is_unsaved():
		return ""
	if has_conflict:
		return "%s was changed outside, so it is not saved. Choose which to keep." % title
	var bytes := _order_mark + text.to_utf8_buffer()
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file:
		file.store_buffer(bytes)
		file.close()
	if not FileAccess.file_exists(path) or FileAccess.get_file_as_bytes(path) != bytes:
		return "%s cannot be written. Check that it and its folder are not read-only." % path
	_read()
	_note_change()
	return ""


## Reloads the file if something else has written it. Unsaved work stays, as a conflict.
func check_disk() -> void:
	if path.is_empty():
		return
	var exists := FileAccess.file_exists(path)
	if exists == _exists and (not exists or _bytes_on_disk() == _saved):
		return
	var had_work := text != _saved_text
	_read()
	if exists and not had_work:
		set_text(_saved_text)
	has_conflict = exists and had_work and is_unsaved()
	_note_change()


## Takes the text that the disk has. Undo brings back the other.
func revert() -> void:
	has_conflict = false
	set_text(_saved_text)
	_note_change()


func keep_own_text() -> void:
	has_conflict = false
	_note_change()


func drop_draft() -> void:
	if FileAccess.file_exists(_draft_path()):
		DirAccess.remove_absolute(_draft_path())


func move_to(file: String) -> void:
	drop_draft()
	path = file
	title = file.get_file()
	check_disk()
	_note_change()


func _go(from: Array[Array], to: Array[Array]) -> void:
	if from:
		to.append([text, breakpoints, selected])
		was_typed = false
		_apply.callv(from.pop_back())


func _apply(new_text: String, new_breakpoints: Array, new_selected: String) -> void:
	text = new_text
	breakpoints = new_breakpoints.duplicate()
	selected = new_selected
	has_conflict = has_conflict and is_unsaved()
	_note_change()


func _note_change() -> void:
	if is_unsaved():
		var draft := ConfigFile.new()
		draft.set_value("draft", "text", text)
		draft.set_value("draft", "base", PackedByteArray() if has_conflict else _saved)
		DirAccess.make_dir_recursive_absolute(_draft_path().get_base_dir())
		draft.save(_draft_path())
	elif read_only_reason.is_empty():
		drop_draft()
	changed.emit()


func _read() -> void:
	_exists = FileAccess.file_exists(path)
	if not _exists:
		return
	_saved = _bytes_on_disk()
	_order_mark = PackedByteArray([0xEF, 0xBB, 0xBF])
	if _saved.slice(0, 3) != _order_mark:
		_order_mark.clear()
	_saved_text = _saved.get_string_from_utf8() if _saved.size() <= MOST_BYTES else ""
	read_only_reason = ""
	if _saved.size() > MOST_BYTES:
		read_only_reason = "This file is over the limit of 200,000 characters. Make it smaller."
	elif _order_mark + _saved_text.to_utf8_buffer() != _saved:
		_saved_text = ""
		read_only_reason = "This file is not UTF-8 text. Save it as UTF-8 to edit it here."


func _bytes_on_disk() -> PackedByteArray:
	var file := FileAccess.open(path, FileAccess.READ)
	return file.get_buffer(mini(file.get_length(), MOST_BYTES + 1)) if file else _saved


func _draft_path() -> String:
	var folder := EditorInterface.get_editor_paths().get_project_settings_dir()
	return folder.path_join(DRAFTS).path_join(path.md5_text() + ".cfg")
