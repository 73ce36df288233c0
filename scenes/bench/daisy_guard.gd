@warning_ignore("missing_tool")
extends NPCEntity
## Daisy's side of the benchmark: walks between the same street points as the stock guard.

const Town := preload("town.gd")

var town: Town
var random := RandomNumberGenerator.new()
var trips := 0
var failures := 0
var sightings := 0


func _ready() -> void:
	order_completed.connect(_on_completed)
	order_stuck.connect(_on_stuck)
	noticed.connect(_on_noticed)


func set_off() -> void:
	receive_order(DaisyOrder.move_to(town.street_point(random)))


func _on_completed(_order: DaisyOrder) -> void:
	trips += 1
	set_off()


func _on_noticed(entry: DaisyKnowledge) -> void:
	sightings += int(entry.sense == &"sight")


func _on_stuck(_order: DaisyOrder, _reason: StringName) -> void:
	failures += 1
	set_off()
