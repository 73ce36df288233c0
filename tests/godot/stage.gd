extends Node3D
## Runs functions of a file in cases/, each on an empty stage, then quits.

signal passed(checks)
signal noted(what, value)

@export var file := ""
## Names, with spaces between them.
@export var function := ""
## Game seconds for each.
@export var limit := INF

var _is_running := false


func _ready():
	var names = function.split(" ")
	var script = load("res://tests/godot/cases/%s.gd" % file)
	for each in names if script and script.can_instantiate() else []:
		printerr("CASE ", each)
		var case = script.new()
		var world = DaisyWorld.new()
		world.add_child(DaisyDetail.new())
		add_child(world)
		add_child(case)
		var began = Daisy.time
		_run(case, each)
		while _is_running and Daisy.time - began < limit:
			await get_tree().physics_frame
		if _is_running:
			push_error("%s was still running after %s s" % [each, limit])
			break
		printerr("CHECKS ", case.checks)
		passed.emit(case.checks)
		if each != names[-1]:
			case.free()
			world.free()
			Engine.time_scale = 1
			Daisy.thaw_background()
			for _tick in 12:
				await get_tree().physics_frame
			await get_tree().process_frame
			seed(0)
	get_tree().quit()


func _run(case, each):
	_is_running = true
	await case.call(each)
	_is_running = false
