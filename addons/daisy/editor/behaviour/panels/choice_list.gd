@tool
extends VBoxContainer
## A searchable list of words or other choices, with the selected one's help. The palette and the
## pickers are each one of these. The choices are from [code]editor/choices.py[/code].

signal chosen(choice: Dictionary)

const Style := preload("../style.gd")

const HELP_HEIGHT := 120

var search := LineEdit.new()
var tree := Tree.new()
var help := RichTextLabel.new()

var _choices: Array = []


func _init() -> void:
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	search.placeholder_text = "Search"
	search.clear_button_enabled = true
	search.keep_editing_on_text_submit = true
	search.text_changed.connect(_fill.unbind(1))
	search.text_submitted.connect(_choose.unbind(1))
	search.gui_input.connect(_on_search_input)
	add_child(search)
	var split := VSplitContainer.new()
	split.size_flags_vertical = SIZE_EXPAND_FILL
	tree.hide_root = true
	tree.theme_type_variation = &"TreeSecondary"
	tree.size_flags_vertical = SIZE_EXPAND_FILL
	tree.scroll_horizontal_enabled = false
	tree.item_selected.connect(_show_help)
	tree.item_activated.connect(_choose)
	tree.set_drag_forwarding(_drag_choice, Callable(), Callable())
	help.custom_minimum_size.y = Style.scaled(HELP_HEIGHT)
	help.selection_enabled = true
	split.add_child(tree)
	split.add_child(help)
	add_child(split)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		search.right_icon = Style.icon("Search")
		_fill()


func show_choices(choices: Array) -> void:
	if choices != _choices:
		_choices = choices
		_fill()


## Returns the listed item of that name, or null.
func item_named(title: String) -> TreeItem:
	var item := tree.get_root()
	while item and not (item.get_metadata(0) and item.get_text(0) == title):
		item = item.get_next_in_tree()
	return item


## Lists all choices in their groups, or those that match the search with the best first.
func _fill() -> void:
	tree.clear()
	var root := tree.create_item()
	var groups := {}
	var wanted := search.text.strip_edges().to_lower()
	for choice: Dictionary in _matches(wanted) if wanted else _choices:
		if wanted.is_empty() and not groups.has(choice.group):
			var group := root.create_child()
			group.set_text(0, choice.group)
			group.set_selectable(0, false)
			group.set_custom_color(0, Style.color(&"accent_color"))
			groups[choice.group] = group
		var item: TreeItem = groups.get(choice.group, root).create_child()
		item.set_text(0, choice.name)
		item.set_icon(0, Style.icon(choice.icon))
		item.set_tooltip_text(0, Style.wrapped(choice.help.get_slice("\n", 0)))
		item.set_metadata(0, choice)
	if wanted and root.get_first_child():
		root.get_first_child().select(0)
	_show_help()


func _matches(wanted: String) -> Array:
	var ranks: Array[Array] = [[], [], [], [], [], []]
	var spelt := wanted.replace(" ", "_")
	for choice: Dictionary in _choices:
		var title: String = choice.name.to_lower().replace(" ", "_").trim_prefix("$")
		var all: String = " ".join([choice.name, choice.group, choice.help]).to_lower()
		var rank := (
			[
				title == spelt.trim_prefix("$"),
				wanted in choice.get("synonyms", []),
				title.begins_with(spelt.trim_prefix("$")),
				title.contains(spelt),
				choice.help.get_slice("\n", 0).containsn(wanted),
				Array(wanted.split(" ", false)).all(func(each: String) -> bool: return each in all),
			]
			. find(true)
		)
		if rank >= 0:
			ranks[rank].append(choice)
	return ranks.reduce(func(sum: Array, each: Array) -> Array: return sum + each)


func _show_help() -> void:
	help.clear()
	if tree.get_selected():
		var choice: Dictionary = tree.get_selected().get_metadata(0)
		help.push_color(Style.color(&"accent_color"))
		help.add_text(choice.name + "\n")
		help.pop()
		help.add_text(choice.help.replace("`", ""))
	else:
		var is_empty := search.text and tree.get_root().get_child_count() == 0
		help.add_text("Nothing matches." if is_empty else "Click for help. Double-click to use.")


func _choose() -> void:
	if tree.get_selected():
		chosen.emit(tree.get_selected().get_metadata(0))


func _drag_choice(at: Vector2) -> Variant:
	var item := tree.get_item_at_position(at)
	if item == null or item.get_metadata(0) == null:
		return null
	var preview := Label.new()
	preview.text = item.get_text(0)
	tree.set_drag_preview(preview)
	return {"daisy_choice": item.get_metadata(0)}


## The arrow keys move through the list while the search keeps the focus.
func _on_search_input(event: InputEvent) -> void:
	var is_down := event.is_action_pressed(&"ui_down", true)
	if not (is_down or event.is_action_pressed(&"ui_up", true)):
		return
	search.accept_event()
	var item := tree.get_selected() if tree.get_selected() else tree.get_root()
	while item:
		item = item.get_next_visible() if is_down else item.get_prev_visible()
		if item and item.get_metadata(0):
			item.select(0)
			tree.scroll_to_item(item)
			return
