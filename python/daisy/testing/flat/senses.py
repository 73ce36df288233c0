"""The stand-in's side of perception: traits and transforms go out, and rays are answered."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from daisy.decision.vector import Vector3
from daisy.protocol.columns import columns_of
from daisy.protocol.enums import Awareness, Change, Condition, Role, Stance
from daisy.protocol.frames import Reply
from daisy.protocol.perception_tables import NOBODY, ROUND, SenseSettings
from daisy.protocol.profile import DEFAULTS
from daisy.scripting.script_types import Knowledge
from daisy.testing.flat.nodes import Agent, Character, FlatCommander, FlatNode, FlatTarget, Scripted
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.outbox import Outbox
from daisy.testing.flat.space import Space, length_of
from daisy.testing.flat.tables import rows_of

CROUCH_VISIBILITY = 0.5
"""The share of its visibility that a crouching NPC keeps."""

SOUND_RADII = {"noise": 10.0, "shout": 25.0, "gunshot": 80.0, "explosion": 200.0}

RAYS_PER_TICK = 256

_SOUND_HEIGHT = Vector3(0, 1.1, 0)
_SIGNAL_OF = {
    Change.NOTICED: "noticed",
    Change.LOST: "lost_sight",
    Change.FORGOTTEN: "forgot",
    Change.REPORTED: "reported",
}


@dataclass
class Zone:
    """An axis-aligned `DaisyZone`."""

    centre: Vector3
    size: Vector3
    light: float
    brightens: bool
    fog: float
    sound: float

    def row(self) -> dict[str, Any]:
        width, height, depth = self.size
        axes = {"x": (2 / width, 0, 0), "y": (0, 2 / height, 0), "z": (0, 0, 2 / depth)}
        values = {name: value for name, value in vars(self).items() if name != "size"}
        return {**values, **axes, "extent": self.size.length() / 2}


class Senses:
    def __init__(self, outbox: Outbox, space: Space, agents: dict[int, Agent]) -> None:
        self._outbox, self._space, self._agents = outbox, space, agents
        self._round_at = ROUND
        self._entries: dict[int, Knowledge] = {}  # by id, as each was last reported
        self._sounds: list[dict[str, Any]] = []  # they wait for a round, and so for fresh positions

    def add_sound(self, place: Vector3, metres: float, kind: str, source: FlatNode | None) -> None:
        outbox, faction = self._outbox, NOBODY
        if isinstance(source, Character) and source._condition == Condition.AWAKE:
            faction = outbox.number_of("factions", source.faction)
        sound = {"position": place, "radius": metres, "faction": faction}
        sound |= {"kind": outbox.number_of("kinds", kind)}
        sound |= {"alarming": kind in outbox.alarming_sounds}
        self._sounds.append({**sound, "subject": source._id if source else 0})

    def apply(self, reply: Reply) -> None:
        for news in rows_of(reply.knowledge):
            agent = self._agents.get(news.row)
            if isinstance(agent, Scripted) and agent._life == news.life and news.news in _SIGNAL_OF:
                self._entries |= {entry.id: entry for entry in agent.get_knowledge()}
                if news.entry in self._entries and not agent._fall:
                    agent._emit(_SIGNAL_OF[news.news], self._entries[news.entry])
                if news.is_pooled and news.entry in self._entries:
                    self._tell_squad(agent, _SIGNAL_OF[news.news], self._entries[news.entry])
        for alert_level in rows_of(reply.alert_levels):
            agent = self._agents.get(alert_level.row)
            if isinstance(agent, FlatNPC) and agent._life == alert_level.life:
                agent._set_awareness(Awareness(alert_level.awareness))
        for turn in rows_of(reply.head_turns):
            agent = self._agents.get(turn.row)
            if isinstance(agent, FlatNPC) and agent._life == turn.life:
                agent._body.look_goal = turn.angle
        for exposure in rows_of(reply.exposures):
            if isinstance(target := self._agents.get(exposure.row), FlatTarget):
                target._light = exposure.light
        if len(reply.pages):
            self._take_meters(reply)

    def answer_queries(self, reply: Reply) -> None:
        space, outbox = self._space, self._outbox
        if len(reply.casts):
            outbox.rows["casts"] += map(vars, rows_of(reply.casts))
            rays = rows_of(reply.rays)
            blocked: list[bool] = []
            while len(blocked) < len(rays):
                ray = rays[len(blocked)]
                is_blocked = space.count_opaque(ray.start, ray.end) > 0
                blocked += [is_blocked] * (1 + max(ray.vouches * (1 if is_blocked else -1), 0))
            outbox.rows["hits"] += [{"blocked": each} for each in blocked]
        for line in rows_of(reply.sound_lines):
            walls = min(space.count_opaque(line.start, line.end), line.most)
            outbox.add("walls", ticket=line.ticket, walls=walls)
        for line in rows_of(reply.way_queries):
            corners = [each + _SOUND_HEIGHT for each in space.find_path(line.start, line.end)[1:-1]]
            way = [line.start, *corners, line.end]
            walls = min(sum(space.count_opaque(a, b) for a, b in pairwise(way)), line.most)
            outbox.add("ways", ticket=line.ticket, walls=walls, length=length_of(way))

    def report_traits(self, agent: Agent) -> None:
        profile = DEFAULTS
        if isinstance(agent, FlatNPC):
            profile = dict(vars(agent.profile))
            for name in ("sight_range", "hearing"):
                profile[name] *= agent.difficulty.perception_range
        elif isinstance(agent, FlatCommander):
            profile = {**DEFAULTS, "memory_time": agent.memory_time}
        commander = agent.commander if isinstance(agent, FlatNPC) else None
        faction = getattr(agent, "faction", None)
        self._outbox.add(
            "traits",
            row=agent._row,
            settings_row=len(self._outbox.rows["sense_settings"]),
            life=agent._life,
            subject=agent._id,
            faction=NOBODY if faction is None else self._outbox.number_of("factions", faction),
            commander=commander._row if commander and not commander.is_freed else NOBODY,
            condition=agent._condition,
            fall=agent._fall,
            running=True,
            **_appearance(agent),
        )
        self._outbox.add(
            "sense_settings", **{name: profile[name] for name in columns_of(SenseSettings)}
        )

    def report_round(self, seconds_per_tick: float) -> bool:
        """Tells where everyone stands, if a round of sensing is due. Returns whether one was."""
        if self._outbox.time < self._round_at - 1e-6:
            return False
        self._round_at += ROUND
        if self._agents:
            quota = RAYS_PER_TICK * round(ROUND / seconds_per_tick)
            self._outbox.add("rounds", page=0, quota=quota, plenty=RAYS_PER_TICK)
        for row, agent in self._agents.items():
            if isinstance(agent, Character):
                self._outbox.add("transforms", row=row, position=agent.position, back=-agent.facing)
        if self._sounds:
            self._outbox.rows["sounds"], self._sounds = self._sounds, []
        return True

    def _tell_squad(self, commander: Agent, signal: str, entry: Knowledge) -> None:
        """Emits a signal about a pooled entry on the NPCs that know no better and do not fight."""
        for npc in self._agents.values():
            if isinstance(npc, FlatNPC) and npc.commander is commander and not npc._fall:
                known = (each.id for each in npc.get_knowledge())
                if npc.awareness < Awareness.COMBAT and (signal == "forgot" or entry.id in known):
                    npc._emit(signal, entry)

    def _take_meters(self, reply: Reply) -> None:
        npcs = {row: each for row, each in self._agents.items() if isinstance(each, FlatNPC)}
        for npc in npcs.values():
            npc._meters = {}
        for meter in rows_of(reply.meters):
            if meter.row in npcs and not npcs[meter.row]._fall:
                reading = meter.level, meter.rate, meter.view, self._outbox.time
                npcs[meter.row]._meters[meter.subject] = reading


def _appearance(agent: Agent) -> dict[str, Any]:
    """The columns of its traits that depend on what sort of node it is."""
    found = dict.fromkeys(("height", "radius", "visibility", "threat"), 0.0)
    found |= {"role": Role.COMMANDER, "own_light": -1, "health": 1}
    found |= {"walk_noise": 0, "run_noise": 0, "run_from": math.inf}
    if isinstance(agent, Character):
        found |= {"radius": agent._radius, "threat": agent._threat, "health": agent.apparent_health}
        found["height"] = agent._height
    if isinstance(agent, FlatNPC):
        crouches = agent.stance == Stance.CROUCH
        found["role"] = Role.NPC
        found["visibility"] = agent.visibility * (CROUCH_VISIBILITY if crouches else 1)
    elif isinstance(agent, FlatTarget):
        crouches = agent.crouching
        found |= {"role": Role.TARGET, "own_light": agent.light_override}
        found["visibility"] = agent.visibility * (agent.crouch_visibility if crouches else 1)
        found["walk_noise"] = agent.sneak_noise if crouches else agent.walk_noise
        found["run_noise"] = agent.sneak_noise if crouches else agent.run_noise
        found["run_from"] = agent.run_from
    return found
