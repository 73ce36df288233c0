extends RefCounted
## The reply's tables, as declared in the server's [code]world/messages.py[/code].

## Without its sign, the value of each is the size of one element in bytes.
enum { INT = 8, FLOAT = -8, VECTOR = 12 }
enum Event {
	DONE,
	NO_PATH,
	BLOCKED,
	TARGET_LOST,
	INVALID_POSITION,
	INTERRUPTED,
	REPATHED,
	TURNING,
	INTERACTING
}

## As a motion's count: only the speed changes.
const KEEP_ROUTE := -1

const REPLY := {
	"queries": {"row": INT, "ticket": INT, "goal": VECTOR, "reach": FLOAT, "wary": INT},
	"motions": {"row": INT, "trip": INT, "route": INT, "speed": FLOAT, "count": INT},
	"points": {"point": VECTOR},
	"manners": {"row": INT, "priority": FLOAT},
	"events": {"row": INT, "order": INT, "event": INT},
}


## Turns the reply's columns into packed arrays, in place. Returns false if it is malformed.
static func unpack_reply(reply: Dictionary) -> bool:
	for table: String in reply:
		if table == "usec":
			continue
		if not (REPLY.has(table) and reply[table] is Dictionary):
			return false
		if not _unpack_table(reply[table], REPLY[table]):
			return false
	if reply.has("events"):
		for event: int in reply.events.event:
			if event < 0 or event >= Event.size():
				return false
	return reply.get("usec") is int and _motions_fit(reply)


static func _unpack_table(table: Dictionary, columns: Dictionary) -> bool:
	var rows := -1
	for column: String in columns:
		if table.get(column) is not PackedByteArray:
			return false
		var bytes: PackedByteArray = table[column]
		var type: int = columns[column]
		if rows < 0:
			@warning_ignore("integer_division")
			rows = bytes.size() / absi(type)
		if bytes.size() != rows * absi(type):
			return false
		match type:
			INT:
				table[column] = bytes.to_int64_array()
			FLOAT:
				table[column] = bytes.to_float64_array()
			VECTOR:
				table[column] = bytes.to_vector3_array()
	return true


static func _motions_fit(reply: Dictionary) -> bool:
	if not reply.has("motions"):
		return true
	var points: PackedVector3Array = reply.points.point if reply.has("points") else []
	var needed := 0
	for count: int in reply.motions.count:
		if count < KEEP_ROUTE or count == 1 or count > points.size():
			return false
		needed += maxi(count, 0)
	for speed: float in reply.motions.speed:
		if not (speed > 0.0 and speed < INF):
			return false
	for point in points:
		if not point.is_finite():
			return false
	return needed == points.size()
