@tool
extends Node
## The open documents, and what Python says of the current one. Every panel reads from here, and
## every edit goes through here.

## Another document has become the current one, or the list of documents has changed.
signal switched
## The current document's text has changed, or whether it is saved.
signal changed
## There is a new [member view].
signal viewed
## The current document has another page or another selected item.
signal navigated
## An edit or a save could not be made.
signal refused(message: String)
signal _went_idle

const Commanders := preload("commanders.gd")
const Document := preload("document.gd")
const KnownNames := preload("../known_names.gd")
const PythonLink := preload("python_link.gd")

const POLL_SECONDS := 0.5
const TYPING_PAUSE := 0.25

var documents: Array[Document] = []
var document: Document
## Python's latest answer. It has [code]pages[/code] if the text is YAML, [code]problems[/code], or
## [code]unavailable[/code] if Python cannot be run.
var view := {}
## The keys of the running game's blackboards, for the pickers.
var live_keys: Array = []
## The documents whose drafts go when the editor quits.
var dropped_on_exit: Array = []

var _link := PythonLink.new()
var _viewed_for: Array = []  # what the view was made from
var _is_busy := false
var _saves_when_idle := false
var _since_poll := 0.0
var _pause := Timer.new()


func _init() -> void:
	add_child(_link)
	_pause.one_shot = true
	_pause.timeout.connect(refresh)
	add_child(_pause)


func _process(delta: float) -> void:
	_since_poll += delta
	if _since_poll >= POLL_SECONDS and document and get_parent().is_visible_in_tree():
		_since_poll = 0.0
		document.check_disk()
		Commanders.update_sources(document)
		if _pause.is_stopped():
			refresh()


func _exit_tree() -> void:
	for each: Document in dropped_on_exit:
		each.drop_draft()


## Starts Python ahead of need, so that the first file opens sooner.
func prepare() -> void:
	_link.start()


## Opens a file, or goes back to it.
func open(path: String) -> void:
	path = ResourceUID.ensure_path(path)
	var index := documents.find_custom(func(each: Document) -> bool: return each.path == path)
	var opened := documents[index] if index >= 0 else Document.new()
	if index < 0:
		opened.open(path)
	Commanders.update_sources(opened)
	switch_to(opened)


## Shows the behaviour of a role or a Python script. Python is asked for it unless [param text],
## which a running game has sent, is given.
func open_python(role: String, python_script: String, text := "") -> void:
	var shown := Document.new()
	shown.role = role
	shown.python_script = python_script
	shown.title = python_script.get_file() if python_script else role.capitalize() + " role"
	shown.read_only_reason = "This behaviour is written in Python, so it cannot be edited here."
	shown.text = text
	if text.is_empty():
		var answer := await _link.ask({"ask": "transcribe", "text": "", "sources": _sources(shown)})
		if not _is_granted(answer):
			return
		shown.text = answer.text
	documents.assign(documents.filter(func(each: Document) -> bool: return each.path != ""))
	switch_to(shown)


## Opens the behaviour that a chart from [code]debug/charts.py[/code] shows.
func open_chart(chart: Dictionary) -> void:
	if chart.sources[2]:
		open(chart.sources[2])
	else:
		open_python(chart.sources[0], chart.sources[1], chart.text)


func switch_to(other: Document) -> void:
	if other and other not in documents:
		documents.append(other)
		other.changed.connect(_on_document_changed.bind(other.get_instance_id()))
	if other != document:
		document = other
		view = {}
		_viewed_for = []
	switched.emit()
	refresh()


func close() -> void:
	documents.erase(document)
	switch_to(documents.back() if documents else null)


## Saves every document. An edit that is under way is saved as soon as it is made.
func save_all() -> void:
	_saves_when_idle = _is_busy
	dropped_on_exit = []
	for each in documents:
		var problem := each.save()
		if problem:
			push_warning("Daisy: " + problem)
			refused.emit(problem)


## Returns the titles of the unsaved documents, about which Godot asks before it quits. If it then
## quits with no save and no edit, the user has chosen to drop that work.
func list_unsaved_for_quitting() -> Array:
	var unsaved := documents.filter(func(each: Document) -> bool: return each.is_unsaved())
	dropped_on_exit = unsaved
	return unsaved.map(func(each: Document) -> String: return each.title)


## Whether [member view] shows the document as it is now.
func is_current() -> bool:
	return document != null and not _is_busy and _viewed_for == _inputs()


func can_edit() -> bool:
	return document != null and document.read_only_reason.is_empty() and view.has("pages")


## Brings [member view] up to date. [param is_forced] asks Python even if nothing has changed.
func refresh(is_forced := false) -> void:
	if document == null or _is_busy or (is_current() and not is_forced):
		return
	if not get_parent().is_visible_in_tree():
		return
	_is_busy = true
	var inputs := _inputs()
	var is_readable := document.path.is_empty() or document.read_only_reason.is_empty()
	var answer := await ask("view") if is_readable else {"problems": []}
	if document and inputs == _inputs():
		_take(answer)
	_finish()


## Asks Python about the current document. See [code]editor/service.py[/code] for the questions.
func ask(question: String, fields := {}) -> Dictionary:
	var request := {"ask": question, "text": document.text, "sources": _sources(document)}
	return await _link.ask(request.merged(fields))


## Returns what the palette or a picker offers for an item.
func list_choices(id: String, of: String) -> Array:
	var answer := await ask("choices", {"at": id, "of": of, "known": known_names()})
	return answer.get("choices", [])


func known_names() -> Dictionary:
	var known := KnownNames.in_scene(EditorInterface.get_edited_scene_root())
	known.key = known.get("key", PackedStringArray()) + PackedStringArray(live_keys)
	return known


## Makes one of the edits of [code]editor/edits.py[/code]. Returns the id of the item that it has
## made or changed, or "" if it was refused.
func edit(action: String, id: String, arguments := {}, selects := true) -> String:
	var edited := document
	while _is_busy:
		await _went_idle
	if document != edited or not can_edit():
		refused.emit(edited.read_only_reason if edited else "Open a behaviour first.")
		return ""
	_is_busy = true
	var inputs := _inputs()
	var fields := {"at": id, "edit": action, "arguments": arguments}
	var answer := await ask("edit", fields.merged({"breakpoints": document.breakpoints}))
	var is_made := _is_granted(answer) and answer.has("text") and document and inputs == _inputs()
	if is_made:
		document.set_text(answer.text, false, answer.breakpoints)
		document.selected = answer.selected if selects else document.selected
		_take(answer)
	_finish()
	return answer.selected if is_made else ""


## Selects an item. With [param page], it also shows that page.
func select(id: String, page := "") -> void:
	if id != document.selected or (page and page != document.page):
		document.selected = id
		document.page = page if page else document.page
		navigated.emit()


## Shows the page on which an item, or the nearest item around it, has a row, and selects that.
func reveal(id: String) -> void:
	var pages: Dictionary = view.get("pages", {})
	var page := _nearest(id.get_base_dir(), pages)
	if pages.has(id) and (page.is_empty() or not _rows_of(pages[page]).has(id)):
		page = id
	select(_selectable(id, page if page else document.page), page)


## Returns the row of the current page that has that id, or an empty dictionary.
func row_of(id: String) -> Dictionary:
	return _rows_of(view.pages.get(document.page, {})).get(id, {}) if view.has("pages") else {}


## Returns the item that a command or the palette acts on.
func get_target() -> String:
	return document.selected if document.selected else document.page


func _take(answer: Dictionary) -> void:
	if view.has("pages") and answer.has("pages") and not document.was_typed:
		Commanders.follow_fields(document.path, _field_names(view), _field_names(answer))
	view = answer
	_viewed_for = _inputs()
	if view.has("pages"):
		var page := _nearest(document.page, view.pages)
		document.page = page if page else "behaviour"
		document.selected = _selectable(document.selected, document.page)
	var problems: Array = view.get("problems", [])
	var is_sound := view.has("pages") and not problems.any(_is_error)
	if is_sound and EditorInterface.is_playing_scene() and not document.was_typed:
		_saves_when_idle = document.has_undo() or document.has_redo()
	viewed.emit()


func _finish() -> void:
	_is_busy = false
	if _saves_when_idle and document and not document.has_conflict:
		var problem := document.save()
		if problem:
			refused.emit(problem)
	_saves_when_idle = false
	_went_idle.emit()
	if _pause.is_stopped():
		refresh()


func _field_names(of: Dictionary) -> Array:
	return of.get("exports", []).map(func(row: Dictionary) -> String: return row.cells[0])


func _is_error(problem: Dictionary) -> bool:
	return problem.is_error


func _is_granted(answer: Dictionary) -> bool:
	var why: String = answer.get("refusal", answer.get("unavailable", ""))
	if why:
		refused.emit(why)
	return why.is_empty()


func _selectable(id: String, page: String) -> String:
	var rows := _rows_of(view.pages[page])
	rows[page] = {}
	for row: Dictionary in view.subtrees + view.exports:
		rows[row.id] = row
	return _nearest(id, rows)


func _rows_of(page: Dictionary) -> Dictionary:
	var rows := {}
	var due: Array = page.get("rows", []).duplicate()
	while due:
		var row: Dictionary = due.pop_back()
		rows[row.id] = row
		due.append_array(row.children)
	return rows


## Returns [param id], or the nearest id around it, that is a key of [param known].
func _nearest(id: String, known: Dictionary) -> String:
	while id and not known.has(id):
		id = id.get_base_dir()
	return id


func _inputs() -> Array:
	var script := document.python_script
	var stamp := FileAccess.get_modified_time(script) if FileAccess.file_exists(script) else 0
	return [document.get_instance_id(), document.text, _sources(document), stamp]


func _sources(of: Document) -> Array:
	return [of.role, of.python_script, of.path]


func _on_document_changed(id: int) -> void:
	dropped_on_exit = []
	if document == null or id != document.get_instance_id():
		return
	changed.emit()
	if document.was_typed:
		_pause.start(TYPING_PAUSE)
	else:
		refresh()
