@warning_ignore("missing_tool")
extends "daisy_guard.gd"
## A guard that decides for itself. Its route begins with the points that a stock guard walks to.

const STOPS := 6

var _chief := DaisyCommander.new()


func _ready() -> void:
	super()
	var route := Path3D.new()
	route.curve = Curve3D.new()
	route.curve.bake_interval = 10.0
	route.curve.add_point(position)
	for _stop in STOPS:
		route.curve.add_point(town.street_point(random))
	_chief.add_child(route)
	_chief.set_field("pause", 0.0)
	add_sibling.call_deferred(_chief)
	commander = _chief


func set_off() -> void:
	if _chief.role == DaisyCommander.Role.NONE:
		_chief.role = DaisyCommander.Role.GUARD
