class_name DaisyDecision
extends RefCounted
## A choice that an NPC's behaviour has made, and why.

## Game time of the decision in seconds, on the clock of [code]Daisy.time[/code].
var time := 0.0
## Name of the part of the behaviour that made the decision, such as [code]"machine"[/code].
var by := ""
## Name of the state, branch, option, goal, target or place that was chosen. Empty if nothing could
## be chosen.
var choice := ""
## The reason for [member choice], in a few words for people to read.
var reason := ""
## Maps each alternative that was not chosen to the reason why it lost.
var rejected: Dictionary[String, String] = {}


func _to_string() -> String:
	var text := "%s (%s)" % [choice if choice else "nothing", reason]
	for alternative in rejected:
		text += "; not %s (%s)" % [alternative, rejected[alternative]]
	return text
