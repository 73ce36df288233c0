@tool
extends Tree
## The chosen NPC's blackboard and its squad's. A value is changed by typing over it.

## The user has set a key. A null [param value] removes it.
signal written(is_squads: bool, key: String, value: Variant)

const Style := preload("../style.gd")

const TITLES: Array[String] = ["This NPC", "Its squad"]
const ADD := "Add: key = value"
const HELP := 'Type true, 2.5, (1, 0, 2) or "text". Nothing removes the key.'

var _shown: Array = []


func _init() -> void:
	hide_root = true
	columns = 2
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	for column in columns:
		set_column_clip_content(column, true)
	create_item()
	item_edited.connect(_on_edited)


## Returns the value that a typed text stands for. It never makes an object.
static func value_of(typed: String) -> Variant:
	typed = typed.strip_edges()
	var parts := Array(typed.lstrip("([").rstrip(")]").replace(" ", "").split(","))
	if typed.to_lower() in ["true", "false"]:
		return typed.to_lower() == "true"
	if typed.is_valid_int():
		return typed.to_int()
	if typed.is_valid_float():
		return typed.to_float()
	if parts.size() == 3 and parts.all(func(each: String) -> bool: return each.is_valid_float()):
		return Vector3(float(parts[0]), float(parts[1]), float(parts[2]))
	if typed.is_empty():
		return null
	return typed.trim_prefix('"').trim_suffix('"')


## [param boards] are from [code]debug/views.py[/code]. Nothing changes while a cell is being edited.
func show_boards(boards: Array, is_editable: bool) -> void:
	var wanted := [boards, is_editable]
	if wanted == _shown or find_children("*", "Popup", false, false).any(_is_shown):
		return
	_shown = wanted
	_resize(get_root(), boards.size())
	for index in boards.size():
		var group := get_root().get_child(index)
		group.set_text(0, TITLES[index])
		group.set_custom_color(0, Style.color(&"accent_color"))
		var pairs: Array = boards[index] + ([[ADD, ""]] if is_editable else [])
		_resize(group, pairs.size())
		for at in pairs.size():
			var item := group.get_child(at)
			var is_new: bool = at == boards[index].size()
			for column in columns:
				item.set_text(column, pairs[at][column])
				item.set_editable(column, is_editable and column == int(not is_new))
			item.set_tooltip_text(int(not is_new), HELP if is_editable else "")
			item.set_custom_color(
				0, Style.color(&"font_placeholder_color" if is_new else &"font_color")
			)


func _is_shown(popup: Popup) -> bool:
	return popup.visible


func _resize(parent: TreeItem, count: int) -> void:
	while parent.get_child_count() > count:
		parent.get_child(-1).free()
	while parent.get_child_count() < count:
		parent.create_child()


func _on_edited() -> void:
	var item := get_edited()
	var key := item.get_text(0)
	var typed := item.get_text(1)
	if get_edited_column() == 0:
		typed = key.substr(key.find("=") + 1) if "=" in key else "true"
		key = key.get_slice("=", 0).strip_edges()
	_shown = []
	if key and item.get_text(0) != ADD:
		written.emit(item.get_parent().get_index() == 1, key, value_of(typed))
