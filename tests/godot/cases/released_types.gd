extends "../fighting.gd"
## Typed code as a 3D game wrote it for 0.1.0, before arguments took 2D as well.


class Armour:
	extends DaisyHealth

	func take_damage(amount: float, source: Node3D = null, lethal := true) -> void:
		super(amount / 2.0, source, lethal)


func test_an_override_and_a_handler_may_declare_3d_types():
	var npc: NPCEntity = guard()
	var thief: Node3D = intruder(Vector3(0, 0, -5))
	var health := Armour.new()
	npc.add_child(health)
	health.damaged.connect(func(amount: float, source: Node3D): heard.append([amount, source]))
	Daisy.sound_made.connect(_on_sound_made)
	await ticks(2)
	health.take_damage(10.0, thief)
	Daisy.emit_sound(Vector3i(1, 0, 2), 5.0, &"bell", thief)
	await seconds(0.3)
	expect_equal(heard, [[5.0, thief], Vector3(1, 0, 2)])


func test_types_are_inferred_from_knowledge_and_orders():
	var npc: NPCEntity = guard()
	var thief: Node3D = intruder(Vector3(0, 0, -5))
	await seconds(1)
	var entry := npc.get_knowledge_of(thief)
	var above := entry.position + Vector3.UP
	var subject := entry.subject
	var target := DaisyOrder.follow(thief).target
	expect_equal([above, subject, target], [Vector3(0, 1, -5), thief, thief])


func _on_sound_made(place: Vector3, _radius: float, kind: StringName) -> void:
	if kind == &"bell":
		heard.append(place)
