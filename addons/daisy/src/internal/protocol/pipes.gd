extends RefCounted
## Reading a child process's output without waiting for it.

## Bytes that one read asks for.
const CHUNK := 1 << 12
## The most reads in one call, so that a process that prints without end cannot hold up the game.
const MAX_READS := 256


## Returns what has arrived. It does not ask for the pipe's length, which on Windows is an error
## once the process has ended.
static func take(pipe: FileAccess) -> PackedByteArray:
	var bytes := PackedByteArray()
	for read in MAX_READS:
		var more := pipe.get_buffer(CHUNK)
		if more.is_empty():
			break
		bytes.append_array(more)
	return bytes
