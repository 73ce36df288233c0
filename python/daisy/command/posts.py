"""All that is remembered about one scripted row, as plain data."""

from dataclasses import dataclass, field
from typing import Any

from daisy.command.orders import Order
from daisy.decision.vector import Vector3


@dataclass(eq=False)
class Post:
    """Times are on the row's own clock."""

    row: int
    brief: int
    subject: int  # Godot's id of its node
    name: str
    sources: list[str]  # its role, script and behaviour file; each may be ""
    settings: dict[str, Any] = field(default_factory=dict)  # exported fields, as Godot sent them
    values: dict[str, Any] = field(default_factory=dict)  # fields that the script has
    board: dict[str, Any] = field(default_factory=dict)
    timers: dict[str, float] = field(default_factory=dict)
    inbox: list[list[Any]] = field(default_factory=list)  # hooks that are due, with arguments
    is_failed: bool = False

    # A Commander's.
    interval: float = 0.5
    squad: dict[int, None] = field(default_factory=dict)  # rows, in the order of joining

    # An NPC's.
    commander: int = -1
    beat: int = 0  # sets when it thinks without news
    home: Vector3 = field(default_factory=Vector3)
    home_facing: Vector3 = field(default_factory=Vector3)
    is_held: bool = False  # by game code
    is_down: bool = False
    is_known_down: bool = False  # its Commander has been told of its body
    order: Order | None = None  # the pending one, if a script gave it
    aims: list[Any] = field(default_factory=list)  # that order's place and facing, resolved
    sent: int = 0  # the number of the command that Godot may still be carrying out
    carried: Order | None = None  # what its own script was shown, whoever gave it
    amendments: dict[str, Any] = field(default_factory=dict)
    dismissed: dict[int, float] = field(default_factory=dict)  # entries' times, by their ids
    # Writes to the squad's blackboard that wait for a report: key, value, and entries' times by id.
    secrets: list[list[Any]] = field(default_factory=list)
    activity: str = ""
    arms: list[list[Any]] = field(default_factory=list)  # as `Weapon` has them
    tactics: list[Any] = field(default_factory=list)  # as `Difficulty` has them; empty for normal
    spot: list[Any] = field(default_factory=list)  # the place that it has claimed, and the radius
    # The last move or turn that an action completed: its terms, goal and time, and the NPC's pose.
    settled: list[Any] = field(default_factory=list)
