extends Node3D
## Connect Four against a DaisyTurnPlayer, whose porter carries each disc to its column.
## With no window, a weak second turn player stands in for you.

signal narrated(line: String)
## With 0 for you, 1 for the opponent, or -1 for a draw.
signal ended(winner: int)

const COLORS: Array[Color] = [Color(0.9, 0.25, 0.2), Color(0.98, 0.8, 0.2)]

var _columns: Array[int] = []  # that have been played
var _owners: Dictionary[Vector2i, int] = {}
var _is_over := false
var _line := "Your move."

@onready var _opponent: DaisyTurnPlayer = $Opponent


func _ready() -> void:
	$Commander.announced.connect(func(_what: StringName, column: int) -> void: _drop(column))
	_go_on()


func _process(_delta: float) -> void:
	var method: String = DaisyTurnPlayer.Method.find_key(_opponent.method).capitalize()
	%Settings.text = "%s, strength %d of 5" % [method, _opponent.strength]
	%Status.text = _line


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and _columns.size() % 2 == 0:
		var camera: Camera3D = $Camera
		var way := camera.project_ray_normal(event.position)
		var column := roundi(camera.position.x - way.x * camera.position.z / way.z) + 3
		if column in range(7) and _columns.count(column) < 6 and not _is_over:
			_drop(column)
	elif event is InputEventKey and event.pressed:
		var step := int(event.keycode == KEY_UP) - int(event.keycode == KEY_DOWN)
		_opponent.strength = clampi(_opponent.strength + step, 1, 5)
		if event.keycode == KEY_M:
			_opponent.method = (1 - _opponent.method) as DaisyTurnPlayer.Method
		elif event.keycode == KEY_R:
			get_tree().reload_current_scene()


func _go_on() -> void:
	if _columns.size() % 2 == 1:
		_line = "It thinks..."
		var choice := await _opponent.choose_move(_columns)
		if choice.outcome == DaisyMove.Outcome.FOUND:
			_say("It takes column %d: %s." % [choice.move + 1, choice.reason])
	elif DisplayServer.get_name() == "headless":
		var choice: DaisyMove = await $StandIn.choose_move(_columns)
		if choice.outcome == DaisyMove.Outcome.FOUND:
			_drop(choice.move)


func _drop(column: int) -> void:
	var cell := Vector2i(column, _columns.count(column))
	var player := _columns.size() % 2
	_columns.append(column)
	_owners[cell] = player
	_add_disc(cell, COLORS[player])
	var has_won := _has_four(cell)
	_is_over = has_won or _columns.size() == 42
	if not _is_over:
		_go_on()
		return
	_say(["You win.", "It wins."][player] if has_won else "A draw.")
	ended.emit(player if has_won else -1)
	if DisplayServer.get_name() == "headless":
		get_tree().quit()


func _has_four(cell: Vector2i) -> bool:
	for way: Vector2i in [Vector2i(1, 0), Vector2i(0, 1), Vector2i(1, 1), Vector2i(1, -1)]:
		var run := 0
		for step in range(-3, 4):
			run = run + 1 if _owners.get(cell + way * step) == _owners[cell] else 0
			if run == 4:
				return true
	return false


## The disc falls from the top of the board into its cell.
func _add_disc(cell: Vector2i, color: Color) -> void:
	var shape := CylinderMesh.new()
	shape.top_radius = 0.46
	shape.bottom_radius = 0.46
	shape.height = 0.14
	shape.material = StandardMaterial3D.new()
	shape.material.albedo_color = color
	var disc := MeshInstance3D.new()
	disc.mesh = shape
	disc.rotation.x = PI / 2.0
	disc.position = Vector3(cell.x - 3.0, 8.0, 0.0)
	add_child(disc)
	var fall := disc.create_tween().set_trans(Tween.TRANS_BOUNCE).set_ease(Tween.EASE_OUT)
	fall.tween_property(disc, "position:y", cell.y + 2.0, 0.45)


func _say(line: String) -> void:
	_line = line
	narrated.emit(line)
