extends RefCounted
## Watches the scripts, behaviour files and profiles that are in use, and applies what is saved.

signal reloaded(paths: PackedStringArray)
signal failed(message: String)

const Bindings := preload("../scripting/bindings.gd")
const ProfileFile := preload("profile_file.gd")
const Roster := preload("../runtime/roster.gd")
const Settings := preload("../../settings.gd")

## Milliseconds between two polls. A text counts once two polls in a row have found it, so that a
## half-written file is never loaded.
const POLL_MSEC := 150
## A file's time is in whole seconds, so a file that is younger than this many seconds is read on
## every poll.
const YOUNG := 3


class Watch:
	var modified_at := -1
	var is_settled := false
	var text := PackedByteArray()  # the text that was last acted on
	var candidate := PackedByteArray()

	## Whether there is a new [member text].
	func poll(path: String) -> bool:
		var time := FileAccess.get_modified_time(path) if FileAccess.file_exists(path) else 0
		if time == 0 or (time == modified_at and is_settled):
			return false
		modified_at = time
		var found := FileAccess.get_file_as_bytes(path)
		var is_steady := found == candidate
		is_settled = is_steady and absf(Time.get_unix_time_from_system() - time) > YOUNG
		candidate = found
		if not is_steady or found == text:
			return false
		text = found
		return true


var _is_on: bool = Settings.read(Settings.HOT_RELOAD) and not OS.has_feature("template")
var _roster: Roster
var _bindings: Bindings
var _due_at := 0
var _sources: Dictionary[String, Watch] = {}
var _offers: Array[Dictionary] = []  # each holds texts by path that the server has not answered yet
var _refusals: Dictionary[String, String] = {}  # by path, the errors that its last save got
var _profile_files: Dictionary[String, ProfileFile] = {}
var _profile_watches: Dictionary[String, Watch] = {}


func _init(roster: Roster, bindings: Bindings) -> void:
	_roster = roster
	_bindings = bindings


## Watches the modules that scripts have imported.
func watch_modules(paths: Array) -> void:
	for path: String in paths:
		_bindings.note_file(path)


func note_profiles(rows: PackedInt64Array) -> void:
	var last: DaisyProfile = null
	for row in rows if _is_on else PackedInt64Array():
		var record := _roster.records[row]
		if record and record.profile != last:
			last = record.profile
			_watch_profile(last._source if last._source else last)


func poll() -> void:
	if not _is_on or Time.get_ticks_msec() < _due_at:
		return
	_due_at = Time.get_ticks_msec() + POLL_MSEC
	var has_edits := false
	for path in _bindings.texts:
		if not _sources.has(path):
			_sources[path] = _watch(
				_bindings.texts[path] if _bindings.texts[path] else PackedByteArray()
			)
		if _sources[path].poll(path):
			has_edits = true
			_refusals.erase(path)
	if has_edits:
		_offer()
	for path: String in _profile_watches.keys():
		if _profile_watches[path].poll(path):
			var text := _profile_watches[path].text.get_string_from_utf8()
			var problem := _profile_files[path].apply(text)
			if problem or _profile_files[path].has_changed:
				_tell([path], problem.is_empty(), problem)


## Takes the server's answer for some files of the oldest offer.
func conclude(paths: Array, is_taken: bool, errors: String, warnings: String) -> void:
	for path: String in paths if _offers else []:
		if is_taken and _offers[0].has(path):
			_bindings.texts[path] = _offers[0][path]
		_offers[0].erase(path)
	if _offers and _offers[0].is_empty():
		_offers.pop_front()
	for warning in warnings.split("\n", false):
		push_warning("Daisy: " + warning)
	if is_taken or _refusals.get(paths[0]) != errors:
		_refusals[paths[0]] = errors
		_tell(paths, is_taken, errors)


## Drops the open offers, which a lost server will not answer.
func start_over() -> void:
	_offers.clear()


## Offers the server every file that differs from what is running, since an edit that was rejected
## earlier may have needed the new one.
func _offer() -> void:
	var edits: Dictionary[String, PackedByteArray] = {}
	for path in _sources:
		var running: Variant = _bindings.texts[path]
		for offer in _offers:
			running = offer.get(path, running)
		if _sources[path].modified_at >= 0 and _sources[path].text != running:
			edits[path] = _sources[path].text
	if edits and _bindings.reload(edits):
		_offers.append(edits.duplicate())
	else:
		_bindings.texts.merge(edits, true)


func _tell(paths: PackedStringArray, is_taken: bool, errors: String) -> void:
	var names := " and ".join(paths)
	if errors:
		var message := "%s cannot be reloaded, so the old version runs on. %s" % [names, errors]
		if is_taken:
			message = "%s was reloaded, and a script still cannot start. %s" % [names, errors]
		push_error("Daisy: " + message)
		failed.emit.call_deferred(message)
	else:
		print("Daisy: reloaded %s." % names)
		reloaded.emit.call_deferred(paths)


func _watch_profile(profile: DaisyProfile) -> void:
	var path := profile.resource_path.get_slice("::", 0)
	if path.get_extension() not in ["tres", "tscn"]:
		return
	if not _profile_files.has(path):
		_profile_watches[path] = _watch(FileAccess.get_file_as_bytes(path))
		_profile_files[path] = ProfileFile.new(
			path, _profile_watches[path].text.get_string_from_utf8()
		)
	_profile_files[path].add(profile)


func _watch(text: PackedByteArray) -> Watch:
	var watch := Watch.new()
	watch.text = text
	watch.candidate = text
	return watch
