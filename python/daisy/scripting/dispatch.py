"""Filling the reply with what scripts have ordered, asked and said."""

from typing import Any

import numpy as np

from daisy.brain import order_kinds, routing
from daisy.protocol.columns import NEVER
from daisy.protocol.enums import OrderFlag
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.messages import ToAddon
from daisy.protocol.perception_tables import ROUND, Casts, Rays
from daisy.protocol.script_tables import Commands, Messages, Probes
from daisy.scripting import knowledge_view, order_lifecycle
from daisy.scripting.host import ScriptHost
from daisy.scripting.script_state import ScriptState
from daisy.scripting.values import encode

_NOWHERE = (NEVER, NEVER, NEVER)
_NO_OPTIONS = (0, _NOWHERE, 0, _NOWHERE, 0, 0, False, 0, _NOWHERE, 0, False, False)


def track_targets(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    time = host.world.senses.time
    if host.tracking and time - host.tracked_at >= ROUND * 0.99:
        host.tracked_at, rounds = time, round(knowledge_view.SWAMPED_DELAY / ROUND)
        perceivers = host.world.senses.perceivers
        is_swamped = (perceivers.swamped_until > perceivers.clock).tolist()  # see `track_swamped`
        rows = [
            row
            for row in host.tracking
            if not is_swamped[row]
            and (
                (row + round(time / ROUND)) % rounds == 0
                or not knowledge_view.is_swamped(host, row)
            )
        ]
        knowledge_view.prepare(host, rows)
        for row in rows:
            state = host.states[row]
            if state.order and not state.is_down:
                order_lifecycle.track(host, state, state.order)


def track_swamped(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    """Moves a swamped NPC's order along only when it has thought, and its entries are at hand."""
    perceivers = host.world.senses.perceivers
    for row in [row for row in host.knowledge_views.attended if row in host.tracking]:
        state = host.states[row]
        if (
            perceivers.swamped_until[row] > perceivers.clock[row]
            and state.order
            and not state.is_down
        ):
            order_lifecycle.track(host, state, state.order)


def send_commands(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    """Sends each NPC's latest order. A cancellation is sent only if no order follows it."""
    commands = []
    for row in host.outbox.reordered:
        state = host.states[row]
        if state.order and not state.is_down:
            commands.append(_command(host, state))
        elif state.sent:
            commands.append(
                (row, state.binding, state.sent, False, order_kinds.NO_ORDER, *_NO_OPTIONS)
            )
            state.sent = 0
    host.schedule.changed.update(host.outbox.reordered)
    host.outbox.reordered.clear()
    if commands:
        reply.commands = Commands.from_rows(commands)


def send_queries(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    """The path quota goes to orders, then probes, then commands. Rays join the senses' queue."""
    queries = host.queries
    if queries.probes:
        reply.probes = Probes.from_rows(queries.next_probes(frame.path_quota - len(reply.queries)))
    quota = frame.path_quota - len(reply.queries) - len(reply.probes)
    if quota > 0 and len(reply.commands.row):
        reply.early_queries = routing.query_early(host.world, reply.commands, quota)
    for ticket, lines in queries.rays:
        rays = Rays.from_rows([(start, end, 0) for start, end in lines])
        host.reply_builder.add(casts=Casts(np.array([-ticket]), np.array([len(rays)])), rays=rays)
    queries.rays.clear()


def send_messages(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    messages = []  # blackboards go first, so that the game reads them fresh in its handlers
    for row, keys in host.outbox.rewritten.items():
        state = host.states[row]
        values = encode({key: state.board.get(key) for key in keys})
        messages.append(ToAddon.BOARD.make(row, state.binding, values))
    if messages or host.outbox.messages:
        reply.messages = Messages.holding(messages + host.outbox.messages)
        host.outbox.rewritten, host.outbox.messages = {}, []


def _command(host: ScriptHost, state: ScriptState) -> tuple[Any, ...]:
    order = state.order
    assert order
    is_new, state.sent = state.sent != order._number, order._number
    kind, fires = order_kinds.named(order.kind), order.fire_at is not None
    if is_new and (fires or kind.flags & (OrderFlag.TOUCHES | OrderFlag.ATTACKS)):
        host.outbox.write(ToAddon.ACTION, state, order.action, order.weapon)
    aims = [(aim[0], aim[1] or _NOWHERE) if aim else (0, _NOWHERE) for aim in state.aims]
    head = state.row, state.binding, order._number, is_new, kind.number
    options = order.pace, order.stance, order.accept_nearest, order.arrival_distance
    return (
        *head,
        *aims[0],
        *aims[1],
        *options,
        order.offset,
        order.duration,
        fires,
        order.lethal,
    )
