@warning_ignore("missing_tool")
extends DaisyNavRegion
## Builds a level from a seed: walls with doorways, decks with ramps, stairs or no way up, a closed
## pen, clutter, a road and some mud. The region then bakes itself.

const Block := preload("../parts/block.gd")

const HALF := 18.0
const DECK := Color(0.72, 0.6, 0.41)
const WOOD := Color(0.65, 0.46, 0.25)

@export var level_seed := 1

var _random := RandomNumberGenerator.new()


func _ready() -> void:
	_random.seed = level_seed
	_box(Transform3D.IDENTITY, Vector3(0, -0.5, 0), Vector3(2 * HALF, 1, 2 * HALF)).color = Color(
		0.44, 0.56, 0.35
	)
	for wall in 3:
		_wall(_somewhere(8.0))
	for deck in 4:
		_deck(_somewhere(12.0), deck)
	var pen := _somewhere(14.0)
	for side in 4:
		_box(
			pen.rotated_local(Vector3.UP, side * PI / 2), Vector3(0, 0.6, 2), Vector3(4.2, 1.2, 0.2)
		)
	for thing in 25:
		var size := Vector3(_between(0.2, 2), _between(0.1, 2), _between(0.2, 2))
		_box(_somewhere(HALF - 1), Vector3.UP * size.y / 2, size).color = WOOD
	for kind: DaisyArea.Kind in [DaisyArea.Kind.ROAD, DaisyArea.Kind.MUD]:
		var area := DaisyArea.new()
		area.kind = kind
		area.transform = _somewhere(12.0)
		area.size = Vector3(_between(3, 20), 3, _between(3, 8))
		add_child(area)


func _wall(place: Transform3D) -> void:
	var x := -12.0
	while x < 10.0:
		var length := _between(3, 8)
		var doorway := _between(1.2, 2.2)
		_box(place, Vector3(x + length / 2, 1.5, 0), Vector3(length, 3, 0.3))
		_box(place, Vector3(x + length + doorway / 2, 2.65, 0), Vector3(doorway, 0.7, 0.3))
		x += length + doorway


func _deck(place: Transform3D, number: int) -> void:
	var height := _between(0.8, 3.0)
	var width := _between(1.6, 3.0)
	_box(place, Vector3(-2.5, height - 0.15, 0), Vector3(5, 0.3, 5)).color = DECK
	if number % 2 == 0:
		var angle := deg_to_rad(_between(12, 38))
		var length := height / sin(angle)
		var top := place.translated_local(Vector3.UP * height).rotated_local(Vector3.BACK, -angle)
		_box(top, Vector3(length / 2, -0.1, 0), Vector3(length, 0.2, width)).color = DECK
	elif number == 1 or _random.randf() < 0.5:
		var count := ceili(height / _between(0.15, 0.3))
		var tread := _between(0.3, 0.5)
		for step in range(1, count):
			var size := Vector3(tread, height * (count - step) / count, width)
			_box(place, Vector3((step - 0.5) * tread, size.y / 2, 0), size).color = DECK


func _box(place: Transform3D, at: Vector3, size: Vector3) -> Block:
	var block := Block.new()
	block.transform = place.translated_local(at)
	block.size = size
	add_child(block)
	return block


func _somewhere(within: float) -> Transform3D:
	var origin := Vector3(_between(-within, within), 0, _between(-within, within))
	return Transform3D(Basis(Vector3.UP, _between(0, TAU)), origin)


func _between(low: float, high: float) -> float:
	return _random.randf_range(low, high)
