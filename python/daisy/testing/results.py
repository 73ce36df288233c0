"""What a run of a scene gives back."""

from dataclasses import dataclass, field
from typing import Any


class SceneFailed(AssertionError):
    """Godot reported an error, crashed or never finished."""


@dataclass(frozen=True)
class SceneEvent:
    kind: str
    """The name of a signal of an NPC or of the scene's root, or "pose"."""
    time: float
    """Game seconds since the start."""
    npc: str = ""
    position: list[float] | None = None
    yaw: float | None = None
    """For a pose: radians about the y axis, 0 when facing -Z."""
    order: int | None = None
    """A number that tells one order from another."""
    order_kind: str = ""
    reason: str = ""
    args: list[Any] = field(default_factory=list)
    """The arguments of a signal of the scene's root, or of an NPC's that has no order or entry."""
    entry: dict[str, Any] = field(default_factory=dict)
    """For a signal that carries knowledge: its sense, kind, subject (by name), position, heading,
    confidence, is_certain and is_reported."""
    decision: dict[str, Any] = field(default_factory=dict)
    """For `decided`: by, choice, reason and rejected."""


@dataclass(frozen=True)
class SceneRun:
    events: list[SceneEvent]
    poses: list[SceneEvent]
    reached_time_limit: bool
    errors: list[str]
    """Those that the allow-list let through."""
    warnings: list[str]
    output: str
    kinds: frozenset[str]
    """Every kind of event that could have been recorded."""
    npcs: frozenset[str]

    def of(self, kind: str, npc: str | None = None) -> list[SceneEvent]:
        """The events of one kind in order, for one NPC or for all.

        An unknown kind or name raises ValueError, so that a typo cannot make a test pass.
        """
        for name, known in ((kind, self.kinds), (npc, self.npcs)):
            if name is not None and name not in known:
                raise ValueError(f"this run knows no {name!r}, only {', '.join(sorted(known))}")
        pool = self.poses if kind == "pose" else self.events
        return [each for each in pool if each.kind == kind and npc in (None, each.npc)]
