extends Node3D
## Spawns the characters of a real-time benchmark below itself, on default settings.

const StockCharacter := preload("stock_character.gd")
const StockWalker := preload("stock_walker.gd")
const Town := preload("town.gd")

const SQUAD := 10
const STOPS := 6
const RIFLE := preload("res://addons/daisy/weapons/rifle.tres")
## Hit points, so many that nobody falls and the load stays the same.
const HIT_POINTS := 1e5

var bodies: Array[Node3D] = []
var npcs: Array[NPCEntity] = []
var commanders: Array[DaisyCommander] = []
var hits := 0

var _town: Town
var _random := RandomNumberGenerator.new()
var _capsule := CapsuleShape3D.new()


func _init(town: Town) -> void:
	_town = town
	_random.seed = 1
	_capsule.radius = 0.4
	_capsule.height = 1.8


## Characters of the guards' own faction, whom stock guards look for. Returns their bodies.
func add_bystanders(count: int) -> Array[Node3D]:
	for _each in count:
		var target := DaisyTarget.new()
		target.faction = &"npc"
		var body := CharacterBody3D.new()
		body.add_child(target)
		_place(body, _town.street_point(_random))
	return bodies


func add_stock(count: int, has_bodies: bool, targets: Array[Node3D]) -> void:
	for index in count:
		var guard: Node3D = StockCharacter.new() as Node3D if has_bodies else StockWalker.new()
		guard.town = _town
		guard.random.seed = index
		guard.eyes = StockWalker.Eyes.new(targets)
		guard.look_in = StockWalker.Eyes.PERIOD * index / count
		_place(guard, _town.street_point(_random))
		guard.set_off()


## Guards in squads, each of which has a Commander without a role and a route of its own.
func add_guards(count: int, has_bodies: bool, squad := SQUAD) -> void:
	for index in count:
		if index % squad == 0:
			var commander := _add_commander()
			commander.set_field("pause", 0.0)
			for _stop in STOPS:
				var stop := Marker3D.new()
				stop.position = _town.street_point(_random)
				commander.add_child(stop)
		_add_npc(_town.street_point(_random), has_bodies)


## Two squads that face each other along five streets around [param middle].
func add_soldiers(per_side: int, middle: Vector3) -> void:
	for side: int in [-1, 1]:
		_add_commander().set_field("aggro_radius", 60.0)
		for index in per_side:
			var street := (index % 5 - 2) * Town.PITCH + _random.randf_range(-1.5, 1.5)
			var npc := _add_npc(middle + Vector3(side * (8 + floori(index / 5.0)), 0, street), true)
			npc.faction = &"red" if side < 0 else &"blue"
			npc.weapons = [RIFLE]
			bodies[-1].rotation.y = side * PI / 2.0
			var health := DaisyHealth.new()
			health.max_points = HIT_POINTS
			health.damaged.connect(func(..._all: Array) -> void: hits += 1)
			bodies[-1].add_child(health)


func give_role(role: DaisyCommander.Role) -> void:
	for commander in commanders:
		commander.role = role


func get_positions() -> PackedVector3Array:
	return bodies.map(func(body: Node3D) -> Vector3: return body.global_position)


func _add_commander() -> DaisyCommander:
	var commander := DaisyCommander.new()
	commander.save_id = "squad %d" % commanders.size()
	add_child(commander)
	commanders.append(commander)
	return commander


func _add_npc(place: Vector3, has_body: bool) -> NPCEntity:
	var npc := NPCEntity.new()
	npc.save_id = "npc %d" % npcs.size()
	npc.commander = commanders[-1]
	npcs.append(npc)
	var body: Node3D = npc
	if has_body:
		body = CharacterBody3D.new()
		body.add_child(npc)
	_place(body, place)
	return npc


func _place(body: Node3D, place: Vector3) -> void:
	if body is CharacterBody3D:
		var collider := CollisionShape3D.new()
		collider.shape = _capsule
		collider.position.y = _capsule.height / 2.0
		body.add_child(collider)
	body.name = "Body%d" % bodies.size()
	body.position = place
	add_child(body)
	bodies.append(body)
