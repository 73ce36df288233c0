"""The JSON messages, which carry what is rare or has no fixed shape.

A message is a list: its kind, its channel's header if there is one, and then its fields.
Recordings hold messages, so a kind keeps its name and the order of its fields. A field that is
added goes last, and counts as optional. A field of the type `object` holds any JSON value.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Self


class MessageKind(StrEnum):
    """A subclass is a channel. Each member declares a name, fields, and how many are optional."""

    fields: dict[str, type]
    optional: int

    def __new__(cls, name: str, fields: dict[str, type] | None = None, optional: int = 0) -> Self:
        kind = str.__new__(cls, name)
        kind._value_, kind.fields, kind.optional = name, fields or {}, optional
        return kind

    @classmethod
    def header(cls) -> tuple[str, ...]:
        """The names of what stands between the kind and the fields in each message."""
        return ()

    @classmethod
    def read(cls, message: Sequence[Any]) -> tuple[Self, dict[str, Any]]:
        """Returns the kind, and the header and fields by name. Raises ValueError if it is wrong."""
        kind = cls(message[0])
        names = (*cls.header(), *kind.fields)
        if not 0 <= len(names) + 1 - len(message) <= kind.optional:
            raise kind._misfit(len(message) - 1)
        return kind, dict(zip(names, message[1:], strict=False))

    def make(self, *values: Any) -> list[Any]:
        """Builds a message from the header and the fields. Raises ValueError if one is missing."""
        if len(values) != len(self.header()) + len(self.fields):
            raise self._misfit(len(values))
        return [self._value_, *values]

    def _misfit(self, count: int) -> ValueError:
        names = ", ".join((*self.header(), *self.fields))
        return ValueError(f"the message '{self}' has the fields ({names}), but got {count} values")


class ScriptHead(NamedTuple):
    """Whose script is about to begin."""

    row: int
    binding: int
    subject: int
    name: str
    sources: list[str]  # its role, script and behaviour file


class NodeFacts(NamedTuple):
    """What scripts may know of a scene node."""

    is_character: bool
    position: object
    stops: list[float]  # STOP_NUMBERS for each
    loops: bool


class NodeName(NamedTuple):
    """How the debugging tools refer to a row."""

    row: int
    subject: int
    name: str
    path: str


class ToServer(MessageKind):
    """What the addon tells the script host, in a frame's `messages`."""

    SETUP = "setup", {"project": str, "quota": int}
    SOURCE = "source", {"path": str, "content": object}
    RELOAD = "reload", {"edits": dict}
    BAN = "ban", {"path": str}
    LIFT_BAN = "lift_ban", {"path": str}
    NAMES = "names", {"table": str, "more": list}
    NODE = "node", {"number": int, "name": str, "facts": NodeFacts}
    NODE_GONE = "node_gone", {"number": int}
    COMMANDER = "commander", {"head": ScriptHead, "seed": int}
    NPC = "npc", {"head": ScriptHead, "seed": int, "commander": int, "pose": list}
    DISMISS = "dismiss", {"row": int}
    FIELDS = "fields", {"row": int, "settings": object, "interval": float}
    LIST_MENTIONS = "list_mentions", {"row": int}
    BOARD = "board", {"row": int, "values": object}
    HOME = "home", {"row": int, "pose": list}
    HELD = "held", {"row": int, "is_held": bool}
    ARMS = "arms", {"row": int, "arms": list, "tactics": list}
    CLOCK = "clock", {"hours": float, "time": float, "rate": float}
    EVENT = "event", {"row": int, "name": str}
    ORDER = "order", {"row": int, "place": object, "action": str, "options": object}, 1
    RETURNED = "returned", {"ticket": int, "value": object}
    BACKGROUND_LIMITS = "background_limits", {"workers": int, "queue": int}
    # `ending` is a CallEnding, and `text` the packed result or the error.
    BACKGROUND_ENDED = "background_ended", {"ticket": int, "ending": int, "text": str}
    OBJECT = (  # `kit_tables.SmartObject` explains the fields
        "object",
        {
            "number": int,
            "name": str,
            "position": object,
            "purposes": list,
            "owner": int,
            "slots": int,
            "supply": int,
        },
    )
    OBJECT_GONE = "object_gone", {"number": int}
    # For each sense that has a number: its name, its script, and its settings or null.
    SENSES = "senses", {"senses": list}
    PAUSE_STIMULI = "pause_stimuli", {"is_paused": bool}
    WATCHED = "watched", {"row": int, "ticket": int, "answers": list}  # whether each one holds


class ToAddon(MessageKind):
    """What scripts tell the addon, in a reply's `messages`. The row is -1 if it concerns nobody."""

    BOARD = "board", {"values": object}
    ACTIVITY = "activity", {"name": str}
    DECISION = "decision", {"by": str, "choice": str, "reason": str, "rejected": list}
    ANNOUNCE = "announce", {"name": str, "value": object}
    SAY = "say", {"line": str}
    ACTION = "action", {"action": str, "weapon": str}
    END = "end", {"command": int, "order": int, "outcome": int, "reason": str}
    STANCE = "stance", {"order": int, "stance": int}
    PREPARE = "prepare", {"stops": list}
    CALL = "call", {"ticket": int, "node": object, "method": str, "arguments": list, "where": str}
    HANG_UP = "hang_up", {"ticket": int}
    ANIMATE = "animate", {"ticket": int, "animation": str, "seconds": float, "where": str}
    STOP_ANIMATION = "stop_animation", {"ticket": int}
    ENTER_LEAF = (  # RETURNED answers it, with a LeafResult and a reason
        "enter_leaf",
        {"ticket": int, "command": int, "slot": int, "leaf": str, "settings": object, "where": str},
    )
    EXIT_LEAF = "exit_leaf", {"ticket": int}
    # Each change is a condition's index, class, settings and origin. The ticket 0 ends the watch.
    WATCH = "watch", {"ticket": int, "changes": list}
    REACH = "reach", {"ticket": int, "point": object, "subject": object}
    # RETURNED answers it with the navmesh's triangles and links there, as two lists of numbers.
    SURVEY = "survey", {"ticket": int, "centre": object, "radius": float}
    VILLAGE = "village", {"ticket": int, "what": int, "arguments": list}  # see VillageRequest
    MENTIONS = "mentions", {"mentions": list}  # see Library.list_mentions
    START_BACKGROUND = (  # `path` is the function's file, and only the worker reads `request`
        "start_background",
        {
            "ticket": int,
            "title": str,
            "path": str,
            "request": str,
            "time_limit": float,
            "workers": int,
        },
    )
    CANCEL_BACKGROUND = "cancel_background", {"ticket": int}
    STIMULUS = "stimulus", {"sense": str, "place": object, "strength": float, "variety": str}
    SENSE_PROBLEM = "sense_problem", {"text": str, "is_error": bool}
    WARNING = "warning", {"text": str}
    ACTION_ERROR = "action_error", {"text": str}  # an action has failed, and its script goes on
    FAILED = "failed", {"text": str}
    RELOADED = "reloaded", {"paths": list, "is_taken": bool, "errors": str, "warnings": str}

    @classmethod
    def header(cls) -> tuple[str, ...]:
        return "row", "binding"


class DebugNote(MessageKind):
    """What the addon tells the debug service, in a frame's `questions`. It gets no answer."""

    NAMES = "names", {"names": list}  # each is a NodeName
    WORDS = "words", {"factions": list, "kinds": list, "senses": list}, 1
    FLOOR = "floor", {"polygons": list}
    STUCK = "stuck", {"row": int, "order": int, "reason": str, "obstacle": str}
    KEEP = "keep", {"seconds": float, "folder": str}
    STREAM = "stream", {"path": str, "goes_on": bool}


class DebugQuestion(MessageKind):
    """What the addon asks the debug service, in a frame's `questions`.

    The answer is in a reply's `answers`, as a list of the ticket and a value.
    """

    # `chart` is the version of the chart that the editor has, and `breakpoints` are its rows' ids.
    VIEW = (
        "view",
        {"words": str, "chosen": int, "with_floor": bool, "chart": str, "breakpoints": list},
        2,
    )
    WHY = "why", {"subject": int, "about": str, "what": object}
    SAVE = "save", {"path": str}
    COST = "cost"
    STIMULI = "stimuli", {"around": list}
    SEARCHES = "searches"

    @classmethod
    def header(cls) -> tuple[str, ...]:
        return ("ticket",)


class DebugNotice(MessageKind):
    """What the debug service says unasked, in a reply's `answers`."""

    IMPORTED = "imported", {"paths": list}
    WARNING = "warning", {"text": str}
    SAVED = "saved", {"path": str}
    BREAK = "break", {"time": float}  # the chosen NPC has reached a breakpoint


_QUESTIONS = frozenset(DebugQuestion)


def read_debug(message: Sequence[Any]) -> tuple[DebugNote | DebugQuestion, dict[str, Any]]:
    """Reads a message of a frame's `questions`, which two channels share."""
    return DebugQuestion.read(message) if message[0] in _QUESTIONS else DebugNote.read(message)
