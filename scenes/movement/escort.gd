extends Node
## Has NPCs follow a leader, each in its own place.

@export var leader: Node3D
@export var followers: Array[NPCEntity] = []
@export var offsets: Array[Vector3] = []


func _ready() -> void:
	for index in followers.size():
		followers[index].receive_order(DaisyOrder.follow(leader)).offset = offsets[index]
