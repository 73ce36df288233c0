extends "../protocol/worker.gd"
## A worker that runs background calls, holds each to its time limit, and knows which of the game's
## files it has loaded.

const Bindings := preload("bindings.gd")
const Schema := preload("../protocol/schema.gd")
const Values := preload("values.gd")

const Ending := Schema.CallEnding

const WHY_IT_ENDED := "Look above for a traceback. It may have crashed, or run out of memory."

## Real seconds in which a cancelled function has to stop. Otherwise its process is killed.
const GRACE := 1.0

## True from [method begin] until the process is free again, which may be after the call has ended.
var is_busy := false
## True while the process has yet to give up a call that was cancelled or has timed out.
var is_stopping := false
## True once the process has ended or has to be killed.
var is_lost := false

var _bindings: Bindings
var _is_loading := false
var _time_limit := 0.0
var _deadline := 0  # in milliseconds
var _loaded: Dictionary[String, bool] = {}  # the paths of the files that it has run
var _texts: Dictionary[String, PackedByteArray] = {}  # by path, the contents that it has


func _init(bindings: Bindings) -> void:
	super()
	_bindings = bindings


func has_loaded(path: String) -> bool:
	return _loaded.has(path)


## Whether a file that it has run has been reloaded since.
func is_outdated() -> bool:
	for path in _loaded:
		if _texts.has(path) and _texts[path] != _bindings.texts.get(path):
			return true
	return false


## Starts a call of a function in the file [param path]. Returns what went wrong, or "".
func begin(path: String, request: String, time_limit: float) -> String:
	var problem := ask({"call": request, "texts": _take_unsent_texts()})
	is_lost = not problem.is_empty()
	is_busy = true
	_is_loading = true
	_time_limit = time_limit
	_set_deadline(maxf(time_limit, Schema.BACKGROUND_LOAD_TIME))
	_note_loaded([path] if path else [])
	return problem


## Stops the call. A file that is being loaded still finishes, since the next call needs it too.
func cancel() -> void:
	if is_busy and not is_stopping:
		is_stopping = true
		interrupt()
		if not _is_loading:
			_set_deadline(GRACE)


## Returns the call's ending and its text once, or else an empty array.
func advance() -> Array:
	var message := poll()
	while message:
		if message.has("problem"):
			is_lost = true
			return _finish(Ending.LOST, WHY_IT_ENDED)
		_note_loaded(message.imported)
		if message.has("ending"):
			return _finish(int(message.ending), message.text)
		_is_loading = false
		_set_deadline(GRACE if is_stopping else _time_limit)
		message = poll()
	if not is_busy or Time.get_ticks_msec() <= _deadline:
		return []
	if is_stopping or _is_loading:
		is_lost = true
		return _finish(Ending.NOT_LOADED, "")
	cancel()
	return [Ending.TIMED_OUT, ""]


func _finish(ending: int, text: String) -> Array:
	var is_awaited := is_busy and not is_stopping
	is_busy = false
	is_stopping = false
	return [ending, text] if is_awaited else []


func _set_deadline(seconds: float) -> void:
	_deadline = Time.get_ticks_msec() + int(seconds * 1000.0)


## The worker runs the texts that the server has accepted, whatever is on disk by now.
func _take_unsent_texts() -> Dictionary:
	var contents := {}
	for path in _bindings.texts:
		var text: Variant = _bindings.texts[path]
		if text != null and path.get_extension().to_lower() == "py" and _texts.get(path) != text:
			_texts[path] = text
			contents[path] = Values.file_content(text)
	return contents


## Has hot reload watch the files, some of which no script on the server imports.
func _note_loaded(paths: Array) -> void:
	for path: String in paths:
		_loaded[path] = true
		_bindings.note_file(path)
		if not _texts.has(path) and _bindings.texts[path] != null:
			_texts[path] = _bindings.texts[path]
