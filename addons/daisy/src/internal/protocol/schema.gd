# Generated from Daisy's Python declarations. Do not edit it: run `python3 run.py generate`.
extends RefCounted
## The enums and constants that the addon shares with the server.

enum Pace { WALK, RUN }
enum Stance { STAND, CROUCH }
enum Phase { NONE, TRAVEL, REST, TURN, CHANNEL }
enum State { IDLE, EXECUTING, DONE, STUCK }
enum Outcome { PENDING, COMPLETED, STUCK, CANCELLED, REFUSED }
enum Event {
	DONE,
	NO_PATH,
	BLOCKED,
	TARGET_LOST,
	INVALID_POSITION,
	INTERRUPTED,
	REPATHED,
	TURNING,
	INTERACTING,
	NO_WEAPON,
	NO_AMMO,
	OUT_OF_RANGE,
	NO_LINE_OF_FIRE,
	DOOR_LOCKED,
	DOOR_SHUT,
	DOOR_JAMMED,
	DOOR_TOO_NARROW
}
enum DoorState { SHUT, OPENING, OPEN, CLOSING }
enum DoorAction { OPEN_TO_PASS, OPEN, CLOSE, LEAVE_OPEN, FIND_LOCKED }
enum VolleyEnd { NONE, NOT_BEGUN, WOUND_UP, STRUCK }
enum Role { NONE, NPC, TARGET, COMMANDER }
enum Condition { AWAKE, UNCONSCIOUS, DEAD }
enum Relation { ALLIED, NEUTRAL, HOSTILE }
enum Kind { NONE, UNCONSCIOUS, DEAD, FOOTSTEPS, SHOUT }
enum Awareness { UNAWARE, SUSPICIOUS, ALERT, COMBAT }
enum ReportMode { AUTOMATIC, SHOUT, MANUAL }
enum Change { UPDATED, NOTICED, LOST, FORGOTTEN, REPORTED }
enum Tier { INSPECTED, HIGH, MEDIUM, LOW, MINIMAL }
enum Importance { NORMAL, IMPORTANT, PINNED }
enum CallEnding { RETURNED, RAISED, CANCELLED, TIMED_OUT, NOT_LOADED, LOST }
enum LeafResult { SUCCESS, FAILURE, FAULT, INTERRUPTED }
enum ChunkKind {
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
enum BreadcrumbSlot { BINDING, PROGRESS, IS_DEBUGGED, MODULES, EFFORT }
enum Salt { PHASE, PACE, DIRECTION, OFFSET, COLOR, SCHEDULE, SEED }
enum VillageRequest { RESERVE, BEGIN_USE, LIST_USERS, RELEASE, OFFER_JOB, REPORT_JOB }
enum BookingFailure { NOTHING_CHOSEN, OUTDATED, REFUSED }
enum JobPriority { EMERGENCY, ASSIGNED, IDLE }
enum JobNews { TAKEN, ARRIVED, PAUSED, FAILED }
enum PassVerdict {NO_RIVAL, PASSING, SWITCHED_OFF, TOO_EARLY, TOO_SLOW, TOO_NARROW, CORNER_TOO_NEAR}
enum Sense { SIGHT, SOUND, BODY, DAMAGE, OBJECT }
enum OrderKind { NONE, MOVE_TO = 1, WAIT = 2, FOLLOW = 3, INTERACT = 4, LOOK_AT = 5, ATTACK = 6 }
enum OrderFlag {
	HAS_NO_PLACE = 1,
	NEEDS_NODE = 2,
	MOVES = 4,
	KEEPS_UP = 8,
	TOUCHES = 16,
	FACES = 32,
	TURNS = 64,
	ATTACKS = 128,
	MAY_FIRE = 256
}

## The name and the flags of each kind of order, by its number.
const ORDER_KIND_NAMES: Array[StringName] = [
	&"", &"move_to", &"wait", &"follow", &"interact", &"look_at", &"attack"
]
const ORDER_FLAGS: Array[int] = [0, 260, 257, 270, 86, 96, 160]

const VERSION := "0.2.0"
## Maximum size of a frame or a reply, in bytes.
const MAX_MESSAGE := 67108864
## The environment variable that tells the server which port Godot listens on.
const PORT_VARIABLE := "DAISY_PORT"
## The environment variable with the secret that the server has to show.
const TOKEN_VARIABLE := "DAISY_TOKEN"
## The environment variable with the path of the crash breadcrumb, which shows what the server does.
const BREADCRUMB_VARIABLE := "DAISY_TRAIL"
## Size of the crash breadcrumb in bytes.
const BREADCRUMB_SIZE := 1024
## Byte offset in the crash breadcrumb of the line at which a script was last seen.
const BREADCRUMB_TEXT := 40
## Added to the breadcrumb's binding during work that may take long, such as a script's imports.
const LOADING := 281474976710656
## Metres from the origin beyond which nothing is sensed and no order may lead.
const FARTHEST := 10000000.0
## Metres that an NPC may stand from the navmesh and still begin a route where it is.
const START_DISTANCE := 2.0
## Metres above the arrival height that a thing can be and still be interacted with.
const ARM := 0.8
## The slope under which a character counts as upright.
const LEAST_TILT := 0.01
## Seconds for which a detection meter goes on filling without a new look.
const METER_HORIZON := 0.5
## Maximum number of queued events for one script. When the queue is full, the oldest is dropped.
const MAX_EVENTS := 1024
## Seconds for which a sent event is kept for a new server. No checkpoint is older.
const EVENT_MEMORY := 10.0
## How many of an NPC's latest decisions are kept.
const KEPT_DECISIONS := 16
## Numbers for one stop of a route: its position, its facing, and whether it is a waypoint.
const STOP_NUMBERS := 7
## Maximum nesting of lists and dictionaries in a script value.
const VALUE_DEPTH := 16
## Maximum number of items in one list of a script value.
const VALUE_LIST_LENGTH := 262144
## Maximum number of items in a script value, at any depth. A Vector3 counts as three.
const VALUE_ITEMS := 1048576
## Characters of a text that count as one item of a script value.
const VALUE_CHARACTERS_PER_ITEM := 8
## The default for how many background calls run at once.
const BACKGROUND_WORKERS := 4
## The default for how many background calls may wait for a worker.
const BACKGROUND_QUEUE := 64
## The project setting for how many background calls may wait for a worker.
const BACKGROUND_QUEUE_SETTING := "daisy/background_queue"
## The default for the game seconds that a background call takes in lockstep.
const BACKGROUND_LOCKSTEP_TIME := 0.5
## Real seconds in which a worker has to load a function's file, unless the time limit is longer.
const BACKGROUND_LOAD_TIME := 60.0
## Metres between two points of a crowd's route.
const CROWD_SPACING := 0.5
## Groups into which a crowd's distant members are split. One group is redrawn in each frame.
const CROWD_LANES := 4
## 32-bit floats for one instance of a MultiMesh: 12 for its transform and 4 for its colour.
const INSTANCE_FLOATS := 16
## Multiplier of the seed in a crowd's hashed random numbers.
const HASH_SEED := 625341585
## Multiplier of the member's number in a crowd's hashed random numbers.
const HASH_MEMBER := 461845907
## Multiplier of the salt in a crowd's hashed random numbers.
const HASH_SALT := 1663821227
## Multiplier in each mixing round of a crowd's hashed random numbers.
const HASH_MIX := 73244475
## Seconds between two reviews of the jobs, at which their progress is counted and offers made.
const JOB_REVIEW := 0.25
## Game hours for which a job's offer stands, and for which one who let it lapse is passed over.
const JOB_PATIENCE := 1.0
## The event that a villager gets when its smart object is switched off or leaves the tree.
const EVICTED_EVENT := "evicted"
## The event that a villager gets when another joins it at a meeting place.
const JOINED_EVENT := "joined"
## Car lengths along the track within which two cars count as side by side.
const ALONGSIDE := 1.3
## Car lengths, from middle to middle, that a car keeps behind the one that it follows.
const FOLLOWING_GAP := 1.6
## Metres per second below which no car slows down for another.
const CRAWL_SPEED := 2.0
## The ASCII text with which a save begins.
const SAVE_MAGIC := "DAISYSAV"
## The format in which saves are written.
const SAVE_VERSION := 4
## Maximum size of a save in bytes, packed or unpacked. A save has to fit in one message.
const MAX_SAVE := 50331648
## Rows in one part of a save or checkpoint. It divides a page, and packs between two frames.
const PART_ROWS := 64
## The file name extension of a recording.
const RECORDING_SUFFIX := ".daisyrec"
## The name under which the list of a game's GDScript leaves travels, as if it were a file.
const LEAF_CATALOGUE := "The GDScript leaves"
## Seconds after which a GDScript leaf that had a fault is run again. It fails meanwhile.
const LEAF_RETRY_TIME := 3.0
## Name of the bundled server beside an exported game.
const SERVER_BUNDLE := "daisy-server"
## The environment variable that chooses the Python that runs the server.
const PYTHON_VARIABLE := "DAISY_PYTHON"
## The packages that the server runs on.
const SERVER_PACKAGES := ["numpy>=2.0", "msgpack>=1.0", "PyYAML>=6.0"]
## The packages with which an export fetches another system's Python and wheels.
const EXPORT_PACKAGES := ["packaging>=24", "py-rattler>=0.30", "uv>=0.14"]
## The further packages that `daisy run` and `daisy sweep` need.
const COMMAND_PACKAGES := ["tqdm>=4.66"]
## The versions of Python that an exported game can get, from the oldest.
const RUNTIME_VERSIONS := ["3.11", "3.12", "3.13", "3.14"]
## The environment variable in which an export hands on the password of a macOS certificate.
const SIGNING_PASSWORD_VARIABLE := "GODOT_MACOS_CODESIGN_CERTIFICATE_PASSWORD"
## The project setting that lists the packages that a game's scripts need.
const PYTHON_PACKAGES_SETTING := "daisy/python_packages"
## The project setting that lists the data files that a game's scripts read.
const PYTHON_DATA_SETTING := "daisy/python_data"
## Maximum number of characters in all of one character's traits, written as JSON.
const LONGEST_TRAIT_SET := 1024
## A number among a character's traits must be nearer to 0 than this.
const LARGEST_TRAIT := 1000000000
## Maximum number of different sets of traits that the characters of a game may show in all.
const MAX_TRAIT_SETS := 16384
## A motion with this count keeps its route, and changes only its speed.
const KEEP_ROUTE := -1
## Rows in a page, which is the unit in which sensing is spread over ticks.
const PAGE := 2048
## Seconds between two rounds of sensing for one page.
const ROUND := 0.1
## The height of the eyes and ears, as a share of the character's height.
const EYE := 0.93
## Planes that bound one viewer's screen.
const SIDES := 4
## Maximum number of members in one crowd.
const MAX_MEMBERS := 1048576
## Degrees within which an NPC has to face its target before it winds up.
const ATTACK_ANGLE := 15.0
## The number of the first sense that a game declares. Lower numbers are Daisy's own.
const FIRST_GAME_SENSE := 64
## Maximum number of different names of senses that a game may declare while it runs.
const MOST_GAME_SENSES := 64
## Maximum number of live stimuli. Beyond it, those that would fade first are dropped.
const MOST_STIMULI := 4096
## The regular expression that the name of a game's sense has to match.
const SENSE_NAME := "^[a-z][a-z0-9_]*$"

# The names of an enum's members, by value.
const EVENT_NAMES: Array[StringName] = [
	&"done",
	&"no_path",
	&"blocked",
	&"target_lost",
	&"invalid_position",
	&"interrupted",
	&"repathed",
	&"turning",
	&"interacting",
	&"no_weapon",
	&"no_ammo",
	&"out_of_range",
	&"no_line_of_fire",
	&"door_locked",
	&"door_shut",
	&"door_jammed",
	&"door_too_narrow"
]
const SENSE_NAMES: Array[StringName] = [&"sight", &"sound", &"body", &"damage", &"object"]
const KIND_NAMES: Array[StringName] = [&"", &"unconscious", &"dead", &"footsteps", &"shout"]
const WEAPON_TYPE_NAMES: Array[StringName] = [&"melee", &"ranged", &"thrown", &"area"]

## The settings of a profile that travel as movement columns.
const MOVEMENT_SETTINGS: Array[StringName] = [
	&"walk_speed",
	&"run_speed",
	&"crouch_speed",
	&"turn_speed",
	&"radius",
	&"flies",
	&"arrival_distance",
	&"arrival_height",
	&"follow_distance",
	&"interact_reach",
	&"facing_tolerance",
	&"stuck_distance",
	&"stuck_time",
	&"crowd_patience",
	&"opens_doors"
]
