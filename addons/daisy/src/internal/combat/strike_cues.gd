extends RefCounted
## Counts the cues of one NPC's attack animation. Its animator writes them, and its volley reads.

## Number of cues that the animation is known to have.
var expected := 0
## Number of cues that have come since the wind-up began.
var received := 0


func reset() -> void:
	expected = 0
	received = 0
