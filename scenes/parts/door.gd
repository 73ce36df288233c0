@tool
extends "block.gd"
## A door that an NPC can open by interacting with it.

@export var is_open := false:
	set(value):
		is_open = value
		collision_layer = 0 if value else 1
		visible = not value
@export var is_locked := false


func daisy_interacted(_npc: NPCEntity, action: StringName) -> void:
	if action == &"open" and not is_locked:
		is_open = true
