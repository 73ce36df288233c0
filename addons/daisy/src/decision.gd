class_name DaisyDecision
extends RefCounted
## A choice that an NPC's behaviour has made, and why.

## When, on the clock of [code]Daisy.time[/code].
var time := 0.0
## The name of the part of the behaviour that chose, such as [code]"machine"[/code].
var by := ""
## The state, branch, option, goal, target or place. Empty if nothing could be chosen.
var choice := ""
## Why, in a few words.
var reason := ""
## Each alternative, with why it lost.
var rejected: Dictionary[String, String] = {}


func _to_string() -> String:
	var text := "%s (%s)" % [choice if choice else "nothing", reason]
	for alternative in rejected:
		text += "; not %s (%s)" % [alternative, rejected[alternative]]
	return text
