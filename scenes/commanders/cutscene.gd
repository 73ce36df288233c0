extends Node3D
## Sets three workers to work, and borrows a guard for a short scene.

signal borrowed
signal returned

@export var workers: Array[NPCEntity] = []
@export var actor: NPCEntity
@export var mark: Node3D


func _ready() -> void:
	for worker in workers:
		var bench := get_node("Level/%sBench" % worker.name)
		worker.receive_order(DaisyOrder.interact(bench, &"work", 1.0))
	await get_tree().create_timer(3.0, false, true).timeout
	actor.suspend_commander()
	borrowed.emit()
	await actor.receive_order(DaisyOrder.move_to(mark)).wait_finished()
	await get_tree().create_timer(2.0, false, true).timeout  # the dialogue
	actor.resume_commander()
	returned.emit()
