"""The stand-in's side of a game's own senses: declarations, keenness, stimuli and emitters."""

import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from daisy.decision.origins import suggest
from daisy.decision.vector import Vector3
from daisy.perception.registry import SENSES
from daisy.protocol.enums import Awareness, Condition
from daisy.protocol.frames import Reply
from daisy.protocol.messages import ToAddon, ToServer
from daisy.protocol.perception_tables import NOBODY
from daisy.protocol.stimulus_tables import FIRST_GAME_SENSE, MOST_GAME_SENSES, SENSE_NAME
from daisy.scripting import sense as sense_scripts
from daisy.scripting.file_contents import to_message
from daisy.scripting.host import ScriptHost
from daisy.scripting.stimulus_calls import undeclared
from daisy.scripting.values import Decoder
from daisy.testing.flat.checks import check_number
from daisy.testing.flat.nodes import Agent, Character, FlatNode, Position, as_vector, check_node
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.outbox import Outbox

PRESETS: dict[str, dict[str, Any]] = {
    "smell": {"radius": 4.0, "lifetime": 60.0, "default_keenness": 0.0, "is_trail": True},
    "touch": {
        "radius": 0.25,
        "wall_factor": 0.0,
        "senses_characters": True,
        "identifies_source": True,
        "certain_from": 0.0,
        "alarm": Awareness.ALERT,
    },
}
"""The settings of the files in the addon's folder `senses`."""


class FlatStimulusEmitter(FlatNode):
    """Stands in for a `DaisyStimulusEmitter` at the origin of its parent. `FlatWorld.add_emitter`
    makes one."""

    def __init__(self, senses: "GameSenses", outbox: Outbox, parent: FlatNode, sense: str) -> None:
        super().__init__(outbox, f"{parent.name}/Emitter", None)
        self.sense, self.kind, self.strength, self.radius = sense, "", 1.0, 0.0
        self.emitting, self.spacing, self.interval = True, 0.75, 1.0
        self._senses, self._parent = senses, parent
        self._last: tuple[Vector3, float] | None = None  # where and when it last emitted

    def emit(self) -> None:
        """Emits one stimulus now."""
        place, parent = self._parent.position, self._parent
        assert place is not None
        self._senses.emit(self.sense, place, self.strength, self.kind, parent, self.radius)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("strength", "radius", "spacing", "interval"):
            check_number(f"{name} of an emitter", value)
        super().__setattr__(name, value)

    def _advance(self) -> None:
        place, now = self._parent.position, self._outbox.time
        if not self.emitting or self.is_freed or self._parent.is_freed or place is None:
            self._last = None
        elif (
            self._last is None
            or place.distance_to(self._last[0]) >= (self.spacing or math.inf)
            or now - self._last[1] >= (self.interval or math.inf) - 1e-6
        ):
            self._last = place, now
            self.emit()


class GameSenses:
    def __init__(
        self, outbox: Outbox, host: ScriptHost, agents: dict[int, Agent], errors: list[str]
    ) -> None:
        self._outbox, self._script_host, self._agents, self._errors = outbox, host, agents, errors
        self._declared: dict[str, list[Any]] = {}  # by name, as the message `senses` lists them
        self._emitters: list[FlatStimulusEmitter] = []
        self._has_new_senses = False

    def declare(self, name: str, script: str, settings: Mapping[str, Any]) -> None:
        """`script` is a file's path, the label of a class in the library, or ""."""
        if not re.fullmatch(SENSE_NAME, name) or name in SENSES.names:
            fix = "Use lower-case letters, digits and _, and no name of a built-in sense."
            raise ValueError(f"A sense cannot be named {name!r}. {fix}")
        if name not in self._declared and len(self._declared) == MOST_GAME_SENSES:
            raise ValueError(f"A game has at most {MOST_GAME_SENSES} senses. Use kinds instead.")
        for setting, value in settings.items():
            if problem := sense_scripts.problem_with(setting, value):
                raise ValueError(problem)
        if script and script not in self._script_host.library.classes:
            content = to_message(Path(script).read_bytes())
            self._outbox.messages.append(ToServer.SOURCE.make(script, content))
        preset = {} if script else PRESETS.get(name, {})
        self._declared[name] = [name, script, {**preset, **settings}]
        self._outbox.messages.append(ToServer.SENSES.make(list(self._declared.values())))
        self._has_new_senses = True

    def emit(
        self,
        sense: str,
        position: Position,
        strength: float,
        kind: str,
        source: FlatNode | None,
        radius: float,
    ) -> None:
        number, outbox = self._number_of(sense), self._outbox
        check_number("strength of a stimulus", strength)
        check_number("radius of a stimulus", radius)
        check_node("source of a stimulus", source, outbox, is_optional=True)
        faction = NOBODY
        if isinstance(source, Character) and source._condition == Condition.AWAKE:
            faction = outbox.number_of("factions", source.faction)
        values = {"position": as_vector(position), "strength": strength, "radius": radius}
        values |= {"kind": outbox.number_of("kinds", kind), "subject": source._id if source else 0}
        if strength > 0:
            outbox.add("emissions", sense=number, faction=faction, clears=False, **values)

    def clear(self, sense: str) -> None:
        blank = {"position": Vector3(), "strength": 0, "radius": 0, "kind": 0, "subject": 0}
        for name in [sense] if sense else self._declared:
            number = self._number_of(name)
            self._outbox.add("emissions", sense=number, faction=NOBODY, clears=True, **blank)

    def add_emitter(
        self, parent: FlatNode, sense: str, settings: Mapping[str, Any]
    ) -> FlatStimulusEmitter:
        check_node("parent of an emitter", parent, self._outbox)
        self._number_of(sense)
        emitter = FlatStimulusEmitter(self, self._outbox, parent, sense)
        emitter._is_built = True
        for name, value in settings.items():
            setattr(emitter, name, value)
        self._emitters.append(emitter)
        return emitter

    def apply(self, reply: Reply) -> None:
        for kind, row, _, *parts in reply.messages.decode() if self._declared else ():
            if kind == ToAddon.SENSE_PROBLEM:
                (self._errors.append if parts[1] else self._outbox.warn)(parts[0])
            elif kind == ToAddon.STIMULUS and (agent := self._agents.get(row)):
                place = Decoder(self._script_host)(parts[1])
                source = agent if isinstance(agent, FlatNPC) and not agent.is_freed else None
                self.emit(parts[0], place, parts[2], parts[3], source, 0)

    def report(self) -> None:
        """Call this once the frame's traits are known."""
        for emitter in self._emitters:
            emitter._advance()
        rows = [each["row"] for each in self._outbox.rows.get("traits", ())]
        for row in list(self._agents) if self._has_new_senses else rows:
            if isinstance(npc := self._agents[row], FlatNPC):
                self._report_keenness(npc)
        self._has_new_senses = False

    def _report_keenness(self, npc: FlatNPC) -> None:
        for name, keenness in npc.profile.keenness.items():
            if name in self._declared:
                number = self._number_of(name)
                self._outbox.add("keenness", row=npc._row, sense=number, keenness=keenness)
            else:
                hint = suggest(name, self._declared) if self._declared else "Call add_sense()."
                self._outbox.warn(f"The sense '{name}' of {npc.name} is not declared. {hint}")

    def _number_of(self, sense: str) -> int:
        if sense not in self._declared:
            problem = undeclared(sense, list(self._declared))
            raise ValueError(
                problem.replace("Add it to Senses in the DaisyWorld", "Call add_sense()")
            )
        return FIRST_GAME_SENSE + list(self._declared).index(sense)


def name_of_class(script: type) -> str:
    """The class's name in snake case."""
    return re.sub("(?<=[a-z0-9])(?=[A-Z])", "_", script.__name__).lower()
