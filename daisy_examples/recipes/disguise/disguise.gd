extends Node
## Puts the guards' uniform on the player with Space, or takes it off.

## The player's DaisyTarget.
@export var target: DaisyTarget
## The player's mesh.
@export var model: MeshInstance3D
## The material of the mesh's first surface while the player is disguised.
@export var uniform: Material

var is_worn := false

@onready var _own_clothes := model.get_surface_override_material(0)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_accept"):
		is_worn = not is_worn
		target.faction = &"npc" if is_worn else &"player"
		model.set_surface_override_material(0, uniform if is_worn else _own_clothes)
