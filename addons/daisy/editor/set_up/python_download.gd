@tool
extends Node
## Downloads the pinned Python for this machine into the project, checks it and unpacks it.

## The download has got this far, from 0 to 1.
signal progressed(share: float)
## The download has ended. [param problem] is "" if Python is in place.
signal finished(problem: String)

const Tidying := preload("../tidying.gd")

const PINS := "res://addons/daisy/editor/set_up/python_pins.json"
const RELEASES := "https://github.com/astral-sh/python-build-standalone/releases/download"
const MIRROR_VARIABLE := "DAISY_PYTHON_MIRROR"
const FOLDER := Tidying.LOCAL + "/cpython"
const DRAFT := Tidying.LOCAL + "/download"
const ARCHIVE := DRAFT + "/python.tar.gz"
## A download that gets no byte for this long is given up.
const STALL_SECONDS := 60.0
const WAY_OUT := "Try again, or install Python 3.13 yourself and restart Godot."

## The version, path and SHA-256 of this machine's Python, or empty if there is none for it.
var pin := pin_for(OS.get_name(), Engine.get_architecture_name())

var _request: HTTPRequest
var _received := 0
var _stalled_for := 0.0


func _process(delta: float) -> void:
	if _request == null:
		return
	_stalled_for = _stalled_for + delta if _request.get_downloaded_bytes() == _received else 0.0
	_received = _request.get_downloaded_bytes()
	if _stalled_for > STALL_SECONDS:
		_finish("The download from %s has stalled. %s" % [get_source(), WAY_OUT])
	elif _request.get_body_size() > 0:
		progressed.emit(float(_received) / _request.get_body_size())


## Windows gets the x86-64 build on every processor, since more packages have wheels for it.
static func pin_for(system: String, processor: String) -> Dictionary:
	var pins: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(PINS))
	return pins.get("%s %s" % [system, "x86_64" if system == "Windows" else processor], {})


## The path of the interpreter, once it is downloaded.
static func get_program() -> String:
	var inside := "python.exe" if OS.get_name() == "Windows" else "bin/python3"
	return ProjectSettings.globalize_path(FOLDER.path_join(inside))


static func get_source() -> String:
	var mirror := OS.get_environment(MIRROR_VARIABLE)
	return mirror.trim_suffix("/") if mirror else RELEASES


func start() -> void:
	Tidying.remove_folder(DRAFT)
	Tidying.make_local_folder()
	DirAccess.make_dir_absolute(DRAFT)
	_stalled_for = 0.0
	_request = HTTPRequest.new()
	_request.download_file = ARCHIVE
	_request.download_chunk_size = 1 << 20
	_request.accept_gzip = false  # the checksum is that of the compressed file
	var editor := EditorInterface.get_editor_settings()
	var proxy := [editor.get("network/http_proxy/host"), editor.get("network/http_proxy/port")]
	_request.set_http_proxy.callv(proxy)
	_request.set_https_proxy.callv(proxy)
	_request.request_completed.connect(_on_completed)
	add_child(_request)
	if _request.request(get_source().path_join(pin.path.replace("+", "%2B"))) != OK:
		_finish.call_deferred(
			"%s is not a web address. Correct $%s." % [get_source(), MIRROR_VARIABLE]
		)


func _on_completed(
	result: int, status: int, _headers: PackedStringArray, _body: PackedByteArray
) -> void:
	var cause := _explain(result, status)
	if cause:
		_finish("Python could not be downloaded from %s: %s. %s" % [get_source(), cause, WAY_OUT])
	elif FileAccess.get_sha256(ARCHIVE) != pin.sha256:
		_finish("The download does not match its pinned checksum, so it was deleted. " + WAY_OUT)
	else:
		_finish(_unpack())


func _explain(result: int, status: int) -> String:
	match result:
		HTTPRequest.RESULT_SUCCESS:
			return "" if status == 200 else "the server answered with status %d" % status
		HTTPRequest.RESULT_CANT_RESOLVE:
			return "its address was not found"
		HTTPRequest.RESULT_TLS_HANDSHAKE_ERROR:
			return "its certificate was not accepted"
		HTTPRequest.RESULT_DOWNLOAD_FILE_CANT_OPEN, HTTPRequest.RESULT_DOWNLOAD_FILE_WRITE_ERROR:
			return "the project's folder .daisy cannot be written to"
	return "the connection was cut, or could not be made"


## Returns what went wrong, or "". Every supported system has tar. On Windows, one that came with
## git may be first on the PATH, and would take the drive letter for a host.
func _unpack() -> String:
	var tar := "tar"
	if OS.get_name() == "Windows":
		tar = OS.get_environment("SystemRoot").path_join("System32/tar.exe")
	var output := []
	var arguments := [
		"-xzf", ProjectSettings.globalize_path(ARCHIVE), "-C", ProjectSettings.globalize_path(DRAFT)
	]
	if OS.execute(tar, arguments, output, true) != 0:
		return "%s could not unpack Python: %s %s" % [tar, "".join(output).strip_edges(), WAY_OUT]
	Tidying.remove_folder(FOLDER)
	if DirAccess.rename_absolute(DRAFT + "/python", FOLDER) != OK:
		return "%s could not be replaced. Close what uses it, and try again." % FOLDER
	return ""


func _finish(problem: String) -> void:
	_request.cancel_request()
	_request.queue_free()
	_request = null
	Tidying.remove_folder(DRAFT)
	finished.emit(problem)
