extends Node
## Plays the thief when there is no screen.

enum Style { AUTOMATIC, CAREFUL, RECKLESS, NONE }

const Thief := preload("thief.gd")

const TILE := 32.0

## Automatic is Careful without a screen, and otherwise None, which leaves the thief to the player.
@export var style := Style.AUTOMATIC
@export var warden: Node2D

@onready var _thief: Thief = get_parent()


func _ready() -> void:
	if style == Style.NONE or (style == Style.AUTOMATIC and DisplayServer.get_name() != "headless"):
		return
	await _thief.ready
	_thief.get_node(^"Keys").queue_free()
	if style == Style.RECKLESS:
		_thief.is_running = true
		await _go([Vector2(1, 17), Vector2(1, 10), Vector2(15, 10)])
	else:
		await _steal()


func _steal() -> void:
	_thief.target.crouching = true
	await _go([Vector2(4, 16), Vector2(9, 16)])
	_thief.throw_at(Vector2(3, 12) * TILE)
	await _go([Vector2(17, 16), Vector2(19, 17)])
	_thief.target.crouching = false
	await _go([Vector2(31, 17), Vector2(31, 16.2)])
	await _until(func() -> bool: return warden.position.x > 29 * TILE)
	await _until(func() -> bool: return warden.position.x < 25 * TILE)
	await _use()
	await _go([Vector2(31, 8.2)])
	await _use()
	await _go([Vector2(31, 4)])
	await _use()
	await _go([Vector2(31, 17), Vector2(19, 17)])
	_thief.target.crouching = true
	await _go([Vector2(17, 16), Vector2(4, 16), Vector2(2, 17), Vector2(2, 19)])


func _go(cells: Array[Vector2]) -> void:
	for cell in cells:
		var goal := (cell + Vector2(0.5, 0.5)) * TILE
		while _thief.position.distance_to(goal) > 3.0:
			_thief.direction = _thief.position.direction_to(goal)
			await get_tree().physics_frame
	_thief.direction = Vector2.ZERO


func _use() -> void:
	_thief.act()
	await get_tree().create_timer(0.5, true, true).timeout


func _until(condition: Callable) -> void:
	while not condition.call():
		await get_tree().physics_frame
