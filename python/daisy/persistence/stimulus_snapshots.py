"""What a part holds about a game's own senses: their names, and in the first part the stimuli.

A save goes by the names, since the game that loads it may number its senses differently.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from daisy.perception.registry import SENSES
from daisy.persistence.id_remapping import IdMap
from daisy.persistence.shapes import LARGEST, DamagedError, check, mapping
from daisy.protocol.columns import Flags, Ints, columns_of
from daisy.protocol.perception_tables import NOBODY
from daisy.protocol.stimulus_tables import (
    FIRST_GAME_SENSE,
    MOST_GAME_SENSES,
    MOST_STIMULI,
    Stimuli,
)
from daisy.world.game_senses import GameSenses, LiveStimuli

KEY = "game_senses"
"""The key of this share in a part. A game that declares no sense leaves it out."""

_SHAPE = {"names": [str], "stimuli": mapping(frozenset(columns_of(Stimuli)), bytes)}


@dataclass
class SavedSenses:
    names: list[str]  # by number, from FIRST_GAME_SENSE
    stimuli: Stimuli


def dump(game: GameSenses, is_first: bool, subjects: set[int]) -> dict[str, Any]:
    """Returns what to add to a part. Adds the nodes that it refers to to `subjects`."""
    if not game.senses:
        return {}
    live = game.stimuli if is_first else LiveStimuli.blank()
    subjects.update(np.unique(live.subject).tolist())
    columns = {name: each for name, each in vars(live).items() if name != "made_at"}
    stimuli = Stimuli(**columns, age=np.maximum(game.clock - live.made_at, 0))
    return {KEY: {"names": [each.name for each in game.senses], "stimuli": stimuli.to_bytes()}}


def read(data: Any, memories: Any) -> SavedSenses:
    """Checks the share, which may be None, and the senses of the part's memories.

    Raises DamagedError.
    """
    saved = SavedSenses([], Stimuli.blank())
    if data is not None:
        check(data, _SHAPE, "the share of the game's senses")
        try:
            saved = SavedSenses(data["names"], Stimuli.from_old_bytes(data["stimuli"]))
        except ValueError as error:
            raise DamagedError(str(error)) from error
    names, stimuli = saved.names, saved.stimuli
    if len(set(names)) != len(names) or len(names) > MOST_GAME_SENSES:
        raise DamagedError("the names of the game's senses are not as Daisy writes them")
    if not (_are_named(memories.sense, saved) | (memories.sense < len(SENSES.all))).all():
        raise DamagedError("memories/sense is out of range")
    amounts = np.stack([stimuli.strength, stimuli.radius, stimuli.age])
    is_sound = (np.abs(stimuli.position) < LARGEST).all() and _are_named(stimuli.sense, saved).all()
    if len(stimuli) > MOST_STIMULI or not (
        is_sound and ((amounts >= 0) & (amounts < LARGEST)).all()
    ):
        raise DamagedError("the stimuli are out of range")
    return saved


def renumber(game: GameSenses, saved: SavedSenses, table: Any) -> Any:
    """Returns the table with the present numbers of its senses, less the rows whose sense the game
    does not declare now."""
    numbers = np.arange(FIRST_GAME_SENSE + len(saved.names))
    for index, name in enumerate(saved.names):
        sense = game.named(name)
        numbers[FIRST_GAME_SENSE + index] = sense.number if sense else NOBODY
    kept = table.take((numbers[table.sense] != NOBODY).nonzero()[0])
    kept.sense = numbers[kept.sense]
    return kept


def restore(game: GameSenses, saved: SavedSenses, id_map: IdMap, late_by: float) -> None:
    """Restores a part's stimuli. `late_by` is the seconds that have passed since it was packed."""
    stimuli = renumber(game, saved, saved.stimuli)
    if len(stimuli):
        game.stimuli = LiveStimuli(
            stimuli.sense,
            id_map.numbers("kinds", stimuli.kind, 0),
            id_map.subjects_of(stimuli.subject),
            id_map.numbers("factions", stimuli.faction, NOBODY),
            stimuli.position,
            stimuli.strength,
            stimuli.radius,
            game.clock - stimuli.age - late_by * (not game.is_paused),
        )


def _are_named(numbers: Ints, saved: SavedSenses) -> Flags:
    result: Flags = (numbers >= FIRST_GAME_SENSE) & (numbers < FIRST_GAME_SENSE + len(saved.names))
    return result
