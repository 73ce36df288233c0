"""The senses that a game has declared, and their stimuli."""

from dataclasses import dataclass, field
from typing import Any

from daisy.protocol.columns import Flags, Floats, Ints, Table, flags, floats, ints, vectors
from daisy.protocol.perception_tables import NOBODY
from daisy.protocol.stimulus_tables import FIRST_GAME_SENSE, Keenness, SenseRules


@dataclass
class GameSense:
    number: int
    name: str
    script: str  # the path of its Python file, or ""
    given: dict[str, Any]  # the settings of its resource
    rules: SenseRules  # those settings, with its script's in their place
    is_declared: bool = True  # otherwise it has been withdrawn, and only keeps its number
    has_rule: bool = False  # its script overrides `perceive`, and has not failed


@dataclass(eq=False)
class LiveStimuli(Table):
    sense: Ints = ints()
    kind: Ints = ints()
    subject: Ints = ints()  # tells it from the stimuli of other sources
    faction: Ints = ints(NOBODY)
    position: Floats = vectors()
    strength: Floats = floats(1)  # when it was made
    radius: Floats = floats()  # 0 stands for the sense's
    made_at: Floats = floats()  # on the stimuli's clock


@dataclass(eq=False)
class Candidates(LiveStimuli):
    """Stimuli, each with an NPC that may perceive it."""

    row: Ints = ints()
    life: Ints = ints()
    keenness: Floats = floats()
    distance: Floats = floats()
    reach: Floats = floats()  # the radius times the keenness
    faded: Floats = floats()  # the strength that is left
    least: Floats = floats()  # the intensity above which it is news to the NPC
    is_fresher: Flags = flags()  # it is further along a trail than the NPC's entry
    ticket: Ints = ints()  # of the batch of rays that it waits for
    is_blocked: Flags = flags()
    intensity: Floats = floats()


@dataclass
class GameSenses:
    senses: list[GameSense] = field(default_factory=list)  # in the order of their numbers
    clock: float = 0.0  # stops while the scene tree is paused
    is_paused: bool = False
    has_overflowed: bool = False  # the game has been warned of too many stimuli
    warned: list[str] = field(default_factory=list)  # lines that name a sense which is missing
    last_ticket: int = 0
    keenness: Keenness = field(default_factory=Keenness.blank)
    stimuli: LiveStimuli = field(default_factory=LiveStimuli.blank)
    waiting: Candidates = field(default_factory=Candidates.blank)  # for Godot's rays

    @property
    def declared(self) -> list[GameSense]:
        return [each for each in self.senses if each.is_declared]

    def at(self, number: int) -> GameSense:
        return self.senses[number - FIRST_GAME_SENSE]

    def named(self, name: str) -> GameSense | None:
        return next((each for each in self.declared if each.name == name), None)
