extends Node
## Sends an NPC to each of some places in turn, whether or not it reached the last one.

@export var npc: NPCEntity
@export var stops: Array[Node3D] = []
@export_enum("Walk", "Run") var pace := 0
## How long it stands at each stop.
@export_range(0.0, 10.0, 0.1, "suffix:s") var rest := 0.0
## Start again after the last stop.
@export var repeat := false

var _next := 0
var _order: DaisyOrder


func _ready() -> void:
	_walk_on()


func _walk_on() -> void:
	if _next < stops.size():
		var order := DaisyOrder.move_to(stops[_next])
		order.pace = pace
		_next = (_next + 1) % stops.size() if repeat else _next + 1
		_give(order)


func _give(order: DaisyOrder) -> void:
	_order = npc.receive_order(order)
	_order.finished.connect(_on_finished)


func _on_finished() -> void:
	if _order.outcome == DaisyOrder.CANCELLED:
		return  # someone else took over
	if rest > 0.0 and _order.kind == &"move_to":
		_give(DaisyOrder.wait(rest))
	else:
		_walk_on()
