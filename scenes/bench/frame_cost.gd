extends "real_time.gd"
## One round of `run.py bench`: times the empty town, then stock guards in it, and then Daisy's
## NPCs.

## Metres within which an NPC in view should keep its avoidance.
const NEAR := 40.0
## Seconds between two samples of the distance walked.
const SAMPLE := 1.0

@export var stock_count := 100
@export var ticks := 180
## Times by the clock on the wall, as on a system that does not tell the processor time.
@export var uses_wall_clock := false


func _ready() -> void:
	_clock.has_processor_time = _clock.has_processor_time and not uses_wall_clock
	await _set_up()
	var empty := await _clock.measure(ticks >> 1)
	var bystanders := _add_cast()
	var stock := _add_cast()
	stock.add_stock(stock_count, has_bodies, bystanders.add_bystanders(4))
	await _wait(1.0)
	var figures := {"processor_time": _clock.has_processor_time, "empty": [empty.x, empty.y]}
	figures.stock = await _measure(stock, empty)
	stock.free()
	if is_battle:
		bystanders.free()
	var cast := _add_npcs()
	cast.give_role(_get_role())
	await _wait(minf(ticks / 60.0, 4.0) + count / 500.0)
	var parts: PackedInt64Array = Core.current.tiers.budget.totals.duplicate()
	figures.daisy = await _measure(cast, empty)
	figures.parts = {}
	for part: String in Core.Part:
		var usec: int = Core.current.tiers.budget.totals[Core.Part[part]] - parts[Core.Part[part]]
		figures.parts[part.to_lower()] = usec / 1000.0 / ticks
	figures.demoted = cast.npcs.filter(_has_lost_avoidance).size()
	measured.emit(figures)
	get_tree().quit()


## The positions are sampled outside the timed spans.
func _measure(cast: Node, empty: Vector2) -> Dictionary:
	var spent := Vector2.ZERO
	var metres := 0.0
	var hits: int = cast.hits
	var left := ticks
	while left > 0:
		var span := mini(left, roundi(SAMPLE * Engine.physics_ticks_per_second))
		var starts: PackedVector3Array = cast.get_positions()
		spent += (await _clock.measure(span) - empty) * span
		var ends: PackedVector3Array = cast.get_positions()
		for index in ends.size():
			metres += starts[index].distance_to(ends[index])
		left -= span
	var seconds := ticks / float(Engine.physics_ticks_per_second)
	return {
		"main": spent.x / ticks,
		"in_all": spent.y / ticks,
		"speed": metres / seconds / cast.bodies.size(),
		"hits": (cast.hits - hits) / seconds
	}


func _has_lost_avoidance(npc: Node) -> bool:
	return has_camera and _is_in_view(npc) and npc.tier > NPCEntity.Tier.MEDIUM


func _is_in_view(npc: Node) -> bool:
	var feet: Vector3 = npc.global_position
	return feet.distance_to(_camera.global_position) < NEAR and _camera.is_position_in_frustum(feet)
