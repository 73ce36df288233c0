"""Functions that stand in for a game's GDScript leaves, as the addon's `leaves.gd` runs them."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from daisy.decision.nodes import FAILURE, INTERRUPTED, RUNNING, SUCCESS, Status
from daisy.protocol.constants import LEAF_CATALOGUE
from daisy.protocol.enums import Condition, LeafResult
from daisy.protocol.messages import ToAddon, ToServer
from daisy.scripting.file_contents import to_message
from daisy.scripting.gdscript import catalogue
from daisy.scripting.gdscript.catalogue import Leaf, Setting
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.outbox import Outbox

_KINDS = {bool: "bool", int: "float", float: "float", str: "text"}


@dataclass
class FlatRun:
    """One run of an action from `FlatWorld.add_action`, from its beginning to its end."""

    npc: FlatNPC
    """The NPC that ran the action."""
    settings: dict[str, Any]
    """The settings that the behaviour gave the action, by name."""
    status: Status = RUNNING
    """`RUNNING` at first, and then `SUCCESS`, `FAILURE` or `INTERRUPTED`."""


@dataclass
class _Watch:
    ticket: int
    conditions: dict[int, tuple[str, Any]]  # by index: a name, and settings or None
    told: list[bool] | None = None


class Leaves:
    def __init__(self, outbox: Outbox, decode: Callable[[Any], Any]) -> None:
        self._outbox, self._decode = outbox, decode
        self._leaves: dict[str, Leaf] = {}
        self._functions: dict[str, Callable[..., Any]] = {}
        self._runs: dict[str, list[FlatRun]] = {}
        self._running: dict[int, tuple[str, FlatRun, int]] = {}  # by ticket, with the binding
        self._watches: dict[FlatNPC, _Watch] = {}

    def add(self, name: str, function: Callable[..., Any], is_condition: bool) -> list[FlatRun]:
        if not isinstance(name, str) or not callable(function):
            raise TypeError("Give a name and a function, such as ('has_mana', lambda npc: True).")
        if self._outbox.time:
            raise ValueError(f"Add {name} before any time has passed, as a game's leaves are.")
        name, parameters = catalogue.word_for(name), inspect.signature(function).parameters
        settings = {
            key: Setting(key, _KINDS.get(type(each.default), "any"))
            for key, each in list(parameters.items())[1:]
        }
        self._leaves[name], self._functions[name] = (
            Leaf(name, name, is_condition, settings),
            function,
        )
        text = to_message(catalogue.text_of(self._leaves.values()))
        self._outbox.messages.append(ToServer.SOURCE.make(LEAF_CATALOGUE, text))
        return self._runs.setdefault(name, [])

    def take(self, npc: FlatNPC, binding: int, kind: str, parts: list[Any]) -> None:
        if kind == ToAddon.ENTER_LEAF:
            ticket, _, _, name, settings, _ = parts
            self._runs[name].append(FlatRun(npc, self._decode(settings)))
            self._running[ticket] = name, self._runs[name][-1], binding
        elif kind == ToAddon.EXIT_LEAF and parts[0] in self._running:
            self._running.pop(parts[0])[1].status = INTERRUPTED
        elif kind == ToAddon.WATCH:
            old = self._watches.pop(npc, None)
            if parts[0]:
                changes = {at: (name, self._decode(given)) for at, name, given, _ in parts[1]}
                self._watches[npc] = _Watch(parts[0], (old.conditions if old else {}) | changes)

    def advance(self, binding_of: Callable[[FlatNPC], int]) -> None:
        for ticket, (name, run, binding) in list(self._running.items()):
            is_able = _is_able(run.npc) and binding_of(run.npc) == binding
            run.status = self._tick(name, run) if is_able else INTERRUPTED
            if run.status is not RUNNING:
                del self._running[ticket]
                result = LeafResult[run.status.name]
                self._outbox.messages.append(ToServer.RETURNED.make(ticket, [result, ""]))
        for npc, watch in self._watches.items():
            if _is_able(npc) and (answers := self._check(npc, watch)) != watch.told:
                watch.told = answers
                self._outbox.messages.append(ToServer.WATCHED.make(npc._row, watch.ticket, answers))

    def _tick(self, name: str, run: FlatRun) -> Status:
        status: Status = self._functions[name](run.npc, **run.settings)
        if status not in (SUCCESS, FAILURE, RUNNING):
            raise TypeError(f"{name} returned {status!r}. Return SUCCESS, FAILURE or RUNNING.")
        return status

    def _check(self, npc: FlatNPC, watch: _Watch) -> list[bool]:
        return [
            settings is not None and bool(self._functions[name](npc, **settings))
            for _, (name, settings) in sorted(watch.conditions.items())
        ]


def _is_able(npc: FlatNPC) -> bool:
    return npc._condition == Condition.AWAKE and not (npc.is_freed or npc.is_borrowed)
