"""The tables of the village and racing kits, and what the server remembers for them."""

from dataclasses import dataclass, field

from daisy.protocol.columns import NEVER, Flags, Floats, Ints, Table, flags, floats, ints, vectors


@dataclass(eq=False)
class Vacancies(Table):
    """The jobs that lack workers, four times a second. The frame's `trades` has a text for each."""

    job: Ints = ints()  # the id of its node
    position: Floats = vectors()
    priority: Ints = ints()
    workers: Ints = ints()  # how many more it can take
    assignee: Ints = ints()  # the id of the only NPC that may take it, or 0


@dataclass(eq=False)
class PassedOver(Table):
    """The villagers to whom one of those jobs is not to be offered again yet."""

    job: Ints = ints()
    row: Ints = ints()


@dataclass(eq=False)
class Cars(Table):
    """Every car that is on a track, ten times a second. Offsets are metres right of its middle."""

    car: Ints = ints()  # the id of its driver
    track: Ints = ints()
    lap_length: Floats = floats()  # metres
    room: Floats = floats()  # metres that a car may stray to either side of the middle
    is_player: Flags = flags()
    overtakes: Flags = flags()
    rubber_banding: Flags = flags()
    top_speed: Floats = floats()
    length: Floats = floats()
    width: Floats = floats()
    laps: Ints = ints()
    lap_time: Floats = floats()  # seconds since its present lap began
    distance: Floats = floats()  # metres from the start line, over all laps
    point: Ints = ints()  # the index of the nearest point of the racing line
    speed: Floats = floats()
    offset: Floats = floats()
    line_offset: Floats = floats()  # the offset that it would steer for if it were alone
    passing: Ints = ints()  # the car that its latest plan had it pass, or 0
    side: Floats = floats()  # the side of that plan


@dataclass(eq=False)
class SpeedProfiles(Table):
    """A car's planned speed at each point of the racing line. It is sent when it has changed."""

    car: Ints = ints()
    speed: Floats = floats()


@dataclass(eq=False)
class CarPlans(Table):
    """The limits within which each car that is not a player's drives until its next plan."""

    car: Ints = ints()
    pace: Floats = floats(1)  # rubber-banding's factor on its speed profile
    speed_limit: Floats = floats(NEVER)
    min_offset: Floats = floats()
    max_offset: Floats = floats()
    verdict: Ints = ints()  # a `PassVerdict`
    rival: Ints = ints()  # the car that the verdict is about, or 0
    side: Floats = floats()  # 1 to pass on the right, and -1 on the left
    advantage: Floats = floats()  # metres per second by which it could outrun the rival
    to_corner: Floats = floats(NEVER)  # metres, if the verdict depended on it


@dataclass
class SmartObject:
    """What the addon last told of a `DaisySmartObject`."""

    name: str
    position: list[float]
    purposes: list[str]  # the needs and trades that it satisfies
    owner: int  # the id of the only NPC that may use it, or 0
    slots: int
    supply: int  # how many guests its stock can serve, counting present ones; -1 for any number


@dataclass
class Claim:
    """The server's note of a slot that it has asked for. The booking itself is the addon's."""

    object: int
    ticket: int


@dataclass
class Kits:
    """No save holds this, because the addon tells a new server all of it again."""

    objects: dict[int, SmartObject] = field(default_factory=dict)  # by id
    claims: dict[int, Claim] = field(default_factory=dict)  # by the villager's row
    claim_counts: dict[int, int] = field(default_factory=dict)  # by the object's id
    checked_purposes: list[str] = field(default_factory=list)  # searched for a misspelling
    misspellings: list[str] = field(default_factory=list)  # words that have been warned of
    speed_profiles: dict[int, SpeedProfiles] = field(default_factory=dict)  # by car
    last_cars: Cars = field(default_factory=Cars.blank)  # the previous report
    last_cars_at: float = 0.0  # its time, on the clock of the senses
