class_name DaisyKnowledge
extends RefCounted
## A knowledge entry: one thing that an NPC or a [DaisyCommander] has seen, heard, felt or been
## told.
##
## This object is a snapshot, and does not change afterwards. [method NPCEntity.get_knowledge] gives
## the present state.

## The name of the sense that the entry came from, such as [code]&"sight"[/code],
## [code]&"sound"[/code], [code]&"body"[/code], [code]&"damage"[/code], [code]&"object"[/code] or
## one of the game's own.
var sense := &""
## For a sound, its kind, such as [code]&"gunshot"[/code]. For a body that was found,
## [code]&"dead"[/code] or [code]&"unconscious"[/code].
var kind := &""
## The game's own node that the entry is about, such as the player. Null for a sound, and once the
## node is freed.
var subject: Node3D:
	get:
		return _subject if is_instance_valid(_subject) else null
## The faction that [member subject] appeared to have. Empty if the faction is not known.
var faction := &""
## Last known position of the subject or the sound, in global space. For a sound or for damage, the
## position is a guess.
var position := Vector3.ZERO
## The direction in which the subject was moving, or facing if it stood still. For damage, the
## direction from the NPC to the attacker. Zero if there is no direction.
var heading := Vector3.ZERO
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
	get:
		return _reporter if is_instance_valid(_reporter) else null

var _subject: Node3D
var _reporter: Node3D


func _to_string() -> String:
	var words := PackedStringArray([sense])
	if kind:
		words.append("(%s)" % kind)
	if subject:
		words.append("of %s" % subject.name)
	words.append("at %.1v, confidence %.2f" % [position, confidence])
	return " ".join(words)
