extends Node3D
## A small stealth level: take the plans from the hut, and get out of the outpost unseen.
## The guards and the animals have no code. This holds only the game's own rules and its display.

signal narrated(line: String)
signal ended(has_won: bool)

const Player := preload("player.gd")

const LOG_LINES := 5
## Seen from above: the inside of the walls.
const OUTPOST := Rect2(-15, -13, 30, 20)

## The scene that the N key changes to.
@export_file("*.tscn") var other_night := "res://scenes/demo/garrison.tscn"

var _lines := PackedStringArray()
var _states: Dictionary[NPCEntity, String] = {}
var _is_over := false

@onready var _player: Player = $Player
@onready var _camera: Camera3D = $Camera
@onready var _camera_home := _camera.position
@onready var _log: Label = %Log
@onready var _goal: Label = %Goal
@onready var _status: Label = %Status
@onready var _banner: Label = $Hud/Banner


func _ready() -> void:
	_player.acted.connect(_narrate)
	for npc: NPCEntity in find_children("*", "NPCEntity", true, false):
		npc.decided.connect(_on_decided.bind(npc))
		npc.announced.connect(_on_announced)
		npc.said.connect(_on_said.bind(npc))
		npc.attack_hit.connect(_on_attack_hit)
	for commander: DaisyCommander in find_children("*", "DaisyCommander", true, false):
		commander.announced.connect(_on_announced)


func _physics_process(delta: float) -> void:
	var target := _player.target
	var meters := target.get_watchers()
	var noticed := 0.0
	for guard: Node3D in get_tree().get_nodes_in_group(&"guards"):
		var npc: NPCEntity = guard.get_node(^"NPCEntity")
		noticed = maxf(noticed, meters.get(npc, 0.0))
	_goal.text = "Get out" if _player.has_plans else "Take the plans from the hut"
	_status.text = "Light %d%%   Noticed %d%%" % [target.light * 100, noticed * 100]
	_camera.position = _camera.position.lerp(_camera_home + _player.position * 0.12, delta * 3.0)
	if _player.has_plans and not OUTPOST.has_point(Vector2(_player.position.x, _player.position.z)):
		_end(true, "You got away with the plans.")


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and (event as InputEventKey).physical_keycode == KEY_R:
		get_tree().reload_current_scene()
	elif event.is_pressed() and (event as InputEventKey).physical_keycode == KEY_N:
		get_tree().change_scene_to_file(other_night)


func _on_decided(decision: DaisyDecision, npc: NPCEntity) -> void:
	if decision.by == "machine" and decision.choice != _states.get(npc):
		if _states.has(npc):
			_narrate("%s: %s (%s)" % [_body_of(npc).name, decision.choice, decision.reason])
		_states[npc] = decision.choice


func _on_announced(what: StringName, _value: Variant) -> void:
	if what == &"caught":
		_end(false, "Caught!")
	elif what == &"alarm":
		_narrate("The alarm is raised over a body.")


func _on_said(line: String, npc: NPCEntity) -> void:
	_narrate('%s: "%s"' % [_body_of(npc).name, line])


func _on_attack_hit(attack: DaisyAttack) -> void:
	_narrate("%s bites you." % attack.attacker.name)


func _end(has_won: bool, words: String) -> void:
	if not _is_over:
		_is_over = true
		_player.is_frozen = true
		_banner.text = words + "\nPress R to play again."
		_narrate(words)
		ended.emit(has_won)


func _narrate(line: String) -> void:
	_lines = (_lines + PackedStringArray([line])).slice(-LOG_LINES)
	_log.text = "\n".join(_lines)
	$Hud/News.show()
	narrated.emit(line)
	if DisplayServer.get_name() == "headless":
		print(line)


func _body_of(npc: NPCEntity) -> Node3D:
	return npc.get_parent() if npc.get_parent() is CharacterBody3D else npc
