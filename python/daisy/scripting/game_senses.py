"""Takes in the senses that Godot declares, and runs the rules of their Python scripts."""

from collections.abc import Iterator
from numbers import Real
from typing import Any

import numpy as np

from daisy.decision.origins import Origin, Problem
from daisy.decision.vector import Vector3
from daisy.perception import memory
from daisy.protocol.columns import Floats
from daisy.protocol.constants import BINDING_SLOT, LOADING
from daisy.protocol.enums import Awareness, Change
from daisy.protocol.messages import ToAddon
from daisy.protocol.settings import defaults_of
from daisy.protocol.stimulus_tables import FIRST_GAME_SENSE, MOST_STIMULI, SenseRules
from daisy.scripting import error_reports
from daisy.scripting.host import ScriptHost
from daisy.scripting.library import Definition
from daisy.scripting.sense import Perceiver, Sense, Stimulus
from daisy.world.game_senses import Candidates, GameSense

DEFAULTS = defaults_of(SenseRules)


def declare(host: ScriptHost, senses: list[list[Any]]) -> None:
    """Takes the name, the script and the settings of each sense that has ever had a number.

    One without settings has been withdrawn, and its stimuli and entries go.
    """
    game = host.world.senses.game
    for index, (name, script, settings) in enumerate(senses):
        if index == len(game.senses):
            rules = SenseRules(**DEFAULTS)
            game.senses.append(GameSense(FIRST_GAME_SENSE + index, name, "", {}, rules, False))
        sense = game.senses[index]
        if settings is None:
            _withdraw(host, sense)
        elif not sense.is_declared or (sense.script, sense.given) != (script, settings):
            sense.script, sense.given, sense.is_declared = script, settings, True
            _load(host, sense)


def pause(host: ScriptHost, is_paused: bool) -> None:
    host.world.senses.game.is_paused = is_paused


def reload(host: ScriptHost, changed: dict[tuple[Any, ...], Definition]) -> None:
    """Takes up the definitions that a hot reload has changed. A rule that failed runs again."""
    for sense in host.world.senses.game.declared:
        definition = changed.get((Sense, "", sense.script, ""))
        if definition and not definition.errors:
            _load(host, sense)


def define_all(host: ScriptHost) -> None:
    """Makes sure that the library has each sense's class, which it lacks after a snapshot."""
    for sense in host.world.senses.game.declared:
        if sense.script:
            _definition(host, sense)


def install_rules(host: ScriptHost) -> None:
    if host.world.senses.game.senses:
        host.reply_builder.sense_rule = lambda sense, found: _run_rule(host, sense, found)


def warn_of_overflow(host: ScriptHost) -> None:
    game = host.world.senses.game
    if host.reply_builder.has_too_many_stimuli and not game.has_overflowed:
        game.has_overflowed = True
        _tell(
            host,
            f"There are over {MOST_STIMULI} live stimuli, so those that would fade first are "
            "dropped. Raise the Spacing or the Interval of emitters, or shorten a Lifetime.",
        )


def _definition(host: ScriptHost, sense: GameSense) -> Definition:
    return host.library.define(Sense, ("", sense.script, ""))


def _load(host: ScriptHost, sense: GameSense) -> None:
    settings = DEFAULTS | {name: sense.given[name] for name in DEFAULTS if name in sense.given}
    sense.has_rule = False
    if sense.script:
        breadcrumb = host.execution.breadcrumb
        before, breadcrumb[BINDING_SLOT] = breadcrumb[BINDING_SLOT], LOADING
        definition = _definition(host, sense)
        breadcrumb[BINDING_SLOT] = before
        if definition.errors:
            _fail(host, sense, definition.errors)
        sense.has_rule = definition.script.perceive is not Sense.perceive
        for name in (name for name in DEFAULTS if hasattr(definition.script, name)):
            own = getattr(definition.script, name)
            if settings[name] not in (own, DEFAULTS[name]):
                _tell(
                    host,
                    f"The script of the sense '{sense.name}' sets {name}, so the value in its "
                    "DaisySense does not count. Remove one of them.",
                )
            settings[name] = own
    sense.rules = SenseRules(**{k: type(DEFAULTS[k])(value) for k, value in settings.items()})
    if sense.rules.is_trail and not sense.rules.lifetime:
        _tell(host, f"The sense '{sense.name}' is a trail that fades at once. Give it a Lifetime.")


def _withdraw(host: ScriptHost, sense: GameSense) -> None:
    senses, game = host.world.senses, host.world.senses.game
    sense.is_declared = False
    game.stimuli = game.stimuli.take((game.stimuli.sense != sense.number).nonzero()[0])
    slots = (senses.entries.sense == sense.number).nonzero()[0]
    memory.announce(senses, slots, Change.FORGOTTEN, host.reply_builder)
    memory.erase(senses, slots)


def _run_rule(host: ScriptHost, sense: GameSense, found: Candidates) -> Floats:
    """Returns the intensities. If the rule fails, the standard one applies from then on."""
    script = _definition(host, sense).script
    code = getattr(script.perceive, "__code__", None)
    home = Origin(code.co_filename, code.co_firstlineno) if code else Origin(sense.script)
    host.execution.note_progress()
    try:
        rule = object.__new__(script).perceive
        values = [_as_intensity(rule(*pair)) for pair in _arguments(host, found)]
    except error_reports.CAUGHT as error:
        if host.execution.on_fault:
            host.execution.on_fault(error)
        sense.has_rule = False
        _fail(host, sense, error_reports.problems_in(error, home))
        return found.intensity
    return np.array(values, np.float64)


def _as_intensity(value: Any) -> float:
    if not (isinstance(value, Real | np.bool_) and value == value):
        raise TypeError(f"perceive must return a number from 0 to 1, not {value!r}.")
    return min(max(float(value), 0.0), 1.0)


def _arguments(host: ScriptHost, found: Candidates) -> Iterator[tuple[Perceiver, Stimulus]]:
    senses, rows = host.world.senses, found.row
    kinds, sides = host.scene.names["kinds"], [*host.scene.names["factions"], ""]
    npcs = map(
        Perceiver,
        map(Vector3._make, senses.perceivers.position[rows].tolist()),
        map(Vector3._make, senses.perceivers.front[rows].tolist()),
        map(sides.__getitem__, senses.perceivers.faction[rows].tolist()),
        map(Awareness, senses.perceivers.awareness[rows].tolist()),
        found.keenness.tolist(),
    )
    ages = senses.game.clock - found.made_at
    stimuli = map(
        Stimulus,
        map(kinds.__getitem__, found.kind.tolist()),
        map(Vector3._make, found.position.tolist()),
        map(sides.__getitem__, found.faction.tolist()),
        *(
            c.tolist()
            for c in (found.faded, ages, found.distance, found.is_blocked, found.intensity)
        ),
    )
    return zip(npcs, stimuli, strict=True)


def _fail(host: ScriptHost, sense: GameSense, problems: list[Problem]) -> None:
    said = "\n".join(map(host.library.say, problems))
    text = f"The script of the sense '{sense.name}' has stopped, so the standard rule applies."
    _tell(host, f"{text} {said}", is_error=True)


def _tell(host: ScriptHost, text: str, is_error: bool = False) -> None:
    host.outbox.messages.append(ToAddon.SENSE_PROBLEM.make(-1, 0, text, is_error))
