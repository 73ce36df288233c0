"""What a sense declares, and the registry from which the rest of Daisy reads the declarations."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from functools import lru_cache
from typing import cast

import numpy as np

from daisy.protocol.columns import Flags, Floats, Ints
from daisy.protocol.enums import Awareness
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import Planted
from daisy.protocol.stimulus_tables import FIRST_GAME_SENSE
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Senses
from daisy.world.state import World

Pass = Callable[[World, Frame, ReplyBuilder], None]


class Stage(Enum):
    """When in a tick a sense's pass runs. Within a stage, senses run in order of their numbers."""

    INTAKE = auto()
    """Before the frame's positions are stored, for answers to queries about the old positions."""
    SCAN = auto()
    """For sensing the characters around each NPC."""
    STIMULI = auto()
    """After planted knowledge, for events such as sounds."""
    QUERIES = auto()
    """After reports, which may add shouts, for asking Godot about the stimuli of this tick."""


@dataclass(frozen=True)
class Question:
    """Asks a sense why an NPC does or does not perceive something."""

    world: World
    row: int
    """The NPC's row."""
    subject: int
    """The id of the node that is asked about, or 0 for the few things nearest to the NPC."""
    name_of: Callable[[int], str]
    """Gives the name of a node from its id."""
    kind_of: Callable[[int], str]
    """Gives the name of a kind from its number."""
    incapacity: str
    """Why the NPC senses nothing at all, such as "is dead". Otherwise it is empty."""
    has_notices_hook: bool
    """Whether the NPC's own script can reject what it senses."""

    @property
    def npc(self) -> str:
        return self.name_of(self.world.senses.perceivers.subject.item(self.row))


@dataclass(frozen=True)
class Sense:
    """One way to come to know something. Each entry of knowledge belongs to one sense."""

    number: int
    """Stands for the sense on the wire, in saves and in recordings, so it must never change."""
    name: str
    """The `sense` of its entries in scripts, in behaviour files and in `DaisyKnowledge`."""
    wording: str
    """What a recording's report says that the NPC does. It may use {subject} and {kind}."""
    uncertain_wording: str = ""
    """Replaces `wording` for an entry that is not certain."""
    passes: Mapping[Stage, tuple[Pass, ...]] = field(default_factory=dict)
    plant: Callable[[Senses, Planted, ReplyBuilder], None] | None = None
    """Stores the knowledge of this sense that game code has planted. None if it can plant none."""
    repeat_after: float = 2.0
    """Seconds after which `memory.note` announces a known topic as noticed again."""
    repeats_need_pause: bool = False
    """`repeat_after` counts from when the topic was last perceived, not last announced."""
    is_anonymous: bool = False
    """Its entries do not reveal their subject or its faction."""
    is_visual: bool = False
    """A recording's report draws its entries as sightings."""
    alarms_if_neutral: bool = False
    """A neutral subject raises awareness as a hostile one does."""
    ally_alarm: Awareness = Awareness.UNAWARE
    """The awareness that an allied subject raises."""
    outranks_reports: bool = False
    """A report never replaces an entry that the NPC has perceived itself."""
    event: str = ""
    """An event that the NPC's behaviour gets at once with each new entry, besides "noticed"."""
    explain: Callable[[Question], Iterable[str]] | None = None
    """Answers with one sentence for each thing that the sense could perceive, and with none for a
    subject that is not its concern. It must change nothing."""


class Registry:
    """The senses in order of their numbers. The arrays hold one trait each, by number."""

    def __init__(self) -> None:
        self._arrange([])

    def register(self, sense: Sense) -> Sense:
        for other in self.all:
            if other.number == sense.number or other.name == sense.name:
                raise ValueError(
                    f"The sense '{sense.name}' has the number or the name of '{other.name}'. "
                    "Give it a name of its own and the next free number."
                )
        self._arrange(sorted([*self.all, sense], key=lambda each: each.number))
        return sense

    def check_numbers(self) -> None:
        """Raises ValueError unless the numbers can serve as indices."""
        for index, sense in enumerate(self.all):
            if sense.number != index:
                raise ValueError(
                    f"Senses are numbered from 0 without gaps. Give '{sense.name}' the number "
                    f"{index}."
                )

    def passes(self, stage: Stage) -> list[Pass]:
        return [each for sense in self.all for each in sense.passes.get(stage, ())]

    def as_enum(self) -> type[IntEnum]:
        members = {each.name.upper(): each.number for each in self.all}
        return cast(type[IntEnum], IntEnum("Sense", members))

    def _arrange(self, senses: list[Sense]) -> None:
        self.all: list[Sense] = senses
        self.names: list[str] = [each.name for each in senses]
        self.repeat_after: Floats = np.array([each.repeat_after for each in senses])
        self.repeats_need_pause: Flags = np.array([each.repeats_need_pause for each in senses])
        self.is_anonymous: Flags = np.array([each.is_anonymous for each in senses])
        self.is_visual: Flags = np.array([each.is_visual for each in senses])
        self.alarms_if_neutral: Flags = np.array([each.alarms_if_neutral for each in senses])
        self.ally_alarm: Ints = np.array([each.ally_alarm for each in senses], np.int64)
        self.outranks_reports: Flags = np.array([each.outranks_reports for each in senses])


SENSES = Registry()
"""Daisy's own senses. To look up the sense of an entry, use `registry_of`."""


def registry_of(senses: Senses) -> Registry:
    """Daisy's own senses, and those that this simulation's game has declared."""
    if not senses.game.senses:
        return SENSES
    return _with_game_senses(
        tuple((s.name, s.rules.identifies_source, s.rules.is_trail) for s in senses.game.senses)
    )


def game_sense(number: int, name: str, identifies_source: bool, is_trail: bool) -> Sense:
    """The traits of a sense that a game has declared."""
    return Sense(
        number,
        name,
        f"notices {'{subject}' if identifies_source else 'something'} by {name}",
        repeats_need_pause=True,
        is_anonymous=not identifies_source,
        outranks_reports=is_trail,  # or a slower follower's report would lead back along the trail
    )


@lru_cache(maxsize=16)
def _with_game_senses(declared: tuple[tuple[str, bool, bool], ...]) -> Registry:
    unused = [Sense(number, "", "") for number in range(len(SENSES.all), FIRST_GAME_SENSE)]
    own = [game_sense(FIRST_GAME_SENSE + at, *each) for at, each in enumerate(declared)]
    registry = Registry()
    registry._arrange([*SENSES.all, *unused, *own])
    return registry
