extends RefCounted
## Chance that depends on only a seed and a number, as in the server's [code]crowds.py[/code].

const WORD := 0xFFFFFFFF


## From 0 to 1. Each [param salt] gives another.
static func draw(from_seed: int, member: int, salt: int) -> float:
	var mixed := (from_seed * 0x2545F491 + member * 0x1B873593 + salt * 0x632BE5AB) & WORD
	mixed = ((mixed >> 16) ^ mixed) * 0x45D9F3B & WORD
	mixed = ((mixed >> 16) ^ mixed) * 0x45D9F3B & WORD
	return ((mixed >> 16) ^ mixed) / float(WORD + 1)
