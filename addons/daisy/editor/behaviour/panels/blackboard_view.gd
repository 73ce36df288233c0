@tool
extends VBoxContainer
## The chosen NPC's blackboard and its squad's, above a line in which a key is set.

## The user has set a key. A null [param value] removes it.
signal written(is_squads: bool, key: String, value: Variant)

const Style := preload("../style.gd")

const TITLES: Array[String] = ["This NPC's blackboard", "Its squad's blackboard"]
const HELP := (
	"Sets a key on the blackboard that is selected above. Type the key, =, and a value such as "
	+ 'true, 2.5, (1, 0, 2) or "text", and press Enter. With no value, the key is removed.'
)

var tree := Tree.new()
var entry := LineEdit.new()

var _shown: Array = []
var _is_squads := false


func _init() -> void:
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	tree.hide_root = true
	tree.allow_reselect = true
	tree.scroll_horizontal_enabled = false
	tree.theme_type_variation = &"TreeSecondary"
	tree.size_flags_vertical = SIZE_EXPAND_FILL
	tree.create_item()
	tree.item_selected.connect(_on_selected, CONNECT_DEFERRED)
	add_child(tree)
	entry.placeholder_text = "key = value"
	entry.tooltip_text = Style.wrapped(HELP)
	entry.keep_editing_on_text_submit = true
	entry.text_submitted.connect(_on_submitted)
	add_child(entry)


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


## [param boards] are from [code]debug/views.py[/code].
func show_boards(boards: Array, is_editable: bool) -> void:
	entry.visible = is_editable
	if boards == _shown:
		return
	_shown = boards
	_resize(tree.get_root(), boards.size())
	for index in boards.size():
		var group := tree.get_root().get_child(index)
		group.set_text(0, TITLES[index])
		group.set_custom_color(0, Style.color(&"accent_color"))
		_resize(group, boards[index].size())
		for item in group.get_children():
			item.set_text(0, "%s = %s" % boards[index][item.get_index()])


func _resize(parent: TreeItem, count: int) -> void:
	while parent.get_child_count() > count:
		parent.get_child(-1).free()
	while parent.get_child_count() < count:
		parent.create_child()


func _on_selected() -> void:
	var item := tree.get_selected()
	if item == null or not entry.visible:
		return
	var is_key := item.get_parent() != tree.get_root()
	_is_squads = (item.get_parent() if is_key else item).get_index() == 1
	entry.text = item.get_text(0) if is_key else ""
	entry.grab_focus()
	entry.caret_column = entry.text.length()
	entry.select(entry.text.find("=") + 2)


func _on_submitted(text: String) -> void:
	var key := text.get_slice("=", 0).strip_edges()
	if key:
		var typed := text.substr(text.find("=") + 1) if "=" in text else "true"
		written.emit(_is_squads, key, value_of(typed))
		entry.clear()
