extends Node2D
## A top-down stealth level: take the jewel from the manor, and leave by the garden gate. The guards
## have no code. This holds only the game's own rules and its display.

signal narrated(line: String)
signal ended(has_won: bool)

const Thief := preload("thief.gd")

## The y in pixels below which the thief is out of the gate.
const GATE := 612.0

var _states: Dictionary[NPCEntity2D, String] = {}
var _is_over := false

@onready var _thief: Thief = $Thief
@onready var _camera: Camera2D = $Camera
@onready var _status: Label = $Hud/Status
@onready var _log: Label = $Hud/Log
@onready var _banner: Label = $Hud/Banner


func _ready() -> void:
	_thief.acted.connect(_narrate)
	for npc: NPCEntity2D in find_children("*", "NPCEntity2D", true, false):
		npc.decided.connect(_on_decided.bind(npc))
		npc.announced.connect(_on_announced)


func _physics_process(_delta: float) -> void:
	var task := "Leave by the gate" if _thief.has_jewel else "Take the jewel from the vault"
	var shares := [task, _thief.target.light * 100, _thief.target.detection * 100]
	_status.text = "%s     Light %d%%     Noticed %d%%" % shares
	var fit := get_viewport_rect().size / (_camera.position * 2.0 + Vector2(0, 48))
	_camera.zoom = Vector2.ONE * minf(fit.x, fit.y)
	if _thief.has_jewel and _thief.position.y > GATE:
		_end(true, "You got away with the jewel.")


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and (event as InputEventKey).physical_keycode == KEY_R:
		get_tree().reload_current_scene()


func _on_decided(decision: DaisyDecision, npc: NPCEntity2D) -> void:
	if decision.by == "machine" and decision.choice != _states.get(npc):
		if _states.has(npc):
			_narrate("%s: %s (%s)" % [npc.get_parent().name, decision.choice, decision.reason])
		_states[npc] = decision.choice


func _on_announced(what: StringName, _value: Variant) -> void:
	if what == &"caught":
		_end(false, "Caught!")


func _narrate(line: String) -> void:
	if not _is_over:
		_log.text = line
		narrated.emit(line)


func _end(has_won: bool, line: String) -> void:
	if _is_over:
		return
	_narrate(line)
	_is_over = true
	_banner.text = line + "\nPress R to play again."
	_thief.set_physics_process(false)
	ended.emit(has_won)
	if DisplayServer.get_name() == "headless":
		get_tree().quit()
