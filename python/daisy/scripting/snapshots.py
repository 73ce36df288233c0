"""A script's state, which snapshots and saves share, and the scripts' share of a snapshot."""

from dataclasses import MISSING, fields
from itertools import compress
from operator import attrgetter, ne
from typing import Any, NamedTuple

import numpy as np

from daisy.decision.runner import Runner
from daisy.scripting import bindings, script_runner
from daisy.scripting.background_queue import BackgroundQueue
from daisy.scripting.fields import Kept, exports_of, fields_of
from daisy.scripting.host import ScriptHost
from daisy.scripting.queries import PendingQueries
from daisy.scripting.script_state import ScriptState
from daisy.scripting.script_types import SceneNode
from daisy.scripting.scripts import Commander, NPCEntity, Script
from daisy.scripting.values import Decoder, encode

_TIMES = ("wake_at", "poll_at")

_HEAD = [
    each.name for each in fields(ScriptState) if each.default is each.default_factory is MISSING
]
_BLANK = vars(ScriptState(0, 0, 0, "", []))
SAVED = {each.name: _BLANK[each.name] for each in fields(ScriptState) if each.metadata}
"""The default of each field of `ScriptState` that a save holds."""

_saved_of = attrgetter(*SAVED)


class ScriptSnapshot(NamedTuple):
    """All that one script remembers. It is written as a list."""

    chance: int  # the state of its random number generator
    state: dict[str, Any]  # fields of its `ScriptState`, by name
    runner: dict[str, Any] | None  # attributes of its `Runner`, if it has a behaviour


def state_of(script: Script, is_whole: bool) -> ScriptSnapshot:
    """Returns what a script remembers.

    With `is_whole` that is everything, and fits only the same rows and the same code. Otherwise it
    is what a save holds.
    """
    kind: type = type(script)
    runner = getattr(script, "_runner", None)
    if is_whole:
        state, exports = (
            dict(vars(script._script_state)),
            exports_of(kind),
        )  # Exports follow from the settings.
        state["values"] = {k: v for k, v in state["values"].items() if k not in exports}
    else:
        now = _saved_of(script._script_state)
        state = dict(compress(zip(SAVED, now, strict=True), map(ne, now, SAVED.values())))
        if values := state.get("values"):
            declared = fields_of(kind)
            state["values"] = {k: v for k, v in values.items() if isinstance(declared.get(k), Kept)}
    names = Runner.KEPT if is_whole else Runner.SAVED
    return ScriptSnapshot(
        script._chance.state, state, runner and {name: getattr(runner, name) for name in names}
    )


def dump(host: ScriptHost) -> dict[str, Any]:
    scripts = []
    for row in host.states:
        chance, state, runner = state_of(host.script_at(row), is_whole=True)
        scripts.append([row in host.npcs, chance, _encode(state), runner and _encode(runner)])
    return {
        **_encode({name: getattr(owner, name) for name, owner in _plain_attributes(host).items()}),
        **{name: getattr(host.schedule, name).tobytes() for name in _TIMES},
        "project": host.library.project,
        "texts": dict(host.library.texts),
        "imported": list(host.library.imported),
        "banned": sorted(host.library.banned),
        "nodes": [_encode(vars(node)) for node in host.scene.nodes.values()],
        "queries": _encode(vars(host.queries)),
        "background": _encode(vars(host.background)),
        "scripts": scripts,
    }


def load(host: ScriptHost, data: dict[str, Any]) -> None:
    """The reverse of `dump`. Whatever an older recording lacks keeps its default."""
    decoder = Decoder(host)

    def decode(attributes: dict[str, Any]) -> dict[str, Any]:
        return {name: decoder(value) for name, value in attributes.items()}

    for name, owner in _plain_attributes(host).items():
        if name in data:
            setattr(owner, name, decoder(data[name]))
    for name in _TIMES:
        setattr(host.schedule, name, np.frombuffer(data[name]).copy())
    host.library.project, host.library.texts = data["project"], dict(data["texts"])
    host.library.imported, host.library.banned = list(data["imported"]), set(data["banned"])
    host.scene.nodes = {node._id: node for node in (SceneNode(**decode(n)) for n in data["nodes"])}
    host.queries = PendingQueries(**decode(data["queries"]))
    host.background = BackgroundQueue(**decode(data.get("background", {})))
    scripts = []  # All must exist before any is filled in, since they refer to each other.
    for is_npc, chance, state, _ in data["scripts"]:
        head = ScriptState(*(decoder(state[name]) for name in _HEAD))
        scripts.append(bindings.install(host, head, NPCEntity if is_npc else Commander, chance))
    for script, (is_npc, _, state, runner) in zip(scripts, data["scripts"], strict=True):
        vars(script._script_state).update(decode(state))
        if script._script_state.is_failed:
            host.scripted.discard(script._script_state.row)
        if is_npc:
            script_runner.bind(host, script)
        if runner:
            vars(script._runner).update(decode(runner))


def _plain_attributes(host: ScriptHost) -> dict[str, object]:
    """Maps each key of the snapshot that is a plain attribute to the object that has it."""
    return {
        "quota": host.schedule,
        "names": host.scene,
        "last_number": host,
        "tracked_at": host,
        "tracking": host,
        "holding_writes": host,
        "game_clock": host.scene,
    }


def _encode(attributes: dict[str, Any]) -> dict[str, Any]:
    return {name: encode(value) for name, value in attributes.items()}
