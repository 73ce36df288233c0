"""`FlatWorld`, through which a test sets up and runs the stand-in."""

import inspect
import math
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from daisy import roles
from daisy.decision.nodes import Node
from daisy.decision.origins import suggest
from daisy.decision.vector import Vector3
from daisy.protocol.enums import Relation
from daisy.protocol.perception_tables import NOBODY
from daisy.protocol.settings import ABOVE_ZERO
from daisy.scripting.script_types import Stop
from daisy.scripting.scripts import Commander, NPCEntity
from daisy.scripting.sense import Sense
from daisy.testing.flat.animator import FlatAnimator
from daisy.testing.flat.background import FlatBackground
from daisy.testing.flat.checks import as_settings, check_number
from daisy.testing.flat.doors import FlatDoor
from daisy.testing.flat.economy import FlatBuildItem, FlatEconomy
from daisy.testing.flat.engine import TICK, Engine
from daisy.testing.flat.game_senses import FlatStimulusEmitter, name_of_class
from daisy.testing.flat.health import FlatHealth
from daisy.testing.flat.leaves import FlatRun
from daisy.testing.flat.nodes import (
    Character,
    FlatCommander,
    FlatNode,
    FlatTarget,
    Position,
    Scripted,
    as_vector,
    check_node,
)
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.objects import FlatSuspiciousObject
from daisy.testing.flat.senses import RAYS_PER_TICK, SOUND_RADII, Zone
from daisy.testing.flat.settings import Settings, make_difficulty
from daisy.testing.flat.space import FlatWall, Space
from daisy.testing.flat.village import FlatJob, FlatSmartObject
from daisy.testing.flat.villager import FlatVillager
from daisy.testing.results import SceneFailed

LONGEST_ADVANCE = 24 * 3600
"""The most seconds of game time that one call may play."""

_Node = TypeVar("_Node", bound=FlatNode)
_Scripted = TypeVar("_Scripted", bound=Scripted)


class FlatWorld:
    """Runs a game's behaviours and scripts without Godot, on a flat floor with boxes for walls.

    It stands in for the engine alone. NPCs see, hear, report and decide by the same code as in the
    game. Add nodes, let time pass with `advance` or `advance_until`, and check what happened:

    ```python
    from daisy.testing import FlatWorld


    def test_a_guard_chases_an_intruder():
        world = FlatWorld()
        guard = world.add_npc((0, 0, 0), world.add_commander("guard"))
        world.add_target((0, 0, -8))

        world.advance_until(lambda: guard.activity.startswith("Chase"), within=10)

        assert not world.warnings
    ```

    A position is three numbers in metres, with the floor at y = 0. A new character faces -Z. Each
    `add_` method's `name` is the node's name in messages, and its `settings` set the attributes of
    the object that it returns.
    """

    def __init__(
        self,
        size: tuple[float, float] = (200, 200),
        *,
        seed: int = 0,
        project: Path | str = ".",
        allow: Sequence[str] = (),
        ambient_light: float = 1.0,
        wall_factor: float = 0.5,
        time_of_day: float = 12.0,
        day_length: float = 0.0,
        difficulty: Mapping[str, Any] | None = None,
    ) -> None:
        """Makes an empty world.

        Args:
            size: The floor's width and depth in metres, around the origin.
            seed: The same seed gives the same run.
            project: The folder that `res://` and relative paths start from.
            allow: Regular expressions for the script errors that you expect. Any other error raises
                `SceneFailed`.
            ambient_light: The light everywhere outside zones, from 0 to 1. See
                `DaisyWorld.ambient_light`.
            wall_factor: The share of a sound's radius that is left after each wall that it passes
                through.
            time_of_day: The hour at which the world's clock starts.
            day_length: The game seconds that a day lasts. With 0 the clock stands still.
            difficulty: Settings of a `DaisyDifficulty`, by name. The rest are those of the normal
                preset.
        """
        if len(size) != 2 or not all(1 < metres < math.inf for metres in size):
            raise ValueError(f"The size is a width and a depth of over 1 m each, not {size!r}.")
        self._project = Path(project).absolute()
        self._engine = Engine(Space(*size), str(self._project), seed)
        self._outbox = self._engine.outbox
        self._allowed = [
            re.compile(each) for each in ([allow] if isinstance(allow, str) else allow)
        ]
        self._errors_seen = 0
        self._scenery = {"light": ambient_light, "wall_factor": wall_factor}
        self._zones: list[Zone] = []
        self._economies: list[FlatEconomy] = []
        self._interests: list[list[Any]] = []
        self._difficulty = make_difficulty(self._note_difficulty)
        for setting, value in as_settings("difficulty", difficulty).items():
            setattr(self._difficulty, setting, value)
        self._influences: list[dict[str, Any]] = []
        self._clock = (time_of_day, 0.0, 24 / day_length if day_length else 0.0)
        self._outbox.messages.append(["clock", *self._clock])
        self._report_scenery()

    __slots__ = (
        "_allowed",
        "_clock",
        "_difficulty",
        "_economies",
        "_engine",
        "_errors_seen",
        "_influences",
        "_interests",
        "_outbox",
        "_project",
        "_scenery",
        "_zones",
    )

    @property
    def time(self) -> float:
        """Game seconds since the world was made."""
        return self._outbox.time

    @property
    def hours(self) -> float:
        """The world's clock, in hours since the start of day 0. It can be set."""
        hours, then, rate = self._clock
        return hours + (self.time - then) * rate

    @hours.setter
    def hours(self, value: float) -> None:
        self._clock = (value, self.time, self._clock[2])
        self._outbox.messages.append(["clock", *self._clock])

    @property
    def time_of_day(self) -> float:
        """The hour from 0 to 24. Setting it back by over an hour goes on to the next day."""
        return self.hours % 24

    @time_of_day.setter
    def time_of_day(self, value: float) -> None:
        step = value - self.time_of_day
        self.hours += step + 24 * (step < -1)

    @property
    def ambient_light(self) -> float:
        """The light everywhere outside zones, from 0 to 1. It can be set."""
        return self._scenery["light"]

    @ambient_light.setter
    def ambient_light(self, value: float) -> None:
        self._scenery["light"] = value
        self._report_scenery()

    @property
    def difficulty(self) -> Settings:
        """The settings of a `DaisyDifficulty`, as attributes: `world.difficulty.flank_chance = 1`.
        Changes take effect at once."""
        return self._difficulty

    @property
    def background(self) -> FlatBackground:
        """The calls that the word `in_background` has made, and stand-ins for their functions."""
        return self._engine.scripts.background

    @property
    def errors(self) -> list[str]:
        """The script errors so far. Those that were not allowed have also been raised."""
        return list(self._engine.scripts.errors)

    @property
    def warnings(self) -> list[str]:
        """The warnings that Godot would have printed, and mistakes in the test's set-up, each once.

        They appear as time passes, so end a test with `assert not world.warnings`.
        """
        return list(self._outbox.warnings)

    def add_wall(
        self, centre: Position, size: Position, *, is_transparent: bool = False
    ) -> FlatWall:
        """Adds a box along the axes, which blocks walking, sight and sound. A transparent one
        blocks only walking and touch."""
        middle, half = as_vector(centre), self._as_size(size) / 2
        wall = FlatWall(middle - half, middle + half, is_transparent)
        self._engine.space.set_walls([*self._engine.space.walls, wall])
        return wall

    def remove_wall(self, wall: FlatWall) -> None:
        """Removes a wall that `add_wall` returned."""
        space = self._engine.space
        space.set_walls([each for each in space.walls if each is not wall])

    def add_door(
        self, centre: Position, size: Position, *, name: str = "", **settings: Any
    ) -> FlatDoor:
        """Adds a door, as a box along the axes. Put it in a gap between walls that is over 1 m
        wide."""
        title, middle = self._name(name, "Door"), as_vector(centre)
        door = self._add(FlatDoor(self._outbox, title, middle, self._as_size(size)), settings)
        self._engine.doors.by_id[door._id] = door
        return door

    def add_suspicious_object(
        self, position: Position, *, name: str = "", **settings: Any
    ) -> FlatSuspiciousObject:
        """Adds an object that NPCs notice while the test has set its
        `FlatSuspiciousObject.is_suspicious`."""
        made = FlatSuspiciousObject(self._outbox, self._name(name, "Object"), as_vector(position))
        self._engine.objects.by_id[made._id] = self._add(made, settings)
        return made

    def add_sense(self, sense: str | type[Sense], script: Any = None, **settings: Any) -> None:
        """Declares a sense of the game's own, by its name or its `Sense` class, with the settings
        of a `DaisySense`.

        With a name, `script` may be the sense's class or file. The names "smell" and "touch" start
        from the settings of the addon's files.
        """
        name, script = (sense, script) if isinstance(sense, str) else (name_of_class(sense), sense)
        self._engine.game_senses.declare(
            name, self._script(script, Sense) if script else "", settings
        )

    def add_emitter(self, parent: FlatNode, sense: str, **settings: Any) -> FlatStimulusEmitter:
        """Adds a stimulus emitter for the sense of that name, which moves with the node
        `parent`."""
        return self._engine.game_senses.add_emitter(parent, sense, settings)

    def add_zone(
        self,
        centre: Position,
        size: Position,
        *,
        light: float = 1.0,
        brightens: bool = False,
        fog: float = 0.0,
        sound: float = 1.0,
    ) -> None:
        """Adds a `DaisyZone` along the axes: a box that is dark, lit, foggy or quiet."""
        zone = Zone(as_vector(centre), self._as_size(size), light, brightens, fog, sound)
        self._zones.append(zone)
        self._report_scenery()

    def add_influence(self, layer: str, place: Position, strength: float, radius: float) -> None:
        """Adds a `DaisyInfluence` that every faction knows of, to the influence map `layer`."""
        source = {"position": as_vector(place), "strength": strength, "radius": radius}
        self._influences.append({"layer": self._outbox.number_of("layers", layer), **source})
        self._outbox.rows["influences"] = [
            {**each, "known_to": NOBODY} for each in self._influences
        ]

    def add_node(self, position: Position, *, name: str = "") -> FlatNode:
        """Adds a plain node, such as a lever or a marker, to put in a script's field or on a
        blackboard."""
        return self._add(FlatNode(self._outbox, self._name(name, "Node"), as_vector(position)), {})

    def add_route(
        self, stops: Sequence[Position], *, loops: bool = True, name: str = ""
    ) -> FlatNode:
        """Adds a patrol route, with a marker at each stop. Give it to a guard's Commander as
        `fields={"route": route}`."""
        route = FlatNode(self._outbox, self._name(name, "Route"), as_vector((0, 0, 0)))
        return self._add(route, {"stops": tuple(Stop(as_vector(s)) for s in stops), "loops": loops})

    def add_target(self, position: Position, *, name: str = "", **settings: Any) -> FlatTarget:
        """Adds a character that NPCs can notice and that the test moves, such as the player."""
        title, space = self._name(name, "Target"), self._engine.space
        return self._add(FlatTarget(self._outbox, title, as_vector(position), space), settings)

    def add_commander(
        self,
        source: type[Commander] | Node | Path | str | None = None,
        *,
        behaviour_file: Path | str | None = None,
        fields: Mapping[str, Any] | None = None,
        position: Position = (0, 0, 0),
        name: str = "",
        **settings: Any,
    ) -> FlatCommander:
        """Adds a Commander. Pass it to `add_npc` for each NPC of its squad.

        Args:
            source: What decides: a role's name such as "guard", a `Commander` class, a behaviour
                made of words, or the path of a Python or YAML file.
            behaviour_file: A YAML file that replaces the behaviour of that role or script.
            fields: Values for the exported fields, by name.
            position: Where the Commander's node is.
            name: The node's name in messages.
            settings: Attributes of the `FlatCommander`, such as `think_interval`.
        """
        commander = FlatCommander(self._outbox, self._name(name, "Commander"), as_vector(position))
        if isinstance(source, Node):
            source = type("Behaviour", (Commander,), {"behaviour": source})
        if isinstance(source, Path | str) and Path(source).suffix.lower() in (".yaml", ".yml"):
            source, behaviour_file = None, source
        if isinstance(source, str) and not Path(source).suffix:
            commander._sources[0] = self._role(source)
        elif source is not None:
            commander._sources[1] = self._script(source, Commander)
        commander._sources[2] = self._file(behaviour_file) if behaviour_file else ""
        if self._interests:
            commander.blackboard["interests"] = self._interests
        return self._add(self._with_fields(commander, fields), settings)

    def add_npc(
        self,
        position: Position = (0, 0, 0),
        commander: FlatCommander | None = None,
        *,
        script: type[NPCEntity] | Path | str | None = None,
        fields: Mapping[str, Any] | None = None,
        profile: Mapping[str, Any] | None = None,
        name: str = "",
        **settings: Any,
    ) -> FlatNPC:
        """Adds an NPC.

        Args:
            position: Where its feet are.
            commander: The Commander that decides for it. Without one it only senses, and carries
                out the test's orders.
            script: A subclass of `daisy.NPCEntity`, or the path of its file.
            fields: Values for that script's exported fields, by name.
            profile: Settings of a `DaisyProfile` by name, as in `{"walk_speed": 2}`.
            name: The node's name in messages.
            settings: Attributes of the `FlatNPC`, such as `faction`, `facing` and `weapons`.
        """
        npc = FlatNPC(self._outbox, self._name(name, "NPC"), as_vector(position), self._difficulty)
        npc._sources[1] = self._script(script, NPCEntity) if script else ""
        for setting, value in as_settings("profile", profile).items():
            setattr(npc.profile, setting, value)
        return self._add(self._with_fields(npc, fields), {"commander": commander, **settings})

    def add_action(self, name: str, stand_in: Callable[..., Any]) -> list[FlatRun]:
        """Replaces the GDScript `DaisyAction` of that name, such as "cast_spell", with a Python
        function.

        The function takes the NPC and the action's settings, and returns a `Status` in each tick.
        The list that is returned gains a `FlatRun` each time that the action begins.
        """
        return self._engine.scripts.leaves.add(name, stand_in, is_condition=False)

    def add_condition(self, name: str, stand_in: Callable[..., Any]) -> None:
        """Replaces the GDScript `DaisyCondition` of that name with a Python function of the NPC and
        the condition's settings."""
        self._engine.scripts.leaves.add(name, stand_in, is_condition=True)

    def add_health(self, character: FlatNPC | FlatTarget, **settings: Any) -> FlatHealth:
        """Gives an NPC or a target hit points."""
        check_node("owner of hit points", character, self._outbox, Character)
        if character in self._engine.strikes.healths:
            raise ValueError(f"{character.name} already has hit points. Change their settings.")
        health = FlatHealth(character)
        health._is_built = True
        for name in sorted(settings, key=lambda name: name == "points"):
            setattr(health, name, settings[name])
        self._engine.strikes.healths[character], character._on_revived = health, health.revive
        return health

    def add_animator(
        self, npc: FlatNPC, animations: Mapping[str, float], *, cues: Sequence[float] = ()
    ) -> FlatAnimator:
        """Gives an NPC an animator. `animations` has the seconds that each animation lasts, and
        `cues` the seconds at which an attack's strikes come."""
        check_node("owner of an animator", npc, self._outbox, FlatNPC)
        return self._engine.scripts.animators.add(npc, animations, cues)

    def add_interest(
        self, position: Position, kind: str = "resource", radius: float = 12.0, *, name: str = ""
    ) -> FlatNode:
        """Adds a `DaisyInterest`, which companions call out."""
        check_number("radius of an interest", radius)
        node = self.add_node(position, name=name)
        self._interests.append([node, kind, radius])
        for agent in self._engine.agents.values():
            if isinstance(agent, FlatCommander) and not agent.is_freed:
                agent.blackboard["interests"] = self._interests
        return node

    def add_villager(self, npc: FlatNPC, **settings: Any) -> FlatVillager:
        """Gives an NPC the personality, needs and friends of a `DaisyVillager`."""
        check_node("villager", npc, self._outbox, FlatNPC)
        villager = FlatVillager(npc, lambda: self.hours)
        for name, value in settings.items():
            setattr(villager, name, value)
        return villager

    def add_smart_object(
        self, position: Position, *, name: str = "", **settings: Any
    ) -> FlatSmartObject:
        """Adds an object that villagers use, such as a bed or an anvil."""
        made = FlatSmartObject(self._outbox, self._name(name, "Object"), as_vector(position))
        self._engine.scripts.village.objects[made._id] = self._add(made, settings)
        return made

    def add_job(self, position: Position, *, name: str = "", **settings: Any) -> FlatJob:
        """Adds a job for villagers. Its priority is "emergency", "assigned" or "idle"."""
        job = FlatJob(self._outbox, self._name(name, "Job"), as_vector(position))
        self._engine.scripts.village.jobs[job._id] = self._add(job, settings)
        return job

    def add_economy(
        self,
        position: Position,
        commander: FlatCommander,
        items: Sequence[FlatBuildItem],
        *,
        name: str = "",
        **settings: Any,
    ) -> FlatEconomy:
        """Gives a strategist's Commander an economy that can build `items`, with its base at
        `position`."""
        check_node("commander of an economy", commander, self._outbox, FlatCommander)
        title, base = self._name(name, "Economy"), as_vector(position)
        economy = FlatEconomy(self._outbox, title, base, commander, self.add_npc)
        self._economies.append(self._add(economy, {"items": items, **settings}))
        return economy

    def set_relation(
        self, faction: str, other: str, relation: Relation, mutual: bool = True
    ) -> None:
        """Sets how `faction` regards `other`, and if `mutual` also the reverse. Different factions
        are hostile by default."""
        if relation not in list(Relation):
            choices = ", ".join(f"daisy.Relation.{each.name}" for each in Relation)
            raise ValueError(f"{relation!r} is no relation. Use one of {choices}.")
        self._outbox.relations[faction, other] = Relation(relation)
        if mutual:
            self._outbox.relations[other, faction] = Relation(relation)
        self._report_scenery()

    def emit_sound(
        self,
        position: Position,
        radius: float | None = None,
        kind: str = "noise",
        source: FlatNode | None = None,
    ) -> None:
        """Makes a sound that NPCs within `radius` metres can hear, as `Daisy.emit_sound` does.
        Without a radius, the kind's usual one applies."""
        if radius is None and kind not in SOUND_RADII:
            raise ValueError(f"A sound of the kind {kind} has no usual radius. Give one.")
        metres = SOUND_RADII[kind] if radius is None else radius
        check_number("radius of a sound", metres, ABOVE_ZERO.least)
        check_node("source of a sound", source, self._outbox, is_optional=True)
        self._engine.senses.add_sound(as_vector(position), metres, kind, source)

    def emit_stimulus(
        self,
        sense: str,
        position: Position,
        strength: float = 1,
        kind: str = "",
        source: FlatNode | None = None,
        radius: float = 0,
    ) -> None:
        """Emits a stimulus for a sense from `add_sense`, as `Daisy.emit_stimulus` does."""
        self._engine.game_senses.emit(sense, position, strength, kind, source, radius)

    def clear_stimuli(self, sense: str = "") -> None:
        """Removes the stimuli of that sense, or of all senses, as `Daisy.clear_stimuli` does."""
        self._engine.game_senses.clear(sense)

    def advance(self, seconds: float) -> None:
        """Plays that many seconds of game time, in ticks of 1/60 s. An error in a script raises
        `SceneFailed`."""
        self._warn_of_misplaced_npcs()
        for _ in range(self._ticks_in(seconds)):
            self._tick()

    def advance_until(self, condition: Callable[[], Any], within: float = 30) -> float:
        """Plays until the function `condition` returns true, and returns the game seconds that this
        took.

        If it is still false after `within` seconds, this raises `SceneFailed` and says what each
        NPC is doing.
        """
        if not callable(condition):
            raise TypeError(
                f"The condition is {condition!r}, which can never change. "
                "Give a function, as in advance_until(lambda: npc.is_dead)."
            )
        began = self.time
        self._warn_of_misplaced_npcs()
        for _ in range(self._ticks_in(within)):
            if condition():
                break
            self._tick()
        if not condition():
            lines = [*map(self._describe, list(self._engine.npcs.values())[:20]), *self.warnings]
            raise SceneFailed(
                "\n  ".join([f"The condition is still false after {within} s.", *lines])
            )
        return self.time - began

    def _describe(self, npc: FlatNPC) -> str:
        text = f"{npc.name} at {npc.position}: {npc.activity or 'no activity'}"
        if stuck := npc.signals("order_stuck"):
            text += f", and was last stuck on {stuck[-1].value}"
        return text

    def _warn_of_misplaced_npcs(self) -> None:
        space = self._engine.space
        for npc in self._engine.npcs.values():
            middle = npc.position + Vector3(0, npc._height / 2, 0)
            if not space.is_on_floor(middle):
                self._outbox.warn(
                    f"{npc.name} is off the floor. Move it, or raise the world's size."
                )
            elif not space.is_passable(middle, middle):
                self._outbox.warn(f"{npc.name} is inside a wall. Move it, or the wall.")

    def _tick(self) -> None:
        self._outbox.is_in_tick = True
        try:
            self._engine.scripts.village.advance(self.hours)
            for economy in self._economies:
                if not economy.is_freed:
                    economy._advance(TICK)
            self._engine.tick()
        finally:
            self._outbox.is_in_tick = False
        errors = self._engine.scripts.errors
        while self._errors_seen < len(errors):
            self._errors_seen += 1
            if not any(each.search(errors[self._errors_seen - 1]) for each in self._allowed):
                raise SceneFailed(errors[self._errors_seen - 1])

    def _ticks_in(self, seconds: float) -> int:
        if not (isinstance(seconds, int | float) and 0 <= seconds <= LONGEST_ADVANCE):
            raise ValueError(f"Give from 0 to {LONGEST_ADVANCE} seconds, not {seconds!r}.")
        return round(seconds / TICK)

    def _add(self, node: _Node, settings: Mapping[str, Any]) -> _Node:
        node._is_built = True
        for name, value in settings.items():
            setattr(node, name, value)
        self._engine.add(node)
        return node

    def _with_fields(self, node: _Scripted, fields: Mapping[str, Any] | None) -> _Scripted:
        for field, value in as_settings("fields", fields).items():
            node.set_field(field, value)
        return node

    def _name(self, name: str, sort: str) -> str:
        return name or f"{sort}{len(self._engine.nodes) + 1}"

    def _as_size(self, size: Position) -> Vector3:
        vector = as_vector(size, "size")
        if min(vector) <= 0:
            raise ValueError(f"Each side of a box must be above 0, unlike in {size!r}.")
        return vector

    def _role(self, name: str) -> str:
        known = [each.lower() for each in roles.__all__]
        if name.lower() not in known:
            raise ValueError(f"There is no role '{name}'. {suggest(name, known)}")
        return name.lower()

    def _script(self, script: Any, base: type) -> str:
        if isinstance(script, Path | str):
            return self._file(script)
        if isinstance(script, base):
            raise TypeError(f"Give the class {type(script).__name__} itself, without brackets.")
        if inspect.isfunction(script) and base is Commander:
            raise TypeError(f"A word needs its brackets here. Write {script.__name__}().")
        if not (inspect.isclass(script) and issubclass(script, base)):
            raise TypeError(
                f"{script!r} is no script. Give a daisy.{base.__name__} class or a file."
            )
        classes = self._engine.simulation.host.library.classes
        label = f"<{script.__name__} {len(classes) + 1}>"
        classes[label] = script
        return label

    def _file(self, path: Path | str) -> str:
        file = self._project / str(path).removeprefix("res://")
        if not file.is_file():
            raise FileNotFoundError(f"There is no file {file}. Correct the path, or set `project`.")
        return str(file)

    def _note_difficulty(self) -> None:
        for npc in self._engine.npcs.values():
            npc._note_change()

    def _report_scenery(self) -> None:
        alarming = self._outbox.alarming_sounds
        self._outbox.rows["scenery"] = [
            {
                **self._scenery,
                "alarming_shouts": "shout" in alarming,
                "alarming_footsteps": "footsteps" in alarming,
                "most_lines": RAYS_PER_TICK,
                "most_ways": RAYS_PER_TICK,
            }
        ]
        self._outbox.rows["zones"] = [zone.row() for zone in self._zones]
        numbered = {
            tuple(self._outbox.number_of("factions", each) for each in pair): relation
            for pair, relation in self._outbox.relations.items()
        }
        self._outbox.rows["relations"] = [
            {"faction": one, "other": two, "relation": relation}
            for (one, two), relation in sorted(numbered.items())
        ]
