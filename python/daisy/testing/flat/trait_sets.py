"""The stand-in's side of traits. It mirrors the addon's `trait_sets.gd` and `trait_sync.gd`."""

import json
from collections.abc import Iterable
from numbers import Real
from typing import Any

from daisy.protocol.constants import LARGEST_TRAIT, LONGEST_TRAIT_SET, MAX_TRAIT_SETS
from daisy.protocol.frames import Frame
from daisy.protocol.script_tables import Messages
from daisy.testing.flat.nodes import Agent, Character
from daisy.testing.flat.outbox import Outbox


class TraitSets:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._numbers = {"": 0}
        self._told = 1  # how many sets the server has
        self._shown: dict[Character, str] = {}

    def report(self, agents: Iterable[Agent]) -> None:
        """Tells of the characters whose traits have changed, also in place."""
        for agent in agents:
            if isinstance(agent, Character) and (agent.traits or agent in self._shown):
                text = _text_of(agent)
                if text != self._shown.get(agent):
                    self._shown[agent] = text
                    self._outbox.add("shown_traits", row=agent._row, trait_set=self._number(text))

    def add_to(self, frame: Frame) -> None:
        if len(self._numbers) > self._told:
            frame.trait_sets = Messages.holding([[self._told, list(self._numbers)[self._told :]]])
            self._told = len(self._numbers)

    def _number(self, text: str) -> int:
        if text not in self._numbers and len(self._numbers) >= MAX_TRAIT_SETS:
            raise ValueError(
                f"A game can show {MAX_TRAIT_SETS} different sets of traits. "
                "Round the numbers that change all the time."
            )
        return self._numbers.setdefault(text, len(self._numbers))


def _text_of(character: Character) -> str:
    shown = {
        name: _checked(character, name, value)
        for name, value in character.traits.items()
        if value is not None
    }
    text = json.dumps(shown, sort_keys=True, ensure_ascii=False, separators=(",", ":"))
    if len(text) > LONGEST_TRAIT_SET:
        raise ValueError(
            f"The traits of {character.name} take more than {LONGEST_TRAIT_SET} characters. "
            "Show fewer, or shorter ones."
        )
    return text if shown else ""


def _checked(character: Character, name: Any, value: Any) -> Any:
    if not (name and isinstance(name, str)):
        raise TypeError(f"A trait of {character.name} is named {name!r}. Name it with text.")
    if isinstance(value, bool | str):
        return value
    if not (isinstance(value, Real) and abs(float(value)) < LARGEST_TRAIT):
        raise TypeError(
            f"The trait {name} of {character.name} must be True or False, text, or a number "
            f"within {LARGEST_TRAIT:g} of 0, not {value!r}."
        )
    rounded = round(float(value), 2)
    return int(rounded) if rounded.is_integer() else rounded
