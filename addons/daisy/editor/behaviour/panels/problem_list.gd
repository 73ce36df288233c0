@tool
extends ItemList
## Lists the document's mistakes. It is hidden while there are none.

## [param problem] has the [code]id[/code] of its item, which may be "", and its [code]line[/code].
signal problem_picked(problem: Dictionary)

const Session := preload("../session.gd")
const Style := preload("../style.gd")

const MOST_ROWS := 3

var _session: Session


func _init(session: Session) -> void:
	_session = session
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	allow_reselect = true
	theme_type_variation = &"ItemListSecondary"
	hide()
	session.viewed.connect(_fill)
	session.switched.connect(_fill)
	item_selected.connect(func(index: int) -> void: problem_picked.emit(get_item_metadata(index)))


func _fill() -> void:
	clear()
	for problem: Dictionary in _session.view.get("problems", []):
		var text: String = ("Line %d: " % problem.line if problem.line else "") + problem.text
		var index := add_item(text, Style.problem_icon(problem.is_error))
		set_item_tooltip(index, Style.wrapped(text))
		set_item_metadata(index, problem)
	visible = item_count > 0
	custom_minimum_size.y = Style.scaled(8 + 28 * mini(item_count, MOST_ROWS))
