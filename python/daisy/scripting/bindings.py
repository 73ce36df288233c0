"""Reading Godot's letters: which rows have which scripts, their fields, and the nodes they name."""

from collections.abc import Callable
from typing import Any

from daisy.decision.origins import suggest
from daisy.decision.vector import Vector3
from daisy.protocol.columns import NEVER
from daisy.protocol.constants import BRIEF_SLOT, LOADING, STOP_NUMBERS
from daisy.protocol.enums import Outcome
from daisy.protocol.frames import Frame
from daisy.protocol.messages import NodeFacts, ScriptHead, ToAddon, ToServer
from daisy.scripting import blackboards, order_lifecycle, reloading, script_runner
from daisy.scripting.fields import exports_of
from daisy.scripting.file_contents import from_letter
from daisy.scripting.host import Staff
from daisy.scripting.script_state import Post
from daisy.scripting.script_types import SceneNode, Stop
from daisy.scripting.scripts import Commander, NPCEntity, Script
from daisy.scripting.values import Decoder
from daisy.world.chance import Chance


def take_mail(staff: Staff, frame: Frame) -> None:
    staff.recalled.clear()
    if staff.posts or len(frame.mail.text):
        staff.make_room(len(staff.world.senses.beings.clock))
        for row in frame.gone.row.tolist():
            _dismiss(staff, row)
        for kind, fields in map(ToServer.read, frame.mail.letters()):
            staff.note_progress()
            _LETTERS[kind](staff, **fields)


def install(staff: Staff, post: Post, base: type, seed: int) -> Any:
    """Makes the script of a post."""
    definition = staff.library.define(base, post.sources)
    script = object.__new__(definition.script)
    vars(script).update(_staff=staff, _post=post, _chance=Chance(seed))
    staff.posts[post.row] = post
    if base is Commander:
        staff.commanders[post.row] = script
    else:
        staff.npcs[post.row] = staff.by_subject[post.subject] = script
        if post.sources[1] and not post.is_failed:
            staff.scripted.add(post.row)
    return script


def _begin(staff: Staff, post: Post, base: type, seed: int) -> Any:
    _dismiss(staff, post.row)
    post.beat, staff.trail[BRIEF_SLOT] = post.row, LOADING + post.brief
    script = install(staff, post, base, seed)
    staff.trail[BRIEF_SLOT] = 0
    definition = staff.library.define(base, post.sources)
    for warning in definition.warnings:
        staff.write(ToAddon.WARNING, post, staff.library.say(warning))
    if definition.errors:
        script_runner.fail(staff, script, definition.errors)
    staff.queue(post.row, "on_start")
    return script


def _post(head: list[Any]) -> Post:
    return Post(**ScriptHead(*head)._asdict())


def _commander(staff: Staff, head: list[Any], seed: int) -> None:
    _begin(staff, _post(head), Commander, seed)


def _npc(staff: Staff, head: list[Any], seed: int, commander: int, pose: list[Any]) -> None:
    """One that only changes its Commander keeps its own script's state."""
    post = _post(head)
    npc = staff.npcs.get(post.row)
    old = npc and npc._post
    if npc and old and (old.subject, old.sources) == (post.subject, post.sources):
        if old.is_failed:
            npc = None
        else:
            _unbind(staff, npc)
            old.brief, post = post.brief, old
    else:
        npc = None
    npc = npc or _begin(staff, post, NPCEntity, seed)
    post.home, post.home_facing = Decoder(staff)(pose)
    post.commander, post.sent, post.is_held, post.activity = commander, 0, False, ""
    if commander in staff.commanders:
        staff.posts[commander].squad[post.row] = None
    script_runner.bind(staff, npc)
    staff.wake_at[post.row] = 0


def _unbind(staff: Staff, npc: NPCEntity) -> None:
    post = npc._post
    script_runner.interrupt(npc)
    order_lifecycle.end(staff, post, Outcome.CANCELLED, "left_squad")
    if post.commander in staff.commanders:
        del staff.posts[post.commander].squad[post.row]
    post.commander, post.secrets = -1, []
    script_runner.bind(staff, npc)


def _dismiss(staff: Staff, row: int) -> None:
    post = staff.posts.get(row)
    if post is None:
        return
    for member in list(post.squad):
        _unbind(staff, staff.npcs[member])
    if row in staff.npcs:
        _unbind(staff, staff.npcs[row])
        del staff.npcs[row], staff.by_subject[post.subject]
    for table in (staff.posts, staff.commanders, staff.reordered, staff.rewritten, staff.secretive):
        table.pop(row, None)
    staff.scripted.discard(row)
    staff.wake_at[row] = staff.poll_at[row] = NEVER


def _setup(staff: Staff, project: str, quota: int) -> None:
    staff.library.project, staff.quota = project, quota


def _source(staff: Staff, path: str, content: Any) -> None:
    if path not in staff.library.imported:  # which may change only through a reload
        staff.library.add(path, from_letter(content))


def _node(staff: Staff, number: int, name: str, facts: list[Any]) -> None:
    """Scripts hold on to nodes, so each is changed in place."""
    node = staff.nodes.setdefault(number, SceneNode(number))
    node.name = name
    known = NodeFacts(*facts)
    node.is_character, node.loops = known.is_character, known.loops
    node.position, flat = Decoder(staff)([known.position, known.stops])
    stops = []
    for at in range(0, len(flat), STOP_NUMBERS):
        facing = Vector3(*flat[at + 3 : at + 6])
        stops.append(
            Stop(Vector3(*flat[at : at + 3]), facing if any(facing) else None, flat[at + 6] > 0)
        )
    node.stops = tuple(stops)


def _node_gone(staff: Staff, number: int) -> None:
    if node := staff.nodes.pop(number, None):
        node.position, node.stops = None, ()


def _fields(staff: Staff, row: int, settings: Any, interval: float) -> None:
    script: Script = staff.script_at(row)
    post, exports = script._post, exports_of(type(script))
    post.interval, before, post.settings = interval, post.settings, {}
    for name, value in {} if post.is_failed else Decoder(staff)(settings).items():
        try:
            if name not in exports:
                raise ValueError(f"is not exported by its script. {suggest(name, exports)}")
            exports[name].convert(value)
            post.settings[name] = value
        except ValueError as error:
            staff.write(ToAddon.WARNING, post, f"The field {name} of {post.name} {error}")
            if name in before:
                post.settings[name] = before[name]
    for name in exports:
        post.values.pop(name, None)
    for each in post.squad or [row]:
        staff.wake(each)


def _board(staff: Staff, row: int, values: Any) -> None:
    for key, value in Decoder(staff)(values).items():
        blackboards.store(staff, staff.posts[row], key, value, is_news_to_godot=False)


def _home(staff: Staff, row: int, pose: list[Any]) -> None:
    staff.posts[row].home, staff.posts[row].home_facing = Decoder(staff)(pose)


def _held(staff: Staff, row: int, is_held: bool) -> None:
    post = staff.posts[row]
    post.is_held = is_held
    staff.wake(row)
    if is_held:
        script_runner.interrupt(staff.npcs[row])
        order_lifecycle.end(staff, post, Outcome.CANCELLED, "borrowed")


def _arms(staff: Staff, row: int, arms: list[list[Any]], tactics: list[Any]) -> None:
    staff.posts[row].arms, staff.posts[row].tactics = arms, tactics


def _clock(staff: Staff, hours: float, time: float, rate: float) -> None:
    staff.game_clock = [hours, time, rate]


def _order(staff: Staff, row: int, place: Any, action: str, options: Any = None) -> None:
    """Recordings of Daisy 0.1.0 have no options."""
    staff.shown[row] = Decoder(staff)([place, action] + [options] * (options is not None))


def _event(staff: Staff, row: int, name: str) -> None:
    script: Any = staff.script_at(row)
    script.send_event(name)


def _returned(staff: Staff, ticket: int, value: Any) -> None:
    if (row := staff.enquiries.answer(ticket, 0, Decoder(staff)(value))) is not None:
        staff.wake(row)


_LETTERS: dict[ToServer, Callable[..., Any]] = {
    ToServer.SETUP: _setup,
    ToServer.SOURCE: _source,
    ToServer.RELOAD: reloading.reload,
    ToServer.BAN: lambda staff, path: staff.library.banned.add(path),
    ToServer.LIFT_BAN: lambda staff, path: staff.library.lift_ban(path),
    ToServer.NAMES: lambda staff, table, more: staff.names[table].extend(more),
    ToServer.NODE: _node,
    ToServer.NODE_GONE: _node_gone,
    ToServer.COMMANDER: _commander,
    ToServer.NPC: _npc,
    ToServer.DISMISS: _dismiss,
    ToServer.FIELDS: _fields,
    ToServer.BOARD: _board,
    ToServer.HOME: _home,
    ToServer.HELD: _held,
    ToServer.ARMS: _arms,
    ToServer.CLOCK: _clock,
    ToServer.EVENT: _event,
    ToServer.ORDER: _order,
    ToServer.RETURNED: _returned,
}
