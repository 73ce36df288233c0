"""A script's state, which snapshots and saves share, and the scripts' share of a snapshot."""

from dataclasses import MISSING, fields
from itertools import compress
from operator import attrgetter, ne
from typing import Any, NamedTuple

import numpy as np

from daisy.decision.runner import Runner
from daisy.scripting import bindings, script_runner
from daisy.scripting.fields import Kept, exports_of, fields_of
from daisy.scripting.host import Staff
from daisy.scripting.queries import Enquiries
from daisy.scripting.script_state import Post
from daisy.scripting.script_types import SceneNode
from daisy.scripting.scripts import Commander, NPCEntity, Script
from daisy.scripting.values import Decoder, encode

_SIMPLE = ("quota", "names", "last_number", "tracked_at", "tracking", "secretive", "game_clock")
_TIMES = ("wake_at", "poll_at")

_HEAD = [each.name for each in fields(Post) if each.default is each.default_factory is MISSING]
_BLANK = vars(Post(0, 0, 0, "", []))
SAVED = {each.name: _BLANK[each.name] for each in fields(Post) if each.metadata}
"""The default of each field of `Post` that a save holds."""

_saved_of = attrgetter(*SAVED)


class ScriptSnapshot(NamedTuple):
    """All that one script remembers. It is written as a list."""

    chance: int  # the state of its random number generator
    post: dict[str, Any]  # fields of its `Post`, by name
    runner: dict[str, Any] | None  # attributes of its `Runner`, if it has a behaviour


def state_of(script: Script, is_whole: bool) -> ScriptSnapshot:
    """The whole state fits only the same rows and the same code. Otherwise it is for a save."""
    kind: type = type(script)
    runner = getattr(script, "_runner", None)
    if is_whole:
        post, exports = (
            dict(vars(script._post)),
            exports_of(kind),
        )  # Exports follow from the settings.
        post["values"] = {k: v for k, v in post["values"].items() if k not in exports}
    else:
        now = _saved_of(script._post)
        post = dict(compress(zip(SAVED, now, strict=True), map(ne, now, SAVED.values())))
        if values := post.get("values"):
            declared = fields_of(kind)
            post["values"] = {k: v for k, v in values.items() if isinstance(declared.get(k), Kept)}
    names = Runner.KEPT if is_whole else Runner.SAVED
    return ScriptSnapshot(
        script._chance.state, post, runner and {name: getattr(runner, name) for name in names}
    )


def dump(staff: Staff) -> dict[str, Any]:
    scripts = []
    for row in staff.posts:
        chance, post, runner = state_of(staff.script_at(row), is_whole=True)
        scripts.append([row in staff.npcs, chance, _encode(post), runner and _encode(runner)])
    return {
        **_encode({name: getattr(staff, name) for name in _SIMPLE}),
        **{name: getattr(staff, name).tobytes() for name in _TIMES},
        "project": staff.library.project,
        "texts": dict(staff.library.texts),
        "imported": list(staff.library.imported),
        "banned": sorted(staff.library.banned),
        "nodes": [_encode(vars(node)) for node in staff.nodes.values()],
        "enquiries": _encode(vars(staff.enquiries)),
        "scripts": scripts,
    }


def load(staff: Staff, data: dict[str, Any]) -> None:
    """Whatever an older recording lacks keeps its default."""
    decoder = Decoder(staff)

    def decode(attributes: dict[str, Any]) -> dict[str, Any]:
        return {name: decoder(value) for name, value in attributes.items()}

    vars(staff).update(decode({name: data[name] for name in _SIMPLE if name in data}))
    for name in _TIMES:
        setattr(staff, name, np.frombuffer(data[name]).copy())
    staff.library.project, staff.library.texts = data["project"], dict(data["texts"])
    staff.library.imported, staff.library.banned = list(data["imported"]), set(data["banned"])
    staff.nodes = {node._id: node for node in (SceneNode(**decode(n)) for n in data["nodes"])}
    staff.enquiries = Enquiries(**decode(data["enquiries"]))
    scripts = []  # All must exist before any is filled in, since they refer to each other.
    for is_npc, chance, post, _ in data["scripts"]:
        head = Post(*(decoder(post[name]) for name in _HEAD))
        scripts.append(bindings.install(staff, head, NPCEntity if is_npc else Commander, chance))
    for script, (is_npc, _, post, runner) in zip(scripts, data["scripts"], strict=True):
        vars(script._post).update(decode(post))
        if script._post.is_failed:
            staff.scripted.discard(script._post.row)
        if is_npc:
            script_runner.bind(staff, script)
        if runner:
            vars(script._runner).update(decode(runner))


def _encode(attributes: dict[str, Any]) -> dict[str, Any]:
    return {name: encode(value) for name, value in attributes.items()}
