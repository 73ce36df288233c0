extends Node3D
## Draws houses, lamps, trees and stalls in place of the boxes of a town and its settlement.

const Block := preload("../../parts/block.gd")
const BuildingMesh := preload("building_mesh.gd")
const Display := preload("../../parts/display.gd")
const Settlement := preload("../../kits/parts/settlement.gd")
const Town := preload("../../bench/town.gd")

const KERB := 2.45  # metres from the middle of a street to what stands on its pavement
const TREE_ROOM := 3.6  # metres from the middle of a street to a wall that has a tree before it

@export var town: Town
@export var settlement: Settlement
@export var lamp: Mesh
@export var tree: Mesh
## What stands beside a smart object, by the need that the object satisfies.
@export var props: Dictionary[StringName, Mesh] = {}


func _ready() -> void:
	if not Display.is_drawn:
		return
	for block: Block in town.get_children():
		block.hide()
		if block.position.y > 0.0:
			_add_house(block)
	for object in settlement.objects:
		(object.get_child(0) as Node3D).hide()
		_add_prop(object)


func _add_house(block: Block) -> void:
	var house := BuildingMesh.new()
	house.size = block.size
	var foot := Vector3(block.position.x, 0.0, block.position.z)
	_add(house, foot)
	var reach := Town.PITCH / 2.0 - KERB
	_add(lamp, foot + Vector3(reach, 0.0, reach)).scale *= 1.25
	for side: float in [-1.0, 1.0]:
		if (Town.PITCH - block.size.x) / 2.0 > TREE_ROOM:
			_add(tree, foot + Vector3(reach - 0.2, 0.0, -2.0) * side).scale = Vector3(0.7, 1.0, 0.7)
		if (Town.PITCH - block.size.z) / 2.0 > TREE_ROOM:
			_add(tree, foot + Vector3(2.0, 0.0, reach - 0.2) * side).scale = Vector3(0.7, 1.0, 0.7)


## The objects are in the middle of the streets, so the prop goes to the kerb beside its object.
func _add_prop(object: DaisySmartObject) -> void:
	var is_along_z := is_zero_approx(fposmod(object.global_position.x, Town.PITCH))
	var aside := Vector3.RIGHT if is_along_z else Vector3.FORWARD
	var prop := _add(props[object.satisfies.keys()[0]], object.global_position + aside * KERB)
	prop.basis = Basis.looking_at(aside)


func _add(mesh: Mesh, place: Vector3) -> MeshInstance3D:
	var model := MeshInstance3D.new()
	model.mesh = mesh
	model.position = place
	add_child(model)
	return model
