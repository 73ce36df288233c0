"""What the scripts of some NPCs and Commanders remember, and where their behaviours stand."""

from typing import Any
from weakref import WeakKeyDictionary

import msgpack

from daisy.command.fields import Kept, fields_of
from daisy.command.orders import AMENDABLE, Order
from daisy.command.scripts import Commander, NPCEntity, Script
from daisy.command.staff import Staff
from daisy.command.things import SceneNode
from daisy.command.values import LONGEST_LIST, excess, plain
from daisy.decision import grafting
from daisy.decision.grafting import Sketch
from daisy.decision.runner import Behaviour
from daisy.decision.vector import Vector3
from daisy.saving.packing import Packer, Unpacker, unpack
from daisy.saving.shapes import COUNT, ID, DamagedError, amount, check, fits, mapping, maybe, moment

NPC_FIELDS = {
    "beat": COUNT,
    "is_down": bool,
    "is_known_down": bool,
    "order": maybe(Order),
    "carried": maybe(Order),
    "amendments": lambda terms: (
        fits(terms, mapping(frozenset(AMENDABLE), object)) and _order(terms)
    ),
    "dismissed": mapping(ID, moment),
    "secrets": [(str, lambda value: _is_plain(value), mapping(ID, moment))],
    "settled": list,
    "spot": lambda spot: spot == [] or fits(spot, (Vector3, amount)),
    "aims": [maybe(lambda aim: fits(aim, tuple) and fits(list(aim), (ID, maybe(Vector3), bool)))],
}
"""Attributes of its `Post`."""

_HOOKS = frozenset(n for base in (Commander, NPCEntity) for n in dir(base) if n.startswith("on_"))
_ANY_SCRIPT = {
    "script": (str, str),  # its file and its class
    "chance": range(1 << 64),
    "wake": (moment, moment),
    "values": mapping(str, object),
    "board": mapping(str, lambda value: _is_plain(value)),
    "timers": mapping(object, moment),
    "inbox": [lambda call: fits(call, list) and call and fits(call[0], _HOOKS)],
}
_COMMANDER = {**_ANY_SCRIPT, "squad": [ID]}
_NPC = {**_ANY_SCRIPT, **NPC_FIELDS, "commander": ID, "runner": maybe((COUNT, list, list))}
_SKETCH = (str, str, [COUNT], maybe([str]), [str])

_outlines: WeakKeyDictionary[Behaviour, bytes] = WeakKeyDictionary()


def dump(staff: Staff, span: slice, packer: Packer, faults: list[Any]) -> dict[str, Any]:
    """Adds to `faults` each script whose data cannot be saved, with why. It will begin afresh."""
    behaviours: dict[Behaviour, int] = {}
    lists: dict[str, list[Any]] = {"npcs": [], "commanders": []}
    for row in range(span.start, span.stop):
        post = staff.posts.get(row)
        if post is None or post.is_failed:
            continue
        script = staff.script_at(row)
        try:
            packed = _pack(_dossier(staff, script, behaviours), packer)
            lists["npcs" if row in staff.npcs else "commanders"].append([post.subject, packed])
        except (TypeError, ValueError) as error:
            faults.append((script, str(error)))
    for behaviour in behaviours:
        if behaviour not in _outlines:
            _outlines[behaviour] = msgpack.packb(grafting.outline(behaviour))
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


def read(
    data: bytes, is_npc: bool, outlines: list[list[Sketch]], unpacker: Unpacker
) -> dict[str, Any]:
    """Raises DamagedError."""
    dossier: dict[str, Any] = unpacker.unpack(data)
    if is_npc and type(dossier) is dict:
        dossier.setdefault("spot", [])  # which came with version 3
    check(dossier, _NPC if is_npc else _COMMANDER, "a script")
    if runner := dossier.get("runner"):
        index, memory, _ = runner
        if index >= len(outlines) or len(memory) != 2 * len(outlines[index]):
            raise DamagedError("a behaviour's memory does not match its outline")
    return dossier


def _pack(dossier: dict[str, Any], packer: Packer) -> bytes:
    """A list that has grown in place was never checked, and must not spoil the whole save."""
    packed = packer.pack(dossier)
    try:
        if len(packed) > LONGEST_LIST:  # each item takes a byte at least
            Unpacker(SceneNode, SceneNode).unpack(packed)
    except DamagedError as error:
        holders = {f"the field {name}": each for name, each in dossier["values"].items()}
        for holder, value in (holders | {"a memo": dossier.get("runner")}).items():
            if why := excess(value):
                raise ValueError(f"{holder} has grown to {why}") from error
        raise
    return packed


def _dossier(staff: Staff, script: Script, behaviours: dict[Behaviour, int]) -> dict[str, Any]:
    kind: type = type(script)
    post, fields = script._post, fields_of(kind)
    dossier = {
        "script": [post.sources[1], kind.__name__],
        "chance": script._chance.state,
        "wake": [staff.wake_at.item(post.row), staff.poll_at.item(post.row)],
        "values": {k: v for k, v in post.values.items() if isinstance(fields.get(k), Kept)},
        "board": post.board,
        "timers": post.timers,
        "inbox": post.inbox,
    }
    if not isinstance(script, NPCEntity):
        dossier["squad"] = [staff.posts[row].subject for row in post.squad]
        return dossier
    dossier.update(zip(NPC_FIELDS, map(vars(post).__getitem__, NPC_FIELDS), strict=True))
    dossier["commander"] = staff.posts[post.commander].subject if post.commander >= 0 else 0
    runner = script._runner
    dossier["runner"] = runner and [
        behaviours.setdefault(runner.behaviour, len(behaviours)),
        runner.memory,
        runner.events,
    ]
    return dossier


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
