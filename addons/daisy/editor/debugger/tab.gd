@tool
extends VBoxContainer
## The debugger's Daisy tab. It shows views, which come from the running game or from a recording.
## The server's [code]debug/views.py[/code] makes them.

const DebugService := preload("../../src/internal/debug/debug_service.gd")
const Details := preload("details.gd")
const Drawings := preload("drawings.gd")
const Live := preload("live.gd")
const NpcList := preload("npc_list.gd")
const Playback := preload("playback.gd")
const Timeline := preload("timeline.gd")

const HEIGHT := 290
const REFRESH_SECONDS := 0.15
const IDLE := "Play a scene, or open a recording."

var list := NpcList.new()
var details := Details.new()
var drawings := Drawings.new()
var timeline := Timeline.new()
var status := Label.new()
## The toolbar's buttons, by their text.
var buttons: Dictionary[String, Button] = {}

var _session: EditorDebuggerSession
var _live: Live
var _playback: Playback  # set while a recording is open
var _dialog := EditorFileDialog.new()
var _since_look := 0.0
var _has_floor := false
var _is_watching := false  # the game has pinned the chosen NPC
var _notice := ""  # shown in the status until a button is pressed


func _init(session: EditorDebuggerSession, live: Live) -> void:
	name = "Daisy"
	_session = session
	_live = live
	custom_minimum_size.y = HEIGHT * EditorInterface.get_editor_scale()
	session.started.connect(_close_recording)
	session.stopped.connect(_update_buttons)
	session.stopped.connect(live.take.bind(self, {}, {}))
	add_child(_make_toolbar())
	var columns := HSplitContainer.new()
	columns.size_flags_vertical = SIZE_EXPAND_FILL
	for part: Control in [list, details, drawings]:
		part.size_flags_horizontal = SIZE_EXPAND_FILL
		columns.add_child(part)
	list.size_flags_stretch_ratio = 0.8
	drawings.size_flags_stretch_ratio = 1.4
	add_child(columns)
	add_child(timeline)
	add_child(_dialog)
	_dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
	_dialog.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
	_dialog.add_filter("*" + DebugService.SUFFIX, "Daisy recordings")
	_dialog.file_selected.connect(open_recording)
	drawings.map.picked.connect(list.choose)
	drawings.blackboard.written.connect(_write)
	_update_buttons()


func _process(delta: float) -> void:
	if _playback:
		_poll_recording()
	var is_wanted := is_visible_in_tree() or _live.is_wanted
	var is_watching := is_wanted and _playback == null and _session.is_active()
	_since_look += delta
	if is_watching and _since_look >= REFRESH_SECONDS and not _session.is_breaked():
		_since_look = 0.0
		var breakpoints := _live.breakpoints if _live.is_from(self) else []
		send("look", [list.words, list.chosen, not _has_floor, drawings.version, breakpoints])
	elif _is_watching and not is_watching:
		send("leave")
	_is_watching = is_watching


func receive(message: String, data: Array) -> void:
	if message == "view" and _playback == null:
		_show(data[0], "Live")
		if not data[0].has("problem") and _session.is_active():
			_live.take(self, data[0], drawings.chart)
		for index: int in 3:
			var button: Button = buttons[["Pause", "¼ Speed", "Overlay"][index]]
			button.set_pressed_no_signal(data[0].switches[index])
	elif message == "rewound" and data[1]:
		_notice = "Cannot rewind: " + data[1]
	elif message == "rewound":
		open_recording(data[0])


## Sends the game one of the messages of [code]debugger_link.gd[/code].
func send(message: String, data := []) -> void:
	if _session.is_active():
		_session.send_message("daisy:" + message, data)


func open_recording(path: String) -> void:
	_playback = Playback.new(path)
	timeline.clear()
	_update_buttons()
	status.text = "Opening %s…" % path.get_file()


func _close_recording() -> void:
	_playback = null
	_show({"time": 0.0, "total": 0, "npcs": [], "targets": [], "chosen": {}, "floor": []}, "Live")
	_has_floor = false
	_update_buttons()


func _poll_recording() -> void:
	var answer := _playback.poll([timeline.time, list.words, list.chosen, drawings.version])
	if answer.has("begins"):
		timeline.set_span(answer.begins, answer.ends)
		drawings.map.set_floor(answer.floor)
		_notice = "It is cut off or damaged after %.2f s." % answer.ends if answer.is_cut else ""
	elif answer:
		_show(answer, "%s, tick %d" % [_playback.path.get_file(), answer.get("tick", 0)])
		timeline.set_story(answer.get("spans", []), answer.get("moments", []))


func _show(view: Dictionary, source: String) -> void:
	if view.has("problem"):
		status.text = view.problem
		return
	status.text = "%s, %.2f s. %s" % [source, view.time, _notice]
	if view.has("floor"):
		_has_floor = true
		drawings.map.set_floor(view.floor)
	list.show_npcs(view.npcs, view.total)
	details.show_npc(view.chosen)
	drawings.show_view(view, _playback == null)
	buttons["Edit"].disabled = drawings.chart.is_empty()
	status.text += view.chosen.get("behaviour", {}).get("problem", "")


func _make_toolbar() -> Control:
	var bar := HBoxContainer.new()
	for each: Array in [
		["Pause", "pause", true, "Pauses the game's tree."],
		["Step", "step", false, "Runs one physics tick, and pauses."],
		["¼ Speed", "slow", true, "Runs the game at a quarter of its speed."],
		["Overlay", "overlay", true, "Draws cones, meters, sounds and paths in the game."],
		["Rewind", "rewind", false, "Pauses the game, and opens its last minutes."],
		["Open…", "", false, "Opens a recording. That runs the scripts in it."],
		["Edit", "", false, "Opens the chosen NPC's behaviour in the behaviour editor."],
		["Back to Live", "", false, "Closes the recording."],
	]:
		var button := Button.new()
		button.text = each[0]
		button.toggle_mode = each[2]
		button.tooltip_text = each[3]
		button.pressed.connect(_on_pressed.bind(button, each[1]))
		buttons[each[0]] = button
		bar.add_child(button)
	status.size_flags_horizontal = SIZE_EXPAND_FILL
	status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	bar.add_child(status)
	return bar


func _update_buttons() -> void:
	for text: String in buttons.keys().slice(0, 5):
		buttons[text].disabled = _playback != null or not _session.is_active()
	buttons["Edit"].disabled = drawings.chart.is_empty()
	buttons["Back to Live"].visible = _playback != null
	timeline.visible = _playback != null
	if _playback == null:
		status.text = "Waiting for the game…" if _session.is_active() else IDLE


func _on_pressed(button: Button, message: String) -> void:
	_notice = ""
	if message:
		send(message, [button.button_pressed])
	elif button == buttons["Back to Live"]:
		_close_recording()
	elif button == buttons["Edit"]:
		_live.edit_wanted.emit(drawings.chart)
	else:
		DirAccess.make_dir_recursive_absolute(DebugService.FOLDER)
		_dialog.current_dir = ProjectSettings.globalize_path(DebugService.FOLDER)
		_dialog.popup_file_dialog()


func _write(is_squads: bool, key: String, value: Variant) -> void:
	send("write", [list.chosen, is_squads, key, value])
