@tool
extends RefCounted
## The editor theme's icons and colours, by what they stand for in a behaviour.

const ICONS := {
	"action": &"Play",
	"any_state": &"AutoPlay",
	"composite": &"FileTree",
	"condition": &"CheckBox",
	"consideration": &"CurveInOut",
	"decorator": &"Loop",
	"export": &"MemberProperty",
	"goal": &"Favorites",
	"goap": &"Path2D",
	"group": &"Folder",
	"leaf": &"Script",
	"machine": &"GraphEdit",
	"node": &"Node",
	"option": &"OptionButton",
	"state": &"GraphNode",
	"step": &"TransitionSync",
	"subtree": &"Instance",
	"transition": &"ArrowRight",
	"tree": &"FileTree",
	"utility": &"Curve",
	"value": &"KeyValue",
}
const STATUS_COLORS := {
	"running": &"accent_color", "success": &"success_color", "failure": &"error_color"
}


## [param name] is a key of [constant ICONS], or the name of one of the editor's icons.
static func icon(name: String) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(ICONS.get(name, name), &"EditorIcons")


static func color(name: StringName) -> Color:
	return EditorInterface.get_editor_theme().get_color(name, &"Editor")


static func problem_color(is_error: bool) -> Color:
	return color(&"error_color" if is_error else &"warning_color")


static func problem_icon(is_error: bool) -> Texture2D:
	return icon("StatusError" if is_error else "StatusWarning")


## Returns the colour for a mark of [code]debug/progress.py[/code].
static func mark_color(mark: Dictionary) -> Color:
	var found := color(STATUS_COLORS.get(mark.get("status"), &"font_color"))
	return Color(found, 0.5 if mark.get("is_stale") else found.a)


static func scaled(pixels: float) -> float:
	return pixels * EditorInterface.get_editor_scale()


## Breaks a text into lines for a tooltip.
static func wrapped(text: String) -> String:
	return RegEx.create_from_string("(.{60,}?) ").sub(text, "$1\n", true)


## Makes a flat button whose icon follows the editor's theme.
static func button(text: String, icon_name: String, tooltip: String, pressed: Callable) -> Button:
	var made := Button.new()
	made.text = text
	made.tooltip_text = wrapped(tooltip)
	made.accessibility_name = text if text else tooltip
	made.theme_type_variation = &"FlatButton"
	made.pressed.connect(pressed)
	if icon_name:
		made.theme_changed.connect(func() -> void: made.icon = icon(icon_name))
	return made
