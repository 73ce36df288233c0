extends RefCounted
## Sends the game's sources of influence to the server: DaisyInfluence nodes, and the fading sources
## of `Daisy.add_influence()`.

const NameTable := preload("../protocol/name_table.gd")
const Roster := preload("../runtime/roster.gd")
const Senses := preload("../perception/senses.gd")
const Spatial := preload("../engine/spatial.gd")
const Tables := preload("../protocol/tables.gd")

## Maximum number of fading sources. Beyond it, the oldest is dropped.
const MOST_FADING := 1024


class FadingSource:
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
var _sources: Dictionary[Node, bool] = {}
var _fading: Array[FadingSource] = []


func _init(roster: Roster, senses: Senses, layers: NameTable) -> void:
	_roster = roster
	_senses = senses
	_layers = layers


func set_source(source: Node, is_present: bool) -> void:
	if is_present:
		_sources[source] = true
	else:
		_sources.erase(source)
	is_stale = true


## [param terms] are a strength, a radius and the seconds in which it fades.
func add_fading(layer: StringName, position: Vector3, terms: Array, known_to: StringName) -> void:
	var fading := FadingSource.new()
	fading.layer = layer
	fading.position = position
	fading.strength = terms[0]
	fading.radius = terms[1]
	fading.seconds = terms[2]
	fading.known_to = known_to
	fading.made_at = _roster.now
	_fading.append(fading)
	if _fading.size() > MOST_FADING:
		_fading.pop_front()
	is_stale = true


func add_to(frame: Dictionary) -> void:
	is_stale = false
	_add(frame, -1, Vector3.ZERO, [0.0, 1.0, INF], &"")
	for source in _sources:
		var known_to: StringName = source.known_to
		var bearer := _senses.bodies.member_of(source)
		if bearer and not known_to:
			known_to = bearer.node.faction
		if Spatial.position_of(source).is_finite():
			var terms := [source.strength, source.radius, INF]
			_add(
				frame, _layers.number_of(source.layer), Spatial.position_of(source), terms, known_to
			)
	_forget_faded()
	for fading in _fading:
		_add(
			frame,
			_layers.number_of(fading.layer),
			fading.position,
			_terms_now(fading),
			fading.known_to
		)


func save() -> Array:
	_forget_faded()
	var saved := []
	for fading in _fading:
		var at := fading.position
		saved.append([fading.layer, fading.known_to, at.x, at.y, at.z] + _terms_now(fading))
	return saved


func clear_fading() -> void:
	_fading.clear()
	is_stale = true


func restore(saved: Array) -> void:
	clear_fading()
	for each: Array in saved:
		add_fading(each[0], Vector3(each[2], each[3], each[4]), each.slice(5), each[1])


func _forget_faded() -> void:
	_fading = _fading.filter(
		func(fading: FadingSource) -> bool: return _terms_now(fading)[2] > 0.001
	)


func _terms_now(fading: FadingSource) -> Array:
	var left := fading.made_at + fading.seconds - _roster.now
	return [fading.strength * left / fading.seconds, fading.radius, left]


func _add(frame: Dictionary, layer: int, at: Vector3, terms: Array, known_to: StringName) -> void:
	var row := {"layer": layer, "position": at, "strength": terms[0], "radius": terms[1]}
	row.known_to = _senses.factions.number_of(known_to) if known_to else -1
	row.left = terms[2]
	Tables.add_row(frame, "influences", row)
