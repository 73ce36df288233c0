"""What scripts do with senses by name: emit stimuli, and check the names that they filter by."""

import re
from typing import Any

from daisy.decision.origins import DefinitionError, Origin, Problem, suggest
from daisy.decision.vector import Vector3
from daisy.perception.registry import SENSES
from daisy.protocol.constants import FARTHEST
from daisy.protocol.messages import ToAddon
from daisy.protocol.stimulus_tables import SENSE_NAME
from daisy.scripting.context import Context
from daisy.scripting.script_state import ScriptState
from daisy.scripting.spelling import is_misspelling
from daisy.scripting.values import encode


def undeclared(name: str, declared: list[str]) -> str:
    """Says that no stimulus can be emitted for that sense, and what to do."""
    if name in SENSES.names:
        return f"The sense '{name}' is built in, and takes no stimuli. Declare one of your own."
    hint = f" {suggest(name, declared)}" if declared else ""
    return f"The sense '{name}' is not declared. Add it to Senses in the DaisyWorld.{hint}"


def emit(
    host: Context, state: ScriptState, sense: str, place: Any, strength: float, kind: str
) -> None:
    """Has Godot emit a stimulus, since it numbers the kinds and repeats stimuli to a new server."""
    game = host.world.senses.game
    if game.named(sense) is None:
        raise ValueError(undeclared(sense, [each.name for each in game.declared]))
    if not (isinstance(place, Vector3) and place.length() < FARTHEST):
        raise ValueError(f"A stimulus needs a finite Vector3 as its place, not {place!r}.")
    if not (isinstance(strength, int | float) and 0 <= strength < FARTHEST):
        raise ValueError(f"A stimulus needs a finite strength from 0 up, not {strength!r}.")
    host.outbox.write(ToAddon.STIMULUS, state, sense, encode(place), float(strength), str(kind))


def check_spelling(sense: str) -> None:
    """Refuses a name that no game can have declared, or that is a built-in one misspelt."""
    if not sense or sense in SENSES.names:
        return
    is_valid = isinstance(sense, str) and re.fullmatch(SENSE_NAME, sense)
    if not is_valid or any(is_misspelling(sense, each) for each in SENSES.names):
        raise DefinitionError(f"There is no sense {sense!r}. {suggest(str(sense), SENSES.names)}")


def check_name(host: Context, state: ScriptState, sense: str, origin: Origin) -> None:
    """Warns once of a filter by a sense that does not exist. Another level may declare it."""
    game = host.world.senses.game
    if game.named(sense) or f"{origin} {sense}" in game.warned:
        return
    game.warned.append(f"{origin} {sense}")
    hint = suggest(sense, [*SENSES.names, *(each.name for each in game.declared)])
    text = f"The sense '{sense}' is not declared, so nothing is known by it. {hint}"
    host.outbox.write(ToAddon.WARNING, state, host.library.say(Problem(origin, text)))
