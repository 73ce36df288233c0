class_name DaisyMove
extends RefCounted
## The move that a [DaisyTurnPlayer] has chosen, and why.

## The ways in which a search can end.
enum Outcome {
	FOUND,  ## The search has ended, and [member move] is its choice.
	CANCELLED,  ## The search was called off, or replaced by another.
	FAILED,  ## The search failed. [member reason] says why, and has been printed as an error.
}

## How the search ended.
var outcome := Outcome.CANCELLED
## The chosen move, which is one of those that the game's [code]moves()[/code] gave. It is null if
## none was found.
var move: Variant
## The search's estimate of the player's position after the move, from -1 (lost) to 1 (won).
var value := 0.0
## The number of moves that alpha-beta looked ahead, or of simulations that Monte Carlo played.
var effort := 0
## A sentence that says why the move was chosen, or why none was.
var reason := ""


func _to_string() -> String:
	return "%s, since %s" % [move, reason] if outcome == Outcome.FOUND else reason
