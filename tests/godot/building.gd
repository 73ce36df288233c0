extends "fighting.gd"
## The base of the cases that build their own levels.


func region(parent = self):
	var made = DaisyNavRegion.new()
	parent.add_child(made)
	return made


## A floor whose top is at the region's origin. [param walls] are pairs of a place and a size.
func room(at, size = Vector2(10, 10), walls = [], parent = self):
	var made = DaisyNavRegion.new()
	made.position = at
	block(Vector3(0, -0.5, 0), Vector3(size.x, 1, size.y), made)
	for wall in walls:
		block(wall[0], wall[1], made)
	parent.add_child(made)
	return made


func solid(body, shape, at, parent = self):
	var collider = CollisionShape3D.new()
	collider.shape = shape
	body.add_child(collider)
	body.position = at
	parent.add_child(body)
	return body


func box_shape(size):
	var shape = BoxShape3D.new()
	shape.size = size
	return shape


func trimesh_box(size):
	var mesh = BoxMesh.new()
	mesh.size = size
	return mesh.create_trimesh_shape()


func expect_no_path(npc, place):
	await expect_end(npc.receive_order(DaisyOrder.move_to(place)), DaisyOrder.STUCK, &"no_path")
