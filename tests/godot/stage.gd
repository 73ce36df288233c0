extends Node3D
## Runs functions of the files in cases/, each on an empty stage, then quits.

signal passed(checks)
signal noted(what, value)

## Ticks after which Daisy's senses and reports repeat. Each case begins at the start of a cycle.
const CYCLE := 12

## Each is "FILE:FUNCTION" or "FILE:FUNCTION:BODY", with spaces between them.
@export var cases := ""
## Game seconds for each.
@export var limit := INF

var _is_running := false


func _ready():
	var names = cases.split(" ")
	for each in names:
		printerr("CASE ", each)
		var parts = each.split(":")
		var script = load("res://tests/godot/cases/%s.gd" % parts[0])
		if script == null or not script.can_instantiate():
			continue
		var case = script.new()
		if parts.size() > 2:
			case.body_kind = parts[2]
		var world = DaisyWorld.new()
		var detail = DaisyDetail.new()
		detail.frame_budget = 0  # or the machine's speed would change what NPCs do
		world.add_child(detail)
		add_child(world)
		add_child(case)
		var began = Daisy.time
		_run(case, parts[1])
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
			for _tick in CYCLE + posmod(-Engine.get_physics_frames(), CYCLE):
				await get_tree().physics_frame
			await get_tree().process_frame
			seed(0)
	get_tree().quit()


func _run(case, function):
	_is_running = true
	await case.call(function)
	_is_running = false
