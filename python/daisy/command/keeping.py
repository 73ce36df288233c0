"""The scripts' share of a snapshot."""

from dataclasses import replace
from typing import Any

import numpy as np

from daisy.command import briefing, running
from daisy.command.enquiries import Enquiries
from daisy.command.fields import exports_of
from daisy.command.posts import Post
from daisy.command.scripts import Commander, NPCEntity, Script
from daisy.command.staff import Staff
from daisy.command.things import SceneNode
from daisy.command.values import Decoder, encode
from daisy.decision.runner import Runner

_SIMPLE = ("quota", "names", "last_number", "tracked_at", "tracking", "secretive", "game_clock")
_TIMES = ("wake_at", "poll_at")


def dump(staff: Staff) -> dict[str, Any]:
    return {
        **{name: encode(getattr(staff, name)) for name in _SIMPLE},
        **{name: getattr(staff, name).tobytes() for name in _TIMES},
        "project": staff.library.project,
        "texts": dict(staff.library.texts),
        "imported": list(staff.library.imported),
        "banned": sorted(staff.library.banned),
        "nodes": [encode(vars(node)) for node in staff.nodes.values()],
        "enquiries": encode(vars(staff.enquiries)),
        "scripts": [_dump_script(staff.script_at(row)) for row in staff.posts],
    }


def load(staff: Staff, data: dict[str, Any]) -> None:
    decode = Decoder(staff)
    for name in filter(data.__contains__, _SIMPLE):  # an old recording may lack some
        setattr(staff, name, decode(data[name]))
    for name in _TIMES:
        setattr(staff, name, np.frombuffer(data[name]).copy())
    staff.library.project, staff.library.texts = data["project"], dict(data["texts"])
    staff.library.imported, staff.library.banned = list(data["imported"]), set(data["banned"])
    staff.nodes = {node._id: node for node in (SceneNode(**decode(n)) for n in data["nodes"])}
    staff.enquiries = Enquiries(**decode(data["enquiries"]))
    # All must exist before any is filled in, since they refer to each other.
    scripts = [
        briefing.install(
            staff, Post(*each["head"]), NPCEntity if each["npc"] else Commander, each["seed"]
        )
        for each in data["scripts"]
    ]
    for script, each in zip(scripts, data["scripts"], strict=True):
        vars(script._post).update(decode(each["post"]))
        if script._post.is_failed:
            staff.scripted.discard(script._post.row)
        if each["npc"]:
            running.bind(staff, script)
        if each["runner"]:
            vars(script._runner).update(decode(each["runner"]))


def _dump_script(script: Script) -> dict[str, Any]:
    post, runner = script._post, getattr(script, "_runner", None)
    exports = exports_of(type(script))  # their values follow from the settings
    values = {name: value for name, value in post.values.items() if name not in exports}
    return {
        "head": [post.row, post.brief, post.subject, post.name, list(post.sources)],
        "npc": isinstance(script, NPCEntity),
        "seed": script._chance.state,
        "post": encode(vars(replace(post, values=values))),
        "runner": runner and encode({name: getattr(runner, name) for name in Runner.KEPT}),
    }
