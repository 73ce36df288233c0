"""What all of the stand-in's nodes share, and the nodes that are not NPCs."""

from collections.abc import Callable, Iterator, MutableMapping, Sequence
from typing import Any, ClassVar, NamedTuple

from daisy.decision.origins import suggest
from daisy.decision.vector import Vector3
from daisy.protocol.constants import FARTHEST
from daisy.protocol.enums import Condition
from daisy.protocol.settings import ABOVE_ZERO
from daisy.scripting.script_types import Knowledge, SceneNode
from daisy.scripting.values import storable
from daisy.testing.flat.body import Body
from daisy.testing.flat.checks import check_number, check_type
from daisy.testing.flat.outbox import Outbox
from daisy.testing.flat.space import Space

Position = Sequence[float]
"""Three numbers: x, y and z in metres."""

_COMMANDS = "follow", "hold", "go_to", "attack", "use"

NEAR_ENOUGH = 1.0
"""Metres from its goal within which a target's walk may end without a warning."""


def as_vector(value: Any, what: str = "position") -> Vector3:
    try:
        x, y, z = map(float, value)
    except (TypeError, ValueError):
        x = y = z = FARTHEST
    if not Vector3(x, y, z).length() < FARTHEST:
        raise ValueError(f"A {what} is three finite numbers, such as (4, 0, -2), not {value!r}.")
    return Vector3(x, y, z)


class Emission(NamedTuple):
    """One emission of a node's signal, as `FlatNode.signals` returns it."""

    time: float
    """The `FlatWorld.time` at which it was emitted."""
    name: str
    """The name of the signal, or of the announcement."""
    value: Any = None
    """What the signal carried, such as an order or an entry. It is a tuple for `announced`,
    `damaged`, `work_started` and `built`, and None if the signal carries nothing."""


class FlatNode(SceneNode):
    """A node of a `FlatWorld`, and the base of the others. It equals the `SceneNode` that scripts
    have for it.

    Setting an attribute that it lacks raises `AttributeError`, so a misspelt setting cannot pass.
    """

    _SIGNALS: ClassVar[frozenset[str]] = frozenset()
    _TITLE = "a node"  # what a message calls this class
    _ADVICE = ""  # ends the message about an unknown setting

    def __init__(self, outbox: Outbox, name: str, position: Vector3 | None) -> None:
        vars(self).update(_outbox=outbox, _id=next(outbox.ids), _is_built=False, _is_added=False)
        self.name, self.position, self.is_character = name, position, False
        self.methods: dict[str, Callable[..., Any]] = {}
        """The functions that stand for the methods of the node's GDScript, by name.

        The word `call` finds them here, and so does Daisy for methods such as `daisy_interacted`
        and `daisy_hit`.
        """
        self.is_freed = False
        """Whether `free` has been called."""
        self._signals: list[Emission] = []

    def signals(self, name: str) -> list[Emission]:
        """Returns each emission of the node's signal `name` so far, oldest first. A name that the
        node lacks raises `ValueError`."""
        if name not in self._SIGNALS:
            raise ValueError(f"{self.name} has no signal '{name}'. {suggest(name, self._SIGNALS)}")
        return [each for each in self._signals if each.name == name]

    def free(self) -> None:
        """Takes the node out of the world for good. Its signals can still be read."""
        if not self.is_freed:
            self.is_freed = True

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_"):
            if vars(self)["_is_built"]:
                self._check_setting(name, value)
            if name == "position" and value is not None:
                value = as_vector(value)
            self._note_change()
        super().__setattr__(name, value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SceneNode) and other._id == self._id

    def __hash__(self) -> int:
        return self._id

    def __repr__(self) -> str:
        return self.name

    def _check_setting(self, name: str, value: Any) -> None:
        self._check_not_freed()
        if not self._is_setting(name):
            known = set(filter(self._is_setting, dir(self))) - {"is_freed", "is_character"}
            advice = suggest(name, known) + self._ADVICE
            raise AttributeError(f"{self.name} has no setting '{name}'. {advice}")
        check_type(f"{name} of {self.name}", value, getattr(self, name))
        check_same_world(value, self._outbox)

    def _is_setting(self, name: str) -> bool:
        if isinstance(declared := getattr(type(self), name, None), property):
            return declared.fset is not None
        return name[0].islower() and hasattr(self, name) and not callable(declared)

    def _check_not_freed(self) -> None:
        """During a tick the stand-in still lets go of freed nodes, so only the test is checked."""
        if self.is_freed and not self._outbox.is_in_tick:
            raise ValueError(f"{self.name} has been freed. Use it before free(), or add another.")

    def _note_change(self) -> None:
        if self._is_added:
            self._outbox.changed[self] = None

    def _call_if_defined(self, method: str, *arguments: Any) -> None:
        if method in self.methods:
            self.methods[method](*arguments)

    def _emit(self, name: str, value: Any = None) -> None:
        self._signals.append(Emission(self._outbox.time, name, value))

    _outbox: Outbox
    _is_added: bool


def check_node(
    what: str,
    value: Any,
    outbox: Outbox,
    kind: type[FlatNode] = FlatNode,
    *,
    is_optional: bool = False,
    may_be_freed: bool = False,
) -> None:
    """Requires a node of that class from the world that has this outbox."""
    if value is None and is_optional:
        return
    if not isinstance(value, kind):
        raise TypeError(f"The {what} must be {kind._TITLE}, not {value!r}.")
    check_same_world(value, outbox)
    if not may_be_freed:
        value._check_not_freed()


def check_same_world(value: Any, outbox: Outbox) -> None:
    """Every world numbers its nodes from 1, so a stranger would be taken for another node."""
    if isinstance(value, FlatNode) and value._outbox is not outbox:
        raise ValueError(f"{value.name} belongs to another FlatWorld. Add one to this world.")
    if isinstance(value, dict | list | tuple):
        for each in value.items() if isinstance(value, dict) else value:
            check_same_world(each, outbox)


class Blackboard(MutableMapping[str, Any]):
    """The game's side of a blackboard. Setting None removes a key."""

    def __init__(self, owner: FlatNode) -> None:
        self._owner = owner
        self._values: dict[str, Any] = {}
        self._unsent: dict[str, Any] = {}

    def __getitem__(self, key: str) -> Any:
        return storable(self._values[key], key)

    def __setitem__(self, key: str, value: Any) -> None:
        self._owner._check_not_freed()
        value = storable(value, f"The key '{key}' of {self._owner}'s blackboard")
        check_same_world(value, self._owner._outbox)
        self._unsent[key] = value
        self._store(key, value)
        self._owner._note_change()

    def __delitem__(self, key: str) -> None:
        self._values[key]
        self[key] = None

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)

    def _store(self, key: str, value: Any) -> None:
        self._values[key] = value
        if value is None:
            del self._values[key]


class Agent(FlatNode):
    """A node that has a row in the server: an NPC, a target or a Commander."""

    def __init__(self, outbox: Outbox, name: str, position: Vector3) -> None:
        super().__init__(outbox, name, position)
        self._row = -1
        self._life = next(outbox.ids)
        self._condition = Condition.AWAKE
        self._fall = 0  # identifies its body for as long as it lies there

    def _set_condition(self, condition: Condition) -> None:
        if condition == Condition.AWAKE and self._fall:
            self._outbox.add("removed", fall=self._fall)
        if condition == Condition.DEAD and self._condition != condition:
            self._life = next(self._outbox.ids)
        self._fall = 0 if condition == Condition.AWAKE else self._fall or next(self._outbox.ids)
        self._condition = condition
        self._note_change()


class Scripted(Agent):
    """What NPCs and Commanders share: a script, its fields, a blackboard and knowledge."""

    _ADVICE = " A field of its script goes in `fields`, or is set with set_field()."

    def __init__(self, outbox: Outbox, name: str, position: Vector3) -> None:
        super().__init__(outbox, name, position)
        self.blackboard = Blackboard(self)
        """The node's blackboard, used like a dict. Setting None removes a key."""
        self._sources = ["", "", ""]  # a role, a Python script and a behaviour file
        self._fields: dict[str, Any] = {}
        self._events: list[tuple[int, str]] = []
        self._recall: Callable[[], list[Knowledge]] = list

    def set_field(self, field: str, value: Any) -> None:
        """Sets a field that the node's role, script or behaviour file exports. None restores the
        default."""
        self._check_not_freed()
        check_same_world(value, self._outbox)
        self._fields = {k: v for k, v in {**self._fields, field: value}.items() if v is not None}
        self._note_change()

    def send_event(self, event: str) -> None:
        """Sends an event to the node's behaviour and script. A Commander passes it on to all its
        NPCs."""
        self._check_not_freed()
        check_type("name of an event", event, "")
        self._events.append((next(self._outbox.ids), event))
        self._note_change()

    def announcements(self, name: str) -> list[Emission]:
        """Returns each time that the node's behaviour or script has announced `name`, with the
        value, oldest first."""
        announced = (Emission(each.time, *each.value) for each in self.signals("announced"))
        return [each for each in announced if each.name == name]

    def get_knowledge(self) -> list[Knowledge]:
        """Returns every knowledge entry that the NPC or the Commander remembers, oldest first."""
        return self._recall()

    def get_knowledge_of(self, character: FlatNode) -> Knowledge | None:
        """Returns the latest knowledge entry about that character, or None."""
        check_node("subject of knowledge", character, self._outbox, may_be_freed=True)
        about = (entry for entry in self._recall() if entry.subject == character)
        return max(about, key=lambda entry: entry.time, default=None)


class FlatCommander(Scripted):
    """Stands in for a `DaisyCommander`. `FlatWorld.add_commander` makes one."""

    _SIGNALS = frozenset(("noticed", "forgot", "announced", "script_failed"))
    _TITLE = "a Commander from add_commander()"

    think_interval = 0.5
    memory_time = 30.0

    _squad: Callable[[], list[Any]] = list

    def get_npcs(self) -> list[Any]:
        """Returns the NPCs of the squad, in the order in which they were added."""
        return self._squad()

    def command(self, what: str, target: Any = None) -> None:
        """Gives the squad's companions a command: "follow", "hold", "go_to", "attack" or "use". The
        last three need a `target`."""
        self._check_not_freed()
        if what not in _COMMANDS:
            raise ValueError(f"{what} is no command. Use one of {', '.join(_COMMANDS)}.")
        if what in ("follow", "hold"):
            target = None
        elif what == "go_to" and not isinstance(target, FlatNode):
            target = as_vector(target)
        elif not isinstance(target, Character if what == "attack" else FlatNode):
            needed = "character" if what == "attack" else "node"
            raise TypeError(f"The command {what} needs a {needed}, not {target!r}.")
        check_same_world(target, self._outbox)
        for npc in self.get_npcs() if what == "attack" else ():
            npc.perceive_sight(target)
        given, now = [self.blackboard.get("command", [0])[0] + 1, what, target], self._outbox.time
        recent = [each for each in self.blackboard.get("recent_commands", []) if now - each[3] < 1]
        self.blackboard.update(command=given, recent_commands=[*recent, [*given, now]])


class Character(Agent):
    """A node with a body, which NPCs can notice."""

    _TITLE = "an NPC or a target"

    faction = "npc"
    visibility = 1.0
    apparent_health = 1.0

    def __init__(self, outbox: Outbox, name: str, position: Vector3) -> None:
        vars(self)["_body"] = Body(position)
        super().__init__(outbox, name, position)
        self.is_character = True
        self.traits: dict[str, Any] = {}
        """What NPCs learn about the character by seeing it, as in `DaisyTarget.traits`."""

    @property
    def position(self) -> Vector3:
        """Where the character's feet are. Setting this teleports it."""
        return self._body.position

    @position.setter
    def position(self, value: Any) -> None:
        self._body.position = as_vector(value)
        self._body.halt()

    @property
    def facing(self) -> Vector3:
        """The level direction that the character's body faces. It is -Z at first, and can be
        set."""
        return self._body.facing

    @facing.setter
    def facing(self, value: Position) -> None:
        level = as_vector(value, "direction")._replace(y=0.0)
        if not level.length():
            raise ValueError(f"{self.name} cannot face {value}. Give a direction like (1, 0, 0).")
        self._body.facing = level.normalized()

    @property
    def velocity(self) -> Vector3:
        """The character's velocity in metres per second."""
        return self._body.velocity

    @property
    def _radius(self) -> float:
        raise NotImplementedError

    @property
    def _threat(self) -> float:
        raise NotImplementedError

    @property
    def _height(self) -> float:
        raise NotImplementedError

    def _set_condition(self, condition: Condition) -> None:
        super()._set_condition(condition)
        if condition == Condition.AWAKE and self._on_revived:
            self._on_revived()

    _body: Body
    _on_revived: Callable[[], None] | None = None  # restores its hit points


class FlatTarget(Character):
    """Stands in for a character with a `DaisyTarget`, such as the player. `FlatWorld.add_target`
    makes one."""

    faction = "player"
    crouching = False
    height = 1.8
    crouch_height = 1.0
    radius = 0.4
    crouch_visibility = 0.5
    light_override = -1.0
    threat = 1.0
    sneak_noise = 1.0
    walk_noise = 4.0
    run_noise = 10.0
    run_from = 4.5

    def __init__(self, outbox: Outbox, name: str, position: Vector3, space: Space) -> None:
        super().__init__(outbox, name, position)
        self._space = space
        self._light = 1.0

    @property
    def light(self) -> float:
        """The light on the character, from 0 to 1."""
        return self.light_override if self.light_override >= 0 else self._light

    @property
    def is_dead(self) -> bool:
        return self._condition == Condition.DEAD

    @is_dead.setter
    def is_dead(self, value: bool) -> None:
        self._body.halt()
        self._set_condition(Condition.DEAD if value else Condition.AWAKE)

    def walk_to(self, place: Position, speed: float = 3.0) -> None:
        """Has the character walk to `place` round the walls, at `speed` metres per second and with
        footsteps. It moves as the world advances."""
        self._check_not_freed()
        check_number(f"speed of {self.name}", speed, ABOVE_ZERO.least)
        goal = as_vector(place)._replace(y=0.0)
        path = self._space.find_path(self.position, goal)
        if not path or path[-1].distance_to(goal) > NEAR_ENOUGH:
            self._outbox.warn(f"{self.name} has no path to {goal}, and will stop short of it.")
        self._body.follow(path, speed)

    @property
    def _radius(self) -> float:
        return self.radius

    @property
    def _threat(self) -> float:
        return self.threat

    @property
    def _height(self) -> float:
        return self.crouch_height if self.crouching else self.height
