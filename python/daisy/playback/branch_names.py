"""Older recordings call a branch by its last step. That alone is no difference in a replay."""

import json
from collections.abc import Iterator
from typing import Any

from daisy.decision.naming import title_of
from daisy.decision.state_migration import stored_name
from daisy.protocol.messages import ToAddon
from daisy.protocol.script_tables import read_json
from daisy.scripting.host import ScriptHost


def modernised(host: ScriptHost, old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """Returns the digest `old`, with `new`'s wording for decisions that differ only in names."""
    if not (old.get("messages") and new.get("messages")) or old["messages"] == new["messages"]:
        return old
    then, now = read_json(old["messages"]), read_json(new["messages"])
    made: dict[int, list[Any]] = {}
    for message in _decisions(now):
        made.setdefault(message[1], []).append(message)
    has_changed = False
    for message in _decisions(then):
        twin = made[message[1]].pop(0) if made.get(message[1]) else message
        if twin != message and _is_same(message, twin, _renames(host, message[1])):
            message[:], has_changed = twin, True
    if not has_changed:
        return old
    return old | {"messages": new["messages"] if then == now else json.dumps(then).encode()}


def _decisions(messages: list[Any]) -> Iterator[list[Any]]:
    return (message for message in messages if message[0] == ToAddon.DECISION)


def _renames(host: ScriptHost, row: int) -> set[tuple[str, str]]:
    """Pairs the old name of each of the NPC's branches with the present ones."""
    runner = host.npcs[row]._runner if row in host.npcs else None
    nodes = [node for node in runner.behaviour.nodes if node.children] if runner else []
    return {(stored_name(node), name) for node in nodes for name in (node.name, title_of(node))}


def _is_same(old: Any, new: Any, renames: set[tuple[str, str]]) -> bool:
    """A name stands alone, or at the start of a cause such as "wait timed out"."""
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return all(_is_same(*pair, renames) for pair in zip(old, new, strict=True))
    if old == new or not (isinstance(old, str) and isinstance(new, str)):
        return bool(old == new)
    return any(old.startswith(was) and name + old[len(was) :] == new for was, name in renames)
