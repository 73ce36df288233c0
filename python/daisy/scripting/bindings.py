"""Reads Godot's messages: which rows have which scripts, their fields, and the nodes they name."""

from collections.abc import Callable
from typing import Any

from daisy.decision.origins import suggest
from daisy.decision.vector import Vector3
from daisy.protocol.columns import NEVER
from daisy.protocol.constants import BINDING_SLOT, LOADING, STOP_NUMBERS
from daisy.protocol.enums import Outcome
from daisy.protocol.frames import Frame
from daisy.protocol.kit_tables import SmartObject
from daisy.protocol.messages import NodeFacts, ScriptHead, ToAddon, ToServer
from daisy.scripting import (
    allies,
    blackboards,
    game_senses,
    order_lifecycle,
    reloading,
    script_runner,
)
from daisy.scripting.fields import exports_of
from daisy.scripting.file_contents import from_message
from daisy.scripting.gdscript import watching
from daisy.scripting.host import ScriptHost
from daisy.scripting.script_state import ScriptState
from daisy.scripting.script_types import SceneNode, Stop
from daisy.scripting.scripts import Commander, NPCEntity, Script
from daisy.scripting.values import Decoder
from daisy.world.chance import Chance


def take_messages(host: ScriptHost, frame: Frame) -> None:
    host.knowledge_views.clear()
    if host.states or len(frame.messages.text):
        host.schedule.make_room(len(host.world.senses.perceivers.clock))
        for row in frame.gone.row.tolist():
            _dismiss(host, row)
        for kind, fields in map(ToServer.read, frame.messages.decode()):
            host.execution.note_progress()
            _MESSAGES[kind](host, **fields)
            if "row" in fields:
                host.schedule.changed.add(fields["row"])
            elif kind not in _LEAVE_SCRIPTS_ALONE:
                host.schedule.have_all_changed = True


def install(host: ScriptHost, state: ScriptState, base: type, seed: int) -> Any:
    """Makes the script that belongs to a script state."""
    definition = host.library.define(base, state.sources)
    script = object.__new__(definition.script)
    vars(script).update(_script_host=host, _script_state=state, _chance=Chance(seed))
    host.states[state.row] = state
    host.schedule.changed.add(state.row)
    if base is Commander:
        host.commanders[state.row] = script
    else:
        host.npcs[state.row] = host.by_subject[state.subject] = script
        if state.sources[1] and not state.is_failed:
            host.scripted.add(state.row)
    return script


def _begin(host: ScriptHost, state: ScriptState, base: type, seed: int) -> Any:
    _dismiss(host, state.row)
    state.beat, host.execution.breadcrumb[BINDING_SLOT] = state.row, LOADING + state.binding
    script = install(host, state, base, seed)
    host.execution.breadcrumb[BINDING_SLOT] = 0
    definition = host.library.define(base, state.sources)
    for warning in definition.warnings_for_godot():
        host.outbox.write(ToAddon.WARNING, state, host.library.say(warning))
    if definition.errors:
        script_runner.fail(host, script, definition.errors)
    host.queue(state.row, "on_start")
    return script


def _script_state(head: list[Any]) -> ScriptState:
    return ScriptState(**ScriptHead(*head)._asdict())


def _commander(host: ScriptHost, head: list[Any], seed: int) -> None:
    _begin(host, _script_state(head), Commander, seed)


def _npc(host: ScriptHost, head: list[Any], seed: int, commander: int, pose: list[Any]) -> None:
    """Binds an NPC's scripts. An NPC that only changes its Commander keeps its script's state."""
    state = _script_state(head)
    npc = host.npcs.get(state.row)
    old = npc and npc._script_state
    if npc and old and (old.subject, old.sources) == (state.subject, state.sources):
        if old.is_failed:
            npc = None
        else:
            _unbind(host, npc)
            old.binding, state = state.binding, old
    else:
        npc = None
    npc = npc or _begin(host, state, NPCEntity, seed)
    state.home, state.home_facing = Decoder(host)(pose)
    state.commander, state.sent, state.is_held, state.activity = commander, 0, False, ""
    if commander in host.commanders:
        host.states[commander].squad[state.row] = None
    script_runner.bind(host, npc)
    host.schedule.wake_at[state.row] = 0
    host.schedule.changed.add(state.row)


def _unbind(host: ScriptHost, npc: NPCEntity) -> None:
    state = npc._script_state
    host.schedule.changed.update((state.row, state.commander))
    script_runner.interrupt(npc)
    order_lifecycle.end(host, state, Outcome.CANCELLED, "left_squad")
    if state.commander in host.commanders:
        del host.states[state.commander].squad[state.row]
    state.commander, state.held_writes = -1, []
    script_runner.bind(host, npc)


def _dismiss(host: ScriptHost, row: int) -> None:
    state = host.states.get(row)
    if state is None:
        return
    host.schedule.changed.update((row, state.commander, *state.squad))
    for member in list(state.squad):
        _unbind(host, host.npcs[member])
    if row in host.npcs:
        _unbind(host, host.npcs[row])
        allies.stop_looking(host, state)
        del host.npcs[row], host.by_subject[state.subject]
    for table in (
        host.states,
        host.commanders,
        host.outbox.reordered,
        host.outbox.rewritten,
        host.holding_writes,
    ):
        table.pop(row, None)
    host.scripted.discard(row)
    host.schedule.wake_at[row] = host.schedule.poll_at[row] = NEVER


def _setup(host: ScriptHost, project: str, quota: int) -> None:
    host.library.project, host.schedule.quota = project, quota


def _source(host: ScriptHost, path: str, content: Any) -> None:
    if path not in host.library.imported:  # an imported module may change only through a reload
        host.library.add(path, from_message(content))


def _node(host: ScriptHost, number: int, name: str, facts: list[Any]) -> None:
    """Scripts hold on to nodes, so each is changed in place."""
    node = host.scene.nodes.setdefault(number, SceneNode(number))
    node.name = name
    known = NodeFacts(*facts)
    node.is_character, node.loops = known.is_character, known.loops
    node.position, flat = Decoder(host)([known.position, known.stops])
    stops = []
    for at in range(0, len(flat), STOP_NUMBERS):
        facing = Vector3(*flat[at + 3 : at + 6])
        stops.append(
            Stop(Vector3(*flat[at : at + 3]), facing if any(facing) else None, flat[at + 6] > 0)
        )
    node.stops = tuple(stops)


def _node_gone(host: ScriptHost, number: int) -> None:
    if node := host.scene.nodes.pop(number, None):
        node.position, node.stops = None, ()


def _fields(host: ScriptHost, row: int, settings: Any, interval: float) -> None:
    script: Script = host.script_at(row)
    state, exports = script._script_state, exports_of(type(script))
    state.interval, before, state.settings = interval, state.settings, {}
    for name, value in {} if state.is_failed else Decoder(host)(settings).items():
        try:
            if name not in exports:
                raise ValueError(f"is not exported by its script. {suggest(name, exports)}")
            exports[name].convert(value)
            state.settings[name] = value
        except ValueError as error:
            host.outbox.write(ToAddon.WARNING, state, f"The field {name} of {state.name} {error}")
            if name in before:
                state.settings[name] = before[name]
    for name in exports:
        state.values.pop(name, None)
    for each in state.squad or [row]:
        host.schedule.wake(each)


def _list_mentions(host: ScriptHost, row: int) -> None:
    state = host.states[row]
    definition = host.library.define(
        Commander if row in host.commanders else NPCEntity, state.sources
    )
    host.outbox.write(ToAddon.MENTIONS, state, host.library.list_mentions(definition))


def _board(host: ScriptHost, row: int, values: Any) -> None:
    for key, value in Decoder(host)(values).items():
        blackboards.store(host, host.states[row], key, value, is_news_to_godot=False)


def _home(host: ScriptHost, row: int, pose: list[Any]) -> None:
    host.states[row].home, host.states[row].home_facing = Decoder(host)(pose)


def _held(host: ScriptHost, row: int, is_held: bool) -> None:
    state = host.states[row]
    state.is_held = is_held
    host.schedule.wake(row)
    if is_held:
        script_runner.interrupt(host.npcs[row])
        order_lifecycle.end(host, state, Outcome.CANCELLED, "borrowed")


def _arms(host: ScriptHost, row: int, arms: list[list[Any]], tactics: list[Any]) -> None:
    host.states[row].arms, host.states[row].tactics = arms, tactics


def _clock(host: ScriptHost, hours: float, time: float, rate: float) -> None:
    host.scene.game_clock = [hours, time, rate]


def _order(host: ScriptHost, row: int, place: Any, action: str, options: Any = None) -> None:
    """Keeps an order's details for `on_order`. Recordings of Daisy 0.1.0 have no options."""
    host.shown[row] = Decoder(host)([place, action] + [options] * (options is not None))


def _event(host: ScriptHost, row: int, name: str) -> None:
    script: Any = host.script_at(row)
    script.send_event(name)


def _returned(host: ScriptHost, ticket: int, value: Any) -> None:
    if (row := host.queries.answer(ticket, 0, Decoder(host)(value))) is not None:
        host.schedule.wake(row)


def _background_limits(host: ScriptHost, workers: int, queue: int) -> None:
    host.background.set_limits(host.outbox, workers, queue)


def _background_ended(host: ScriptHost, ticket: int, ending: int, text: str) -> None:
    host.background.finish(host.outbox, ticket)
    _returned(host, ticket, [ending, text])


def _object(
    host: ScriptHost,
    number: int,
    name: str,
    position: Any,
    purposes: list[str],
    owner: int,
    slots: int,
    supply: int,
) -> None:
    kits, place = host.world.kits, list(Decoder(host)(position))
    kits.objects[number] = SmartObject(name, place, purposes, owner, slots, supply)
    kits.checked_purposes.clear()


def _object_gone(host: ScriptHost, number: int) -> None:
    host.world.kits.objects.pop(number, None)
    host.world.kits.checked_purposes.clear()


_LEAVE_SCRIPTS_ALONE = frozenset(
    (
        *(ToServer.NAMES, ToServer.NODE, ToServer.NODE_GONE, ToServer.CLOCK, ToServer.SOURCE),
        *(ToServer.OBJECT, ToServer.OBJECT_GONE, ToServer.RETURNED),
        *(ToServer.NPC, ToServer.COMMANDER, ToServer.DISMISS),  # these note the rows themselves
    )
)
"""The messages without a row that leave the checkpoints of other scripts as they are."""

_MESSAGES: dict[ToServer, Callable[..., Any]] = {
    ToServer.SETUP: _setup,
    ToServer.SOURCE: _source,
    ToServer.RELOAD: reloading.reload,
    ToServer.BAN: lambda host, path: host.library.banned.add(path),
    ToServer.LIFT_BAN: lambda host, path: host.library.lift_ban(path),
    ToServer.NAMES: lambda host, table, more: host.scene.names[table].extend(more),
    ToServer.NODE: _node,
    ToServer.NODE_GONE: _node_gone,
    ToServer.COMMANDER: _commander,
    ToServer.NPC: _npc,
    ToServer.DISMISS: _dismiss,
    ToServer.FIELDS: _fields,
    ToServer.LIST_MENTIONS: _list_mentions,
    ToServer.BOARD: _board,
    ToServer.HOME: _home,
    ToServer.HELD: _held,
    ToServer.ARMS: _arms,
    ToServer.CLOCK: _clock,
    ToServer.EVENT: _event,
    ToServer.ORDER: _order,
    ToServer.RETURNED: _returned,
    ToServer.BACKGROUND_LIMITS: _background_limits,
    ToServer.BACKGROUND_ENDED: _background_ended,
    ToServer.WATCHED: watching.take_answers,
    ToServer.SENSES: game_senses.declare,
    ToServer.PAUSE_STIMULI: game_senses.pause,
    ToServer.OBJECT: _object,
    ToServer.OBJECT_GONE: _object_gone,
}
