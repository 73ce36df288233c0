@tool
extends SyntaxHighlighter
## Colours a behaviour file in the script editor's colours.

const TOKEN := (
	"(?<comment>(?<!\\S)#.*)|(?<string>(?<![^\\s\\[{,])(?:\"(?:\\\\.|[^\"])*\"|'[^']*'))"
	+ "|(?<field>\\$\\w+)|(?<number>(?<![\\w.])-?\\d*\\.?\\d+(?!\\w))|(?<name>\\w+)(?<key>:(?!\\S))?"
	+ "|(?<symbol>[\\[\\]{},]|-(?!\\S))"
)
const COLORS := {
	"comment": "comment",
	"string": "string",
	"field": "member_variable",
	"number": "number",
	"symbol": "symbol",
	"key": "base_type",
	"name": "text",
}
const WORD_COLORS := {"action": "function", "condition": "user_type", "value": "engine_type"}

var _token := RegEx.create_from_string(TOKEN)
var _words: Dictionary[String, String] = {}  # the name of each one's colour


func _get_line_syntax_highlighting(line: int) -> Dictionary:
	var spans := {}
	for found in _token.search_all(get_text_edit().get_line(line)):
		for kind: String in COLORS:
			if found.get_start(kind) >= 0:
				var name: String = _words.get(found.get_string("name"), COLORS[kind])
				spans[found.get_start()] = {"color": _color(name)}
				spans[found.get_end()] = {"color": _color("text")}
				break
	return spans


func set_words(choices: Array) -> void:
	_words = {"true": "keyword", "false": "keyword"}
	for choice: Dictionary in choices:
		_words[choice.name] = WORD_COLORS.get(choice.icon, "control_flow_keyword")
	clear_highlighting_cache()


func _color(name: String) -> Color:
	var setting := "text_editor/theme/highlighting/%s_color" % name
	return EditorInterface.get_editor_settings().get_setting(setting)
