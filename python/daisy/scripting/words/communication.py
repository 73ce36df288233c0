"""Actions that speak: to allies, and to the game's own code."""

from collections.abc import Sequence
from typing import Any

from daisy.decision.nodes import FAILURE, RUNNING, SUCCESS, Action, Memo, Node, Status, action
from daisy.decision.origins import DefinitionError, Problem
from daisy.decision.words import Anything, Key, getter, word
from daisy.protocol.messages import ToAddon
from daisy.scripting.script_types import SceneNode
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.values import encode, storable


@word()
def shout() -> Node:
    """Shouts, so that allies who hear it learn what alarms the NPC. It interrupts no order."""
    return action(lambda npc: npc.shout()).named("shout")


@word()
def report() -> Node:
    """Reports to the NPC's Commander and squad at once, as if by radio."""
    return action(lambda npc: npc.report()).named("report")


@word()
def announce(name: str, value: Anything = None) -> Node:
    """Emits the NPC's signal `announced(name, value)`."""
    read = getter(value)
    return action(lambda npc: npc.announce(name, read(npc))).named(f"announce {name}")


class _Call(Action):
    _asks_godot = True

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
    """Calls a method of the game's script on the NPC's body, or on the node `on`. It waits for the
    result, through any `await`, fails if that is false, and puts it on the blackboard as `into`."""
    return _Call(method, arguments, on, wait, into)
