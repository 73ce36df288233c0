"""What a run of a scene gives back."""

from dataclasses import dataclass, field
from typing import Any


class SceneFailed(AssertionError):
    """Raised when a test's scene or `FlatWorld` goes wrong. It is an `AssertionError`.

    `run_scene` raises it if Godot reports an error, crashes or freezes. A `FlatWorld` raises it for
    an error in a script, and when `FlatWorld.advance_until` runs out of time.
    """


@dataclass(frozen=True)
class SceneEvent:
    """One signal that was emitted during `run_scene`, or one pose of an NPC."""

    kind: str
    """The name of a signal of an NPC or of the scene's root, or "pose"."""
    time: float
    """Game seconds since the start."""
    npc: str = ""
    """The name of the NPC's node or, if that is still "NPCEntity", of its body. Empty for a signal
    of the scene's root."""
    position: list[float] | None = None
    """Where the NPC stood."""
    yaw: float | None = None
    """For a pose, the NPC's turn about the Y axis in radians. It is 0 when the NPC faces -Z."""
    order: int | None = None
    """For a signal about an order, a number that tells that order from others."""
    order_kind: str = ""
    """For a signal about an order, its kind, such as "move_to"."""
    reason: str = ""
    """For an order that got stuck or was cancelled, the reason, such as "no_path"."""
    args: list[Any] = field(default_factory=list)
    """The arguments of a signal of the scene's root, or of an NPC's signal that carries no order
    and no entry."""
    entry: dict[str, Any] = field(default_factory=dict)
    """For a signal that carries a knowledge entry, its sense, kind, subject (by name), position,
    heading, confidence, is_certain and is_reported."""
    decision: dict[str, Any] = field(default_factory=dict)
    """For the signal `decided`, the decision's by, choice, reason and rejected."""


@dataclass(frozen=True)
class SceneRun:
    """What happened in a scene that `run_scene` played."""

    events: list[SceneEvent]
    """The signals of the NPCs and of the scene's root, in the order of emission."""
    poses: list[SceneEvent]
    """Each NPC's position and yaw on every tick. Empty unless the run had `track=True`."""
    reached_time_limit: bool
    """Whether the run ended because its `seconds` were up."""
    errors: list[str]
    """The errors that were expected, and so raised nothing."""
    warnings: list[str]
    """The warnings that Godot printed."""
    output: str
    """Everything that Godot and the scripts printed."""
    kinds: frozenset[str]
    """Every kind of event that could have been recorded, which is what `of` accepts."""
    npcs: frozenset[str]
    """The names of the NPCs that have events or poses."""

    def of(self, kind: str, npc: str | None = None) -> list[SceneEvent]:
        """Returns the events of one kind in order, for the NPC of that name or for all.

        An unknown kind or name raises `ValueError`, so that a typo cannot make a test pass.
        """
        for name, known in ((kind, self.kinds), (npc, self.npcs)):
            if name is not None and name not in known:
                raise ValueError(f"this run knows no {name!r}, only {', '.join(sorted(known))}")
        pool = self.poses if kind == "pose" else self.events
        return [each for each in pool if each.kind == kind and npc in (None, each.npc)]
