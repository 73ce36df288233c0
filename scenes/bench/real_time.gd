extends Node
## The base of the benchmarks that run in real time: a town, a camera in its middle, and a clock.

@warning_ignore("unused_signal")  # the subclasses emit it
signal measured(figures: Dictionary)

const Cast := preload("cast.gd")
const Core := preload("res://addons/daisy/src/internal/runtime/core.gd")
const ProcessorClock := preload("processor_clock.gd")
const Town := preload("town.gd")

## Guards, or soldiers on each side.
@export var count := 100
@export var is_battle := false
## Whether each NPC is a CharacterBody3D, or else a plain node.
@export var has_bodies := true
@export var has_camera := true

var _camera: Node

@onready var _clock := ProcessorClock.new()
@onready var _town: Node = $Town
@onready var _middle: Vector3 = Vector3(0.5, 0.0, 0.5) * _town.blocks * Town.PITCH


func _set_up() -> void:
	add_child(_clock)
	if has_camera:
		_add_camera()
	while not Daisy.is_server_ready:
		await get_tree().physics_frame
	await _wait(1.0)


func _add_camera() -> void:
	_camera = Camera3D.new()
	add_child(_camera)
	_camera.position = _middle + Vector3.UP * 1.7
	if is_battle:
		_camera.look_at_from_position(_middle + Vector3(0, 25, 25), _middle)


## Returns a Cast, or its like for 2D.
func _make_cast() -> Node:
	return Cast.new(_town)


func _add_cast() -> Node:
	var cast := _make_cast()
	add_child(cast)
	return cast


func _add_npcs(squad := Cast.SQUAD) -> Node:
	var cast := _add_cast()
	if is_battle:
		cast.add_soldiers(count, _middle)
	else:
		cast.add_guards(count, has_bodies, squad)
	return cast


func _get_role() -> DaisyCommander.Role:
	return DaisyCommander.Role.SOLDIER if is_battle else DaisyCommander.Role.GUARD


func _wait(seconds: float) -> void:
	for _tick in roundi(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame
