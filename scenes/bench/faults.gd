extends "bench.gd"
## Goes on from the benchmark, in real time: saves, loads, kills the server and hangs it.

var _late_before := 0
var _last_frame := 0
var _longest_frame := 0


func _process(_delta: float) -> void:
	var now := Time.get_ticks_usec()
	_longest_frame = maxi(_longest_frame, now - _last_frame)
	_last_frame = now
	if _phase != Phase.MEASURING:
		_late_before = Core.current.bridge.late_ticks


func _finish() -> void:
	get_tree().physics_frame.disconnect(_on_frame)
	_results.late = Core.current.bridge.late_ticks - _late_before
	for index in count:
		_guards[index].save_id = "guard %d" % index
		_guards[index].commander.save_id = "chief %d" % index
	var began := await _begin()
	var save: PackedByteArray = await Daisy.save_state()
	_results.save_bytes = save.size()
	await _note("save", began)
	began = await _begin()
	await Daisy.load_state(save)
	await _note("load", began)
	var looper := DaisyCommander.new()
	looper.python_script = "res://scenes/bench/looping.py"
	add_child(looper)
	for fault: String in ["kill", "hang"]:
		await get_tree().create_timer(5.0).timeout
		if fault == "kill":
			OS.execute("sh", ["-c", "kill -KILL %d" % Daisy.server_pid])
		else:
			looper.send_event(&"loop")
			Daisy.server_lost.connect(looper.queue_free)
		began = await _begin()
		await Daisy.server_ready
		while Core.current.saves.checkpoints.is_restoring():
			await get_tree().physics_frame
		await _note(fault, began)
	get_tree().physics_frame.connect(_on_frame)  # for the base class to disconnect
	super()


func _begin() -> int:
	var began := Time.get_ticks_usec()
	await get_tree().process_frame
	_longest_frame = 0
	return began


func _note(what: String, began: int) -> void:
	var seconds := (Time.get_ticks_usec() - began) / 1e6
	await get_tree().create_timer(1.0).timeout
	_results[what] = [seconds, _longest_frame / 1000.0]
