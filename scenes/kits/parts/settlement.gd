extends Node3D
## Villagers, with beds, work, food and company at the crossings of five streets by five.
## Its origin belongs on a crossing of a town from scenes/bench.

const Town := preload("../../bench/town.gd")
const VILLAGER := preload("../../parts/villager.tscn")

const SIDE := 5

@export var count := 300
## The role's field of that name.
@export var starve_hours := 24.0
## Scales their speed, for a town whose days are short.
@export var haste := 1.0

var folk := DaisyCommander.new()
var objects: Array[DaisySmartObject] = []


func _ready() -> void:
	var share := ceili(count / float(SIDE * SIDE))
	for index in SIDE * SIDE:
		var crossing := _crossing(index)
		_add_object(crossing + Vector3(4.0, 0.0, 0.0), &"rest", 0.12, share, Color.INDIAN_RED)
		if index % 2 == 0:
			_add_object(
				crossing + Vector3(0.0, 0.0, 4.0), &"work", 1.0, share * 2, Color.SLATE_GRAY
			)
		else:
			_add_object(crossing + Vector3(0.0, 0.0, 4.0), &"hunger", 2.0, share, Color.GOLDENROD)
		if index % 3 == 0:
			_add_object(
				crossing + Vector3(-4.0, 0.0, 0.0), &"company", 0.6, share, Color.STEEL_BLUE
			)
	folk.role = DaisyCommander.Role.VILLAGER
	folk.set_field(&"starve_hours", starve_hours)
	add_child(folk, true)
	var coat := StandardMaterial3D.new()
	coat.albedo_color = Color(0.85, 0.55, 0.25)
	for index in count:
		var npc: NPCEntity = VILLAGER.instantiate()
		npc.position = _crossing(index % (SIDE * SIDE)) + Vector3(randf(), 0.0, randf())
		npc.profile.avoidance = false
		npc.profile.walk_speed *= haste
		npc.profile.run_speed *= haste
		npc.get_node(^"Torso").material_override = coat
		folk.add_child(npc, true)


func _crossing(index: int) -> Vector3:
	return Vector3(index % SIDE, 0.0, floori(index / float(SIDE))) * Town.PITCH


func _add_object(place: Vector3, need: StringName, amount: float, slots: int, color: Color) -> void:
	var object := DaisySmartObject.new()
	object.name = need.capitalize()
	object.position = place.clamp(Vector3.ZERO, Vector3.ONE * Town.PITCH * (SIDE - 1))
	object.satisfies = {need: amount}
	object.slots = slots
	object.radius = 1.6
	var stand := MeshInstance3D.new()
	stand.mesh = BoxMesh.new()
	stand.mesh.material = StandardMaterial3D.new()
	stand.mesh.material.albedo_color = color
	stand.position.y = 0.4
	object.add_child(stand)
	add_child(object, true)
	objects.append(object)
