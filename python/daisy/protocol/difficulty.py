"""The settings of a `DaisyDifficulty` that a preset sets. The defaults are the normal preset."""

from dataclasses import dataclass

from daisy.protocol.columns import Floats, Table
from daisy.protocol.settings import SHARE, Limits, setting

GROUPS = ("Aim", "Tactics", "Senses")
"""The inspector's groups, in order."""


@dataclass(eq=False)
class DifficultySettings(Table):
    """How well NPCs aim, fight and notice."""

    reaction_time: Floats = setting(
        "Aim",
        0.4,
        "Seconds that an NPC waits before its first wind-up against a new target.",
        (0, 3, 0.01),
        "s",
    )
    accuracy_still: Floats = setting(
        "Aim",
        0.5,
        "The share of shots that are on target while the shooter and its target both stand still.",
        (0, 1, 0.01),
        limits=SHARE,
    )
    accuracy_moving: Floats = setting(
        "Aim",
        0.25,
        "The share of shots that are on target while the shooter or its target moves.",
        (0, 1, 0.01),
        limits=SHARE,
    )
    aim_sway: Floats = setting(
        "Aim",
        8.0,
        "The greatest angle in degrees by which a shot strays if it is not on target.",
        (0, 45, 0.1),
        "°",
        Limits(0, 45),
    )
    aggression: Floats = setting(
        "Tactics",
        0.5,
        "How boldly soldiers fight, from 0 to 1. Bolder ones hide for less long, and charge from "
        "farther off.",
        (0, 1, 0.01),
        limits=SHARE,
    )
    flank_chance: Floats = setting(
        "Tactics",
        0.3,
        "The chance, from 0 to 1, that a soldier flanks each time that it chooses what to do.",
        (0, 1, 0.01),
        limits=SHARE,
    )
    grenade_frequency: Floats = setting(
        "Tactics",
        0.15,
        "The chance, from 0 to 1, that a soldier throws a grenade when it has a cluster of "
        "enemies to throw at.",
        (0, 1, 0.01),
        limits=SHARE,
    )
    cover_preference: Floats = setting(
        "Tactics",
        0.7,
        "The chance, from 0 to 1, that a soldier takes cover and does not fire from the open.",
        (0, 1, 0.01),
        limits=SHARE,
    )
    squad_coordination: Floats = setting(
        "Tactics",
        True,
        "Whether a squad works together: one soldier suppresses while another flanks, and "
        "searchers split the area.",
    )
    perception_range: Floats = setting(
        "Senses",
        1.0,
        "Multiplies the sight range and the hearing of each NPC's profile.",
        (0.1, 3, 0.01),
        "x",
        Limits(0.01, 100),
    )
