"""The settings of a `DaisySense`, and the tables of frames that serve a game's own senses.

Godot numbers those senses from FIRST_GAME_SENSE, in the order in which it meets their names, and a
name keeps its number until the game ends. In the addon, `perception/game_senses.gd` fills these.
"""

from dataclasses import dataclass

from daisy.protocol.columns import Flags, Floats, Ints, Table, flags, floats, ints, vectors
from daisy.protocol.enums import Awareness
from daisy.protocol.perception_tables import NOBODY
from daisy.protocol.settings import ABOVE_ZERO, SHARE, Limits, setting

FIRST_GAME_SENSE = 64
"""The number of the first sense that a game declares. Lower numbers are Daisy's own."""

MOST_GAME_SENSES = 64
"""Maximum number of different names of senses that a game may declare while it runs."""

MOST_STIMULI = 4096
"""Maximum number of live stimuli. Beyond it, those that would fade first are dropped."""

SENSE_NAME = "^[a-z][a-z0-9_]*$"
"""The regular expression that the name of a game's sense has to match."""

GROUPS = ("", "Perceiving", "Entries")  # the inspector's groups, in order


@dataclass(eq=False)
class SenseRules:
    radius: float = setting(
        "",
        5.0,
        "Distance in metres at which a stimulus fades to nothing, for an NPC whose keenness is 1. "
        "A stimulus may have a radius of its own.",
        (0.05, 100, 0.05),
        "m",
        ABOVE_ZERO,
    )
    lifetime: float = setting(
        "",
        0.0,
        "Seconds in which a stimulus fades away. With 0 it lasts only an instant, like a sound.",
        (0, 300, 0.5),
        "s",
    )
    default_keenness: float = setting(
        "",
        1.0,
        "The keenness of each NPC whose [member DaisyProfile.keenness] does not list this sense. "
        "With 0, only NPCs that list the sense have it.",
        (0, 4, 0.05),
        "x",
        Limits(0, 1000),
    )
    is_trail: bool = setting(
        "",
        False,
        "Whether the stimuli of one source form a trail. An entry then lies at the freshest that "
        "the NPC has perceived, not the strongest, and the word [code]follow_trail[/code] can "
        "follow it. A trail needs a [member lifetime] above 0.",
    )
    wall_factor: float = setting(
        "Perceiving",
        0.5,
        "The share of the radius that is left when something that blocks sight is in the way. "
        "With 0 walls stop the sense. With 1 they do not matter, and no rays are cast.",
        (0, 1, 0.01),
        limits=SHARE,
    )
    threshold: float = setting(
        "Perceiving",
        0.05,
        "The intensity, from 0 to 1, above which a stimulus is perceived.",
        (0, 1, 0.01),
        limits=SHARE,
    )
    senses_characters: bool = setting(
        "Perceiving",
        False,
        "Whether each conscious NPC and [DaisyTarget] is a stimulus by itself, with no emitter, as "
        "for touch. The distance is then the gap between the two bodies.",
    )
    senses_allies: bool = setting(
        "Perceiving",
        False,
        "Whether the stimuli of allies are perceived too. They raise no awareness. An NPC never "
        "perceives its own.",
    )
    identifies_source: bool = setting(
        "Entries",
        False,
        "Whether an entry names the character that the stimulus came from, and its faction. "
        "Otherwise it has no subject, like that of a sound.",
    )
    certain_from: float = setting(
        "Entries",
        0.5,
        "The intensity, from 0 to 1, from which an entry is certain.",
        (0, 1, 0.01),
        limits=SHARE,
    )
    alarm: int = setting(
        "Entries",
        Awareness.SUSPICIOUS.value,
        "The awareness to which a certain entry raises the NPC, if its source is hostile or "
        "unknown. An entry that is not certain makes the NPC suspicious at most.",
        limits=Limits(0, len(Awareness) - 1),
        export='export_enum("Unaware", "Suspicious", "Alert", "Combat")',
    )


@dataclass(eq=False)
class Stimuli(Table):
    sense: Ints = ints()
    kind: Ints = ints()
    subject: Ints = ints()  # its source, or 0
    faction: Ints = ints(NOBODY)  # the source's, if that is a conscious character
    position: Floats = vectors()
    strength: Floats = floats(1)
    radius: Floats = floats()  # 0 stands for the sense's
    age: Floats = floats()  # seconds


@dataclass(eq=False)
class Emissions(Stimuli):
    """What the game has emitted, oldest first. A new server is told of the last seconds again."""

    # The row is no stimulus, but removes all of its sense that are as old or older.
    clears: Flags = flags()


@dataclass(eq=False)
class Keenness(Table):
    """What profiles list. It replaces all that was known of the rows in it, and in `traits`."""

    row: Ints = ints()
    sense: Ints = ints()
    keenness: Floats = floats()
