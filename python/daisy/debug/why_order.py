"""Why an NPC has the order that it has, what lost, and what holds it up."""

from daisy.debug import why_stuck, wording
from daisy.debug.observer import Observer
from daisy.decision.nodes import Node
from daisy.decision.runner import Decision, Runner
from daisy.protocol.columns import NEVER
from daisy.protocol.enums import Event, State
from daisy.scripting.host import ScriptHost
from daisy.scripting.orders import BY_COMMANDER, BY_ITSELF
from daisy.world.fighters import AttackStep

RECENT = 30.0
"""Seconds for which a failure is mentioned once the NPC has a new order."""

_ATTACK_STEPS = (
    "is choosing a weapon",
    "is turning to face its target",
    "is winding up or striking",
    "is recovering from its attack",
)


def explain(host: ScriptHost, observer: Observer, row: int) -> str:
    perceivers = host.world.senses.perceivers
    name = observer.directory.name(perceivers.subject.item(row))
    if incapacity := wording.incapacity(host, row):
        return f"{name} {incapacity}."
    is_busy = host.world.npcs.state[row] == State.EXECUTING
    sentences = [f"{name} {_order(host, row) if is_busy else _idleness(host, row)}."]
    if losers := _losers(host, row):
        sentences.append(f"What lost: {losers}.")
    if is_busy and (hindrance := _hindrance(host, row)):
        sentences.append(f"It {hindrance}.")
    if is_busy and (attack := _attack(host, row)):
        sentences.append(f"It {attack}.")
    failure = observer.failures.get(row)
    if failure and failure.life == perceivers.life[row]:
        age, is_last = host.clock(row) - failure.time, failure.order == host.world.npcs.order[row]
        if age < RECENT or (is_last and not is_busy):
            sentences.append(
                f"It got stuck on {failure.title} {age:.1f} s ago ({failure.reason}): "
                f"{failure.account}."
            )
    return " ".join(sentences)


def _order(host: ScriptHost, row: int) -> str:
    state, title = host.states.get(row), wording.order_of(host, row)
    if state is None or state.is_held or (state.order is None and not state.sent):
        return f"has the order {title} from game code"
    giver = state.order._giver if state.order else 0
    if giver == BY_COMMANDER:
        return f"has the order {title} from a hook of {host.states[state.commander].name}"
    if giver == BY_ITSELF:
        return f"has the order {title} from its own script"
    return f"has the order {title}{_motive(host, row)}"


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
    return "has no order right now" + _motive(host, row)


def _motive(host: ScriptHost, row: int) -> str:
    activity = host.states[row].activity
    choices = [f"{each.choice or 'nothing'} ({each.reason})" for each in _choices(host, row)]
    return f" in {activity}" * bool(activity) + (
        f", because it chose {', and then '.join(choices)}" * bool(choices)
    )


def _losers(host: ScriptHost, row: int) -> str:
    state = host.states.get(row)
    if (
        state is None
        or state.is_held
        or state.is_failed
        or (state.order and state.order._giver < 0)
    ):
        return ""
    whys: dict[str, dict[str, None]] = {}
    for decision in _choices(host, row):
        for name, why in decision.rejected:
            if name != decision.choice:
                whys.setdefault(name, {})[why] = None
    return ", ".join(f"{name} ({'; '.join(why)})" for name, why in whys.items())


def _choices(host: ScriptHost, row: int) -> list[Decision]:
    """Returns the last decision of each node from the root down to what is running."""
    runner = host.npcs[row]._runner
    if runner is None:
        return []
    slots = [node._slot for node in running_nodes(runner, runner.behaviour.root)]
    return [runner.notes[slot][0] for slot in slots if slot in runner.notes]


def running_nodes(runner: Runner, node: Node) -> list[Node]:
    """Lists the running nodes below `node`, with `node` itself, which may have ended."""
    busy = (child for child in node.children if runner.memory[child._slot] is not None)
    return [node, *(each for child in busy for each in running_nodes(runner, child))]


def _hindrance(host: ScriptHost, row: int) -> str:
    npcs = host.world.npcs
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
