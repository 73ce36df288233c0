class_name DaisyKnowledge
extends RefCounted
## One thing that an NPC or a Commander knows, as it stood when you were given this.
##
## It does not change afterwards. [method NPCEntity.get_knowledge] gives the present state.

## The name of the sense that the entry came from, such as [code]&"sight"[/code],
## [code]&"sound"[/code], [code]&"body"[/code] or [code]&"damage"[/code].
var sense := &""
## A sound's kind, such as [code]&"gunshot"[/code]. For a body, [code]&"dead"[/code] or
## [code]&"unconscious"[/code].
var kind := &""
## The game's own node, such as the player. Null for a sound, and once the node is freed.
var subject: Node3D:
	get:
		return _subject if is_instance_valid(_subject) else null
## The subject's faction as it appeared. Empty if that is not known.
var faction := &""
## The last known position, in global space. For a sound or for damage it is a guess.
var position := Vector3.ZERO
## The way that the subject was going, or facing if it stood still. For damage, the direction from
## the NPC to the attacker. Zero if there is none.
var heading := Vector3.ZERO
## When it was last perceived, on the clock of [code]Daisy.time[/code].
var time := 0.0
## Seconds since it was last perceived, not counting pauses.
var age := 0.0
## How far the entry can be trusted, from 0 to 1. It falls with [member age] unless the subject is
## in sight, and at 0 the entry is forgotten.
var confidence := 0.0
## False for a glimpse or a faint sound.
var is_certain := false
## Whether the NPC has the subject in sight.
var is_in_sight := false
## The subject's apparent health as it was seen, from 0 to 1.
var health := 1.0
## The subject's threat as it was seen.
var threat := 0.0
## For damage, the amount of the last blow.
var amount := 0.0
## Whether it was learnt from another NPC.
var is_reported := false
## The NPC that reported it, or null.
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
