extends RefCounted
## Packs the bytes of a save while there is no server. Otherwise the server's
## [code]envelope.py[/code] packs them, and it always reads them.

const Msgpack := preload("../protocol/msgpack.gd")
const Schema := preload("../protocol/schema.gd")

const MAGIC := Schema.SAVE_MAGIC
const VERSION := Schema.SAVE_VERSION


static func seal(scene_state: PackedByteArray, parts: Array[PackedByteArray]) -> PackedByteArray:
	var body := Msgpack.new().encode({"register": scene_state, "parts": parts})
	var packed := body.compress(FileAccess.COMPRESSION_DEFLATE)
	var digest := HashingContext.new()
	digest.start(HashingContext.HASH_SHA256)
	digest.update(packed)
	var numbers := PackedInt32Array([VERSION, body.size()]).to_byte_array()
	return MAGIC.to_ascii_buffer() + numbers + digest.finish() + packed
