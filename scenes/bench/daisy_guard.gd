@warning_ignore("missing_tool")
extends NPCEntity
## Daisy's side of the benchmark: walks between the same street points as the stock guard.

const Town := preload("town.gd")

var random := RandomNumberGenerator.new()
var trips := 0
var failures := 0


func _ready() -> void:
	order_completed.connect(_on_completed)
	order_stuck.connect(_on_stuck)


func set_off() -> void:
	receive_order(DaisyOrder.move_to(Town.street_point(random)))


func _on_completed(_order: DaisyOrder) -> void:
	trips += 1
	set_off()


func _on_stuck(_order: DaisyOrder, _reason: StringName) -> void:
	failures += 1
	set_off()
