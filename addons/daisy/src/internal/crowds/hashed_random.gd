extends RefCounted
## Random numbers that depend only on a seed and an index, as in the server's
## [code]crowds.py[/code].

const Schema := preload("../protocol/schema.gd")

const WORD := 0xFFFFFFFF


## Returns a number from 0 to 1. Each [param salt] gives an independent one.
static func draw(from_seed: int, member: int, salt: int) -> float:
	var mixed := (
		(from_seed * Schema.HASH_SEED + member * Schema.HASH_MEMBER + salt * Schema.HASH_SALT)
		& WORD
	)
	mixed = ((mixed >> 16) ^ mixed) * Schema.HASH_MIX & WORD
	mixed = ((mixed >> 16) ^ mixed) * Schema.HASH_MIX & WORD
	return ((mixed >> 16) ^ mixed) / float(WORD + 1)
