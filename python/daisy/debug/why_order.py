"""Why an NPC has the order that it has, what lost, and what holds it up."""

from daisy.debug import wording
from daisy.debug.observer import Observer
from daisy.decision.nodes import Node
from daisy.decision.runner import Decision, Runner
from daisy.protocol.columns import NEVER
from daisy.protocol.enums import State
from daisy.scripting.host import Staff
from daisy.scripting.orders import BY_COMMANDER, BY_ITSELF

RECENT = 30.0
"""Seconds for which a failure is mentioned once the NPC has a new order."""


def explain(staff: Staff, observer: Observer, row: int) -> str:
    beings = staff.world.senses.beings
    name = observer.directory.name(beings.subject.item(row))
    if incapacity := wording.incapacity(staff, row):
        return f"{name} {incapacity}."
    is_busy = staff.world.npcs.state[row] == State.EXECUTING
    sentences = [f"{name} {_order(staff, row) if is_busy else _idleness(staff, row)}."]
    if losers := _losers(staff, row):
        sentences.append(f"What lost: {losers}.")
    if is_busy and (hindrance := _hindrance(staff, row)):
        sentences.append(f"It {hindrance}.")
    failure = observer.failures.get(row)
    if failure and failure.life == beings.life[row]:
        age, is_last = staff.clock(row) - failure.time, failure.order == staff.world.npcs.order[row]
        if age < RECENT or (is_last and not is_busy):
            sentences.append(
                f"It got stuck on {failure.title} {age:.1f} s ago ({failure.reason}): "
                f"{failure.account}."
            )
    return " ".join(sentences)


def _order(staff: Staff, row: int) -> str:
    post, title = staff.posts.get(row), wording.order_of(staff, row)
    if post is None or post.is_held or (post.order is None and not post.sent):
        return f"has the order {title} from game code"
    giver = post.order._giver if post.order else 0
    if giver == BY_COMMANDER:
        return f"has the order {title} from a hook of {staff.posts[post.commander].name}"
    if giver == BY_ITSELF:
        return f"has the order {title} from its own script"
    return f"has the order {title}{_motive(staff, row)}"


def _idleness(staff: Staff, row: int) -> str:
    post = staff.posts.get(row)
    if post and post.is_failed:
        return "has no order, since an error has stopped its script or behaviour"
    if post and post.is_held:
        return "has no order, since game code has suspended its Commander"
    if post is None or post.commander < 0:
        return "has no order, and no Commander that decides"
    if staff.npcs[row]._runner is None:
        chief = staff.posts[post.commander]
        how = "has been stopped by an error" if chief.is_failed else "gives orders only from hooks"
        return f"has no order, and {chief.name} {how}"
    return "has no order right now" + _motive(staff, row)


def _motive(staff: Staff, row: int) -> str:
    activity = staff.posts[row].activity
    choices = [f"{each.choice or 'nothing'} ({each.reason})" for each in _choices(staff, row)]
    return f" in {activity}" * bool(activity) + (
        f", because it chose {', and then '.join(choices)}" * bool(choices)
    )


def _losers(staff: Staff, row: int) -> str:
    post = staff.posts.get(row)
    if post is None or post.is_held or post.is_failed or (post.order and post.order._giver < 0):
        return ""
    whys: dict[str, dict[str, None]] = {}
    for decision in _choices(staff, row):
        for name, why in decision.rejected:
            if name != decision.choice:
                whys.setdefault(name, {})[why] = None
    return ", ".join(f"{name} ({'; '.join(why)})" for name, why in whys.items())


def _choices(staff: Staff, row: int) -> list[Decision]:
    """The last of each node from the root down to what is running."""
    runner = staff.npcs[row]._runner
    if runner is None:
        return []
    slots = [node._slot for node in running_nodes(runner, runner.behaviour.root)]
    return [runner.notes[slot][0] for slot in slots if slot in runner.notes]


def running_nodes(runner: Runner, node: Node) -> list[Node]:
    """With `node` itself, which may have ended."""
    busy = (child for child in node.children if runner.memory[child._slot] is not None)
    return [node, *(each for child in busy for each in running_nodes(runner, child))]


def _hindrance(staff: Staff, row: int) -> str:
    npcs = staff.world.npcs
    if npcs.doubt_since[row] < NEVER:
        return "has found no path, and will search once more when the navmesh has settled"
    if not npcs.route[row] and (npcs.queued_at[row] < NEVER or npcs.ticket[row]):
        return "waits for its path"
    if npcs.jammed_since[row] < NEVER:
        return "stands aside for others in a jam" if npcs.yielding[row] else "is in a jam"
    if npcs.route[row] and npcs.stalled[row] > npcs.stuck_time[row] / 2:
        return f"has made no headway for {npcs.stalled[row]:.1f} s"
    return ""
