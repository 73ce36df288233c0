extends "parity.gd"
## Plays the same scenarios in 2D, in a yard with the floor plan of the 3D one.

const PIXELS := 20.0
const LOW_LAYER := 4
## In metres: the middle and the size of each wall. All but the first are low.
const WALLS := [
	[0, -12, 0.4, 12], [20, -15, 6, 0.4], [20, -9, 6, 0.4], [17, -12, 0.4, 6], [23, -12, 0.4, 6]
]

var _plane := Node2D.new()


func yard():
	ProjectSettings.set_setting("daisy/pixels_per_metre", PIXELS)
	Daisy.world.low_cover_mask = LOW_LAYER
	var region = DaisyNavRegion2D.new()
	var corners = [Vector2(-30, -20), Vector2(30, -20), Vector2(30, 20), Vector2(-30, 20)]
	region.navigation_polygon = NavigationPolygon.new()
	region.navigation_polygon.add_outline(corners.map(func(each): return each * PIXELS))
	for plan in WALLS:
		var shape = RectangleShape2D.new()
		shape.size = Vector2(plan[2], plan[3]) * PIXELS
		var wall = _add_shape(StaticBody2D.new(), shape)
		wall.position = Vector2(plan[0], plan[1]) * PIXELS
		wall.collision_layer |= 0 if plan == WALLS[0] else LOW_LAYER
		region.add_child(wall)
	add_child(_plane)
	_plane.add_child(region)


func resolve(value):
	var resolved = super(value)
	return Vector2(resolved.x, resolved.z) * PIXELS if resolved is Vector3 else resolved


func squad():
	return _put(DaisyCommander2D.new(), Vector2.ZERO)


func add_npc(place, weapons):
	var npc = NPCEntity2D.new()
	npc.profile.avoidance = false
	npc.weapons = Array(weapons, TYPE_OBJECT, &"Resource", DaisyWeapon)
	npc.rotation = -PI / 2.0
	return _put(npc, place)


func intruder(place):
	var shape = CircleShape2D.new()
	shape.radius = 0.35 * PIXELS
	var body = _add_shape(CharacterBody2D.new(), shape)
	body.name = "Intruder"
	body.add_child(DaisyTarget2D.new())
	return _put(body, place)


func marker(place):
	return _put(Marker2D.new(), place)


func _put(node, place):
	node.position = place
	_plane.add_child(node, true)
	return node


func _add_shape(body, shape):
	var collider = CollisionShape2D.new()
	collider.shape = shape
	body.add_child(collider)
	return body
