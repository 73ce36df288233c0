"""All that is remembered about one scripted row, as plain data."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from daisy.decision.vector import Vector3
from daisy.scripting.orders import Order
from daisy.scripting.script_types import SceneNode


class Restored(Enum):
    """When a load or a new server gives a saved field back."""

    ALWAYS = auto()
    SAME_SCRIPT = auto()  # only if the node still has the script that it had
    SAME_COMMANDER = auto()  # only to an NPC that still has the Commander that it had
    MERGED = auto()  # by code of its own in `persistence/script_restore.py`


def saved(restored: Restored, **default: Any) -> Any:
    """Declares a field that saves and checkpoints hold. It takes `default` or `default_factory`.

    Its annotation says what a save may hold for it. A save that lacks it gives it the default, and
    a field is left out while it has the default, so a released default must not change.
    """
    return field(metadata={"restored": restored}, **default)


@dataclass(eq=False)
class ScriptState:
    """Times are on the row's own clock. A snapshot holds every field, and a save the saved ones."""

    row: int
    binding: int
    subject: int  # Godot's id of its node
    name: str
    sources: list[str]  # its role, script and behaviour file; each may be ""
    settings: dict[str, Any] = field(default_factory=dict)  # exported fields, as Godot sent them
    # The values of the script's declared fields.
    values: dict[str, Any] = saved(Restored.MERGED, default_factory=dict)
    board: dict[str, Any] = saved(Restored.MERGED, default_factory=dict)
    timers: dict[str, float] = saved(Restored.SAME_SCRIPT, default_factory=dict)
    # The hooks that are due, each with its arguments.
    inbox: list[list[Any]] = saved(Restored.MERGED, default_factory=list)
    is_failed: bool = False

    # These fields are a Commander's.
    interval: float = 0.5
    squad: dict[int, None] = field(default_factory=dict)  # rows, in the order of joining
    # By the lines of a `say`: when its cooldown ends, and the indices of those said in this round.
    quiet_until: dict[str, float] = saved(Restored.ALWAYS, default_factory=dict)
    said_lines: dict[str, list[int]] = saved(Restored.ALWAYS, default_factory=dict)

    searches: list[Any] = saved(Restored.ALWAYS, default_factory=list)  # see `searches.py`
    surveys: dict[int, dict[str, Any]] = field(default_factory=dict)  # their floors, by number
    on_duty: dict[str, dict[int, None]] = field(default_factory=dict)  # rows, by a duty's name

    # These fields are an NPC's.
    commander: int = -1
    beat: int = saved(Restored.ALWAYS, default=0)  # the phase of its polls
    home: Vector3 = field(default_factory=Vector3)
    home_facing: Vector3 = field(default_factory=Vector3)
    is_held: bool = False  # game code has borrowed the NPC
    is_down: bool = saved(Restored.SAME_COMMANDER, default=False)
    # Its Commander has been told of its body.
    is_known_down: bool = saved(Restored.SAME_COMMANDER, default=False)
    # The pending order, if a script gave it.
    order: Order | None = saved(Restored.MERGED, default=None)
    # That order's place and facing, resolved.
    aims: list[Any] = saved(Restored.MERGED, default_factory=list)
    sent: int = 0  # the number of the command that Godot may still be carrying out
    # The order that its own script was shown, whoever gave it.
    carried: Order | None = saved(Restored.MERGED, default=None)
    amendments: dict[str, Any] = saved(Restored.MERGED, default_factory=dict)
    # The times of dismissed entries, by their ids.
    dismissed: dict[int, float] = saved(Restored.ALWAYS, default_factory=dict)
    # Writes to the squad's blackboard that wait for a report: key, value, and entries' times by id.
    held_writes: list[list[Any]] = saved(Restored.MERGED, default_factory=list)
    activity: str = ""
    arms: list[list[Any]] = field(default_factory=list)  # as `Weapon` has them
    tactics: list[Any] = field(default_factory=list)  # as `Difficulty` has them; empty for normal
    # The place that it has claimed, and the radius.
    spot: list[Any] = saved(Restored.SAME_COMMANDER, default_factory=list)
    # The last move or turn that an action completed: its terms, goal and time, and the NPC's pose.
    settled: list[Any] = saved(Restored.SAME_COMMANDER, default_factory=list)
    # The character that `sees` or `knows` last found, and when.
    attention: SceneNode | None = saved(Restored.SAME_COMMANDER, default=None)
    attended_at: float = saved(Restored.SAME_COMMANDER, default=0.0)
    # Whom it has spoken to: the lines of the `say`, the character, and when the meeting is over.
    meetings: list[list[Any]] = saved(Restored.SAME_COMMANDER, default_factory=list)
    # By the lines of a `say`: the reason for keeping quiet that it has last explained.
    silences: dict[str, str] = saved(Restored.SAME_COMMANDER, default_factory=dict)
    # The allies in sight, or None until its behaviour has asked for them.
    seen_allies: list[SceneNode | None] | None = saved(Restored.SAME_COMMANDER, default=None)
    # The number of stops on its patrol, and the share of the round by which it leads its squad.
    patrol_lead: list[Any] = saved(Restored.SAME_COMMANDER, default_factory=list)
    # By the name of a duty: when it lapses, and its facts. See `duties.py`.
    duties: dict[str, list[Any]] = saved(Restored.SAME_COMMANDER, default_factory=dict)
    reloaded_at: float = -1.0  # when it last began to reload
    head_slot: int = -1  # of the action that has turned its head, if that is known
    ally_look: list[Any] = field(default_factory=list)  # the last one's time, ticket and allies
    watch: dict[str, Any] = field(default_factory=dict)  # see `gdscript/watching.py`
    # By the slot of a GDScript action that had a fault: when it may run again, and the fault.
    leaf_faults: dict[int, list[Any]] = field(default_factory=dict)
