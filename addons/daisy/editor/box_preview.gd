@tool
extends RefCounted
## Shows a node's box in the editor. It is not saved with the scene.

var _box := BoxMesh.new()
var _node: Node3D


func _init(node: Node3D, color: Color) -> void:
	_node = node
	var material := StandardMaterial3D.new()
	material.albedo_color = Color(color, 0.15)
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_box.material = material
	var model := MeshInstance3D.new()
	model.mesh = _box
	node.add_child(model, false, Node.INTERNAL_MODE_BACK)


func resize(size: Vector3) -> void:
	_box.size = size
	_node.update_gizmos()
