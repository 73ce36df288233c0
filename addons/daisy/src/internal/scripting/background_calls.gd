extends RefCounted
## Runs the calls of the word [code]in_background[/code] in worker processes, and tells the server
## how each has ended. The server keeps the queue, and starts no more calls than may run at once.

const BackgroundWorker := preload("background_worker.gd")
const Bindings := preload("bindings.gd")
const Member := preload("../runtime/member.gd")
const Messages := preload("../protocol/messages.gd")
const Roster := preload("../runtime/roster.gd")
const Settings := preload("../../settings.gd")

const Start := Messages.ToAddon.StartBackground


class Call:
	var member: Member
	var message: Array  # with which the server started it
	var began_at: float  # in Daisy's time
	var worker: BackgroundWorker  # null before it has one, and once it has ended
	var ending := []  # a CallEnding and its text, once it has ended


## Game seconds that each call takes in lockstep, where the game waits for a slower one. It is
## negative outside lockstep.
var fixed_duration := -1.0

var _roster: Roster
var _bindings: Bindings
var _calls: Dictionary[int, Call] = {}  # by ticket, oldest first
var _workers: Array[BackgroundWorker] = []
var _max_workers := 1


func _init(core: RefCounted) -> void:
	_roster = core.roster
	_bindings = core.bindings
	if core.lockstep:
		fixed_duration = Settings.read(Settings.BACKGROUND_LOCKSTEP_TIME)


func take_message(member: Member, message: Array) -> void:
	if message[0] == Messages.ToAddon.CANCEL_BACKGROUND:
		cancel(int(message[Messages.ToAddon.CancelBackground.TICKET]))
		return
	var made := Call.new()
	made.member = member
	made.message = message
	made.began_at = _roster.now
	_calls[int(message[Start.TICKET])] = made
	_max_workers = int(message[Start.WORKERS])


func cancel(ticket: int) -> void:
	if _calls.has(ticket) and _calls[ticket].worker:
		_calls[ticket].worker.cancel()
	_calls.erase(ticket)


func describe(member: Member, lines: Array[String]) -> void:
	for made: Call in _calls.values():
		if made.member == member:
			var parts := [made.message[Start.TITLE], _roster.now - made.began_at]
			lines.append("waiting for %s, %.1f s so far" % parts)


func flush() -> void:
	_advance()
	for ticket: int in _calls.keys():
		var made := _calls[ticket]
		if fixed_duration >= 0.0:
			if _roster.now - made.began_at < fixed_duration - 0.0001:
				continue
			while made.ending.is_empty():
				OS.delay_msec(1)
				_advance()
		if made.ending:
			_calls.erase(ticket)
			_bindings.write(
				Messages.ToServer.make_background_ended(ticket, made.ending[0], made.ending[1])
			)


## A new server waits for none of the calls. The workers stay, with what they have loaded.
func start_over() -> void:
	for ticket: int in _calls.keys():
		cancel(ticket)


func do_without_server() -> void:
	start_over()


func stop() -> void:
	_calls.clear()
	_workers.clear()


func _advance() -> void:
	for worker: BackgroundWorker in _workers.duplicate():
		var ending := worker.advance()
		for made: Call in _calls.values() if ending else []:
			if made.worker == worker:
				made.worker = null
				made.ending = ending
		if worker.is_lost:
			_workers.erase(worker)
	for made: Call in _calls.values():
		if made.worker == null and made.ending.is_empty() and _assign(made):
			return  # starting a process takes milliseconds, so the next starts a tick later


## Gives the call to a worker, if there is one for it. Returns whether that took a new process.
func _assign(made: Call) -> bool:
	var path: String = made.message[Start.PATH]
	var worker := _best_worker(path)
	if worker and worker.is_busy:
		return false
	var is_new := worker == null
	if is_new:
		worker = _start_worker()
	var problem := worker.begin(path, made.message[Start.REQUEST], made.message[Start.TIME_LIMIT])
	if problem:
		made.ending = [BackgroundWorker.Ending.LOST, "It could not be started: " + problem]
		_workers.erase(worker)
	else:
		made.worker = worker
	return is_new


## Prefers a worker that has loaded the file, even one that is still stopping, to any other.
func _best_worker(path: String) -> BackgroundWorker:
	var best: BackgroundWorker = null
	var best_rank := 0
	for worker: BackgroundWorker in _workers.duplicate():
		if worker.is_busy and not worker.is_stopping:
			continue
		if worker.is_outdated():
			if not worker.is_busy:
				_workers.erase(worker)
			continue
		var rank := 2 * int(worker.has_loaded(path)) + int(not worker.is_busy)
		if rank > best_rank:
			best = worker
			best_rank = rank
	return best


## At the limit, the new process replaces one that is still stopping.
func _start_worker() -> BackgroundWorker:
	for worker: BackgroundWorker in _workers.duplicate():
		if worker.is_stopping and _workers.size() >= _max_workers:
			_workers.erase(worker)
	_workers.append(BackgroundWorker.new(_bindings))
	return _workers[-1]
