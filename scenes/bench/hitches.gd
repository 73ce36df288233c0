extends "real_time.gd"
## Times the longest frame while NPCs are given their role, saved and loaded.

## Guards for each Commander.
@export var squad := 1

var _frame_began := 0.0
var _longest := 0.0


func _ready() -> void:
	await _set_up()
	var cast := _add_npcs(squad)
	await _wait(2.0)
	var figures := {}
	figures.role = await _time(cast.give_role.bind(_get_role()), 4.0)
	var saved: Array[PackedByteArray] = []
	figures.save = await _time(func() -> void: saved.append(await Daisy.save_state()), 1.0)
	figures.load = await _time(
		func() -> void: figures.error = await Daisy.load_state(saved[0]), 2.0
	)
	figures.bytes = saved[0].size()
	figures.busy = cast.npcs.filter(func(npc: NPCEntity) -> bool: return npc.activity != "").size()
	measured.emit(figures)
	get_tree().quit()


func _physics_process(_delta: float) -> void:
	var now := _clock.read_main()
	_longest = maxf(_longest, now - _frame_began)
	_frame_began = now


## Returns the seconds that the deed takes, and the milliseconds of the longest frame until some
## seconds [param after] it.
func _time(deed: Callable, after: float) -> Array[float]:
	await get_tree().physics_frame
	_longest = 0.0
	var began := Time.get_ticks_usec()
	await deed.call()
	var seconds := (Time.get_ticks_usec() - began) / 1e6
	await _wait(after)
	return [seconds, _longest]
