"""Why an NPC has the order that it has, what lost, and what holds it up."""

from daisy.debug import why_doors, why_stuck, wording
from daisy.debug.explanation import Explanation, listing
from daisy.debug.observer import Observer
from daisy.decision.composites import BY_DEFAULT, _Selector
from daisy.decision.machines import AT_FIRST, _Machine
from daisy.decision.nodes import Node
from daisy.decision.runner import Decision, Runner
from daisy.protocol.columns import NEVER
from daisy.protocol.enums import Event, State
from daisy.scripting.gdscript.leaves import GDScriptAction
from daisy.scripting.host import ScriptHost
from daisy.scripting.orders import BY_COMMANDER, BY_ITSELF
from daisy.scripting.words.background import InBackground
from daisy.world.fighters import AttackStep

RECENT = 30.0
"""Seconds for which a failure is mentioned once the NPC has a new order."""

_ATTACK_STEPS = (
    "is choosing a weapon",
    "is turning to face its target",
    "is winding up or striking",
    "is recovering from its attack",
)


def explain(host: ScriptHost, observer: Observer, row: int) -> Explanation:
    perceivers = host.world.senses.perceivers
    name = observer.directory.name(perceivers.subject.item(row))
    if incapacity := wording.incapacity(host, row):
        return Explanation(f"{name} {incapacity}.")
    is_busy = host.world.npcs.state[row] == State.EXECUTING
    reason = f"{name} {_order(host, row) if is_busy else _idleness(host, row)}."
    sentences = []
    if is_busy and (hindrance := _hindrance(host, row)):
        sentences.append(f"It {hindrance}.")
    if is_busy and (attack := _attack(host, row)):
        sentences.append(f"It {attack}.")
    sentences += [f"It {wait}." for wait in _background_waits(host, row)]
    failure = observer.failures.get(row)
    if failure and failure.life == perceivers.life[row]:
        age, is_last = host.clock(row) - failure.time, failure.order == host.world.npcs.order[row]
        if age < RECENT or (is_last and not is_busy):
            sentences.append(
                f"It got stuck on {failure.title} {age:.1f} s ago ({failure.reason}): "
                f"{failure.account}."
            )
    details = (*map(Explanation, sentences), *_deliberation(host, row))
    return Explanation(reason, details, "order", is_open=True)


def _order(host: ScriptHost, row: int) -> str:
    state, title = host.states.get(row), wording.order_of(host, row)
    if state and not state.is_held and state.order is None and _runs_gdscript(host, row):
        return f"has the order {title}{_motive(host, row)}"
    if state is None or state.is_held or (state.order is None and not state.sent):
        return f"has the order {title} from game code"
    giver = state.order._giver if state.order else 0
    if giver == BY_COMMANDER:
        return f"has the order {title} from a hook of {host.states[state.commander].name}"
    if giver == BY_ITSELF:
        return f"has the order {title} from its own script"
    return f"has the order {title}{_motive(host, row)}"


def _runs_gdscript(host: ScriptHost, row: int) -> bool:
    runner = host.npcs[row]._runner
    nodes = running_nodes(runner, runner.behaviour.root) if runner else []
    return any(isinstance(node, GDScriptAction) for node in nodes)


def _idleness(host: ScriptHost, row: int) -> str:
    state = host.states.get(row)
    if state and state.is_failed:
        return "has no order, since an error has stopped its script or behaviour"
    if state and state.is_held:
        return "has no order, since game code has suspended its Commander"
    if state is None or state.commander < 0:
        return "has no order, and no Commander that decides"
    if host.npcs[row]._runner is None:
        chief = host.states[state.commander]
        how = "has been stopped by an error" if chief.is_failed else "gives orders only from hooks"
        return f"has no order, and {chief.name} {how}"
    runner = host.npcs[row]._runner
    failure = (
        f". Its behaviour last ended with: {runner.failure}" if runner and runner.failure else ""
    )
    return "has no order right now" + _motive(host, row) + failure


def _motive(host: ScriptHost, row: int) -> str:
    """Gives one reason: the outermost choice that was not merely the default."""
    activity = host.states[row].activity
    choices = [decision for _, decision in _choices(host, row)]
    telling = [each for each in choices if each.reason not in (BY_DEFAULT, AT_FIRST)] or choices
    because = f", because it chose {_chosen(telling[0])}" if telling else ""
    return f" in {activity}" * bool(activity) + because


def _chosen(decision: Decision) -> str:
    return f"{decision.choice or 'nothing'} ({decision.reason})"


def _deliberation(host: ScriptHost, row: int) -> tuple[Explanation, ...]:
    """Lists the choices that led to the order, if there are several, and what lost."""
    state = host.states.get(row)
    if (
        state is None
        or state.is_held
        or state.is_failed
        or (state.order and state.order._giver < 0)
        or (runner := host.npcs[row]._runner) is None
    ):
        return ()
    choices = _choices(host, row)
    chosen = [_chosen(decision) for _, decision in choices] if len(choices) > 1 else []
    lost = [
        f"{name}: {why}"
        for node, decision in choices
        for name, why in _losers(runner, node, decision)
    ]
    return (*listing("What it chose", chosen), *listing("What lost", lost))


def _losers(runner: Runner, node: Node, decision: Decision) -> list[tuple[str, str]]:
    if isinstance(node, _Selector) and runner.memory[node._slot + 1] is not None:
        return node._losers(runner)
    if not isinstance(node, _Machine):
        return list(decision.rejected)
    whys: dict[str, dict[str, None]] = {}  # several transitions may lead to one state
    for name, why in decision.rejected:
        if name != decision.choice:
            whys.setdefault(name, {})[why] = None
    return [(name, "; ".join(why)) for name, why in whys.items()]


def _choices(host: ScriptHost, row: int) -> list[tuple[Node, Decision]]:
    """Returns each node from the root down to what is running, with its last decision."""
    runner = host.npcs[row]._runner
    if runner is None:
        return []
    nodes = running_nodes(runner, runner.behaviour.root)
    return [(node, runner.notes[node._slot][0]) for node in nodes if node._slot in runner.notes]


def running_nodes(runner: Runner, node: Node) -> list[Node]:
    """Lists the running nodes below `node`, with `node` itself, which may have ended."""
    busy = (child for child in node.children if runner.memory[child._slot] is not None)
    return [node, *(each for child in busy for each in running_nodes(runner, child))]


def _background_waits(host: ScriptHost, row: int) -> list[str]:
    npc = host.npcs.get(row)
    if npc is None or (runner := npc._runner) is None:
        return []
    return [
        node.describe_wait(npc, runner.memory[node._slot], host.clock(row))
        for node in running_nodes(runner, runner.behaviour.root)
        if isinstance(node, InBackground) and runner.memory[node._slot]
    ]


def _hindrance(host: ScriptHost, row: int) -> str:
    npcs = host.world.npcs
    if npcs.knocked_at[row] < NEVER:
        return f"was knocked off its feet {npcs.clock[row] - npcs.knocked_at[row]:.1f} s ago"
    if at_door := why_doors.hindrance(host.world, row):
        return at_door
    if npcs.doubt_since[row] < NEVER:
        return "has found no path, and will search once more when the navmesh has settled"
    if not npcs.route[row] and (npcs.queued_at[row] < NEVER or npcs.ticket[row]):
        return "waits for its path"
    if npcs.jammed_since[row] < NEVER:
        return "stands aside for others in a jam" if npcs.yielding[row] else "is in a jam"
    if npcs.route[row] and npcs.stalled[row] > npcs.stuck_time[row] / 2:
        return f"has made no headway for {npcs.stalled[row]:.1f} s"
    return ""


def _attack(host: ScriptHost, row: int) -> str:
    npcs, fighters = host.world.npcs, host.world.fighters
    if (
        row >= len(fighters)
        or fighters.order[row] != npcs.order[row]
        or not fighters.engagement[row]
    ):
        return ""
    step, now = fighters.step[row], npcs.clock[row]
    if fighters.failure[row]:
        reason = Event(fighters.failure[row]).name.lower()
        account = why_stuck.ACCOUNTS.get(reason, why_stuck.CANNOT_TURN)
        return f"holds its fire ({reason}): {account}"
    if step == AttackStep.PREPARING and fighters.reacts_until[row] > now:
        return f"needs {fighters.reacts_until[row] - now:.1f} s more to react to its target"
    if step == AttackStep.PREPARING and fighters.until[row] > now:
        return f"waits {fighters.until[row] - now:.1f} s more for its weapon"
    return _ATTACK_STEPS[step]
