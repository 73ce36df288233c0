@tool
extends VBoxContainer
## The filter, and the NPCs that pass it.

const TITLES: Array[String] = ["NPC", "Doing"]
const ALARMS := {
	"suspicious": &"warning_color", "alert": &"warning_color", "combat": &"error_color"
}
const SHARES: Array[int] = [2, 3]

## The chosen NPC's id, or "".
var chosen := ""
var words: String:
	get:
		return filter.text
var filter := LineEdit.new()
var tree := Tree.new()

var _count := Label.new()


func _init() -> void:
	var bar := HBoxContainer.new()
	filter.placeholder_text = "Filter"
	filter.tooltip_text = "By path, faction, state, activity, awareness or tier"
	filter.clear_button_enabled = true
	filter.size_flags_horizontal = SIZE_EXPAND_FILL
	bar.add_child(filter)
	bar.add_child(_count)
	add_child(bar)
	tree.size_flags_vertical = SIZE_EXPAND_FILL
	tree.columns = TITLES.size()
	tree.column_titles_visible = true
	tree.hide_root = true
	tree.hide_folding = true
	tree.select_mode = Tree.SELECT_ROW
	tree.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	for column in TITLES.size():
		tree.set_column_title(column, TITLES[column])
		tree.set_column_expand_ratio(column, SHARES[column])
		tree.set_column_clip_content(column, true)
		tree.set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
	tree.create_item()
	tree.item_selected.connect(_on_item_selected)
	tree.nothing_selected.connect(choose.bind(""))
	add_child(tree)


func choose(id: String) -> void:
	chosen = id
	_mark_chosen()


## Items are changed in place, so that the scroll and a click in progress survive.
func show_npcs(npcs: Array, total: int) -> void:
	var root := tree.get_root()
	while root.get_child_count() > npcs.size():
		root.get_child(-1).free()
	var items := root.get_children()
	for index in npcs.size():
		var item := items[index] if index < items.size() else root.create_child()
		item.set_metadata(0, npcs[index].id)
		var columns: Array = npcs[index].columns  # name, state, activity, awareness and tier
		item.set_text(0, columns[0])
		item.set_text(1, columns[2] if columns[2] else columns[1])
		item.set_tooltip_text(
			1, ", ".join(columns.slice(1).filter(func(each: String) -> bool: return each != ""))
		)
		item.clear_custom_color(0)
		if ALARMS.has(columns[3]):
			item.set_custom_color(0, get_theme_color(ALARMS[columns[3]], &"Editor"))
	_count.text = "%d of %d" % [npcs.size(), total]
	_mark_chosen()


func _mark_chosen() -> void:
	var selected := tree.get_selected()
	if selected and selected.get_metadata(0) == chosen:
		return
	tree.deselect_all()
	for item in tree.get_root().get_children():
		if item.get_metadata(0) == chosen:
			item.select(0)


func _on_item_selected() -> void:
	chosen = tree.get_selected().get_metadata(0)
