"""Named values that behaviours, scripts and game code share."""

from collections.abc import Iterator, MutableMapping
from typing import Any

from daisy.perception import knowledge_sharing
from daisy.scripting import knowledge_view
from daisy.scripting.context import Context
from daisy.scripting.script_state import ScriptState
from daisy.scripting.values import plain, storable


class Blackboard(MutableMapping[str, Any]):
    """Named values that behaviours, scripts and game code share. Use it like a dict with text keys.

    A script gets one as `NPCEntity.blackboard`, `NPCEntity.squad_blackboard` or
    `Commander.blackboard`. It holds plain data: booleans, numbers, text, `Vector3`s, nodes, NPCs,
    entries and orders, in lists and dicts. Values are copied in and out, so assign a list again
    after you change it.

    If an NPC writes to its squad's blackboard while it has alarming news of its own to report, the
    write is held: only that NPC can read it until the report has got through. It then replaces
    whatever the key holds, so let each NPC count under a key of its own.
    """

    def __init__(self, host: Context, state: ScriptState) -> None:
        self._script_host, self._script_state = host, state

    def get(self, key: str, default: Any = None) -> Any:
        """Returns a copy of the key's value, or `default` if the key is not set."""
        value = self._visible().get(key, default)
        return plain(value, key) if type(value) in (list, dict) else value

    def __getitem__(self, key: str) -> Any:
        """Returns a copy of the key's value. Raises `KeyError` if the key is not set."""
        return plain(self._visible()[key], key)

    def __setitem__(self, key: str, value: Any) -> None:
        """Stores a copy of the value. Setting None removes the key."""
        if not isinstance(key, str):
            raise TypeError(f"A blackboard's keys are strings, not {key!r}.")
        host = self._script_host
        value = storable(value, f"The key '{key}' of {self._script_state.name}'s blackboard")
        running = host.execution.script
        if (
            running is None
            or running._script_state is self._script_state
            or running._script_state.row in host.commanders
        ):
            store(host, self._script_state, key, value)
        elif running._script_state.commander == self._script_state.row:
            _write_for_squad(host, running._script_state, key, value)
        else:
            running._refuse("write to another NPC's blackboard")

    def __delitem__(self, key: str) -> None:
        """Removes the key. Raises `KeyError` if it is not set."""
        self._visible()[key]
        self[key] = None

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._visible()))

    def __len__(self) -> int:
        return len(self._visible())

    def _visible(self) -> dict[str, Any]:
        running, state = self._script_host.execution.script, self._script_state
        if running is None or running._script_state is state:
            return state.board
        if state.row in self._script_host.npcs:
            running._refuse("read another NPC's blackboard")
        if not running._script_state.held_writes:
            return state.board
        both = state.board | {key: value for key, value, _ in running._script_state.held_writes}
        return {key: value for key, value in both.items() if value is not None}


def store(
    host: Context, state: ScriptState, key: str, value: Any, is_news_to_godot: bool = True
) -> None:
    old = state.board.get(key)
    if type(old) is type(value) and old == value:
        return
    if value is None:
        del state.board[key]
    else:
        state.board[key] = value
    if is_news_to_godot:
        host.outbox.rewritten.setdefault(state.row, {})[key] = None
    for row in state.squad or [state.row]:
        if host.execution.script is None or host.execution.script._script_state.row != row:
            host.schedule.wake(row)


def release(host: Context, state: ScriptState) -> None:
    """Applies the held writes whose reports have got through.

    Drops those whose reports never will.
    """
    unreported = _unreported(host, state.row)
    known = {entry.id for entry in knowledge_view.knowledge_of(host, state.row)}
    kept = []
    for held_write in state.held_writes:
        key, value, times = held_write
        for number in [n for n in times if n in known and unreported.get(n, times[n]) >= times[n]]:
            del times[number]
        if not times:
            store(host, host.states[state.commander], key, value)
        elif known.issuperset(times):
            kept.append(held_write)
    state.held_writes = kept


def _write_for_squad(host: Context, state: ScriptState, key: str, value: Any) -> None:
    unreported = _unreported(host, state.row)
    times = {
        e.id: e.time for e in knowledge_view.knowledge_of(host, state.row) if e.id in unreported
    }
    # A key's first held write is kept beside its latest. Otherwise a write that is repeated all the
    # time would never be released.
    earlier = [at for at, held_write in enumerate(state.held_writes) if held_write[0] == key]
    for at in reversed(earlier[bool(times) :]):
        del state.held_writes[at]
    if times:
        state.held_writes.append([key, value, times])
        host.holding_writes[state.row] = None
    else:
        store(host, host.states[state.commander], key, value)


def _unreported(host: Context, row: int) -> dict[int, float]:
    """Returns the NPC's own alarming entries that are newer than what its Commander knows.

    Each entry's id maps to the time of the version that the Commander has.
    """
    senses = host.world.senses
    if row not in senses.slots:
        return {}
    alarming = {
        e.id for e in knowledge_view.knowledge_of(host, row) if e.alarm and e.kind != "shout"
    }
    entries = senses.entries
    return {
        int(entries.entry[slot]): float(entries.shared_at[slot])
        for slot in knowledge_sharing.own_entries(senses, row).tolist()
        if entries.entry[slot] in alarming and entries.shared_at[slot] < entries.seen_at[slot]
    }
