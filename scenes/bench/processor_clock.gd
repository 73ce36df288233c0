extends Node
## Counts the milliseconds that the game has worked: on its main thread, and in all threads of Godot
## and the server. Linux tells the processor time. Elsewhere the clock on the wall has to do, which
## also counts the time that other programs take.

const Core := preload("res://addons/daisy/src/internal/runtime/core.gd")

var has_processor_time := FileAccess.file_exists("/proc/self/schedstat")

var _main_usec := 0
var _began_at := 0


func _ready() -> void:
	get_tree().physics_frame.connect(_on_physics_frame)
	get_tree().process_frame.connect(_on_process_frame)


func read_main() -> float:
	var own := OS.get_process_id()
	return _read_thread(own, own) if has_processor_time else _main_usec / 1000.0


func read() -> Vector2:
	var core: Core = Core.current
	if not has_processor_time:
		var others := core.python_usec + core.paths.worker.worked_usec
		return Vector2(_main_usec, _main_usec + others) / 1000.0
	var own := OS.get_process_id()
	var all := 0.0
	for pid: int in [own, core.bridge.pid] if core.bridge.pid else [own]:
		for thread in DirAccess.get_directories_at("/proc/%d/task" % pid):
			all += _read_thread(pid, thread.to_int())
	return Vector2(read_main(), all)


## Returns the milliseconds per tick over the next ticks.
func measure(ticks: int) -> Vector2:
	var before := read()
	for _tick in ticks:
		await get_tree().physics_frame
	return (read() - before) / ticks


func _read_thread(pid: int, thread: int) -> float:
	var file := FileAccess.open("/proc/%d/task/%d/schedstat" % [pid, thread], FileAccess.READ)
	return file.get_line().split(" ")[0].to_int() / 1e6 if file else 0.0


func _on_physics_frame() -> void:
	if _began_at == 0:
		_began_at = Time.get_ticks_usec()


## Between the two signals lie the scripts' physics step, avoidance and the physics engine.
func _on_process_frame() -> void:
	if _began_at != 0:
		_main_usec += Time.get_ticks_usec() - _began_at
		_began_at = 0
