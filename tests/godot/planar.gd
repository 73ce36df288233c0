extends "case.gd"
## The base of the cases in 2D. A tile is 32 pixels, which is 1 m, unless a case says otherwise.

const Tiles := preload("res://scenes/parts/tiles.gd")

## 16 by 9 tiles. A wall with a gap at its foot parts it, and the cell (14, 1) is walled in.
const ROOM := [
	"################",
	"#......#.....#.#",
	"#......#.....###",
	"#......#.......#",
	"#......#.......#",
	"#......#.......#",
	"#......#.......#",
	"#..............#",
	"################",
]

var plane := Node2D.new()
var map: TileMapLayer


func _init():
	name = "Case"
	plane.name = "Plane"
	add_child(plane)


func _exit_tree():
	ProjectSettings.set_setting("daisy/pixels_per_metre", 32.0)


func lay(rows = ROOM, tiles = Tiles.make_set(32)):
	map = Tiles.make_map(rows, tiles)
	plane.add_child(map)
	return map


## A walled room with that many tiles of floor.
func hall(width = 24, height = 12):
	var rows = ["#".repeat(width + 2)]
	for _row in height:
		rows.append("#%s#" % ".".repeat(width))
	return lay(rows + [rows[0]])


func cell(x, y):
	return map.to_global(map.map_to_local(Vector2i(x, y)))


func shape(body, size):
	var collider = CollisionShape2D.new()
	collider.shape = RectangleShape2D.new() if size is Vector2 else CircleShape2D.new()
	collider.shape.set("size" if size is Vector2 else "radius", size)
	body.add_child(collider)
	return body


func put(node, at = Vector2.ZERO, parent = plane):
	node.position = at
	parent.add_child(node, true)
	return node


## [param kind] is "character", "rigid", "steered" or "gliding". A [param size] that is a Vector2
## makes the body a rectangle.
func walker(at, kind = "character", size = 12.0, parent = plane):
	var npc = NPCEntity2D.new()
	var root = npc
	npc.profile.avoidance = kind != "gliding"
	if kind in ["character", "rigid"]:
		root = shape(CharacterBody2D.new() if kind == "character" else RigidBody2D.new(), size)
		root.add_child(npc, true)
	put(root, at, parent)
	listen(npc)
	return npc


func player(at):
	var body = shape(CharacterBody2D.new(), 12.0)
	var target = DaisyTarget2D.new()
	target.name = "Target"
	body.name = "Player"
	body.add_child(target)
	return put(body, at)


func solid(at, size, parent = plane):
	return put(shape(StaticBody2D.new(), size), at, parent)


func chief(role, fields = {}):
	var commander = DaisyCommander2D.new()
	commander.role = role
	for field in fields:
		commander.set_field(field, fields[field])
	return put(commander)


func expect_near(actual, wanted, pixels = 16.0):
	expect(actual.distance_to(wanted) <= pixels, "%s within %s of %s" % [actual, pixels, wanted])


func expect_walk(npc, place):
	await expect_end(npc.receive_order(DaisyOrder.move_to(place)), DaisyOrder.COMPLETED)
	expect_near(npc.global_position, place if place is Vector2 else place.global_position)


func expect_no_path(npc, place):
	await expect_end(npc.receive_order(DaisyOrder.move_to(place)), DaisyOrder.STUCK, &"no_path")


## Returns the places that the NPC passed on its way there.
func trace(npc, place):
	var order = npc.receive_order(DaisyOrder.move_to(place))
	var places = []
	while order.outcome == DaisyOrder.PENDING:
		places.append(npc.global_position)
		await ticks(3)
	expect_equal([order.outcome, order.reason], [DaisyOrder.COMPLETED, &""])
	return places


func expect_soon(condition, what, limit = 8.0):
	var until = now() + limit
	while not condition.call() and now() < until:
		await ticks(1)
	expect(condition.call(), what)


func weapon(title):
	return load("res://addons/daisy/weapons/%s.tres" % title).duplicate()
