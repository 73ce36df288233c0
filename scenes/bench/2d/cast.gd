extends Node2D
## Spawns the characters of the 2D benchmark below itself, as ../cast.gd does in 3D.

const Cast := preload("../cast.gd")
const StockCharacter := preload("stock_character.gd")
const Town := preload("town.gd")

var bodies: Array[Node2D] = []
var npcs: Array[NPCEntity2D] = []
var hits := 0

var _town: Town
var _commanders: Array[DaisyCommander2D] = []
var _random := RandomNumberGenerator.new()
var _circle := CircleShape2D.new()


func _init(town: Town) -> void:
	_town = town
	_random.seed = 1
	_circle.radius = Town.BODY_RADIUS


func add_bystanders(count: int) -> Array[Node2D]:
	_random.seed = 2  # or they would stand on the first squad's stops
	for _each in count:
		var target := DaisyTarget2D.new()
		target.faction = &"npc"
		_place(CharacterBody2D.new(), target)
	return bodies


func add_stock(count: int, _has_bodies: bool, targets: Array[Node2D]) -> void:
	for index in count:
		var guard := StockCharacter.new()
		guard.town = _town
		guard.random.seed = index
		guard.targets = targets
		guard.look_in = StockCharacter.Eyes.PERIOD * index / count
		_place(guard, null)


func add_guards(count: int, _has_bodies: bool, squad: int) -> void:
	for index in count:
		if index % squad == 0:
			_add_commander()
		var npc := NPCEntity2D.new()
		npc.commander = _commanders[-1]
		npcs.append(npc)
		_place(CharacterBody2D.new(), npc)


func give_role(role: DaisyCommander2D.Role) -> void:
	for commander in _commanders:
		commander.role = role


## In metres.
func get_positions() -> PackedVector3Array:
	return bodies.map(
		func(body: Node2D) -> Vector3:
			return Vector3(body.position.x, 0.0, body.position.y) / Town.PIXELS
	)


func _add_commander() -> void:
	var commander := DaisyCommander2D.new()
	commander.set_field("pause", 0.0)
	add_child(commander, true)
	_commanders.append(commander)
	for _stop in Cast.STOPS:
		var stop := Marker2D.new()
		stop.position = _town.street_point(_random)
		commander.add_child(stop)


func _place(body: CharacterBody2D, child: Node) -> void:
	var collider := CollisionShape2D.new()
	collider.shape = _circle
	body.add_child(collider)
	if child:
		body.add_child(child)
	body.name = "Body%d" % bodies.size()
	body.position = _town.street_point(_random)
	add_child(body)
	bodies.append(body)
