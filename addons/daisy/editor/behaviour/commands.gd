@tool
extends Node
## The commands on the selected item, as menus and as keys.

enum Command {
	ADD,
	ADD_PART,
	REPLACE,
	WRAP,
	CUT,
	COPY,
	PASTE,
	DUPLICATE,
	RENAME,
	EXTRACT,
	MOVE_UP,
	MOVE_DOWN,
	BREAKPOINT,
	DELETE,
}

const Picker := preload("panels/picker.gd")
const Session := preload("session.gd")
const Style := preload("style.gd")

const CTRL := KEY_MASK_CMD_OR_CTRL
## Each command's text, icon and key. An empty entry is a separator.
const ENTRIES: Array[Array] = [
	[Command.ADD, "Add a Word…", "Add", CTRL | KEY_A],
	[Command.ADD_PART, "", "Add", KEY_NONE],
	[Command.REPLACE, "Replace With…", "Reload", KEY_NONE],
	[Command.WRAP, "Wrap In…", "ReparentToNewNode", KEY_NONE],
	[],
	[Command.CUT, "Cut", "ActionCut", CTRL | KEY_X],
	[Command.COPY, "Copy", "ActionCopy", CTRL | KEY_C],
	[Command.PASTE, "Paste", "ActionPaste", CTRL | KEY_V],
	[Command.DUPLICATE, "Duplicate", "Duplicate", CTRL | KEY_D],
	[],
	[Command.RENAME, "Rename…", "Rename", KEY_F2],
	[Command.EXTRACT, "Extract to Subtree…", "CreateNewSceneFrom", KEY_NONE],
	[Command.MOVE_UP, "Move Up", "MoveUp", CTRL | KEY_UP],
	[Command.MOVE_DOWN, "Move Down", "MoveDown", CTRL | KEY_DOWN],
	[Command.BREAKPOINT, "Toggle Breakpoint", "Breakpoint", KEY_F9],
	[],
	[Command.DELETE, "Delete", "Remove", KEY_DELETE],
]
## For each view: the list that its main parts are in, and what one is called.
const PARTS := {
	"machine": ["states", "State"], "utility": ["options", "Option"], "goap": ["steps", "Step"]
}
const RUNNERS: Array[String] = ["state", "option", "step"]
const NOT_WORDS: Array[String] = [
	"state", "option", "step", "goal", "transition", "consideration", "group", "any_state"
]

var menu := PopupMenu.new()

var _session: Session
var _picker: Picker


func _init(session: Session, picker: Picker) -> void:
	_session = session
	_picker = picker
	menu.id_pressed.connect(run)
	add_child(menu)


func show_menu() -> void:
	fill(menu)
	var frame: Control = get_parent()
	menu.popup(
		Rect2i(frame.get_screen_position() + frame.get_local_mouse_position(), Vector2i.ZERO)
	)


## Lists the commands in a menu. Those that do not apply to the selected item are disabled.
func fill(popup: PopupMenu) -> void:
	popup.clear()
	for entry in ENTRIES:
		if entry.is_empty():
			popup.add_separator("", Command.size())
		elif entry[1] or get_part_name():
			var text: String = entry[1] if entry[1] else "Add " + get_part_name()
			popup.add_icon_item(Style.icon(entry[2]), text, entry[0], _for_this_system(entry[3]))
			popup.set_item_disabled(-1, not applies(entry[0]))


## Runs the command that a key stands for. Returns whether there is one.
func take_key(event: InputEventKey) -> bool:
	for entry in ENTRIES:
		if entry and entry[3] and _for_this_system(entry[3]) == event.get_keycode_with_modifiers():
			if applies(entry[0]):
				run(entry[0])
			return true
	return false


## Returns what the main parts of the current page are called, or "" for a tree.
func get_part_name() -> String:
	return PARTS.get(_get_page().get("view"), ["", ""])[1]


func applies(command: Command) -> bool:
	if not _session.view.has("pages"):
		return false
	var id := _session.get_target()
	var icon: String = _session.row_of(id).get("icon", "")
	var is_definition := id.get_slice_count("/") == 2 and not id.begins_with("behaviour")
	var is_word := (
		icon not in NOT_WORDS and not is_definition and "facts" != id.get_base_dir().get_file()
	)
	var is_item := _session.document.selected != "" and icon not in ["group", "any_state"]
	var is_listed := id.get_file().is_valid_int()
	var needs := {
		Command.ADD_PART: get_part_name() != "",
		Command.REPLACE: is_word,
		Command.WRAP: is_word,
		Command.EXTRACT: is_word,
		Command.RENAME: icon not in ["group", "any_state", "transition", "consideration"],
		Command.MOVE_UP: is_listed,
		Command.MOVE_DOWN: is_listed,
		Command.BREAKPOINT: is_item and (is_word or icon in RUNNERS),
	}
	var is_harmless := command in [Command.COPY, Command.BREAKPOINT]
	var fits: bool = needs.get(command, is_item or command in [Command.ADD, Command.PASTE])
	return fits and (is_harmless or _session.can_edit())


func run(command: Command) -> void:
	var id := _session.get_target()
	match command:
		Command.ADD:
			_picker.offer(_get_place_to_add(), "palette", "Search for a word to add", null, true)
		Command.ADD_PART:
			_session.edit("add_element", _get_page().id.path_join(PARTS[_get_page().view][0]))
		Command.REPLACE:
			_picker.offer(id, "value", "Search for what to put here", null, true)
		Command.WRAP:
			_picker.offer(id, "wrappers", "Search for what to wrap it in", null, true)
		Command.CUT, Command.COPY:
			_copy(id, command == Command.CUT)
		Command.PASTE:
			_session.edit("paste", id, {"text": DisplayServer.clipboard_get()})
		Command.DUPLICATE:
			_session.edit("duplicate", id)
		Command.RENAME:
			var draft: String = (await _session.ask("form", {"at": id})).get("name", "")
			_picker.ask_name("Rename", draft, _edit_with_name.bind("rename", id))
		Command.EXTRACT:
			_picker.ask_name("Name the Subtree", "", _edit_with_name.bind("extract", id))
		Command.MOVE_UP, Command.MOVE_DOWN:
			_session.edit("shift", id, {"by": -1 if command == Command.MOVE_UP else 1})
		Command.BREAKPOINT:
			_toggle_breakpoint(id)
		Command.DELETE:
			_session.edit("remove", id)


## Adds a choice of the palette at the selected item.
func add(choice: Dictionary) -> void:
	_picker.apply(choice, _get_place_to_add(), true)


## Takes what was dropped on a view: a choice of the palette, or an item to move.
func drop(data: Dictionary, id: String, where: String) -> void:
	if data.has("daisy_item"):
		_session.edit("move", data.daisy_item, {"to": id, "where": where})
	else:
		_picker.apply(data.daisy_choice, id, true, {"where": where})


## Leads a transition to a state. A new transition is then asked what it waits for. Where
## [param to] is "", a new state is made for it.
func wire(id: String, to: String) -> void:
	if to.is_empty():
		var state := await _session.edit("add_element", _get_page().id + "/states")
		to = _session.row_of(state).cells[0] if state else ""
	var made := await _session.edit("connect", id, {"to": to}) if to else ""
	if made and made != id:
		_picker.offer(made, "causes", "When does it go to %s?" % to, null, true)


func _get_page() -> Dictionary:
	return _session.view.get("pages", {}).get(_session.document.page, {})


func _get_place_to_add() -> String:
	var id := _session.get_target()
	return id if _session.row_of(id) else _session.document.page


func _copy(id: String, removes: bool) -> void:
	var answer := await _session.ask("copy", {"at": id})
	if answer.has("copy"):
		DisplayServer.clipboard_set(answer.copy)
		if removes:
			_session.edit("remove", id)


func _edit_with_name(text: String, action: String, id: String) -> String:
	return await _session.edit(action, id, {"name": text})


func _toggle_breakpoint(id: String) -> void:
	var breakpoints := _session.document.breakpoints
	if id in breakpoints:
		breakpoints.erase(id)
	else:
		breakpoints.append(id)
	_session.viewed.emit()


func _for_this_system(key: int) -> Key:
	var modifier := KEY_MASK_META if OS.has_feature("macos") else KEY_MASK_CTRL
	return (key & ~CTRL | modifier if key & CTRL else key) as Key
