extends Node3D
## Runs one function of a file in cases/, then quits.

signal passed(checks)
signal noted(what, value)

@export var file := ""
@export var function := ""


func _ready():
	var case = load("res://tests/godot/cases/%s.gd" % file).new()
	add_child(case)
	await case.call(function)
	passed.emit(case.checks)
	get_tree().quit()
