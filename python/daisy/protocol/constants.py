"""Constants that both sides use. Each that has a docstring is in the addon's `schema.gd` too.

Set-up code imports this module before numpy is installed, so it uses only the standard library.
"""

from enum import IntEnum

# The connection.

MAX_MESSAGE = 64 << 20
"""Maximum size of a frame or a reply, in bytes."""

PORT_VARIABLE = "DAISY_PORT"
"""The environment variable that tells the server which port Godot listens on."""

TOKEN_VARIABLE = "DAISY_TOKEN"
"""The environment variable with the secret that the server has to show."""

BREADCRUMB_VARIABLE = "DAISY_TRAIL"
"""The environment variable with the path of the crash breadcrumb, which shows what the server
does."""

BREADCRUMB_SIZE = 1024
"""Size of the crash breadcrumb in bytes."""


class BreadcrumbSlot(IntEnum):
    """The 64-bit numbers with which the crash breadcrumb begins."""

    BINDING = 0  # of the running script, negated for an NPC's behaviour
    PROGRESS = 1  # how many pieces of work have begun
    IS_DEBUGGED = 2
    MODULES = 3  # how many are loaded, which shows that a long import is getting on
    EFFORT = 4  # microseconds for which the system has let the server run


BINDING_SLOT, PROGRESS_SLOT = (
    BreadcrumbSlot.BINDING.value,
    BreadcrumbSlot.PROGRESS.value,
)  # for hot loops

BREADCRUMB_TEXT = 8 * len(BreadcrumbSlot)
"""Byte offset in the crash breadcrumb of the line at which a script was last seen."""

LOADING = 1 << 48
"""Added to the breadcrumb's binding during work that may take long, such as a script's imports."""

# Space and senses.

FARTHEST = 1e7
"""Metres from the origin beyond which nothing is sensed and no order may lead."""

START_DISTANCE = 2.0
"""Metres that an NPC may stand from the navmesh and still begin a route where it is."""

ARM = 0.8
"""Metres above the arrival height that a thing can be and still be interacted with."""

LEAST_TILT = 0.01
"""The slope under which a character counts as upright."""

METER_HORIZON = 0.5
"""Seconds for which a detection meter goes on filling without a new look."""

# Scripts.

MAX_EVENTS = 1024
"""Maximum number of queued events for one script. When the queue is full, the oldest is dropped."""

EVENT_MEMORY = 10.0
"""Seconds for which a sent event is kept for a new server. No checkpoint is older."""

KEPT_DECISIONS = 16
"""How many of an NPC's latest decisions are kept."""

STOP_NUMBERS = 7
"""Numbers for one stop of a route: its position, its facing, and whether it is a waypoint."""

VALUE_DEPTH = 16
"""Maximum nesting of lists and dictionaries in a script value."""

VALUE_LIST_LENGTH = 1 << 18
"""Maximum number of items in one list of a script value."""

VALUE_ITEMS = 1 << 20
"""Maximum number of items in a script value, at any depth. A Vector3 counts as three."""

VALUE_CHARACTERS_PER_ITEM = 8
"""Characters of a text that count as one item of a script value."""

# Background calls.

BACKGROUND_WORKERS = 4
"""The default for how many background calls run at once."""

BACKGROUND_QUEUE = 64
"""The default for how many background calls may wait for a worker."""

BACKGROUND_QUEUE_SETTING = "daisy/background_queue"
"""The project setting for how many background calls may wait for a worker."""

BACKGROUND_LOCKSTEP_TIME = 0.5
"""The default for the game seconds that a background call takes in lockstep."""

BACKGROUND_LOAD_TIME = 60.0
"""Real seconds in which a worker has to load a function's file, unless the time limit is longer."""

# Crowds.

CROWD_SPACING = 0.5
"""Metres between two points of a crowd's route."""

CROWD_LANES = 4
"""Groups into which a crowd's distant members are split. One group is redrawn in each frame."""

INSTANCE_FLOATS = 16
"""32-bit floats for one instance of a MultiMesh: 12 for its transform and 4 for its colour."""

HASH_SEED = 0x2545F491
"""Multiplier of the seed in a crowd's hashed random numbers."""

HASH_MEMBER = 0x1B873593
"""Multiplier of the member's number in a crowd's hashed random numbers."""

HASH_SALT = 0x632BE5AB
"""Multiplier of the salt in a crowd's hashed random numbers."""

HASH_MIX = 0x45D9F3B
"""Multiplier in each mixing round of a crowd's hashed random numbers."""


class Salt(IntEnum):
    """What a crowd's hashed random number is drawn for."""

    PHASE = 0
    PACE = 1
    DIRECTION = 2
    OFFSET = 3
    COLOR = 4
    SCHEDULE = 5
    SEED = 6


# Villages.


class VillageRequest(IntEnum):
    """What a `village` message asks of the addon for one villager. The comments list arguments."""

    RESERVE = 0  # the purpose, the chosen object's id or 0, and whether it has chosen before
    BEGIN_USE = 1
    LIST_USERS = 2
    RELEASE = 3  # the ticket of the reservation
    OFFER_JOB = 4  # the job's id, and the priority that it had
    REPORT_JOB = 5  # the job, and a `JobNews`


class BookingFailure(IntEnum):
    """The addon's answer to a reservation that it has not booked."""

    NOTHING_CHOSEN = 0
    OUTDATED = 1  # objects have changed since the choice was made
    REFUSED = 2  # the chosen object is not free for that villager


class JobPriority(IntEnum):
    """The values of `DaisyJob.Priority`, the most urgent first."""

    EMERGENCY = 0
    ASSIGNED = 1
    IDLE = 2


class JobNews(IntEnum):
    TAKEN = 0
    ARRIVED = 1
    PAUSED = 2
    FAILED = 3


JOB_REVIEW = 0.25
"""Seconds between two reviews of the jobs, at which their progress is counted and offers made."""

JOB_PATIENCE = 1.0
"""Game hours for which a job's offer stands, and for which one who let it lapse is passed over."""

EVICTED_EVENT = "evicted"
"""The event that a villager gets when its smart object is switched off or leaves the tree."""

JOINED_EVENT = "joined"
"""The event that a villager gets when another joins it at a meeting place."""

# Racing.


class PassVerdict(IntEnum):
    """Whether a car passes the one ahead of it, or why it does not."""

    NO_RIVAL = 0
    PASSING = 1
    SWITCHED_OFF = 2
    TOO_EARLY = 3
    TOO_SLOW = 4
    TOO_NARROW = 5
    CORNER_TOO_NEAR = 6


ALONGSIDE = 1.3
"""Car lengths along the track within which two cars count as side by side."""

FOLLOWING_GAP = 1.6
"""Car lengths, from middle to middle, that a car keeps behind the one that it follows."""

CRAWL_SPEED = 2.0
"""Metres per second below which no car slows down for another."""

# Files and project settings.

SAVE_MAGIC = "DAISYSAV"
"""The ASCII text with which a save begins."""

SAVE_VERSION = 4
"""The format in which saves are written."""

MAX_SAVE = 48 << 20
"""Maximum size of a save in bytes, packed or unpacked. A save has to fit in one message."""

PART_ROWS = 64
"""Rows in one part of a save or checkpoint. It divides a page, and packs between two frames."""

RECORDING_SUFFIX = ".daisyrec"
"""The file name extension of a recording."""

LEAF_CATALOGUE = "The GDScript leaves"
"""The name under which the list of a game's GDScript leaves travels, as if it were a file."""

LEAF_RETRY_TIME = 3.0
"""Seconds after which a GDScript leaf that had a fault is run again. It fails meanwhile."""

SERVER_BUNDLE = "daisy-server"
"""Name of the bundled server beside an exported game."""

PYTHON_VARIABLE = "DAISY_PYTHON"
"""The environment variable that chooses the Python that runs the server."""

SERVER_PACKAGES = ("numpy>=2.0", "msgpack>=1.0", "PyYAML>=6.0")
"""The packages that the server runs on."""

EXPORT_PACKAGES = ("packaging>=24", "py-rattler>=0.30", "uv>=0.14")
"""The packages with which an export fetches another system's Python and wheels."""

COMMAND_PACKAGES = ("tqdm>=4.66",)
"""The further packages that `daisy run` and `daisy sweep` need."""

RUNTIME_VERSIONS = ("3.11", "3.12", "3.13", "3.14")
"""The versions of Python that an exported game can get, from the oldest."""

SIGNING_PASSWORD_VARIABLE = "GODOT_MACOS_CODESIGN_CERTIFICATE_PASSWORD"
"""The environment variable in which an export hands on the password of a macOS certificate."""

PYTHON_PACKAGES_SETTING = "daisy/python_packages"
"""The project setting that lists the packages that a game's scripts need."""

PYTHON_DATA_SETTING = "daisy/python_data"
"""The project setting that lists the data files that a game's scripts read."""

# Traits.

LONGEST_TRAIT_SET = 1024
"""Maximum number of characters in all of one character's traits, written as JSON."""

LARGEST_TRAIT = 10**9
"""A number among a character's traits must be nearer to 0 than this."""

MAX_TRAIT_SETS = 16384
"""Maximum number of different sets of traits that the characters of a game may show in all."""
