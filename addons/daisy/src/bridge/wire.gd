extends RefCounted
## The reply's tables, as declared in the server's [code]world/messages.py[/code]. Each
## travels as its columns end to end, in this order.

## Without its sign, the value of each is the size of one element in bytes.
enum { FLAG = 1, INT = 8, FLOAT = -8, VECTOR = 12 }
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
enum Sense { SIGHT, SOUND, BODY, DAMAGE }
enum Parcel {
	PART,
	GATHER,
	GATHERED,
	SEAL,
	SEALED,
	OPEN,
	OPENED,
	RESTORE,
	RESTORED,
	REFUSED,
	CHECKPOINT,
	WARM_UP,
	CHECKPOINT_NOTES
}
enum Tier { INSPECTED, HIGH, MEDIUM, LOW, MINIMAL }
enum News { UPDATED, NOTICED, LOST, FORGOTTEN, REPORTED }

## Rows in a page, and seconds between two rounds of sensing for one.
const PAGE := 2048
const ROUND := 0.1
## Bytes of one member of a crowd, as a MultiMesh has it.
const INSTANCE := 64
## As a motion's count: only the speed changes.
const KEEP_ROUTE := -1

const KNOWLEDGE := {
	"sense": INT,
	"kind": INT,
	"subject": INT,
	"faction": INT,
	"position": VECTOR,
	"heading": VECTOR,
	"confidence": FLOAT,
	"certain": FLAG,
	"health": FLOAT,
	"threat": FLOAT,
	"amount": FLOAT,
	"row": INT,
	"life": INT,
	"entry": INT,
	"news": INT,
	"age": FLOAT,
	"lasts": FLOAT,
	"in_sight": FLAG,
	"reporter": INT
}
const SOUND_LINES := {"start": VECTOR, "end": VECTOR, "ticket": INT, "most": INT}
const COMMANDS := {
	"row": INT,
	"brief": INT,
	"number": INT,
	"is_new": FLAG,
	"kind": INT,
	"node": INT,
	"place": VECTOR,
	"facing_node": INT,
	"facing": VECTOR,
	"pace": INT,
	"stance": INT,
	"nearest": FLAG,
	"arrival": FLOAT,
	"offset": VECTOR,
	"seconds": FLOAT,
	"fires": FLAG,
	"lethal": FLAG
}
const REPLY := {
	"queries": {"row": INT, "ticket": INT, "goal": VECTOR, "reach": FLOAT, "wary": INT},
	"motions": {"row": INT, "trip": INT, "route": INT, "speed": FLOAT, "count": INT},
	"points": {"point": VECTOR},
	"manners": {"row": INT, "priority": FLOAT},
	"events": {"row": INT, "order": INT, "event": INT},
	"casts": {"page": INT, "count": INT},
	"rays": {"start": VECTOR, "end": VECTOR, "vouches": INT},
	"lamp_rays": {"page": INT, "count": INT},
	"sound_lines": SOUND_LINES,
	"way_queries": SOUND_LINES,
	"knowledge": KNOWLEDGE,
	"moods": {"row": INT, "life": INT, "awareness": INT},
	"pages": {"page": INT},
	"meters":
	{"row": INT, "life": INT, "subject": INT, "level": FLOAT, "rate": FLOAT, "view": FLOAT},
	"watched": KNOWLEDGE,
	"exposures": {"row": INT, "life": INT, "light": FLOAT},
	"noises": {"position": VECTOR, "radius": FLOAT, "kind": INT},
	"mail": {"text": FLAG},
	"commands": COMMANDS,
	"tiers": {"row": INT, "life": INT, "tier": INT},
	"crowd_views": {"crowd": INT, "lane": INT, "count": INT},
	"instances": {"data": FLAG},
	"approaches": {"crowd": INT, "member": INT, "distance": FLOAT},
	"probes": {"row": INT, "ticket": INT, "start": VECTOR, "goal": VECTOR},
	"parcels": {"kind": INT, "number": INT, "count": INT},
	"cargo": {"data": FLAG},
	"answers": {"text": FLAG},
}


## Turns the reply's tables into columns by name, in place. Returns false if it is malformed.
static func unpack_reply(reply: Dictionary) -> bool:
	for table: String in reply:
		if table == "usec" or table == "rest_usec":
			continue
		if not (REPLY.has(table) and reply[table] is PackedByteArray):
			return false
		reply[table] = _unpack_table(reply[table], REPLY[table])
		if reply[table].is_empty():
			return false
	if reply.has("events"):
		for event: int in reply.events.event:
			if event < 0 or event >= Event.size():
				return false
	return (
		reply.get("usec") is int
		and reply.get("rest_usec") is int
		and _motions_fit(reply)
		and _casts_fit(reply)
		and _views_fit(reply)
		and _open_mail(reply)
		and _open_parcels(reply)
	)


## Adds a parcel to a frame.
static func add_parcel(frame: Dictionary, kind: Parcel, contents := PackedByteArray()) -> void:
	if not frame.has("parcels"):
		frame.parcels = {
			"kind": PackedInt64Array(), "number": PackedInt64Array(), "count": PackedInt64Array()
		}
		frame.cargo = {"data": PackedByteArray()}
	frame.parcels.kind.append(kind)
	frame.parcels.number.append(0)
	frame.parcels.count.append(contents.size())
	frame.cargo.data.append_array(contents)


## Gives the table a column of `contents`.
static func _open_parcels(reply: Dictionary) -> bool:
	if not reply.has("parcels"):
		return true
	var cargo: PackedByteArray = reply.cargo.data if reply.has("cargo") else PackedByteArray()
	var contents: Array[PackedByteArray] = []
	var end := 0
	for count: int in reply.parcels.count:
		if count < 0 or count > cargo.size() - end:
			return false
		contents.append(cargo.slice(end, end + count))
		end += count
	reply.parcels.contents = contents
	return true


## Each letter begins with its kind, a row and a brief.
static func _open_mail(reply: Dictionary) -> bool:
	if not reply.has("mail"):
		return true
	var json := JSON.new()
	if json.parse(reply.mail.text.get_string_from_ascii()) != OK or json.data is not Array:
		return false
	for letter: Variant in json.data:
		if not (
			letter is Array and letter.size() > 3 and letter[1] is float and letter[2] is float
		):
			return false
	reply.mail.letters = json.data
	return true


## Empty if the bytes are not whole rows.
static func _unpack_table(bytes: PackedByteArray, columns: Dictionary) -> Dictionary:
	var width := 0
	for type: int in columns.values():
		width += absi(type)
	var table := {}
	if bytes.size() % width != 0:
		return table
	@warning_ignore("integer_division")
	var rows := bytes.size() / width
	var start := 0
	for column: String in columns:
		var type: int = columns[column]
		var part := bytes if columns.size() == 1 else bytes.slice(start, start + rows * absi(type))
		start += part.size()
		match type:
			INT:
				table[column] = part.to_int64_array()
			FLOAT:
				table[column] = part.to_float64_array()
			VECTOR:
				table[column] = part.to_vector3_array()
			FLAG:
				table[column] = part
	return table


static func _casts_fit(reply: Dictionary) -> bool:
	if not reply.has("casts"):
		return true
	var left: int = reply.rays.end.size() if reply.has("rays") else -1
	for count: int in reply.casts.count:
		if count < 0 or count > left:
			return false
		left -= count
	return left == 0


static func _views_fit(reply: Dictionary) -> bool:
	if not reply.has("crowd_views"):
		return true
	var left: int = reply.instances.data.size() if reply.has("instances") else 0
	for count: int in reply.crowd_views.count:
		if count < 0 or count > left:
			return false
		left -= count * INSTANCE
	return left == 0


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
