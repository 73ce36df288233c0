extends RefCounted
## Starts the server, exchanges frames and replies with it, and replaces it when it fails.

## A new server has completed the handshake. It has no state yet.
signal connected
## A server that was ready has died, hung or sent nonsense.
signal lost

enum State { OFF, STARTING, READY }

const Backoff := preload("backoff.gd")
const Breadcrumb := preload("breadcrumb.gd")
const Channel := preload("channel.gd")
const Launcher := preload("launcher.gd")
const Listener := preload("listener.gd")
const Schema := preload("schema.gd")
const ScriptBans := preload("script_bans.gd")
const ServerProcess := preload("server_process.gd")
const Settings := preload("../../settings.gd")
const Watchdog := preload("watchdog.gd")
const Wire := preload("wire.gd")

## A frame with more bytes of messages than this binds many scripts, and so gets a longer timeout.
const LARGE_MESSAGES := 1 << 16
## The most that one poll adds to a wait. A longer gap is Godot's own pause, such as a breakpoint.
const MAX_GAP_USEC := 250_000
## A reply is not overdue before this, because a game that is catching up runs ticks back to back.
const LATE_USEC := 10_000
const REINSTALL := "Run `daisy init` on the project to restore the addon."

var state := State.OFF
var pid := 0
## Why the last server was lost or did not start.
var problem := ""
## No server is expected soon, so nothing should wait for one. New ones are still tried.
var is_down := false
## Microseconds that the main thread has waited for replies, in all.
var slept_usec := 0
## Ticks on which a reply was overdue, in all.
var late_ticks := 0

var _lockstep: bool
var _timeout: float = Settings.read(Settings.SERVER_TIMEOUT)
var _bans: ScriptBans
var _launcher: Launcher
var _breadcrumb: Breadcrumb
var _watchdog: Watchdog
var _backoff := Backoff.new()
var _sent_at := 0
var _process: ServerProcess
var _listener: Listener
var _channel: Channel
var _in_flight := false
var _waited := 0.0
var _polled_at := 0
var _slow_starts := 0  # slow starts in a row; each doubles the time that the next server gets
# Seconds, on a clock that runs with game time or real time, whichever is faster.
var _now := 0.0
var _ready_at := 0.0
var _retry_at := INF
var _advanced_at := Time.get_ticks_usec()


func _init(lockstep: bool, bans: ScriptBans) -> void:
	_bans = bans
	_lockstep = lockstep


## How long to sleep between two looks for a reply: half of the seconds [param waited] so far.
## Windows sleeps for a millisecond at least, which is longer than most replies take, so there it is
## 0 at first.
static func nap_usec(waited: float, system: String) -> int:
	var usec := clampi(int(waited * 5e5), 50, 2000)
	return 0 if system == "Windows" and usec < 1000 else usec


func start() -> void:
	_retry_at = INF
	_launcher = Launcher.new()
	if _launcher.problem:
		_fail_start(_launcher.problem)
		return
	_listener = Listener.new()
	var port := _listener.listen()
	if port == 0:
		_fail_start("Godot may not listen on 127.0.0.1. Allow it in the firewall or sandbox.")
		return
	_process = ServerProcess.new()
	_breadcrumb = Breadcrumb.new()
	var environment: Dictionary[String, String] = {
		Schema.PORT_VARIABLE: str(port),
		Schema.TOKEN_VARIABLE: _listener.token,
		Schema.BREADCRUMB_VARIABLE: _breadcrumb.path
	}
	if not _process.start(_launcher.program, _launcher.arguments, environment):
		_fail_start("%s could not be run. %s" % [_launcher.program, _launcher.fix])
		return
	state = State.STARTING
	_begin_wait()


func stop() -> void:
	if _process:
		_process.stop()
	_listener = null
	_channel = null
	_breadcrumb = null
	_in_flight = false
	_watchdog = null
	_retry_at = INF
	state = State.OFF
	pid = 0


## Starts a new server now, with no failure held against it or any script.
func restart() -> void:
	if state == State.READY:
		lost.emit()
	stop()
	_backoff.reset()
	_bans.forgive_all()
	is_down = false
	start()


## Advances the clock, and starts a server if a retry is due. Call it once a tick.
func advance(delta: float) -> void:
	var usec := Time.get_ticks_usec()
	_now += maxf(delta, (usec - _advanced_at) / 1e6)
	_advanced_at = usec
	_bans.advance_to(_now)
	if _now >= _retry_at:
		start()


func can_send() -> bool:
	return state == State.READY and not _in_flight


func send(frame: Dictionary) -> void:
	_channel.send(frame)
	_in_flight = true
	_sent_at = Time.get_ticks_usec()
	_watchdog.begin(
		(
			frame.has("chunks")
			or (frame.has("messages") and frame.messages.text.size() > LARGE_MESSAGES)
		)
	)
	_begin_wait()


## The reply to the last frame, or an empty dictionary. Only in lockstep does it wait.
func receive() -> Dictionary:
	while state == State.STARTING or _in_flight:
		var before := Time.get_ticks_usec()
		_process.relay()
		if state == State.STARTING:
			_poll_start()
		else:
			var reply := _poll_reply()
			if reply:
				return reply
		if not _lockstep or (state == State.STARTING and _waited > _start_timeout()):
			late_ticks += int(_in_flight and before - _sent_at > LATE_USEC)
			break
		var nap := nap_usec(_waited, OS.get_name())
		if nap > 0:
			OS.delay_usec(nap)
		slept_usec += Time.get_ticks_usec() - before
	return {}


## Seconds that a server may take to start. This is long because a first import of numpy is slow.
func _start_timeout() -> float:
	return _timeout * Watchdog.LONG_TIMEOUTS


## Checks on a starting server. A late one is left to go on, but the game is told that it is down.
func _poll_start() -> void:
	_channel = _listener.poll()
	_count_wait()
	if _channel:
		_accept_hello(_listener.hello)
	elif not _process.is_running():
		_listener.poll()
		_process.stop()
		_fail_start(_process.problem if _process.problem else _explain("ended before it was ready"))
	elif _waited > _start_timeout():
		_go_down(_explain("was not ready after %s s" % _start_timeout()))
		if _waited > _start_timeout() * (2 << mini(_slow_starts, 4)):
			_slow_starts += 1
			_fail_start(problem)


func _explain(what: String) -> String:
	if _listener.refused > 0:
		what += ", and a connection without the right token was refused"
	return "the server on %s %s. %s" % [_launcher.program, what, _launcher.fix]


func _accept_hello(hello: Dictionary) -> void:
	var version := str(hello.get("version"))
	if version != Settings.VERSION or hello.get("pid") is not int:
		var versions := [Settings.VERSION, version, REINSTALL]
		_fail_start("the addon is version %s and its server is %s. %s" % versions)
		return
	if is_down:
		print("Daisy: a server is ready, and NPCs act again.")
	_channel.limit = Schema.MAX_MESSAGE
	_listener = null
	_ready_at = _now
	pid = hello.pid
	_watchdog = Watchdog.new(_breadcrumb, pid)
	is_down = false
	state = State.READY
	connected.emit()


func _poll_reply() -> Dictionary:
	var reply := _channel.receive()
	if reply:
		_in_flight = false
		if Wire.unpack_reply(reply):
			return reply
		_lose("sent a malformed reply", REINSTALL)
	elif _channel.fault:
		_lose("sent " + _channel.fault, REINSTALL)
	elif not _channel.is_open():
		_wait_for_exit()
	else:
		_watch()
	return {}


func _watch() -> void:
	var verdict := _watchdog.judge(_count_wait(), _channel.carried, _timeout)
	if verdict == Watchdog.Verdict.WORKING:
		return
	var what := "did not answer for %.1f s" % _watchdog.waited
	var fix := "If it was only slow, raise the project setting %s." % Settings.SERVER_TIMEOUT
	if verdict == Watchdog.Verdict.FROZEN:
		_lose(what + ", in which the system did not let it run", fix, false)
	else:
		_lose(what, "Run slow work, such as a model or a web request, with in_background. " + fix)


## Waits for the process to end, because Python closes the connection before it prints its
## traceback.
func _wait_for_exit() -> void:
	_count_wait()
	if not _process.is_running() or _waited > _timeout:
		_lose("ended unexpectedly", "Look above for its traceback, or run `daisy doctor`.")


func _lose(what: String, fix: String, may_be_script_fault := true) -> void:
	lost.emit()
	var bans := _bans.bans.size()
	if may_be_script_fault:
		_breadcrumb.read()
		what += _bans.report_loss(
			_breadcrumb.binding(), _breadcrumb.line() if _process.is_running() else ""
		)
	if _bans.bans.size() > bans:  # the script that caused the losses is now banned
		_backoff.reset()
	var delay := _backoff.after_loss(_now - _ready_at)
	stop()
	if delay > 0.0:
		var parts := [what, delay, fix]
		_go_down("the server %s, and keeps failing. The next starts in %d s. %s" % parts)
		_retry_at = _now + delay
	else:
		problem = "the server %s. A new one is starting. %s" % [what, fix]
		push_error("Daisy: " + problem)
		start()


func _fail_start(why: String) -> void:
	stop()
	_go_down(why)
	_retry_at = _now + _backoff.after_failed_start()


## Marks the server as down. The same cause is printed only once.
func _go_down(why: String) -> void:
	if why != problem or not is_down:
		push_error("Daisy: NPCs cannot act: " + why)
	problem = why
	is_down = true


func _begin_wait() -> void:
	_waited = 0.0
	_polled_at = Time.get_ticks_usec()


## Adds the time since the last poll to the wait, and returns those seconds.
func _count_wait() -> float:
	var now := Time.get_ticks_usec()
	var seconds := mini(now - _polled_at, MAX_GAP_USEC) / 1e6
	_polled_at = now
	_waited += seconds
	return seconds
