extends Node
## Has the NPC beside it attack one target again and again, with no Commander.

@export var target: Node3D
@export var weapon := &""

@onready var _npc: NPCEntity = $"../NPCEntity"


func _physics_process(_delta: float) -> void:
	var is_due := _npc.state != NPCEntity.STATE_STUCK or Engine.get_physics_frames() % 60 == 0
	if _npc.current_order == null and is_due:
		_npc.receive_order(DaisyOrder.attack(target, weapon))
