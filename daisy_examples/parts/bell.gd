extends Node3D
## A bell on a post. It swings when an NPC has finished an interaction with it.

@onready var _pivot: Node3D = $Pivot


func daisy_interacted(_npc: NPCEntity, _action: StringName) -> void:
	var swing := create_tween().set_trans(Tween.TRANS_SINE)
	for angle: float in [0.8, -0.7, 0.6, -0.5, 0.4, -0.25, 0.1, 0.0]:
		swing.tween_property(_pivot, ^"rotation:z", angle, 0.3)
