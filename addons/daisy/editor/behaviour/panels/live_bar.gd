@tool
extends HBoxContainer
## Chooses the running NPC that the editor follows, and pauses the game. It is hidden while no game
## runs.

## There is new progress for the current document. It is empty if the NPC runs something else.
signal progressed(progress: Dictionary)

const Live := preload("../../debugger/live.gd")
const Session := preload("../session.gd")
const Style := preload("../style.gd")

var npcs := OptionButton.new()
var pause := Style.button("", "Pause", "Pauses the game, or lets it go on.", _on_pause)
var status := Label.new()

var _session: Session
var _live: Live
var _listed: Array = []
var _wanted := ""  # the NPC whose behaviour is to be opened once it has come
var _hit := ""
var _has_switched := false  # another document is shown, which may need another NPC


func _init(session: Session, live: Live) -> void:
	_session = session
	_live = live
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	npcs.fit_to_longest_item = false
	npcs.tooltip_text = "The NPC of the running game whose behaviour is shown."
	npcs.item_selected.connect(func(index: int) -> void: follow(_listed[index][0]))
	pause.toggle_mode = true
	status.size_flags_horizontal = SIZE_EXPAND_FILL
	status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var step := Style.button("", "DebugNext", "Runs one physics tick.", live.send.bind("step"))
	for part: Control in [npcs, pause, step, status]:
		add_child(part)
	hide()
	live.changed.connect(_update)
	session.viewed.connect(_update)
	session.switched.connect(func() -> void: _has_switched = true)


func _process(_delta: float) -> void:
	var document := _session.document
	var has_breakpoints := document != null and not document.breakpoints.is_empty()
	_live.is_wanted = has_breakpoints or get_parent().is_visible_in_tree()
	_live.breakpoints = document.breakpoints if has_breakpoints and _is_running_document() else []


## Chooses an NPC, and opens its behaviour.
func follow(id: String) -> void:
	_wanted = id
	_live.choose(id)


func _update() -> void:
	visible = _live.is_running()
	var view := _live.view
	var chosen: Dictionary = view.get("chosen", {})
	if visible and _live.is_wanted:
		_list(view.npcs, chosen)
		_match_document(view.npcs, chosen)
		pause.set_pressed_no_signal(view.switches[0])
	var progress: Dictionary = chosen.get("behaviour", {}) if _is_running_document() else {}
	var hit: String = progress.get("hit", "") if visible and view.switches[0] else ""
	if hit and hit != _hit and _session.view.has("pages"):
		EditorInterface.set_main_screen_editor("Behaviour")
		_session.reveal(hit)
	_hit = hit
	status.text = _describe(chosen, progress)
	progressed.emit(progress)


func _describe(chosen: Dictionary, progress: Dictionary) -> String:
	if _hit:
		return "Paused at a breakpoint."
	if progress:
		return chosen.activity
	if chosen and _session.document and _runs_document(_live.chart.get("sources", [])):
		return "The game runs the last saved version that has no errors."
	return "No NPC that runs this behaviour is chosen."


func _list(rows: Array, chosen: Dictionary) -> void:
	var listed := rows.map(func(each: Dictionary) -> Array: return [each.id, each.columns[0]])
	if listed != _listed and not npcs.get_popup().visible:
		_listed = listed
		npcs.clear()
		for each: Array in listed:
			npcs.add_item(each[1])
	npcs.selected = _listed.find([chosen.get("id"), chosen.get("name")])


## Opens the behaviour of an NPC that the user has chosen, or else chooses an NPC for the document.
func _match_document(rows: Array, chosen: Dictionary) -> void:
	if _session.document == null and _wanted.is_empty() and chosen:
		_wanted = chosen.id
	if _wanted and chosen.get("id") == _wanted:
		_wanted = ""
		if _live.chart:
			_session.open_chart(_live.chart)
	elif _session.document and (chosen.is_empty() or _has_switched):
		_has_switched = false
		var index := rows.find_custom(
			func(each: Dictionary) -> bool: return _runs_document(each.sources)
		)
		if index >= 0 and not (chosen and _runs_document(_live.chart.get("sources", []))):
			_live.choose(rows[index].id)


func _runs_document(sources: Array) -> bool:
	var document := _session.document
	if sources.is_empty() or document.path:
		return sources and ResourceUID.ensure_path(sources[2]) == document.path
	return sources == [document.role, document.python_script, ""]


## Whether the chosen NPC runs the very text that is shown, so that their rows' ids agree.
func _is_running_document() -> bool:
	if _session.document == null or not _live.is_running() or _live.chart.is_empty():
		return false
	return _runs_document(_live.chart.sources) and _live.chart.text == _session.document.text


func _on_pause() -> void:
	_live.send("pause", [pause.button_pressed])
