extends NavigationRegion3D
## A square town of box buildings, baked when it enters the tree.

const Block := preload("../parts/block.gd")

const PITCH := 16.0

## Buildings along one side.
@export var blocks := 16
## Gives the buildings colours and different heights.
@export var is_painted := false


func _ready() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var side := blocks * PITCH
	_add_block(Vector3(side / 2.0, -0.5, side / 2.0), Vector3(side + 8.0, 1.0, side + 8.0))
	for x in blocks:
		for z in blocks:
			var size := Vector3(random.randf_range(7, 11), 6.0, random.randf_range(7, 11))
			var lot := fposmod(size.x * 91.7, 1.0)
			size.y += 8.0 * fposmod(size.z * 57.3, 1.0) ** 3 * float(is_painted)
			var house := _add_block(
				Vector3((x + 0.5) * PITCH, size.y / 2.0, (z + 0.5) * PITCH), size
			)
			if is_painted:
				house.color = Color.from_hsv(0.02 + 0.11 * lot, 0.45 - 0.25 * lot, 0.85)
	navigation_mesh = NavigationMesh.new()
	navigation_mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	bake_navigation_mesh(false)


func street_point(random: RandomNumberGenerator) -> Vector3:
	var along := random.randf() * blocks * PITCH
	var across := random.randi_range(0, blocks) * PITCH + random.randf_range(-1.5, 1.5)
	return Vector3(along, 0.0, across) if random.randf() < 0.5 else Vector3(across, 0.0, along)


func _add_block(at: Vector3, size: Vector3) -> Block:
	var block := Block.new()
	block.position = at
	block.size = size
	add_child(block)
	return block
