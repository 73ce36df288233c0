@tool
extends Tree
## Shows the text about the chosen NPC as an outline that folds. A [Tree] reads no BBCode.
##
## A line is a [String], or a [Dictionary] from the server's [code]debug/explanation.py[/code].

enum Copy { LINE, ALL }

const NO_NPC := "Pick an NPC in the list or on the map."
const MOST_FOLDS := 500

var _shown: Variant
var _is_open: Dictionary[String, bool] = {}  # what the user has folded or unfolded, by its path
var _menu := PopupMenu.new()


func _init() -> void:
	hide_root = true
	allow_rmb_select = true
	allow_search = false
	scroll_horizontal_enabled = false
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	add_theme_constant_override(&"v_separation", 0)
	create_item()
	item_collapsed.connect(_remember_fold)
	item_activated.connect(_toggle_selected)
	item_mouse_selected.connect(_on_item_mouse_selected)
	_menu.add_item("Copy", Copy.LINE)
	_menu.add_item("Copy All", Copy.ALL)
	_menu.id_pressed.connect(_copy)
	add_child(_menu)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_colour_headings()


func _gui_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_copy") and get_selected():
		_copy(Copy.LINE)
		accept_event()


func show_npc(npc: Dictionary) -> void:
	var lines := [NO_NPC if npc.is_empty() else "%s: %s" % [npc.name, npc.summary]]
	for section: Array in npc.get("sections", []):
		var title: String = section[0]
		lines.append({"text": title, "details": section[1], "key": title, "is_open": true})
	if lines == _shown:
		return
	_shown = lines
	set_block_signals(true)  # only the user's folding is remembered
	_fill(get_root(), lines, "")
	set_block_signals(false)
	_colour_headings()


## Returns the text of [param item], or of the whole pane, with all that is folded below it.
func get_text(item: TreeItem = null, indent := "") -> String:
	var text := indent + item.get_text(0) + "\n" if item else ""
	for child in (item if item else get_root()).get_children():
		text += get_text(child, indent + "  " if item else "")
	return text


## Items are changed in place, so that the scroll and a click in progress survive.
func _fill(parent: TreeItem, lines: Array, path: String) -> void:
	while parent.get_child_count() > lines.size():
		parent.get_child(-1).free()
	var items := parent.get_children()
	for index in lines.size():
		var item := items[index] if index < items.size() else parent.create_child()
		var line: Dictionary = (
			lines[index] if lines[index] is Dictionary else {"text": lines[index]}
		)
		var own_path: String = path + "/" + line.get("key", "")
		item.set_autowrap_mode(0, TextServer.AUTOWRAP_WORD_SMART)
		item.set_text(0, line.text)
		item.set_metadata(0, own_path)
		item.collapsed = not _is_open.get(own_path, line.get("is_open", false))
		_fill(item, line.get("details", []), own_path)


func _colour_headings() -> void:
	for item in get_root().get_children().slice(1) as Array[TreeItem]:
		item.set_custom_color(0, get_theme_color(&"accent_color", &"Editor"))


func _remember_fold(item: TreeItem) -> void:
	if item.get_child_count() == 0:
		return
	var path: String = item.get_metadata(0)
	_is_open.erase(path)
	_is_open[path] = not item.collapsed
	if _is_open.size() > MOST_FOLDS:
		_is_open.erase(_is_open.keys()[0])


func _toggle_selected() -> void:
	if get_selected():
		get_selected().collapsed = not get_selected().collapsed


func _on_item_mouse_selected(at: Vector2, button: int) -> void:
	if button == MOUSE_BUTTON_RIGHT:
		_menu.popup(Rect2i(get_screen_position() + at, Vector2i.ZERO))


func _copy(what: Copy) -> void:
	DisplayServer.clipboard_set(get_text(get_selected() if what == Copy.LINE else null))
