extends Node3D
## Times one side of the benchmark, a whole engine frame at a time. `run.py bench` drives it.
##
## It spawns the guards, orders them all in one frame, waits until all are under way, lets them
## spread out, and then measures.

signal measured(results: Dictionary)

enum Phase { SETTLING, ORDERING, WARMING, MEASURING }

const Core := preload("res://addons/daisy/src/internal/runtime/core.gd")
const CommandedGuard := preload("commanded_guard.gd")
const DaisyGuard := preload("daisy_guard.gd")
const Multitude := preload("multitude.gd")
const Quarry := preload("quarry.gd")
const StockCharacter := preload("stock_character.gd")
const StockGuard := preload("stock_guard.gd")
const Stroller := preload("stroller.gd")
const Thinker := preload("thinker.gd")
const Town := preload("town.gd")

const SETTLING_TICKS := 30
## Positions are sampled this often, outside the timed span.
const SAMPLE_TICKS := 10

## Commanded guards patrol by the guard role, each with a Commander and a route of its own.
@export_enum("stock", "daisy", "commanded") var side := "daisy"
## Plain nodes avoid nobody. Characters have gravity and avoidance.
@export_enum("plain", "character") var body := "plain"
@export var count := 1000
## Commanded guards that share a Commander and its route.
@export var squad := 1
## Adds a camera at street level, and pins one guard, so that every tier has its NPCs.
@export var has_viewer := false
## Members of a crowd without nodes.
@export var crowd := 0
@export var targets := 16
## Makes every second guard of Daisy's hostile to the others.
@export var two_factions := false
## Makes the targets neutral, so that guards notice them and walk on.
@export var at_peace := false
## Writes down when each target comes into each guard's view, and when it is noticed. That is slow.
@export var audit := false
## Asks how long the designer's tools have worked.
@export var times_tools := false
## Adds a turn player that searches all the time.
@export var searches := false
@export var warming_ticks := 600
@export var measuring_ticks := 1200

var _guards: Array[Node3D] = []
var _bodies: Array[Node3D] = []
var _quarries: Array[Node3D] = []
var _multitude: Multitude
var _in_view: Dictionary[Vector2i, bool] = {}
var _capsule := CapsuleShape3D.new()
var _profile := DaisyProfile.new()
var _positions := PackedVector3Array()
var _phase := Phase.SETTLING
var _ticks := 0
var _began := PackedInt64Array([0, 0, 0, 0])
var _results := {"ordering": [], "ticks": [], "metres": 0.0, "in_view": 0, "audit": []}

@onready var _town: Town = $Town


func _ready() -> void:
	get_tree().physics_frame.connect(_on_frame)
	if side == "stock":
		Core.current.stop()
		get_node("/root/Daisy").process_mode = PROCESS_MODE_DISABLED
	_results.polygons = _town.navigation_mesh.get_polygon_count()
	_results.godot_bytes = -OS.get_static_memory_usage()
	_capsule.radius = _profile.radius
	_capsule.height = _profile.height
	_profile.avoidance = body == "character"
	if at_peace:
		Daisy.world.set_relation(&"npc", &"player", DaisyRelation.NEUTRAL)
	for index in targets:
		var quarry := Quarry.new(_town, index)
		if side != "stock":
			quarry.target = DaisyTarget.new()
			quarry.add_child(quarry.target)
		add_child(quarry)
		_quarries.append(quarry)
	var began := Time.get_ticks_usec()
	for index in count:
		_spawn(index)
	_results.spawn_usec = Time.get_ticks_usec() - began
	if crowd > 0:
		_multitude = Multitude.new()
		_multitude.fill(_town, crowd)
		add_child(_multitude)
	if searches:
		_results.searches = []
		add_child(Thinker.new(_results.searches))
	if has_viewer:
		var stroller := Stroller.new()
		stroller.town = _town
		add_child(stroller)
		if side != "stock" and count > 0:
			_guards[0].importance = NPCEntity.Importance.PINNED


func _spawn(index: int) -> void:
	var guard: Node3D
	if side != "stock":
		guard = (
			CommandedGuard.new() as Node3D if side == "commanded" else DaisyGuard.new() as Node3D
		)
		guard.profile = _profile
		guard.faction = &"rebels" if two_factions and index % 2 else &"npc"
		if index % squad != 0:
			guard.commander = _guards[-1].commander
		if audit:
			guard.noticed.connect(_on_noticed.bind(index))
	else:
		guard = StockGuard.new() if body == "plain" else StockCharacter.new() as Node3D
		guard.eyes = StockGuard.Eyes.new(_quarries)
		guard.look_in = StockGuard.Eyes.PERIOD * index / count
	var root := guard
	if body == "character":
		if side != "stock":
			root = CharacterBody3D.new()
			root.add_child(guard)
		var collider := CollisionShape3D.new()
		collider.shape = _capsule
		collider.position.y = _capsule.height / 2.0
		root.add_child(collider)
		root.collision_layer = 2
	guard.random.seed = index
	guard.town = _town
	root.position = _town.street_point(guard.random)
	add_child(root)
	_guards.append(guard)
	_bodies.append(root)
	_positions.append(root.position)


func _on_frame() -> void:
	var sample := _sample()
	_ticks += 1
	var is_ordering := _phase == Phase.SETTLING and _ticks == SETTLING_TICKS
	match _phase:
		Phase.ORDERING:
			_results.ordering.append(sample)
			if _are_all_under_way():
				_enter(Phase.WARMING)
		Phase.WARMING when _ticks >= warming_ticks:
			_walked()
			_results.trips = -_total(&"trips")
			_results.sightings = -_total(&"sightings")
			_results.rays = -(Core.current as Core).senses.caster.total
			_results.parts = (Core.current as Core).tiers.budget.totals.duplicate()
			_results.tiers = [0, 0, 0, 0, 0]
			if _multitude:
				_multitude.start_counting()
				_results.crowd = _multitude.work
			_results.tools_usec = 0
			_count_tools(-1)
			_enter(Phase.MEASURING)
		Phase.MEASURING:
			_results.ticks.append(sample)
			if _ticks % SAMPLE_TICKS == 0:
				_results.metres += _walked()
				_results.in_view += _count_in_view()
				for tier: int in NPCEntity.Tier.values():
					_results.tiers[tier] += Daisy.get_tier_count(tier)
				if _multitude:
					_multitude.take_sample()
			if audit:
				_note_who_comes_into_view()
			if _ticks >= measuring_ticks:
				_finish()
	_began = _counters()
	if is_ordering:
		_enter(Phase.ORDERING)
		for guard in _guards:
			guard.set_off()


## Microseconds since the start: on the clock, asleep for other threads, in Python, on the worker.
func _counters() -> PackedInt64Array:
	var core: Core = Core.current
	var slept := core.bridge.slept_usec + core.paths.slept_usec
	return [Time.get_ticks_usec(), slept, core.python_usec, core.paths.worker.worked_usec]


func _sample() -> Array[int]:
	var now := _counters()
	return [now[0] - _began[0], now[1] - _began[1], now[2] - _began[2], now[3] - _began[3]]


func _enter(phase: Phase) -> void:
	_phase = phase
	_ticks = 0


func _are_all_under_way() -> bool:
	for index in count:
		if _bodies[index].position.distance_to(_positions[index]) < 0.04:
			return false
	return _multitude == null or _multitude.is_populated


func _walked() -> float:
	var metres := 0.0
	for index in count:
		metres += _bodies[index].position.distance_to(_positions[index])
		_positions[index] = _bodies[index].position
	return metres


func _count_in_view() -> int:
	var pairs := 0
	if side == "stock":
		for guard in _guards:
			pairs += guard.eyes.in_view
		return pairs
	for quarry: Quarry in _quarries:
		for npc: NPCEntity in (Core.current as Core).senses.knowledge_cache.meters_on(quarry):
			pairs += int(npc.get_view(quarry) > 0.0)
	return pairs


func _note_who_comes_into_view() -> void:
	var now: Dictionary[Vector2i, bool] = {}
	for index in targets:
		for npc: DaisyGuard in _quarries[index].target.get_watchers():
			var pair := Vector2i(npc.random.seed, index)
			now[pair] = true
			if not _in_view.has(pair) and _ticks > 1:
				_results.audit.append(["in_view", pair.x, pair.y, _ticks])
	_in_view = now


func _on_noticed(entry: DaisyKnowledge, guard: int) -> void:
	if _phase == Phase.MEASURING and entry.sense == &"sight":
		_results.audit.append(["noticed", guard, _quarries.find(entry.subject), _ticks])


func _total(counter: StringName) -> int:
	var total := 0
	for guard in _guards:
		total += guard.get(counter) if counter in guard else 0
	return total


## Adds or subtracts the time that the designer's tools have taken so far, on both sides.
func _count_tools(times: int) -> void:
	if times_tools:
		var attendant := (Core.current as Core).debug_service
		var ours := attendant.usec
		var theirs: int = await attendant.ask(attendant.DebugQuestion.make_cost()).answered
		_results.tools_usec += times * (ours + theirs)


func _finish() -> void:
	get_tree().physics_frame.disconnect(_on_frame)
	await _count_tools(1)
	_results.trips += _total(&"trips")
	_results.sightings += _total(&"sightings")
	_results.rays += (Core.current as Core).senses.caster.total
	var parts := {}
	for part: String in Core.Part:
		var index: int = Core.Part[part]
		var usec := (Core.current as Core).tiers.budget.totals[index] - _results.parts[index] as int
		parts[part.to_lower()] = usec / 1000.0 / measuring_ticks
	_results.parts = parts
	_results.failures = _total(&"failures")
	_results.godot_bytes += OS.get_static_memory_usage()
	_results.server_bytes = resident_bytes(Core.current.bridge.pid)
	measured.emit(_results)
	get_tree().quit()


## 0 where the system has no `ps`.
static func resident_bytes(pid: int) -> int:
	var printed := []
	if pid == 0 or OS.get_name() == "Windows":
		return 0
	OS.execute("ps", ["-o", "rss=", "-p", str(pid)], printed)
	return int(str(printed[0]).strip_edges()) * 1024
