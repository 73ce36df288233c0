@tool
extends "../../parts/block.gd"
## A block that is drawn as a model in place of its box. It collides as the box does.

## Its origin is on the ground and its length along X. It is turned to lie along the block.
@export var model: Mesh:
	set(value):
		model = value
		if is_node_ready():
			_show_model()


func _ready() -> void:
	_show_model()


func _show_model() -> void:
	for child in get_children(true):
		if child is MeshInstance3D and child not in get_children():
			child.mesh = model if model else _mesh
			child.position.y = -size.y / 2.0 if model else 0.0
			child.rotation.y = PI / 2.0 if model and size.z > size.x else 0.0
