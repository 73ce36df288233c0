extends RefCounted
## Starts the server, exchanges frames and replies with it, and replaces it when it fails.

## A server has said hello. It knows nothing yet.
signal connected
## A server that was ready has died, hung or sent nonsense.
signal lost

enum State { OFF, STARTING, READY }

const Blame := preload("blame.gd")
const Channel := preload("channel.gd")
const Doorman := preload("doorman.gd")
const Launcher := preload("launcher.gd")
const ServerProcess := preload("server_process.gd")
const Settings := preload("../settings.gd")
const Trail := preload("trail.gd")
const Wire := preload("wire.gd")

const MAX_MESSAGE := 64 << 20
## Starting, saving and loading may take this many timeouts. A first import of numpy is slow.
const START_TIMEOUTS := 10
## Bytes. So many letters brief a crowd, which takes as long.
const MUCH_MAIL := 1 << 16
const MAX_RESTARTS := 3
const RESTART_WINDOW_MSEC := 60_000
## The most that one poll adds to a wait. A longer gap was Godot's own, such as a breakpoint.
const MAX_GAP_USEC := 250_000
## No reply is overdue sooner. A game that is catching up runs ticks back to back.
const LATE_USEC := 10_000
const REINSTALL := "Run `daisy init` on the project to restore the addon."

var state := State.OFF
var pid := 0
## Microseconds that the main thread has waited for replies, in all.
var slept_usec := 0
## Ticks on which a reply was overdue, in all.
var late_ticks := 0

var _lockstep: bool
var _timeout: float = Settings.read(Settings.SERVER_TIMEOUT)
var _blame: Blame
var _launcher: Launcher
var _trail: Trail
var _spare_timeouts := 0  # for the frame in flight
var _is_heavy := false
var _sent_at := 0
var _last_brief := 0  # of the script that was running at its last timeout
var _process: ServerProcess
var _doorman: Doorman
var _channel: Channel
var _in_flight := false
var _waited := 0.0
var _polled_at := 0
var _losses: Array[int] = []


func _init(lockstep: bool, blame: Blame) -> void:
	_blame = blame
	_lockstep = lockstep


func start() -> void:
	_launcher = Launcher.new()
	if _launcher.problem:
		_give_up(_launcher.problem)
		return
	_doorman = Doorman.new()
	var port := _doorman.listen()
	if port == 0:
		_give_up("Godot may not listen on 127.0.0.1. Allow it in the firewall or sandbox.")
		return
	_process = ServerProcess.new()
	_trail = Trail.new()
	var environment: Dictionary[String, String] = {
		"DAISY_PORT": str(port), "DAISY_TOKEN": _doorman.token, "DAISY_TRAIL": _trail.path
	}
	if not _process.start(_launcher.program, _launcher.arguments, environment):
		_give_up("%s could not be run. %s" % [_launcher.program, _launcher.fix])
		return
	state = State.STARTING
	_begin_wait()


func stop() -> void:
	if _process:
		_process.stop()
	_doorman = null
	_channel = null
	_trail = null
	_in_flight = false
	state = State.OFF
	pid = 0


func can_send() -> bool:
	return state == State.READY and not _in_flight


func send(frame: Dictionary) -> void:
	_channel.send(frame)
	_in_flight = true
	_sent_at = Time.get_ticks_usec()
	_spare_timeouts = START_TIMEOUTS
	_is_heavy = frame.has("parcels") or (frame.has("mail") and frame.mail.text.size() > MUCH_MAIL)
	_last_brief = 0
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
		if not _lockstep:
			late_ticks += int(_in_flight and before - _sent_at > LATE_USEC)
			break
		OS.delay_usec(clampi(int(_waited * 5e5), 50, 2000))  # half as long again
		slept_usec += Time.get_ticks_usec() - before
	return {}


func _poll_start() -> void:
	_channel = _doorman.poll()
	if _channel:
		_greet(_doorman.hello)
	elif not _process.is_running():
		_doorman.poll()
		_process.stop()
		if _process.problem:
			_give_up(_process.problem)
		else:
			_fail_start("ended before it was ready")
	elif _has_waited(_timeout * START_TIMEOUTS):
		_fail_start("was not ready after %s s" % (_timeout * START_TIMEOUTS))


func _fail_start(what: String) -> void:
	if _doorman.refused > 0:
		what += ", and a connection without the right token was refused"
	_give_up("the server on %s %s. %s" % [_launcher.program, what, _launcher.fix])


func _greet(hello: Dictionary) -> void:
	var version := str(hello.get("version"))
	if version != Settings.VERSION or hello.get("pid") is not int:
		_give_up(
			(
				"the addon is version %s and its server is %s. %s"
				% [Settings.VERSION, version, REINSTALL]
			)
		)
		return
	_channel.limit = MAX_MESSAGE
	_doorman = null
	pid = hello.pid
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
		_let_it_finish()
	elif _has_waited(_timeout) and not _is_excused():
		_lose(
			"did not answer for %s s" % _timeout,
			"If it was only slow, raise the project setting %s." % Settings.SERVER_TIMEOUT
		)
	return {}


## It is in a debugger, loads a script, or has much to do and is not stuck in one script.
func _is_excused() -> bool:
	_begin_wait()
	var brief := _trail.brief()
	var is_busy := _trail.is_loading() or (_is_heavy and (brief == 0 or brief != _last_brief))
	_last_brief = brief
	_spare_timeouts -= 1
	return (is_busy and _spare_timeouts > 0) or _trail.is_debugged(pid)


## Python closes the connection first and prints its traceback afterwards.
func _let_it_finish() -> void:
	if not _process.is_running() or _has_waited(_timeout):
		_lose("ended unexpectedly", "Look above for its traceback, or run `daisy doctor`.")


func _lose(what: String, fix: String) -> void:
	var now := Time.get_ticks_msec()
	_losses.append(now)
	while now - _losses[0] > RESTART_WINDOW_MSEC:
		_losses.pop_front()
	lost.emit()
	var banned := _blame.banned.size()
	what += _blame.accuse(_trail.brief(), _trail.line() if _process.is_running() else "")
	if _blame.banned.size() > banned:
		_losses.clear()
	if _losses.size() > MAX_RESTARTS:
		_give_up("the server %s, and has failed too often to be started again. %s" % [what, fix])
	else:
		stop()
		push_error("Daisy: the server %s. A new one is starting. %s" % [what, fix])
		start()


func _give_up(why: String) -> void:
	stop()
	push_error("Daisy: NPCs cannot act: " + why)


func _begin_wait() -> void:
	_waited = 0.0
	_polled_at = Time.get_ticks_usec()


func _has_waited(seconds: float) -> bool:
	var now := Time.get_ticks_usec()
	_waited += mini(now - _polled_at, MAX_GAP_USEC) / 1e6
	_polled_at = now
	return _waited > seconds
