"""What the scripts of some NPCs and Commanders remember, and where their behaviours stand."""

import base64
from typing import Any, NamedTuple, get_type_hints
from weakref import WeakKeyDictionary

import msgpack

from daisy.decision import state_migration
from daisy.decision.runner import Behaviour, Runner
from daisy.decision.state_migration import Sketch
from daisy.decision.vector import Vector3
from daisy.persistence.packing import Packer, Unpacker, unpack
from daisy.persistence.shapes import (
    COUNT,
    ID,
    DamagedError,
    amount,
    check,
    finite,
    fits,
    mapping,
    maybe,
    moment,
    shape_of,
)
from daisy.scripting.host import ScriptHost
from daisy.scripting.orders import AMENDABLE, Order
from daisy.scripting.script_state import ScriptState
from daisy.scripting.script_types import SceneNode
from daisy.scripting.scripts import Commander, NPCEntity, Script
from daisy.scripting.searches import LARGEST_RADIUS
from daisy.scripting.snapshots import SAVED, ScriptSnapshot, state_of
from daisy.scripting.values import LONGEST_LIST, excess, plain


class Links(NamedTuple):
    """Ties a saved `ScriptSnapshot` to the game without naming a row. It is written as a list."""

    path: str  # of the script's file
    class_name: str
    wake_at: float
    poll_at: float
    commander: int  # the id of an NPC's Commander, or 0
    squad: list[int]  # the ids of a Commander's NPCs
    outline: int  # the index of its behaviour's outline in the part


class SavedScript(NamedTuple):
    """A saved script, once it has been read and checked."""

    links: Links
    chance: int
    state: ScriptState  # only its saved fields mean anything
    runner: dict[str, Any] | None


class Packed(NamedTuple):
    """One script as a part holds it."""

    terms: tuple[int, float]  # what its links hold that can change while the script does not
    data: bytes
    subjects: tuple[int, ...]


Cache = dict[int, Packed]
"""By row, the scripts that have not changed since they were packed."""

_HOOKS = frozenset(n for base in (Commander, NPCEntity) for n in dir(base) if n.startswith("on_"))
CHECKS = {
    "board": mapping(str, lambda value: _is_plain(value)),
    "timers": mapping(object, moment),
    "inbox": [lambda call: fits(call, list) and call and fits(call[0], _HOOKS)],
    "beat": COUNT,
    "amendments": lambda terms: (
        fits(terms, mapping(frozenset(AMENDABLE), object)) and _order(terms)
    ),
    "dismissed": mapping(ID, moment),
    "held_writes": [(str, lambda value: _is_plain(value), mapping(ID, moment))],
    "spot": lambda spot: spot == [] or fits(spot, (Vector3, amount)),
    "meetings": [(str, maybe(SceneNode), moment)],
    "searches": [
        {
            **dict.fromkeys(("centre", "heading", "start"), lambda point: _is_point(point)),
            **dict.fromkeys(("clue_time", "heeded_time", "worked_at"), finite),
            **dict.fromkeys(("weights", "arrived"), lambda text: _is_base64(text)),
            "number": COUNT,
            "radius": lambda metres: amount(metres) and 1 <= metres <= LARGEST_RADIUS,
            "speed": lambda speed: moment(speed) and speed >= 0,
        }
    ],
    "duties": mapping(str, (moment, list)),
    "patrol_lead": lambda lead: lead == [] or fits(lead, (COUNT, finite)),
    "aims": [maybe(lambda aim: fits(aim, tuple) and fits(list(aim), (ID, maybe(Vector3), bool)))],
}
"""The shapes of the saved fields of `ScriptState` whose annotations do not say enough."""

_FIELDS = {
    n: CHECKS.get(n) or shape_of(t) for n, t in get_type_hints(ScriptState).items() if n in SAVED
}
_SHAPE = (
    (str, str, moment, moment, ID, [ID], COUNT),
    range(1 << 64),
    dict,
    maybe(dict.fromkeys(Runner.SAVED, list)),
)
_SKETCH = (str, str, [COUNT], maybe([str]), [str])

_outlines: WeakKeyDictionary[Behaviour, bytes] = WeakKeyDictionary()


def dump(
    host: ScriptHost, span: slice, packer: Packer, faults: list[Any], cache: Cache | None = None
) -> dict[str, Any]:
    """Packs the scripts of some rows. Those in the `cache` are taken from it, and others added.

    Each script whose data cannot be saved is added to `faults` with the reason, and will begin
    afresh.
    """
    behaviours: dict[Behaviour, int] = {}
    lists: dict[str, list[Any]] = {"npcs": [], "commanders": []}
    for row in range(span.start, span.stop):
        state = host.states.get(row)
        if state is None or state.is_failed:
            continue
        script = host.script_at(row)
        runner = getattr(script, "_runner", None)
        outline = behaviours.setdefault(runner.behaviour, len(behaviours)) if runner else 0
        terms = outline, host.schedule.poll_at.item(row)
        known = cache.get(row) if cache else None
        if known is None or known.terms != terms:
            subjects, packer.subjects = packer.subjects, set()
            try:
                packed = _pack(_links(host, script, outline), state_of(script, False), packer)
                known = Packed(terms, packed, tuple(packer.subjects))
            except (TypeError, ValueError) as error:
                faults.append((script, str(error)))
                continue
            finally:
                packer.subjects = subjects
            if cache is not None:
                cache[row] = known
        packer.subjects.update(known.subjects)
        lists["npcs" if row in host.npcs else "commanders"].append([state.subject, known.data])
    for behaviour in behaviours:
        if behaviour not in _outlines:
            _outlines[behaviour] = msgpack.packb(state_migration.outline(behaviour))
    return {**lists, "outlines": [_outlines[behaviour] for behaviour in behaviours]}


def read_outline(data: bytes) -> list[Sketch]:
    listed = unpack(data)
    check(listed, [_SKETCH], "a behaviour's outline")
    outline = [Sketch(*each) for each in listed]
    children = sorted(child for each in outline for child in each.children)
    has_parts = all(len(each.parts or each.children) == len(each.children) for each in outline)
    if not (outline and has_parts and children == list(range(1, len(outline)))):
        raise DamagedError("a behaviour's outline is not a tree")
    return outline


def read(data: bytes, outlines: list[list[Sketch]], unpacker: Unpacker) -> SavedScript:
    """Reads one saved script.

    Fields that the data lacks take their defaults. Raises DamagedError.
    """
    listed = unpacker.unpack(data)
    check(listed, _SHAPE, "a script")
    links, (chance, fields, runner) = Links(*listed[0]), listed[1:]
    for name, value in fields.items():
        if name not in _FIELDS or not fits(value, _FIELDS[name]):
            raise DamagedError(f"a script/{name!s:.40} is not as Daisy writes it")
    if runner and (
        links.outline >= len(outlines) or len(runner["memory"]) != 2 * len(outlines[links.outline])
    ):
        raise DamagedError("a behaviour's memory does not match its outline")
    return SavedScript(links, chance, ScriptState(0, 0, 0, "", [], **fields), runner)


def _pack(links: list[Any], snapshot: ScriptSnapshot, packer: Packer) -> bytes:
    """A list that has grown in place was never checked, and must not spoil the whole save."""
    packed = packer.pack([links, *snapshot])
    try:
        if len(packed) > LONGEST_LIST:  # each item takes a byte at least
            Unpacker(SceneNode, SceneNode).unpack(packed)
    except DamagedError as error:
        holders = {f"the field {k}": each for k, each in snapshot.state.get("values", {}).items()}
        for holder, value in (holders | {"a memo": snapshot.runner}).items():
            if why := excess(value):
                raise ValueError(f"{holder} has grown to {why}") from error
        raise
    return packed


def _links(host: ScriptHost, script: Script, outline: int) -> list[Any]:
    """Returns the fields of `Links` as a list. Making the tuple would slow every checkpoint."""
    state = script._script_state
    return [
        state.sources[1],
        type(script).__name__,
        host.schedule.wake_at.item(state.row),
        host.schedule.poll_at.item(state.row),
        host.states[state.commander].subject if state.commander >= 0 else 0,
        [host.states[row].subject for row in state.squad] if state.squad else [],
        outline,
    ]


def _is_point(value: Any) -> bool:
    return isinstance(value, Vector3) and all(map(finite, value))


def _is_base64(value: Any) -> bool:
    try:
        base64.b64decode(value)
    except (TypeError, ValueError):
        return False
    return True


def _is_plain(value: Any) -> bool:
    try:
        plain(value, "")
    except TypeError:
        return False
    return True


def _order(terms: dict[str, Any]) -> Order | None:
    try:
        order = Order("wait", **terms)
    except (ValueError, TypeError):
        return None
    return order if all(getattr(order, name) == terms[name] for name in terms) else None
