extends NavigationRegion3D
## A 256 m town of 16 by 16 box buildings, baked when it enters the tree.

const Block := preload("../parts/block.gd")

const BLOCKS := 16
const PITCH := 16.0
const SIDE := BLOCKS * PITCH


func _ready() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	_add_block(Vector3(SIDE / 2.0, -0.5, SIDE / 2.0), Vector3(SIDE + 8.0, 1.0, SIDE + 8.0))
	for x in BLOCKS:
		for z in BLOCKS:
			var size := Vector3(random.randf_range(7, 11), 6.0, random.randf_range(7, 11))
			_add_block(Vector3((x + 0.5) * PITCH, 3.0, (z + 0.5) * PITCH), size)
	navigation_mesh = NavigationMesh.new()
	navigation_mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	bake_navigation_mesh(false)


static func street_point(random: RandomNumberGenerator) -> Vector3:
	var along := random.randf() * SIDE
	var across := random.randi_range(0, BLOCKS) * PITCH + random.randf_range(-1.5, 1.5)
	return Vector3(along, 0.0, across) if random.randf() < 0.5 else Vector3(across, 0.0, along)


func _add_block(at: Vector3, size: Vector3) -> void:
	var block := Block.new()
	block.position = at
	block.size = size
	add_child(block)
