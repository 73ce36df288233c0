extends Node
## Plays the thief when there is no screen.

enum Style { AUTOMATIC, CAREFUL, RECKLESS, NONE }

const Thief := preload("thief.gd")

const TILE := 32.0

## Automatic is Careful without a screen, and otherwise None, which leaves the thief to the player.
@export var style := Style.AUTOMATIC
@export var warden: Node2D

var _steps: Array[Callable] = []  # each returns whether it is done
var _time := 0.0  # seconds since the step began

@onready var _thief: Thief = get_parent()


func _ready() -> void:
	if style == Style.NONE or (style == Style.AUTOMATIC and DisplayServer.get_name() != "headless"):
		return
	_thief.get_node(^"Keys").queue_free()
	_thief.is_running = style == Style.RECKLESS
	_steps = _run_in() if style == Style.RECKLESS else _steal()


func _physics_process(delta: float) -> void:
	_time += delta
	while _steps and _steps[0].call():
		_steps.pop_front()
		_time = 0.0


func _run_in() -> Array[Callable]:
	return [_go.bind(1, 17), _go.bind(1, 10), _go.bind(15, 10)]


func _steal() -> Array[Callable]:
	return [
		_sneak.bind(4, 16),
		_sneak.bind(9, 16),
		_throw.bind(3, 12),
		_sneak.bind(17, 16),
		_sneak.bind(19, 17),
		_go.bind(31, 17),
		_go.bind(31, 16.2),
		func() -> bool: return warden.position.x > 29 * TILE,
		func() -> bool: return warden.position.x < 25 * TILE,
		_use,  # the back door
		_go.bind(31, 8.2),
		_use,  # the vault's door
		_go.bind(31, 4),
		_use,  # the jewel
		_go.bind(31, 17),
		_go.bind(19, 17),
		_sneak.bind(17, 16),
		_sneak.bind(4, 16),
		_sneak.bind(2, 17),
		_sneak.bind(2, 19),
	]


func _go(x: float, y: float, crouches := false) -> bool:
	var offset := Vector2(x + 0.5, y + 0.5) * TILE - _thief.position
	_thief.target.crouching = crouches
	_thief.direction = offset.normalized() if offset.length() > 3.0 else Vector2.ZERO
	return _thief.direction == Vector2.ZERO


func _sneak(x: float, y: float) -> bool:
	return _go(x, y, true)


func _throw(x: float, y: float) -> bool:
	_thief.throw_at(Vector2(x, y) * TILE)
	return true


func _use() -> bool:
	if _time == 0.0:
		_thief.act()
	return _time >= 0.5
