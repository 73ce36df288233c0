@tool
extends CodeEdit
## The current document as YAML, with colouring, completion and its mistakes.

const Session := preload("../session.gd")
const Style := preload("../style.gd")
const YamlHighlighter := preload("yaml_highlighter.gd")

var _session: Session
var _colours := YamlHighlighter.new()
var _line_break := RegEx.create_from_string("\r\n|\r|\n")
var _whole_line := RegEx.create_from_string("[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
var _shown := ""  # the text as it last was here, so that only the user's changes count


func _init(session: Session) -> void:
	_session = session
	syntax_highlighter = _colours
	gutters_draw_line_numbers = true
	highlight_current_line = true
	indent_use_spaces = true
	indent_size = 2
	indent_automatic = true
	indent_automatic_prefixes = [":"]
	code_completion_enabled = true
	code_completion_prefixes = ["$", " ", "{", "["]
	auto_brace_completion_enabled = true
	auto_brace_completion_pairs = {"[": "]", "{": "}"}
	delimiter_strings = []
	delimiter_comments = ["#"]
	text_changed.connect(_on_text_changed)
	visibility_changed.connect(_show_text)
	session.changed.connect(_show_text)
	session.switched.connect(_show_text)
	session.viewed.connect(_show_problems)
	var history := get_menu()  # the document has the history, for all views
	for item: int in [MENU_UNDO, MENU_REDO]:
		history.remove_item(history.get_item_index(item))


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_colours.update_cache()


func _request_code_completion(_is_forced: bool) -> void:
	var lines := text.split("\n")
	var line := get_caret_line()
	var column := get_caret_column()
	var before := "\n".join(lines.slice(0, line) + PackedStringArray([lines[line].left(column)]))
	var asked := text
	var fields := {"before": before, "after": asked.substr(before.length())}
	var answer := await _session.ask("complete", fields.merged({"known": _session.known_names()}))
	if asked != text or not has_focus():
		return
	var has_sign := RegEx.create_from_string("\\$\\w*$").search(lines[line].left(column)) != null
	for each: String in answer.get("completions", []):
		if each.begins_with("$") or not has_sign:
			var typed := each.substr(int(has_sign))
			var kind := KIND_MEMBER if each.ends_with(": ") else KIND_FUNCTION
			add_code_completion_option(kind, typed, typed, Style.color(&"font_color"))
	update_code_completion_options(true)


func go_to_line(line: int) -> void:
	set_caret_line(maxi(line - 1, 0))
	set_caret_column(get_first_non_whitespace_column(get_caret_line()))
	center_viewport_to_caret()
	grab_focus()


## Sets the words to colour, from the palette's choices.
func set_words(choices: Array) -> void:
	_colours.set_words(choices)


func _show_text() -> void:
	var document := _session.document
	if document == null or not is_visible_in_tree():
		return
	editable = document.read_only_reason.is_empty()
	var wanted := _line_break.sub(document.text, "\n", true)
	if wanted != text:
		var caret := Vector2i(get_caret_column(), get_caret_line())
		var scroll := scroll_vertical
		text = wanted
		set_caret_line(caret.y)
		set_caret_column(caret.x)
		scroll_vertical = scroll
		clear_undo_history()
		_show_problems()
	_shown = text


func _show_problems() -> void:
	for line in get_line_count():
		set_line_background_color(line, Color.TRANSPARENT)
	for problem: Dictionary in _session.view.get("problems", []):
		if problem.line >= 1 and problem.line <= get_line_count():
			var ink := Style.problem_color(problem.is_error)
			set_line_background_color(problem.line - 1, Color(ink, 0.2))


func _on_text_changed() -> void:
	if text == _shown or _session.document == null:
		return
	var has_grown := text.length() == _shown.length() + 1
	_shown = text
	_session.document.set_text(_with_line_endings(_session.document.text), true)
	var typed := get_line(get_caret_line()).left(get_caret_column()).right(1)
	if has_grown and (typed == "$" or typed.is_valid_ascii_identifier()):
		if is_in_comment(get_caret_line(), get_caret_column()) < 0:
			request_code_completion(true)


## Returns the text here, with the line endings of [param saved]. A CodeEdit holds only line feeds.
func _with_line_endings(saved: String) -> String:
	if not saved.contains("\r"):
		return text
	var endings := {}
	for line in _whole_line.search_all(saved):
		var bare := line.get_string().rstrip("\r\n")
		endings.get_or_add(bare, []).append(line.get_string().substr(bare.length()))
	var usual := _line_break.search(saved).get_string()
	var lines := text.split("\n")
	for index in lines.size() - 1:
		var ending: Variant = endings.get(lines[index], []).pop_front()
		lines[index] += ending if ending else usual
	return "".join(lines)
