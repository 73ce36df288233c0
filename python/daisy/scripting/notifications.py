"""Passing on to scripts what has happened: outcomes, falls, knowledge and answers."""

from daisy.decision.vector import Vector3
from daisy.protocol import perception_tables
from daisy.protocol.enums import News, Outcome, Sense
from daisy.protocol.frames import Frame, Reply
from daisy.scripting import blackboards, knowledge_view, order_lifecycle, script_runner
from daisy.scripting.host import Staff
from daisy.scripting.orders import BY_COMMANDER
from daisy.scripting.queries import MOST_POINTS
from daisy.scripting.script_state import Post

EVENTS = {News.NOTICED: "noticed", News.LOST: "lost_sight"}


def take_outcomes(staff: Staff, frame: Frame) -> None:
    staff.recalled.clear()
    if not len(frame.outcomes.row):
        return
    columns = (column.tolist() for column in vars(frame.outcomes).values())
    for row, number, order_id, outcome, why in zip(*columns, strict=True):
        post, reason = staff.posts.get(row), staff.names["reasons"][why]
        if post is None:
            continue
        if post.carried and post.carried._number == -order_id:
            vars(post.carried).update(outcome=Outcome(outcome), reason=reason)
            staff.queue(row, "on_order_ended", post.carried)
            post.carried = None
        if number and number == post.sent:
            post.sent = 0
            is_silenced = staff.world.senses.beings.condition[row] and outcome >= Outcome.CANCELLED
            if post.order and post.order._number == number and not is_silenced:
                order_lifecycle.end(staff, post, Outcome(outcome), reason)


def take_falls(staff: Staff, frame: Frame, reply: Reply) -> None:
    """A Commander is not told. Its order for the fallen stays pending, as if it were under way."""
    for row, condition in zip(frame.traits.row.tolist(), frame.traits.condition, strict=True):
        post = staff.posts.get(row)
        if post is None or post.is_down == bool(condition):
            continue
        if condition:
            script_runner.interrupt(staff.npcs[row])
        if not (condition and post.order and post.order._giver == BY_COMMANDER):
            order_lifecycle.end(staff, post, Outcome.CANCELLED, "fell")
        post.is_down, post.is_known_down, post.secrets = bool(condition), False, []
        staff.wake(row)


def take_knowledge(staff: Staff, frame: Frame, reply: Reply) -> None:
    for moods in staff.bulletin.parts("moods"):
        for row in moods.row.tolist():
            if row in staff.npcs:
                staff.wake(row)
    for told in staff.bulletin.parts("knowledge"):
        tell(staff, told)


def tell(staff: Staff, told: perception_tables.Knowledge) -> None:
    news = News(told.news[0])  # one part has one kind of news
    rows = told.row.tolist()
    if news == News.UPDATED:  # what it has dismissed counts again
        for row, entry in zip(rows, told.entry.tolist(), strict=True):
            if row in staff.npcs and entry in staff.posts[row].dismissed:
                staff.wake(row)
    if news in (News.UPDATED, News.REPORTED):
        return
    if news == News.NOTICED:
        hooked = (row for row in rows if row in staff.commanders or row in staff.scripted)
        knowledge_view.prepare(staff, list(dict.fromkeys(hooked)))
    for index, row in enumerate(rows):
        if row in staff.npcs:
            delay = knowledge_view.SWAMPED_DELAY * knowledge_view.is_swamped(staff, row)
            staff.wake(row, delay)
            if news in EVENTS:
                staff.npcs[row]._hear(EVENTS[news], delay)
            if news == News.NOTICED and told.sense[index] == Sense.DAMAGE:
                staff.npcs[row]._hear("hurt")
        if news == News.NOTICED and (row in staff.commanders or row in staff.scripted):
            _hand_over(staff, staff.posts[row], int(told.entry[index]), int(told.reporter[index]))


def take_answers(staff: Staff, frame: Frame, reply: Reply) -> None:
    enquiries, probed = staff.enquiries, frame.probed
    if not enquiries.open:
        return
    rows = []
    ways = zip(probed.ticket.tolist(), probed.end.tolist(), probed.length.tolist(), strict=True)
    for ticket, point, length in ways:
        ticket, index = divmod(ticket, MOST_POINTS)
        rows.append(enquiries.answer(ticket, index, [Vector3(*point), length]))
    end = 0
    for page, count in zip(frame.casts.page.tolist(), frame.casts.count.tolist(), strict=True):
        end += count
        if page < 0:  # a ticket's rays; the others are those of sight
            for index, is_blocked in enumerate(frame.hits.blocked[end - count : end].tolist()):
                rows.append(enquiries.answer(-page, index, not is_blocked))
    for row in rows:
        if row is not None:
            staff.wake(row)


def release_secrets(staff: Staff, frame: Frame, reply: Reply) -> None:
    if staff.world.senses.are_timers_due:
        for row in list(staff.secretive):
            blackboards.release(staff, staff.posts[row])
            if not staff.posts[row].secrets:
                del staff.secretive[row]


def _hand_over(staff: Staff, post: Post, number: int, reporter: int) -> None:
    entry = next((e for e in knowledge_view.knowledge_of(staff, post.row) if e.id == number), None)
    if entry is None:
        return
    if post.row in staff.npcs:
        staff.queue(post.row, "on_noticed", entry)
        return
    fallen = staff.by_subject.get(entry.subject._id) if entry.subject else None
    if entry.sense == "body" and fallen and fallen._post.commander == post.row:
        fallen._post.is_known_down = fallen._post.is_down
        if fallen._post.is_down:
            order_lifecycle.end(staff, fallen._post, Outcome.CANCELLED, "fell")
    if reporter in staff.by_subject:
        staff.queue(post.row, "on_report", staff.by_subject[reporter], entry)
