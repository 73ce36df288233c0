@warning_ignore("missing_tool")
extends "daisy_guard.gd"
## A guard that decides for itself. Its route begins with the points that a stock guard walks to.

const STOPS := 6

## Null for one that is to have a Commander and a route of its own.
var chief: DaisyCommander


func _ready() -> void:
	super()
	if chief == null:
		chief = DaisyCommander.new()
		var route := Path3D.new()
		route.curve = Curve3D.new()
		route.curve.bake_interval = 1000.0
		route.curve.add_point(position)
		for _stop in STOPS:
			route.curve.add_point(town.street_point(random))
		chief.add_child(route)
		chief.set_field("pause", 0.0)
		add_sibling.call_deferred(chief)
	commander = chief


func set_off() -> void:
	if chief.role == DaisyCommander.Role.NONE:
		chief.role = DaisyCommander.Role.GUARD
