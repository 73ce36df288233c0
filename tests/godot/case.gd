extends Node3D
## The base of the files in cases/. Each `test_` function runs on an empty stage.
## Comment lines right above one are read by test_cases.py:
##   # each: body, engine    run it for each kind of body, on both physics engines
##   # each: avoider         the same for the two kinds that avoid each other
##   # each: threaded        on both engines, with physics on a thread of its own
##   # alone                 it needs a Godot that has just started
##   # error: REGEX          exactly one error or warning must match, and no other may appear

const Block := preload("res://scenes/parts/block.gd")

## "character", "steered" (a plain node with avoidance) or "gliding" (one without).
var body_kind := "gliding"
var checks := 0
var level: Node3D
## What the NPCs of `spawn` have emitted: [signal name, order or null].
var heard := []


func expect(condition, what = ""):
	checks += 1
	if not condition:
		push_error("Expected: %s" % [what])


func expect_equal(actual, wanted):
	expect(actual == wanted, "%s, not %s" % [wanted, actual])


func expect_between(actual, low, high):
	expect(actual >= low and actual <= high, "%s to %s, not %s" % [low, high, actual])


func expect_end(order, outcome, reason = &""):
	await order.wait_finished()
	expect_equal([order.outcome, order.reason], [outcome, reason])


func expect_arrival(npc, place):
	await expect_end(npc.receive_order(DaisyOrder.move_to(place)), DaisyOrder.COMPLETED)
	var goal = place if place is Vector3 else place.global_position
	expect_between(across(npc.global_position, goal), 0.0, 0.5)


## 60 by 40 m. A wall from (0, -18) to (0, -6), a pen around (20, -12), a balcony over (-20, -12).
func yard():
	return open("res://scenes/orders/yard.tscn")


func open(path):
	level = load(path).instantiate()
	add_child(level)
	return level


## An NPC of the kind of body that this run is for, unless one is named.
func spawn(at = Vector3.ZERO, kind = ""):
	if kind == "":
		kind = "soldier" if body_kind == "character" else "villager"
	var root = load("res://scenes/parts/%s.tscn" % kind).instantiate()
	root.position = at
	add_child(root, true)
	var npc = root if root is NPCEntity else root.get_node("NPCEntity")
	npc.profile.avoidance = body_kind != "gliding"
	listen(npc)
	return npc


func listen(npc):
	for each in [&"order_completed", &"order_cancelled", &"order_repathed"]:
		npc.connect(each, func(order): heard.append([each, order]))
	npc.order_stuck.connect(func(order, _reason): heard.append([&"order_stuck", order]))
	npc.died.connect(func(): heard.append([&"died", null]))


func body_of(npc):
	return npc.get_parent() if npc.get_parent() is PhysicsBody3D else npc


func destroy(npc, at_once):
	if at_once:
		body_of(npc).free()
	else:
		body_of(npc).queue_free()


func block(at, size, parent = self):
	var solid = Block.new()
	solid.position = at
	solid.size = size
	parent.add_child(solid)
	return solid


func marker(at):
	var node = Marker3D.new()
	node.position = at
	add_child(node)
	return node


func across(a, b):
	return Vector2(a.x - b.x, a.z - b.z).length()


func now():
	return Engine.get_physics_frames() / 60.0


func ticks(count):
	for tick in count:
		await get_tree().physics_frame


func seconds(time):
	await ticks(roundi(time * 60))


func speed_of(npc):
	var from = npc.global_position
	await seconds(0.5)
	return across(from, npc.global_position) * 2.0


func note(what, value):
	get_parent().noted.emit(what, value)
