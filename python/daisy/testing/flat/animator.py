"""The stand-in's animators. They know how long each animation lasts, and show nothing."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from daisy.protocol.enums import Condition
from daisy.testing.flat.checks import check_number
from daisy.testing.flat.nodes import FlatNode
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.outbox import Outbox


class _Playing(NamedTuple):
    animation: str
    ticket: int  # 0 if nothing waits for it
    ends_at: float


class FlatAnimator(FlatNode):
    """Stands in for a `DaisyAnimator` that plays one animation at a time. `FlatWorld.add_animator`
    makes one."""

    def __init__(self, npc: FlatNPC, animations: Mapping[str, float]) -> None:
        super().__init__(npc._outbox, f"The animator of {npc.name}", None)
        if not isinstance(animations, Mapping):
            raise TypeError(
                f'Animations are seconds by name, such as {{"wave": 1.2}}, not {animations!r}.'
            )
        for name, seconds in animations.items():
            check_number(f"length of the animation {name}", seconds)
        self._npc, self._lengths = npc, dict(animations)
        self._playing: _Playing | None = None

    @property
    def playing(self) -> str:
        """The animation that the word `animate` is playing, or an empty string."""
        return self._playing.animation if self._playing else ""

    def _end(self, failure: str = "") -> None:
        if playing := self._playing:
            self._playing = None
            self._npc._emit("animate_ended", playing.animation)
            _answer(self._outbox, playing.ticket, failure)


class Animators:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._by_npc: dict[FlatNPC, FlatAnimator] = {}

    def add(
        self, npc: FlatNPC, animations: Mapping[str, float], cues: Sequence[float]
    ) -> FlatAnimator:
        if npc in self._by_npc:
            raise ValueError(f"{npc.name} already has an animator.")
        if not isinstance(cues, Sequence):
            raise TypeError(f"Cues are a list of seconds, such as [0.4], not {cues!r}.")
        for seconds in cues:
            check_number(f"cue of {npc.name}", seconds)
        animator = self._by_npc[npc] = FlatAnimator(npc, animations)
        animator._is_built, npc._strike_cues = True, tuple(sorted(cues))
        return animator

    def play(self, npc: FlatNPC, ticket: int, animation: str, seconds: float, where: str) -> None:
        animator = self._by_npc.get(npc)
        if animator is None:
            self._refuse(ticket, where, "the NPC has no DaisyAnimator", "Call add_animator().")
        elif animation not in animator._lengths:
            fix = "Name it in add_animator()."
            self._refuse(ticket, where, f"there is no animation '{animation}'", fix)
        elif ticket or animator.playing != animation:
            animator._end(f"'{animation}' has taken its place")
            ends_at = self._outbox.time + (seconds or animator._lengths[animation])
            animator._playing = _Playing(animation, ticket, ends_at)
            npc._emit("animate_started", animation)

    def stop(self, npc: FlatNPC, ticket: int) -> None:
        animator = self._by_npc.get(npc)
        if animator and animator._playing and animator._playing.ticket == ticket:
            animator._end("it was stopped")

    def advance(self) -> None:
        for npc, animator in self._by_npc.items():
            if npc._condition != Condition.AWAKE or npc.is_freed:
                animator._end("the NPC has fallen")
            elif animator._playing and self._outbox.time >= animator._playing.ends_at - 1e-4:
                animator._end()

    def _refuse(self, ticket: int, where: str, cause: str, fix: str) -> None:
        self._outbox.warn(f"{where}animate failed: {cause}. {fix}")
        _answer(self._outbox, ticket, cause)


def _answer(outbox: Outbox, ticket: int, failure: str) -> None:
    if ticket:
        outbox.messages.append(["returned", ticket, failure])
