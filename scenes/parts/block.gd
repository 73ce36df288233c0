@tool
extends StaticBody3D
## A solid, coloured box centred on its origin. The example levels are made of these.

@export var size := Vector3.ONE:
	set(value):
		size = value
		_shape.size = value
		_mesh.size = value
@export var color := Color(0.62, 0.6, 0.56):
	set(value):
		color = value
		_material.albedo_color = value

var _shape := BoxShape3D.new()
var _mesh := BoxMesh.new()
var _material := StandardMaterial3D.new()


func _init() -> void:
	_material.albedo_color = color
	_mesh.material = _material
	var collider := CollisionShape3D.new()
	collider.shape = _shape
	add_child(collider, false, INTERNAL_MODE_BACK)
	var model := MeshInstance3D.new()
	model.mesh = _mesh
	add_child(model, false, INTERNAL_MODE_BACK)
