class_name DaisyKnowledge
extends RefCounted
## A knowledge entry: one thing that an NPC or a [DaisyCommander] has seen, heard, felt or been
## told.
##
## This object is a snapshot, and does not change afterwards. [method NPCEntity.get_knowledge] gives
## the present state.
## [codeblock]
## var entry := npc.get_knowledge_of(player)
## if entry and not entry.is_in_sight:
##     print("Last seen at %s, %.1f s ago" % [entry.position, entry.age])
## [/codeblock]
## In 2D, each point of this class is a [Vector2] in pixels, and each node a [Node2D]. Their
## declared types stay the 3D ones, so in typed 2D code use the properties that end in
## [code]_2d[/code].

const _Pixels := preload("internal/engine/2d/pixels.gd")

## The name of the sense that the entry came from, such as [code]&"sight"[/code],
## [code]&"sound"[/code], [code]&"body"[/code], [code]&"damage"[/code], [code]&"object"[/code] or
## one of the game's own.
var sense := &""
## For a sound, a suspicious object or a stimulus, its kind, such as [code]&"gunshot"[/code]. For a
## body that was found, [code]&"dead"[/code] or [code]&"unconscious"[/code].
var kind := &""
## The game's own node that the entry is about, such as the player. Null for a sound, and once the
## node is freed.
var subject: Node3D:
	get = _get_subject
## The faction that [member subject] appeared to have. Empty if the faction is not known.
var faction := &""
## Last known position of the subject or the sound, in global space. For a sound or for damage, the
## position is a guess.
var position: Vector3:
	get = _get_position,
	set = _set_position
## The direction in which the subject was moving, or facing if it was slower than 0.2 m/s. For
## damage, the direction from the NPC to the attacker. Zero if there is no direction.
var heading: Vector3:
	get = _get_heading,
	set = _set_heading
## Game time in seconds at which the subject or the sound was last perceived, on the clock of
## [code]Daisy.time[/code].
var time := 0.0
## Seconds since the subject or the sound was last perceived, not counting pauses.
var age := 0.0
## How far the entry can be trusted, from 0 to 1. Confidence falls with [member age] unless the
## subject is in sight, and at 0 the entry is forgotten.
var confidence := 0.0
## Whether the NPC is sure of what it perceived. False for a glimpse that has not filled the
## detection meter, and for a faint sound.
var is_certain := false
## Whether the NPC has the subject in sight.
var is_in_sight := false
## The subject's apparent health when it was seen, from 0 to 1. See
## [member DaisyTarget.apparent_health].
var health := 1.0
## How dangerous the subject looked when it was seen, where light infantry is 1. See
## [member DaisyTarget.threat].
var threat := 0.0
## The traits that the subject showed when it was seen, by name. Empty for a sound and for damage.
## See [member DaisyTarget.traits].
var traits := {}
## For an entry about damage, the hit points of the last hit.
var amount := 0.0
## Whether the entry was learnt from another NPC's report, and not perceived at first hand.
var is_reported := false
## The NPC that reported the entry. Null if the entry was perceived at first hand, and once that NPC
## is freed.
var reporter: Node3D:
	get = _get_reporter
## [member position] as a [Vector2] in pixels, for 2D.
var position_2d: Vector2:
	get:
		return _Pixels.of(_position)
## [member heading] as a [Vector2], for 2D.
var heading_2d: Vector2:
	get:
		return _Pixels.direction_of(_heading)
## [member subject] as a [Node2D], or null in 3D.
var subject_2d: Node2D:
	get:
		return _get_subject() as Node2D
## [member reporter] as a [Node2D], or null in 3D.
var reporter_2d: Node2D:
	get:
		return _get_reporter() as Node2D

# The points are kept in metres, whichever way the game reads them.
var _is_2d := false
var _position := Vector3.ZERO
var _heading := Vector3.ZERO
var _subject: Node
var _reporter: Node


func _to_string() -> String:
	var words := PackedStringArray([sense])
	if kind:
		words.append("(%s)" % kind)
	if is_instance_valid(_subject):
		words.append("of %s" % _subject.name)
	words.append("at %.1v, confidence %.2f" % [_get_position(), confidence])
	return " ".join(words)


func _get_position() -> Variant:
	return _choose(_position, position_2d)


func _set_position(value: Vector3) -> void:
	_position = value


func _get_heading() -> Variant:
	return _choose(_heading, heading_2d)


func _set_heading(value: Vector3) -> void:
	_heading = value


func _get_subject() -> Variant:
	return _subject if is_instance_valid(_subject) else null


func _get_reporter() -> Variant:
	return _reporter if is_instance_valid(_reporter) else null


func _choose(in_3d: Variant, in_2d: Variant) -> Variant:
	return in_2d if _is_2d else in_3d
