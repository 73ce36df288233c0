class_name DaisyMove
extends RefCounted
## What a [DaisyTurnPlayer] has chosen, and why.

enum Outcome {
	FOUND,  ## [member move] is its choice.
	CANCELLED,  ## It was called off, or replaced by another search.
	FAILED,  ## [member reason] says why. It has been printed as an error.
}

## How the search ended.
var outcome := Outcome.CANCELLED
## One of those that the game's [code]moves()[/code] gave, or null.
var move: Variant
## How good it thinks its position is after that, from -1 to 1.
var value := 0.0
## Moves that alpha-beta looked ahead, or Monte Carlo's simulations.
var effort := 0
## In a sentence, for people to read.
var reason := ""


func _to_string() -> String:
	return "%s, since %s" % [move, reason] if outcome == Outcome.FOUND else reason
