"""The traits that characters show, such as a drawn weapon.

All of a character's traits together are a trait set, which is written as a JSON object. Godot
numbers each set that it comes across, and tables hold those numbers. 0 stands for no traits.
"""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType

import numpy as np

from daisy.protocol.columns import Ints
from daisy.protocol.frames import Frame
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Perceivers
from daisy.world.state import World

TraitValue = bool | int | float | str


def take_changes(world: World, frame: Frame, out: ReplyBuilder) -> None:
    add_new(world.senses.trait_sets, frame)
    if len(frame.shown_traits.row):
        world.senses.perceivers.trait_set[frame.shown_traits.row] = frame.shown_traits.trait_set


def add_new(known: list[str], frame: Frame) -> None:
    """Adds the sets that the frame introduces to the list of all sets."""
    for first, texts in frame.trait_sets.decode():
        known[first:] = texts


def shown_by(perceivers: Perceivers, subjects: Ints) -> Ints:
    """The number of the set that each subject shows now. It is 0 for what is no character."""
    rows = perceivers.trait_set.nonzero()[0]
    shown = dict(
        zip(perceivers.subject[rows].tolist(), perceivers.trait_set[rows].tolist(), strict=True)
    )
    return np.array([shown.get(subject, 0) for subject in subjects.tolist()], np.int64)


def text_of(known: Sequence[str], number: int) -> str:
    return known[number] if 0 < number < len(known) else ""


def texts_of(known: Sequence[str], numbers: Ints) -> list[str]:
    if len(known) == 1:
        return [""] * len(numbers)
    return [text_of(known, number) for number in numbers.tolist()]


@lru_cache(maxsize=1024)
def parse(text: str) -> Mapping[str, TraitValue]:
    """Returns a set's values by name. A text from a damaged save gives none."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        found = None
    pairs = found.items() if isinstance(found, dict) else ()
    return MappingProxyType({name: each for name, each in pairs if isinstance(each, TraitValue)})


def describe(text: str) -> str:
    """Returns a phrase such as " (armed, disguise: guard)", to follow a subject's name.

    It leaves out traits that are false, and is empty if none is left.
    """
    phrases = [
        name if value is True else f"{name}: {value}"
        for name, value in parse(text).items()
        if value is not False
    ]
    return f" ({', '.join(phrases)})" if phrases else ""
