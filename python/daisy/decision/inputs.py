"""What a value or a condition depends on. `waiting.py` tells from this when polling is needless."""

from enum import IntEnum
from typing import Any, TypeVar

F = TypeVar("F")


class Inputs(IntEnum):
    NEWS = 0
    """It changes only with something that makes the NPC think at once."""
    KNOWLEDGE = 1
    """The same while the NPC knows nothing. Entries age and move without news."""
    ANYTHING = 2


def depends_on(function: F, *inputs: Any) -> F:
    """Marks a function of the NPC as reading no more than these `Inputs` or other functions do."""
    vars(function)["_inputs"] = max(map(inputs_of, inputs), default=Inputs.NEWS)
    return function


def inputs_of(function: Any) -> Inputs:
    """What is not marked may read anything."""
    if isinstance(function, Inputs):
        return function
    owner = getattr(function, "__self__", function)
    found = getattr(owner, "_inputs", None)
    return found if isinstance(found, Inputs) else Inputs.ANYTHING
