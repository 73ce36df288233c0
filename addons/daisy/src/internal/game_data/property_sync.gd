extends RefCounted
## Keeps one DaisyBinding's property and blackboard key in step.

const FairPlay := preload("fair_play.gd")
const Member := preload("../runtime/member.gd")
const Values := preload("../scripting/values.gd")

const HOSTILE := (
	"it would read %s, who is hostile. NPCs may only know what they perceive: "
	+ "show it in that character's Traits"
)
const NUMBERS: Array[Variant.Type] = [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]
const TEXTS: Array[Variant.Type] = [TYPE_STRING, TYPE_STRING_NAME]

## The time at which the two are next compared.
var due_at := 0.0

var _binding: Node
var _source: Node
var _path: NodePath
var _key: StringName
var _member: Member
var _reads: bool
var _writes: bool
var _initial: Variant  # the property's value at the start, to which a removed key resets it
var _has_begun := false
var _last_property: Variant
var _last_value: Variant  # of the key
var _fault := ""


func _init(binding: Node, source: Node, keeper: Node, reads: bool, writes: bool) -> void:
	_binding = binding
	_source = source
	_path = NodePath(binding.property)
	_key = binding._get_key()
	_member = FairPlay.member_of(keeper)
	_reads = reads
	_writes = writes
	_initial = source.get_indexed(_path)
	if writes:
		keeper.blackboard.changed.connect(_on_board_changed)


## A waiting event makes it due too, so that the behaviour reacts to the event with fresh values.
func is_due(now: float) -> bool:
	return now >= due_at or _member.get_script_state().events.has_any()


## If both have changed, the property wins.
func compare() -> void:
	if not is_instance_valid(_source) or _member.row < 0:
		return
	var board := _member.get_script_state().board
	var value: Variant = board.get_value(_key)
	var property: Variant = _read() if _reads else null
	var is_readable := _reads and _may_read()
	var has_changed := not (_has_begun and _is_same(property, _last_property))
	if is_readable and (has_changed or not _writes):
		if not _is_same(property, value) and _can_store(property):
			board.set_value(_key, property)
	elif _writes and not _is_same(value, _last_value):
		_write(_initial if value == null else value)
		if is_readable and not _is_same(_read(), value):  # a setter may have clamped it
			board.set_value(_key, _read())
	if is_instance_valid(_source):
		_has_begun = _has_begun or is_readable
		_last_property = _read() if _reads else null
		_last_value = board.get_value(_key)


func _read() -> Variant:
	var value: Variant = _source.get_indexed(_path)
	if _binding.step > 0.0 and value is float:
		return snappedf(value, _binding.step)
	if _binding.step > 0.0 and (value is Vector3 or value is Vector2):
		return value.snappedf(_binding.step)
	if typeof(value) == TYPE_OBJECT and not is_instance_valid(value):
		return null
	return value.duplicate(true) if value is Array or value is Dictionary else value


## A path such as "target:health" may lead to a hostile too, so each node along it counts.
func _may_read() -> bool:
	var holder: Variant = _source
	for part in _binding.property.split(":"):
		if not (is_instance_valid(holder) and holder is Object):
			break
		var hostile := FairPlay.find_hostile(holder, _member)
		if hostile:
			_report(HOSTILE % hostile)
		if hostile or FairPlay.is_undecided(holder, _member):
			return false
		holder = holder.get(part)
	return true


func _can_store(value: Variant) -> bool:
	var fault := Values.fault_of(value, _member.is_2d)
	if fault:
		_report("a blackboard cannot hold %s. Bind a part of it, as in 'velocity:x'" % fault)
	return fault.is_empty()


func _write(value: Variant) -> void:
	var old: Variant = _source.get_indexed(_path)
	var type := typeof(old)
	if value is DaisyKnowledge and type in [TYPE_VECTOR3, TYPE_VECTOR2]:
		value = value._get_position()
	if _are_alike(type, typeof(value)):
		_source.set_indexed(_path, type_convert(value, type))
	elif type == TYPE_ARRAY and value is Array:
		var typed: Array = old.duplicate()
		typed.assign(value)
		_source.set_indexed(_path, typed)
	elif type in [TYPE_NIL, typeof(value)] or (type == TYPE_OBJECT and value == null):
		_source.set_indexed(_path, value)
	else:
		_report("the key holds '%s', and the property takes a %s" % [value, type_string(type)])


func _is_same(one: Variant, other: Variant) -> bool:
	if _are_alike(typeof(one), typeof(other)):
		return type_convert(one, typeof(other)) == other and type_convert(other, typeof(one)) == one
	return typeof(one) == typeof(other) and one == other


func _are_alike(one: Variant.Type, other: Variant.Type) -> bool:
	return (one in NUMBERS and other in NUMBERS) or (one in TEXTS and other in TEXTS)


func _report(fault: String) -> void:
	if fault.left(12) != _fault.left(12):
		var parts := [_source.name, _binding.property, _key, _member.get_title(), fault]
		push_error("Daisy: %s.%s is not bound to the key %s of %s: %s." % parts)
	_fault = fault


func _on_board_changed(key: StringName, _value: Variant) -> void:
	if key == _key:
		due_at = 0.0
