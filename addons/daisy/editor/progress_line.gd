@tool
extends RefCounted
## Reads the lines in which Python tells its progress, such as "[ 40%] Installing numpy".


## Returns -1 for any other line.
static func percent_of(line: String) -> int:
	return line.substr(1, 3).to_int() if line.substr(4, 2) == "%]" else -1


static func text_of(line: String) -> String:
	return line.substr(7)
