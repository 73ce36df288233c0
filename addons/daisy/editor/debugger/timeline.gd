@tool
extends Control
## The timeline of a recording, with the chosen NPC's activities and events. Drag it, or press the
## arrow keys to move by a tick, and with Shift by a second.

const HEIGHT := 50.0
const MARKS := {
	"sighting": &"error_color",
	"stuck": &"warning_color",
	"failure": &"error_color",
	"announcement": &"accent_color"
}

var time := 0.0:
	set(value):
		time = clampf(value, _begins, _ends)
		queue_redraw()

var _begins := 0.0
var _ends := 0.0
var _spans := []  # each is two times and an activity
var _moments := []  # each is a time, a kind and a text
var _scale := EditorInterface.get_editor_scale()


func _init() -> void:
	custom_minimum_size.y = HEIGHT * _scale
	focus_mode = FOCUS_CLICK
	clip_contents = true
	mouse_default_cursor_shape = CURSOR_HSIZE


func _draw() -> void:
	var ink := get_theme_color(&"font_color", &"Editor")
	draw_rect(Rect2(Vector2.ZERO, size), get_theme_color(&"dark_color_2", &"Editor"))
	var step := pow(10.0, ceilf(log(maxf(_ends - _begins, 0.1) / 16.0) / log(10.0)))
	step /= 2.0 if (_ends - _begins) / step < 6.0 else 1.0
	for index in range(ceili(_begins / step), floori(_ends / step) + 1):
		var x := _x_of(index * step)
		draw_line(Vector2(x, 0), Vector2(x, size.y), Color(ink, 0.15))
		_write(String.num(index * step, 2) + " s", Vector2(x + 3, 12), Color(ink, 0.6))
	var hues: Dictionary[String, float] = {}
	var from := INF
	for index in _spans.size():  # one bar for each run of the same outermost state
		var state: String = _spans[index][2].get_slice("/", 0)
		from = minf(from, _x_of(_spans[index][0]))
		if index + 1 == _spans.size() or _spans[index + 1][2].get_slice("/", 0) != state:
			var bar := Rect2(from, 16 * _scale, _x_of(_spans[index][1]) - from, 20 * _scale)
			var hue: float = hues.get_or_add(state, fmod(0.58 + hues.size() * 0.382, 1.0))
			draw_rect(bar, Color.from_hsv(hue, 0.55, 0.5))
			_write(state, Vector2(from + 3, 31), Color.WHITE)
			from = INF
	for moment: Array in _moments:
		var color := get_theme_color(MARKS.get(moment[1], &"font_color"), &"Editor")
		draw_circle(Vector2(_x_of(moment[0]), 43 * _scale), 3.5 * _scale, color, true, -1, true)
	draw_line(Vector2(_x_of(time), 0), Vector2(_x_of(time), size.y), ink, 2.0 * _scale)


func _gui_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if event is InputEventMouse and event.button_mask & MOUSE_BUTTON_MASK_LEFT:
		time = _time_of(event.position.x)
	elif key and key.pressed and key.keycode in [KEY_LEFT, KEY_RIGHT]:
		var rate: float = ProjectSettings.get_setting("physics/common/physics_ticks_per_second")
		time += (1.0 if key.shift_pressed else 1.0 / rate) * (1 if key.keycode == KEY_RIGHT else -1)
		accept_event()


func _get_tooltip(at: Vector2) -> String:
	var lines := PackedStringArray()
	for span: Array in _spans:
		if span[0] <= _time_of(at.x) and _time_of(at.x) < span[1]:
			lines.append(span[2])
	for moment: Array in _moments:
		if absf(_x_of(moment[0]) - at.x) < 5.0 * _scale and lines.size() < 8:
			lines.append("%.2f s, %s: %s" % moment)
	return "\n".join(lines)


func clear() -> void:
	set_span(0.0, 0.0)
	set_story([], [])


## Sets the recording's first and last time, and moves the cursor to the end.
func set_span(begins: float, ends: float) -> void:
	_begins = begins
	_ends = ends
	time = ends


func set_story(spans: Array, moments: Array) -> void:
	_spans = spans
	_moments = moments
	queue_redraw()


func _x_of(moment: float) -> float:
	return (moment - _begins) / maxf(_ends - _begins, 0.001) * (size.x - 2.0) + 1.0


func _time_of(x: float) -> float:
	return lerpf(_begins, _ends, x / size.x)


func _write(text: String, at: Vector2, color: Color) -> void:
	var font := get_theme_default_font()
	draw_string(font, Vector2(at.x, at.y * _scale), text, 0, -1, roundi(11 * _scale), color)
