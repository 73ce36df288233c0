"""Running a script's code, so that a fault in it stops that script alone."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from daisy.decision.origins import Origin, Problem
from daisy.decision.runner import Runner
from daisy.protocol.constants import BRIEF_SLOT
from daisy.protocol.enums import Outcome
from daisy.protocol.messages import ToAddon
from daisy.scripting import error_reports, order_lifecycle
from daisy.scripting.host import Staff
from daisy.scripting.scripts import Commander, NPCEntity, Script


class NpcRunner(Runner):
    actor: NPCEntity

    ROUTINE_EVENTS = frozenset(("noticed", "lost_sight", "hurt", "stuck"))

    def release(self, slot: int) -> None:
        post = self.actor._post
        if post.order and post.order._giver == slot:
            order_lifecycle.end(self.actor._staff, post, Outcome.CANCELLED, "cancelled")

    def record(
        self, by: str, choice: str, reason: str, rejected: Iterable[tuple[str, str]] = ()
    ) -> None:
        super().record(by, choice, reason, rejected)
        self.actor._staff.write(ToAddon.DECISION, self.actor._post, *self.decisions[-1][1:])


def bind(staff: Staff, npc: NPCEntity) -> None:
    """Gives it its Commander and a fresh run of that one's behaviour."""
    commander = staff.commanders.get(npc._post.commander)
    behaviour = commander and staff.library.define(Commander, commander._post.sources).behaviour
    runner = NpcRunner(behaviour, npc, npc._chance) if behaviour else None
    vars(npc).update(_commander=commander, _runner=runner)


def run(
    script: Script, function: Callable[..., Any], *arguments: Any, behaving: bool = False
) -> Any:
    """Returns None if it raises."""
    staff = script._staff
    before = staff.viewer, staff.is_behaving, staff.trail[BRIEF_SLOT]
    if staff.viewer is None:
        staff.note_progress()
    staff.viewer, staff.is_behaving = script, behaving
    staff.trail[BRIEF_SLOT] = -script._post.brief if behaving else script._post.brief
    try:
        return function(*arguments)
    except error_reports.CAUGHT as error:
        if staff.on_fault:
            staff.on_fault(error)
        post = script._post
        home = Origin(staff.library.file_of(post.sources[1] or post.sources[2]))
        fail(staff, script, error_reports.problems_in(error, home))
        return None
    finally:
        staff.viewer, staff.is_behaving, staff.trail[BRIEF_SLOT] = before


def interrupt(npc: NPCEntity) -> None:
    """Its running actions get their exits. The behaviour begins afresh when it next thinks."""
    if npc._runner and npc._runner.is_running:
        npc._runner.time = npc.time
        run(npc, npc._runner.interrupt, behaving=True)
    npc._post.spot = []
    show_activity(npc)


def show_activity(npc: NPCEntity, goes_on_at_once: bool = False) -> None:
    """The moment between one run of an action and the next is not shown."""
    post, runner = npc._post, npc._runner
    activity = (runner and run(npc, runner.activity)) or ""
    if runner and goes_on_at_once and post.activity.startswith(activity):
        runner.has_changed = True
    elif activity != post.activity:
        post.activity = activity
        npc._staff.write(ToAddon.ACTIVITY, post, activity)


def fail(staff: Staff, script: Script, problems: list[Problem]) -> None:
    post = script._post
    staff.write(ToAddon.FAILED, post, "\n".join(map(staff.library.say, problems)))
    post.is_failed, post.inbox, post.timers = True, [], {}
    staff.scripted.discard(post.row)
    if not isinstance(script, NPCEntity):
        return
    if post.carried:
        staff.write(ToAddon.END, post, 0, -post.carried._number, Outcome.STUCK, "script_error")
        post.carried = None
    order_lifecycle.end(staff, post, Outcome.STUCK, "script_error")
    runner = script._runner
    # Each attempt gets past one more exit that raises.
    for _ in runner.behaviour.nodes if runner else ():
        with suppress(*error_reports.CAUGHT):
            runner.interrupt()  # type: ignore[union-attr]
            break
    show_activity(script)
