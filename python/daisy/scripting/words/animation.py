"""The action that plays an animation."""

from typing import Annotated, Any

from daisy.decision.nodes import FAILURE, RUNNING, SUCCESS, Memo, Node, Status
from daisy.decision.origins import DefinitionError, Problem
from daisy.decision.retries import Request
from daisy.decision.traits import INFALLIBLE, Endings, Odds, Prominence
from daisy.decision.words import Getter, Number, amount, getter, name_of, word
from daisy.protocol.messages import ToAddon
from daisy.scripting.scripts import NPCEntity

AnimationName = Annotated[str, "animation"]

LONGEST = 1e9
"""Seconds that stand for an endless duration, since JSON has no infinity."""


class _Animate(Request):
    _prominence = Prominence.SIGNAL

    def __init__(self, animation: Any, wait: bool, duration: Any) -> None:
        if not (callable(animation) or (animation and isinstance(animation, str))):
            raise DefinitionError(f"animate needs the name of an animation, not {animation!r}.")
        # An activity's parts are separated by slashes, and so are those of a state's path.
        self.name = f"animate {name_of(animation).rpartition('/')[2]}"
        self.animation, self.waits = getter(animation), wait
        self.duration = amount(duration, "duration")
        self._endings = Endings(failure=Odds.SELDOM) if wait else INFALLIBLE

    def enter(self, npc: NPCEntity, memo: Memo) -> None:
        animation, seconds = self.animation(npc), min(self.duration(npc), LONGEST)
        if not (animation and isinstance(animation, str)):
            memo["why"] = f"{animation!r} is not the name of an animation"
            return
        host, state = npc._script_host, npc._script_state
        memo["ticket"] = ticket = host.queries.begin(state.row, 1) if self.waits else 0
        where = host.library.say(Problem(self.origin, ""))
        host.outbox.write(ToAddon.ANIMATE, state, ticket, animation, seconds, where)

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        if not self.waits:
            return SUCCESS
        if "ticket" not in memo:
            return FAILURE
        answers = npc._script_host.queries.collect(memo["ticket"])
        if answers is None:
            return RUNNING
        if answers[0]:
            memo["why"] = answers[0]
        return FAILURE if answers[0] else SUCCESS

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        if npc._script_host.queries.drop(memo.get("ticket")):
            npc._script_host.outbox.write(ToAddon.STOP_ANIMATION, npc._script_state, memo["ticket"])


@word()
def animate(animation: AnimationName | Getter, wait: bool = True, duration: Number = 0) -> Node:
    """Plays an animation through the NPC's DaisyAnimator.

    It keeps running while the animation plays, and succeeds at its end. A looping clip ends after
    one cycle. It fails if the NPC has no animator or no such animation, or if another animation
    takes its place. An interruption stops the animation. It gives no order.

    Args:
        animation: The name of a clip, or of a state or a one-shot in an AnimationTree.
        wait: Whether to wait for the end. If it is off, the word succeeds at once.
        duration: How long the animation is shown, in seconds. At 0 it plays once.
    """
    return _Animate(animation, wait, duration)
