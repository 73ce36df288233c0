extends Node
## Plays the intruder when there is no window, or when it is switched on.

enum Style { WHEN_HEADLESS, CAREFUL, RECKLESS, OFF }

const Player := preload("player.gd")

@export var style := Style.WHEN_HEADLESS
## Whether it plays the garrison's night, on which it lets itself be seen and waits out the search.
@export var is_garrison := false
@export var sentry: Node3D
@export var rounds: Node3D
@export var keeper: Node3D
## The lamp that it puts out.
@export var lamp: Node3D

var _steps: Array[Callable] = []  # each is called on every tick, until it returns true

@onready var _player: Player = get_parent()


func _ready() -> void:
	var is_headless := DisplayServer.get_name() == "headless"
	if style == Style.OFF or (style == Style.WHEN_HEADLESS and not is_headless):
		set_physics_process(false)
		return
	_player.get_node(^"Keys").queue_free()
	if style == Style.RECKLESS:
		_steps = [_go.bind(-6, 14, Player.RUN), _go.bind(0, 12, Player.RUN)]
		return
	_steps = _stir_up_the_garrison() if is_garrison else _steal_the_plans()


func _physics_process(_delta: float) -> void:
	_player.direction = Vector3.ZERO
	while _steps and _steps[0].call():
		_steps.pop_front()


func _stir_up_the_garrison() -> Array[Callable]:
	return [
		_go.bind(-6, 15, Player.WALK),  # the deer bolt
		_go.bind(4, 14, Player.WALK),
		_throw.bind(Vector3(-2, 0, 0)),  # one guard goes to look, and another covers
		_is_any_guard.bind("Return"),
		_are_all_guards.bind("Patrol"),
		_go.bind(0, 9, Player.WALK),
		_go.bind(0, 5, Player.WALK),
		_is_any_guard.bind("Chase"),
		_go.bind(8.2, 3, Player.RUN),
		_go.bind(8.2, 1.5, Player.RUN),
		_go.bind(17, 1.5, Player.RUN),  # up the planks and over the wall
		_go.bind(16.2, -5, Player.RUN),
		_go.bind(16.2, -14, Player.WALK),
		_go.bind(16, -17, Player.SNEAK),
		_is_any_guard.bind("Search"),
		_is_any_guard.bind("Patrol"),
		_go.bind(16.2, -14, Player.WALK),
		_go.bind(16.2, -1, Player.WALK),
		_go.bind(19.5, 4, Player.WALK),
		_go.bind(19, 9, Player.WALK),
		_go.bind(17.5, 13, Player.WALK),  # among the wolves
		_pause.bind([12.0]),
		_go.bind(16, 16, Player.RUN),
		_go.bind(2, 17, Player.RUN),  # beyond their leash
	]


func _steal_the_plans() -> Array[Callable]:
	return [
		_go.bind(-8, 15, Player.WALK),
		_go.bind(8, 15, Player.WALK),
		_throw.bind(lamp.global_position),  # it goes out, and the sentry comes to look
		_is_sentry.bind("Return"),
		_is_sentry.bind("Patrol"),
		_go.bind(5.2, 7.2, Player.SNEAK),
		_are_rounds_going_away,
		_throw.bind(Vector3(-7.5, 0, 12.5)),
		_is_sentry_lured,
		_go.bind(1.2, 7.0, Player.WALK),
		_go.bind(1.2, 4.8, Player.WALK),
		_go.bind(8.2, 4.6, Player.WALK),
		_go.bind(8.4, 0, Player.RUN),  # through the Quiet
		_go.bind(10.6, -1.5, Player.RUN),
		_go.bind(keeper.position.x + 1.2, keeper.position.z, Player.RUN),
		_act,
		_go.bind(11, -4, Player.WALK),
		_go.bind(11, -7.6, Player.WALK),
		_act,
		_go.bind(11, -3, Player.WALK),
		_go.bind(8.2, 0, Player.RUN),
		_go.bind(8.2, 1.5, Player.RUN),
		_go.bind(18, 1.5, Player.RUN),  # up the planks and over the wall
	]


func _go(x: float, z: float, speed: float) -> bool:
	var way := Vector3(x - _player.position.x, 0.0, z - _player.position.z)
	if way.length() < 0.2:
		return true
	_player.direction = way.normalized()
	_player.target.crouching = speed == Player.SNEAK
	_player.is_running = speed == Player.RUN
	return false


func _throw(place: Vector3) -> bool:
	_player.throw_at(place)
	return true


func _act() -> bool:
	_player.act()
	return true


func _is_sentry(state: String) -> bool:
	return _is_in(sentry, state)


## [param left] holds the seconds that remain.
func _pause(left: Array) -> bool:
	left[0] -= get_physics_process_delta_time()
	return left[0] <= 0.0


func _is_any_guard(state: String) -> bool:
	return get_tree().get_nodes_in_group(&"guards").any(_is_in.bind(state))


func _are_all_guards(state: String) -> bool:
	return get_tree().get_nodes_in_group(&"guards").all(_is_in.bind(state))


func _is_in(guard: Node, state: String) -> bool:
	return guard.get_node(^"NPCEntity").activity.begins_with(state)


func _is_sentry_lured() -> bool:
	return sentry.position.x < -4.0


func _are_rounds_going_away() -> bool:
	return rounds.position.x < -3.0 and rounds.position.z > 0.0
