"""Actions that speak: to allies, and to the game's own code."""

from collections.abc import Sequence
from typing import Any

from daisy.decision.nodes import FAILURE, RUNNING, SUCCESS, Memo, Node, Status, instant
from daisy.decision.origins import DefinitionError, Problem
from daisy.decision.retries import Request
from daisy.decision.traits import Prominence
from daisy.decision.words import Anything, Key, getter, word
from daisy.protocol.messages import ToAddon
from daisy.scripting.script_types import SceneNode
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.values import encode, storable


@word()
def shout() -> Node:
    """Shouts, so that allies who hear it learn what alarms the NPC.

    It succeeds at once, and interrupts no order. The NPC shouts at most once in its profile's Shout
    Interval.
    """
    return instant(lambda npc: npc.shout(), Prominence.SIGNAL).named("shout")


@word()
def report() -> Node:
    """Tells the NPC's Commander and squad what it has noticed, as if by radio.

    It succeeds at once, and interrupts no order.
    """
    return instant(lambda npc: npc.report(), Prominence.SIGNAL).named("report")


@word()
def announce(name: str, value: Anything = None) -> Node:
    """Emits the NPC's signal `announced(name, value)`, for the game's own code.

    It succeeds at once.

    Args:
        name: The name that the signal carries, such as caught.
        value: The value that the signal carries. If it is left out, the signal carries null.
    """
    read = getter(value)
    node = instant(lambda npc: npc.announce(name, read(npc)), Prominence.SIGNAL)
    return node.named(f"announce {name}")


class _Call(Request):
    _prominence = Prominence.SIGNAL

    def __init__(
        self, method: str, arguments: Sequence[Any], on: Any, wait: bool, into: str
    ) -> None:
        if not method.isidentifier() or method.startswith("_"):
            raise DefinitionError(f"call needs the name of a public method, not '{method}'.")
        self.name, self.method, self.waits, self.into = f"call {method}", method, wait, into
        self.arguments = [getter(each) for each in arguments]
        self.on = None if on is None else getter(on)

    def enter(self, npc: NPCEntity, memo: Memo) -> None:
        node: Any = self.on(npc) if self.on else None
        node = getattr(node, "subject", None) or getattr(node, "node", node)
        if self.on and not isinstance(node, SceneNode):
            memo["why"] = "its node is missing"
            return
        host = npc._script_host
        memo["ticket"] = ticket = host.queries.begin(npc._script_state.row, 1) if self.waits else 0
        arguments = encode(storable([read(npc) for read in self.arguments], "An argument"))
        where = host.library.say(Problem(self.origin, ""))
        host.outbox.write(
            ToAddon.CALL, npc._script_state, ticket, encode(node), self.method, arguments, where
        )

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        if not memo.get("ticket"):
            return SUCCESS if "ticket" in memo else FAILURE
        answers = npc._script_host.queries.collect(memo["ticket"])
        if answers is None:
            return RUNNING
        if self.into:
            npc.blackboard[self.into] = answers[0]
        memo["why"] = "it returned false"
        return FAILURE if answers[0] is False else SUCCESS

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        if npc._script_host.queries.drop(memo.get("ticket")):
            npc._script_host.outbox.write(ToAddon.HANG_UP, npc._script_state, memo["ticket"])


@word()
def call(
    method: str, *arguments: Anything, on: Anything = None, wait: bool = True, into: Key = ""
) -> Node:
    """Calls a method of one of the game's own scripts, or shows, hides, plays or stops a node.

    It keeps running until the method has returned, through any `await`. It fails if the result is
    false or the node is missing, and otherwise succeeds. If it is interrupted, the node's
    `daisy_interrupted(npc, method)` is called, if it has one.

    Args:
        method: The name of a public method that the node's script declares. With `on`, it may
            also be Godot's own `show`, `hide`, `play` or `stop`.
        arguments: The values that are passed to the method, in order.
        on: The node that has the method. If it is left out, the method is looked for on the NPC's
            body, the NPC and its owner.
        wait: Whether to wait for the result. If it is off, the word succeeds at once.
        into: The blackboard key to which the result is written, if it waits for one.
    """
    return _Call(method, arguments, on, wait, into)
