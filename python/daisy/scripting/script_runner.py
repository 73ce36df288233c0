"""Running a script's code, so that a fault in it stops that script alone."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from daisy.decision.origins import Origin, Problem
from daisy.decision.runner import Runner
from daisy.protocol.constants import BINDING_SLOT
from daisy.protocol.enums import Outcome
from daisy.protocol.messages import ToAddon
from daisy.scripting import duties, error_reports, order_lifecycle
from daisy.scripting.context import Context
from daisy.scripting.gdscript import linking, watching
from daisy.scripting.host import ScriptHost
from daisy.scripting.scripts import Commander, NPCEntity, Script


class NpcRunner(Runner):
    actor: NPCEntity

    watcher: watching.Watcher | None = None  # if the behaviour has conditions in GDScript
    ROUTINE_EVENTS = frozenset(("noticed", "lost_sight", "hurt", "stuck"))

    def think(self, time: float) -> bool:
        """Ticks the behaviour. Returns false if that has to wait for an answer from Godot."""
        if self.watcher and not self.watcher.begin_thought():
            return False
        self.tick(time)
        if self.watcher:
            self.watcher.end_thought()
        return True

    def release(self, slot: int) -> None:
        state = self.actor._script_state
        if state.order and state.order._giver == slot:
            order_lifecycle.end(self.actor._script_host, state, Outcome.CANCELLED, "cancelled")

    def record(
        self, by: str, choice: str, reason: str, rejected: Iterable[tuple[str, str]] = ()
    ) -> None:
        super().record(by, choice, reason, rejected)
        self.actor._script_host.outbox.write(
            ToAddon.DECISION, self.actor._script_state, *self.decisions[-1][1:]
        )


def bind(host: ScriptHost, npc: NPCEntity) -> None:
    """Gives the NPC its Commander, and a fresh runner for that Commander's behaviour."""
    commander = host.commanders.get(npc._script_state.commander)
    behaviour = (
        commander and host.library.define(Commander, commander._script_state.sources).behaviour
    )
    runner = NpcRunner(behaviour, npc, npc._chance) if behaviour else None
    if runner and (conditions := linking.conditions_of(runner.behaviour)):
        runner.watcher = watching.Watcher(npc, conditions)
    vars(npc).update(_commander=commander, _runner=runner)


def run(
    script: Script, function: Callable[..., Any], *arguments: Any, behaving: bool = False
) -> Any:
    """Calls a function as the script's code.

    If it raises, the script fails and None is returned.
    """
    execution = script._script_host.execution
    breadcrumb, binding = execution.breadcrumb, script._script_state.binding
    before = execution.script, execution.is_behaving, breadcrumb[BINDING_SLOT]
    if execution.script is None:
        execution.note_progress()
        script._script_host.schedule.changed.add(script._script_state.row)
    execution.script, execution.is_behaving = script, behaving
    breadcrumb[BINDING_SLOT] = -binding if behaving else binding
    try:
        return function(*arguments)
    except error_reports.CAUGHT as error:
        if execution.on_fault:
            execution.on_fault(error)
        host, state = script._script_host, script._script_state
        home = Origin(host.library.file_of(state.sources[1] or state.sources[2]))
        fail(host, script, error_reports.problems_in(error, home))
        return None
    finally:
        execution.script, execution.is_behaving, breadcrumb[BINDING_SLOT] = before


def interrupt(npc: NPCEntity) -> None:
    """Gives the NPC's running actions their exits.

    Its behaviour begins afresh when it next thinks.
    """
    if npc._runner and npc._runner.is_running:
        npc._runner.time = npc.time
        run(npc, npc._runner.interrupt, behaving=True)
    npc._script_state.spot = []
    duties.withdraw(npc)
    watching.stop(npc._script_host, npc._script_state)
    show_activity(npc)


def show_activity(npc: NPCEntity, goes_on_at_once: bool = False) -> None:
    """Tells Godot if the NPC's activity has changed.

    The moment between one run of an action and the next is not shown.
    """
    state, runner = npc._script_state, npc._runner
    activity = (runner and run(npc, runner.activity)) or ""
    if runner and goes_on_at_once and state.activity.startswith(activity):
        runner.has_changed = True
    elif activity != state.activity:
        state.activity = activity
        npc._script_host.outbox.write(ToAddon.ACTIVITY, state, activity)


def fail(host: Context, script: Script, problems: list[Problem]) -> None:
    state = script._script_state
    host.outbox.write(ToAddon.FAILED, state, "\n".join(map(host.library.say, problems)))
    state.is_failed, state.inbox, state.timers = True, [], {}
    host.scripted.discard(state.row)
    if not isinstance(script, NPCEntity):
        return
    if state.carried:
        host.outbox.write(
            ToAddon.END, state, 0, -state.carried._number, Outcome.STUCK, "script_error"
        )
        state.carried = None
    order_lifecycle.end(host, state, Outcome.STUCK, "script_error")
    runner = script._runner
    # Each attempt gets past one more exit that raises.
    for _ in runner.behaviour.nodes if runner else ():
        with suppress(*error_reports.CAUGHT):
            runner.interrupt()  # type: ignore[union-attr]
            break
    show_activity(script)
