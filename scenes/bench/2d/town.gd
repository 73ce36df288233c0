extends NavigationRegion2D
## The town of the 3D benchmark as a 2D level, with one navmesh that is baked for its guards.

const PIXELS := 32.0
const PITCH := 16.0 * PIXELS
const BODY_RADIUS := 0.4 * PIXELS

## Buildings along one side.
@export var blocks := 8


func _ready() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for x in blocks:
		for y in blocks:
			var collider := CollisionShape2D.new()
			collider.shape = RectangleShape2D.new()
			collider.shape.size = (
				Vector2(random.randf_range(7, 11), random.randf_range(7, 11)) * PIXELS
			)
			var house := StaticBody2D.new()
			house.position = Vector2(x + 0.5, y + 0.5) * PITCH
			house.add_child(collider)
			add_child(house)
	var low := -4.0 * PIXELS
	var high := blocks * PITCH - low
	navigation_polygon = NavigationPolygon.new()
	navigation_polygon.agent_radius = 0.5 * PIXELS
	navigation_polygon.add_outline(
		[Vector2(low, low), Vector2(high, low), Vector2(high, high), Vector2(low, high)]
	)
	bake_navigation_polygon(false)


func street_point(random: RandomNumberGenerator) -> Vector2:
	var along := random.randf() * blocks * PITCH
	var across := random.randi_range(0, blocks) * PITCH + random.randf_range(-1.5, 1.5) * PIXELS
	return Vector2(along, across) if random.randf() < 0.5 else Vector2(across, along)
