"""The action that waits for a slow function, which runs in another process."""

import json
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from daisy.decision.nodes import FAILURE, RUNNING, SUCCESS, Action, Memo, Node, Status
from daisy.decision.origins import Origin, Problem
from daisy.decision.traits import Prominence
from daisy.decision.words import Anything, Key, Number, amount, getter, word
from daisy.protocol import constants
from daisy.protocol.enums import CallEnding
from daisy.protocol.messages import ToAddon
from daisy.scripting import background_functions, background_values
from daisy.scripting.background_functions import Address
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.source_files import SourceFiles

FunctionName = Annotated[str, "function"]

LONGEST_LIMIT = 7 * 24 * 3600.0
"""Seconds. A longer time limit, such as an endless one, counts as this."""


class InBackground(Action):
    """Its memo has the call's `ticket`, the NPC's time when it `began`, and its `limit`."""

    _prominence = Prominence.SIGNAL
    _asks_godot = True
    _address: Address

    def __init__(self, function: Any, arguments: Sequence[Any], into: str, limit: Any) -> None:
        self.function, self.title = function, background_functions.name_of(function)
        self.name, self.into = f"in_background {self.title}", into
        self.arguments = [getter(each) for each in arguments]
        self.limit = amount(limit, "The time limit of in_background", 0.01)

    def locate(self, library: SourceFiles, script: type) -> None:
        """Finds the function, once the node is part of that Commander class's behaviour."""
        address = background_functions.locate(library, self.function, self.origin, script)
        vars(self)["_address"] = address

    def enter(self, npc: NPCEntity, memo: Memo) -> None:
        host, state = npc._script_host, npc._script_state
        if host.background.is_full:
            memo["why"] = f"the queue is full, with {host.background.max_queued} calls"
            fix = f"Call less often, or raise {constants.BACKGROUND_QUEUE_SETTING}."
            self._report(npc, ToAddon.WARNING, self.origin, f"{memo['why']}. {fix}")
            return
        try:
            arguments = background_values.pack([read(npc) for read in self.arguments])
        except background_values.Unsendable as error:
            memo["why"] = "an argument cannot be sent"
            self._report(npc, ToAddon.ACTION_ERROR, self.origin, f"{memo['why']}: {error}")
            return
        ticket, limit = host.queries.begin(state.row, 1), min(self.limit(npc), LONGEST_LIMIT)
        memo.update(ticket=ticket, began=npc.time, limit=limit)
        caller = host.library.path_of(self.origin.file), self.origin.line
        request = json.dumps([self._address, *caller, arguments])
        fields = [state.row, state.binding, ticket, self.title, self._address.path, request, limit]
        host.background.add(host.outbox, ticket, fields)

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        if "ticket" not in memo:
            return FAILURE
        answers = npc._script_host.queries.collect(memo["ticket"])
        if answers is None:
            return RUNNING
        ending, text = answers[0]
        if ending != CallEnding.RETURNED:
            memo["why"] = self._explain_failure(npc, CallEnding(ending), text, memo["limit"])
            return FAILURE
        result = background_values.unpack(text, npc._script_host.scene)
        if self.into:
            npc.blackboard[self.into] = result
        memo["why"] = "it returned false"
        return FAILURE if result is False else SUCCESS

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        host = npc._script_host
        if host.queries.drop(memo.get("ticket")):
            host.background.cancel(host.outbox, memo["ticket"])

    def describe_wait(self, npc: NPCEntity, memo: Memo, now: float) -> str:
        """Returns words that follow "It", for a node that is running."""
        queue = npc._script_host.background
        waited = f"has waited {now - memo['began']:.1f} s for {self.title}"
        if place := queue.place_of(memo["ticket"]):
            return f"{waited}, which is number {place} in the queue for a background worker"
        return f"{waited}, which may run for {memo['limit']:g} s in the background"

    def _explain_failure(self, npc: NPCEntity, ending: CallEnding, text: str, limit: float) -> str:
        host, (_, path, _, line) = npc._script_host, self._address
        if ending == CallEnding.RAISED:
            host.outbox.write(
                ToAddon.ACTION_ERROR, npc._script_state, f"{self.name} failed. {text}"
            )
            return text
        kind, why, fix = ToAddon.ACTION_ERROR, "its worker process ended", text
        if ending == CallEnding.TIMED_OUT:
            kind, why = ToAddon.WARNING, f"it took over {limit:g} s"
            fix = "If it needs longer, raise its time_limit."
        elif ending == CallEnding.NOT_LOADED:
            why = f"its file took over {max(limit, constants.BACKGROUND_LOAD_TIME):g} s to load"
            fix = "If it needs longer, raise its time_limit."
        origin = Origin(host.library.file_of(path), line) if path else self.origin
        self._report(npc, kind, origin, f"{why}. {fix}")
        return why

    def _report(self, npc: NPCEntity, kind: ToAddon, origin: Origin, text: str) -> None:
        host = npc._script_host
        where = host.library.say(Problem(origin, text[0].upper() + text[1:]))
        host.outbox.write(kind, npc._script_state, f"{self.name} failed. {where}")


@word()
def in_background(
    function: FunctionName | Callable[..., Any],
    *arguments: Anything,
    into: Key = "",
    time_limit: Number = 10.0,
) -> Node:
    """Runs a slow Python function or coroutine in another process, while the game goes on.

    It keeps running until the function has returned, and gives no order. It fails if the result is
    false, or if the function raises or runs out of time, and otherwise succeeds. An interruption
    cancels the function.

    Args:
        function: The function, as module.function for a file that is beside this one or at the
            project's root. A name alone is a function of the Commander's script.
        arguments: The values that are passed to the function, in order. It gets copies.
        into: The blackboard key to which the result is written.
        time_limit: Real seconds for which the function may run. Waiting for a free worker and
            loading the function's file do not count.
    """
    return InBackground(function, arguments, into, time_limit)
