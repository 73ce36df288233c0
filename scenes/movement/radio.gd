extends Node3D
## A soldier opens a door and uses the radio behind it. A hit breaks off the first call.

signal narrated(line: String)

@export var npc: NPCEntity
## Seconds into the first call at which the soldier is hit. 0 for never.
@export var hit_after := 1.0

var _was_hit := false


func _ready() -> void:
	npc.interaction_started.connect(_on_started)
	npc.order_completed.connect(_on_completed)
	npc.order_stuck.connect(_on_stuck)
	npc.receive_order(DaisyOrder.interact($Door, &"open", 0.8))


func _call_in() -> void:
	npc.receive_order(DaisyOrder.interact($Level/Radio, &"call", 3.0))


func _on_started(order: DaisyOrder) -> void:
	_say("%s: started" % order.action)
	if order.action == &"call" and hit_after > 0.0 and not _was_hit:
		_was_hit = true
		get_tree().create_timer(hit_after, false, true).timeout.connect(
			npc.perceive_damage.bind(10)
		)


func _on_completed(order: DaisyOrder) -> void:
	_say("%s: done" % order.action)
	if order.action == &"open":
		_call_in()


func _on_stuck(order: DaisyOrder, reason: StringName) -> void:
	_say("%s: %s" % [order.action, reason])
	if reason == &"interrupted":
		_call_in()


func _say(line: String) -> void:
	($Log as Label).text += line + "\n"
	narrated.emit(line)
