extends RefCounted
## Tells the server what the game has put on the influence maps: nodes, and marks that fade.

const NameTable := preload("../protocol/name_table.gd")
const Roster := preload("../runtime/roster.gd")
const Senses := preload("../perception/senses.gd")
const Tables := preload("../protocol/tables.gd")

## Beyond that many marks, the oldest is dropped.
const MOST_MARKS := 1024


class AttackTarget:
	var layer: StringName
	var position: Vector3
	var strength: float
	var radius: float
	var known_to: StringName
	var made_at: float
	var seconds: float


var is_stale := false

var _roster: Roster
var _senses: Senses
var _layers: NameTable
var _sources: Dictionary[Node3D, bool] = {}
var _marks: Array[AttackTarget] = []


func _init(roster: Roster, senses: Senses, layers: NameTable) -> void:
	_roster = roster
	_senses = senses
	_layers = layers


func set_source(source: Node3D, is_present: bool) -> void:
	if is_present:
		_sources[source] = true
	else:
		_sources.erase(source)
	is_stale = true


## [param terms] are a strength, a radius and the seconds in which it fades.
func add_mark(layer: StringName, position: Vector3, terms: Array, known_to: StringName) -> void:
	var mark := AttackTarget.new()
	mark.layer = layer
	mark.position = position
	mark.strength = terms[0]
	mark.radius = terms[1]
	mark.seconds = terms[2]
	mark.known_to = known_to
	mark.made_at = _roster.now
	_marks.append(mark)
	if _marks.size() > MOST_MARKS:
		_marks.pop_front()
	is_stale = true


func add_to(frame: Dictionary) -> void:
	is_stale = false
	_add(frame, -1, Vector3.ZERO, [0.0, 1.0, INF], &"")
	for source in _sources:
		var known_to: StringName = source.known_to
		var bearer := _senses.bodies.member_of(source)
		if bearer and not known_to:
			known_to = bearer.node.faction
		if source.global_position.is_finite():
			var terms := [source.strength, source.radius, INF]
			_add(frame, _layers.number_of(source.layer), source.global_position, terms, known_to)
	_forget_faded()
	for mark in _marks:
		_add(frame, _layers.number_of(mark.layer), mark.position, _terms_now(mark), mark.known_to)


func save() -> Array:
	_forget_faded()
	var saved := []
	for mark in _marks:
		var at := mark.position
		saved.append([mark.layer, mark.known_to, at.x, at.y, at.z] + _terms_now(mark))
	return saved


func clear_marks() -> void:
	_marks.clear()
	is_stale = true


func restore(saved: Array) -> void:
	clear_marks()
	for each: Array in saved:
		add_mark(each[0], Vector3(each[2], each[3], each[4]), each.slice(5), each[1])


func _forget_faded() -> void:
	_marks = _marks.filter(func(mark: AttackTarget) -> bool: return _terms_now(mark)[2] > 0.001)


func _terms_now(mark: AttackTarget) -> Array:
	var left := mark.made_at + mark.seconds - _roster.now
	return [mark.strength * left / mark.seconds, mark.radius, left]


func _add(frame: Dictionary, layer: int, at: Vector3, terms: Array, known_to: StringName) -> void:
	var row := {"layer": layer, "position": at, "strength": terms[0], "radius": terms[1]}
	row.known_to = _senses.factions.number_of(known_to) if known_to else -1
	row.left = terms[2]
	Tables.add_row(frame, "influences", row)
