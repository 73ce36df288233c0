"""Filling the reply with what scripts have ordered, asked and said."""

from typing import Any

import numpy as np

from daisy.protocol.columns import NEVER
from daisy.protocol.enums import OrderKind
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.messages import ToAddon
from daisy.protocol.perception_tables import ROUND, Casts, Rays
from daisy.protocol.script_tables import Commands, Mail, Probes
from daisy.scripting import knowledge_view, order_lifecycle
from daisy.scripting.host import Staff
from daisy.scripting.script_state import Post
from daisy.scripting.values import encode

_NOWHERE = (NEVER, NEVER, NEVER)
_NO_OPTIONS = (0, _NOWHERE, 0, _NOWHERE, 0, 0, False, 0, _NOWHERE, 0, False, False)


def track_targets(staff: Staff, frame: Frame, reply: Reply) -> None:
    time = staff.world.senses.time
    if staff.tracking and time - staff.tracked_at >= ROUND * 0.99:
        staff.tracked_at, rounds = time, round(knowledge_view.SWAMPED_DELAY / ROUND)
        rows = [
            row
            for row in staff.tracking
            if (row + round(time / ROUND)) % rounds == 0
            or not knowledge_view.is_swamped(staff, row)
        ]
        knowledge_view.prepare(staff, rows)
        for row in rows:
            post = staff.posts[row]
            if post.order and not post.is_down:
                order_lifecycle.track(staff, post, post.order)


def send_commands(staff: Staff, frame: Frame, reply: Reply) -> None:
    """Only the latest order travels, and a cancellation only if no order follows it."""
    commands = []
    for row in staff.reordered:
        post = staff.posts[row]
        if post.order and not post.is_down:
            commands.append(_command(staff, post))
        elif post.sent:
            commands.append((row, post.brief, post.sent, False, OrderKind.NONE, *_NO_OPTIONS))
            post.sent = 0
    staff.reordered.clear()
    if commands:
        reply.commands = Commands.from_rows(commands)


def send_enquiries(staff: Staff, frame: Frame, reply: Reply) -> None:
    """Probes get what orders leave of the path quota. Rays join the queue of the senses'."""
    enquiries = staff.enquiries
    if enquiries.probes:
        reply.probes = Probes.from_rows(
            enquiries.next_probes(frame.path_quota - len(reply.queries))
        )
    for ticket, lines in enquiries.rays:
        rays = Rays.from_rows([(start, end, 0) for start, end in lines])
        staff.bulletin.add(casts=Casts(np.array([-ticket]), np.array([len(rays)])), rays=rays)
    enquiries.rays.clear()


def send_mail(staff: Staff, frame: Frame, reply: Reply) -> None:
    letters = []  # blackboards go first, so that the game reads them fresh in its handlers
    for row, keys in staff.rewritten.items():
        post = staff.posts[row]
        values = encode({key: post.board.get(key) for key in keys})
        letters.append(ToAddon.BOARD.make(row, post.brief, values))
    if letters or staff.letters:
        reply.mail = Mail.holding(letters + staff.letters)
        staff.rewritten, staff.letters = {}, []


def _command(staff: Staff, post: Post) -> tuple[Any, ...]:
    order = post.order
    assert order
    is_new, post.sent = post.sent != order._number, order._number
    fires = order.fire_at is not None
    if is_new and (fires or order.kind in ("interact", "attack")):
        staff.write(ToAddon.ACTION, post, order.action, order.weapon)
    aims = [(aim[0], aim[1] or _NOWHERE) if aim else (0, _NOWHERE) for aim in post.aims]
    head = post.row, post.brief, order._number, is_new, OrderKind[order.kind.upper()]
    manner = order.pace, order.stance, order.accept_nearest, order.arrival_distance
    return (*head, *aims[0], *aims[1], *manner, order.offset, order.duration, fires, order.lethal)
