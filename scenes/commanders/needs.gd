extends Node
## Makes a villager hungry and tired, and lets a table or a bed put that right.

@export var npc: NPCEntity
@export var per_second: Dictionary[StringName, float] = {&"hunger": 0.06, &"tiredness": 0.03}


func _ready() -> void:
	npc.order_completed.connect(_on_completed)
	var timer := Timer.new()
	timer.autostart = true
	timer.timeout.connect(_grow)
	add_child(timer)


func _grow() -> void:
	for need in per_second:
		var level: float = npc.blackboard.get_value(need, 0.0)
		npc.blackboard.set_value(need, minf(level + per_second[need], 1.0))


func _on_completed(order: DaisyOrder) -> void:
	if order.kind == &"interact":
		npc.blackboard.set_value(&"hunger" if order.action == &"eat" else &"tiredness", 0.0)
