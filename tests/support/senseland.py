"""A stand-in for Godot, for testing the senses alone: random beings among boxes and lamps."""

import math
import random
from types import SimpleNamespace as Thing

import numpy as np

from daisy.protocol import perception_tables, wire
from daisy.protocol.columns import columns_of
from daisy.protocol.enums import Role
from daisy.protocol.frames import Frame, Gone
from daisy.simulation import Simulation
from support.flatland import pack_frame

TICK = 0.05
ACUITIES = {  # from, to
    "sight_range": (5, 40),
    "sight_angle": (40, 360),
    "vertical_angle": (20, 180),
    "focus_angle": (0, 120),
    "peripheral_strength": (0.1, 1),
    "keep_range_factor": (1, 1.5),
    "max_look_angle": (0, 90),
    "head_turn_speed": (90, 360),
    "dark_range": (0, 6),
    "night_vision": (0, 0.6),
    "fill_time_near": (0.2, 1),
    "fill_time_far": (1, 3),
    "motion_gain": (0, 0.3),
    "notice_threshold": (0.2, 0.9),
    "drain_time": (0.5, 4),
    "lose_sight_time": (0, 1),
    "hearing": (0.5, 2),
    "hearing_threshold": (0, 0.2),
    "hearing_error": (0, 0.3),
    "body_range": (4, 20),
    "body_time": (0.5, 2),
    "body_light": (0, 0.7),
    "body_close_range": (1, 6),
    "body_close_time": (1, 3),
    "memory_time": (3, 6),
    "damage_guess_distance": (2, 10),
    "suspicious_time": (0.5, 2),
    "alert_time": (0.5, 2),
    "combat_time": (0.5, 2),
    "report_delay": (0, 1),
    "shout_radius": (10, 40),
    "shout_interval": (0.5, 2),
}


def table(kind, things):
    names = [name for name in columns_of(kind) if name not in ("tier", "importance")]
    values = {name: [getattr(each, name) for each in things] for name in names}
    return kind.of(len(things), **values) if things else kind.blank()


def rows_of(columns):
    names = list(vars(columns))
    values = zip(*(each.tolist() for each in vars(columns).values()), strict=True)
    return [Thing(**dict(zip(names, row, strict=True))) for row in values]


def share_inside(box, start, end):
    """How much of a line lies in a box that is turned about the y axis."""
    low, high, (x, y, z) = 0, 1, box.centre.tolist()
    (x1, y1, z1), (x2, y2, z2) = map(float, start), map(float, end)
    for dx, dy, dz in (box.x, box.y, box.z):
        a = (x1 - x) * dx + (y1 - y) * dy + (z1 - z) * dz
        b = (x2 - x) * dx + (y2 - y) * dy + (z2 - z) * dz
        if a == b:
            high = high if abs(a) <= 1 else -1
        else:
            one, two = sorted(((-1 - a) / (b - a), (1 - a) / (b - a)))
            low, high = max(low, one), min(high, two)
    return max(high - low, 0)


class Senseland:
    def __init__(self, seed, count=14, plenty=1 << 20, quota=1 << 20, talks=False):
        self.random = pick = random.Random(seed)
        self.simulation, self.plenty, self.quota, self.talks = Simulation(), plenty, quota, talks
        self.ticks, self.last_number, self.news, self.frames, self.replies = 0, 0, [], [], []
        self.ambient, self.wall_factor = pick.choice([0, 0.2, 1]), pick.uniform(0.2, 0.8)
        self.walls = [self._box(6, 0.3) for _ in range(pick.randrange(5))]
        self.zones = [self._zone() for _ in range(pick.randrange(6))]
        self.lamps = [self._lamp() for _ in range(pick.randrange(5))]
        self.relations = {
            (pick.randrange(3), pick.randrange(3)): pick.randrange(3) for _ in range(3)
        }
        self.perceivers = [self.being(row) for row in range(count)]
        self.changed, self.gone, self.sounds = list(self.perceivers), [], []
        self.reply, self.rays_asked = None, []

    def point(self):
        pick = self.random
        height = pick.choice([0, 0, 0, pick.uniform(0, 5)])
        return np.array([pick.uniform(-14, 14), height, pick.uniform(-14, 14)], np.float32)

    def number(self):
        self.last_number += 1
        return self.last_number

    def being(self, row):
        pick, life = self.random, self.number()
        role = pick.choice([Role.NPC, Role.NPC, Role.TARGET])
        is_commander, is_down = self.talks and row == 0, pick.random() < 0.2
        yaw = pick.uniform(0, math.tau)
        return Thing(
            **{name: pick.uniform(*span) for name, span in ACUITIES.items()},
            attention=0,
            report_mode=pick.randrange(3) if self.talks else 2,
            row=row,
            settings_row=row,
            life=life,
            subject=1000 + life,
            role=Role.COMMANDER if is_commander else role,
            faction=pick.randrange(3),
            commander=0 if self.talks and row and role == Role.NPC else -1,
            condition=pick.choice([1, 2]) if is_down and not is_commander else 0,
            fall=self.number() if is_down and not is_commander else 0,
            running=True,
            height=pick.uniform(0.5, 2.5),
            radius=pick.uniform(0.2, 0.8),
            visibility=pick.choice([0, 0.5, 1, 1, 1, 2]),
            own_light=pick.choice([-1, -1, -1, 0.4]),
            health=1,
            threat=1,
            walk_noise=8,
            run_noise=20,
            run_from=4,
            position=np.full(3, np.inf) if is_commander else self.point(),
            back=np.array([math.sin(yaw), 0.1, math.cos(yaw)]) * 2,
        )

    def sound(self):
        maker = self.random.choice([None, *self.perceivers])
        sound = Thing(position=self.point(), radius=self.random.uniform(5, 60), alarming=False)
        sound.kind = 10 + self.number()
        sound.subject, sound.faction = (maker.subject, maker.faction) if maker else (0, -1)
        self.sounds.append(sound)
        return sound

    def walls_between(self, start, end):
        return sum(share_inside(wall, start, end) > 0 for wall in self.walls)

    def way_round(self, start, end):
        """Stands in for the navmesh: a length, and the walls on it."""
        return math.dist(start, end) * 1.5 + 2, self.walls_between(start, end) // 2

    def run(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.tick()

    def tick(self):
        frame = Frame(TICK, len(self.perceivers))
        frame.gone = table(Gone, self.gone)
        if self.changed:
            frame.traits = table(
                perception_tables.TraitChanges, list({b.row: b for b in self.changed}.values())
            )
            frame.sense_settings = table(perception_tables.SenseSettings, self.perceivers)
        if self.ticks == 0:
            self._add_scenery(frame)
        if self.ticks % 2 == 0:
            frame.rounds = perception_tables.Rounds.of(1, quota=self.quota, plenty=self.plenty)
            frame.transforms = table(perception_tables.Transforms, self.perceivers)
            frame.sounds, self.sounds = table(perception_tables.Sounds, self.sounds), []
        if self.reply:
            self._answer(frame, self.reply)
        self.changed, self.gone = [], []
        self.frames.append(pack_frame(frame))
        self.reply = self.simulation.step(wire.decode_frame(self.frames[-1]))
        self.replies.append(wire.encode_reply(self.reply))
        for entry in rows_of(self.reply.knowledge):
            entry.time = self.ticks * TICK
            self.news.append(entry)
        self.ticks += 1

    def _box(self, width, depth):
        turn, half = self.random.uniform(0, math.tau), self.random.uniform(1, width)
        height = self.random.uniform(0.5, 4)
        return Thing(
            centre=self.point(),
            x=(math.cos(turn) / half, 0, math.sin(turn) / half),
            y=(0, 1 / height, 0),
            z=(-math.sin(turn) / depth, 0, math.cos(turn) / depth),
            extent=math.hypot(half, height, depth),
        )

    def _zone(self):
        zone, pick = self._box(12, self.random.uniform(2, 10)), self.random
        zone.light, zone.fog, zone.sound = (pick.choice([0, 1, pick.random()]) for _ in range(3))
        zone.brightens = pick.random() < 0.3
        return zone

    def _lamp(self):
        pick = self.random
        direction = np.array([pick.gauss(0, 1), -1, pick.gauss(0, 1)])
        return Thing(
            position=self.point() + np.array([0, 3, 0]),
            direction=direction / np.linalg.norm(direction),
            reach=pick.uniform(4, 20),
            energy=pick.uniform(0.5, 4),
            decay=pick.uniform(0, 2),
            angle=pick.choice([0, pick.uniform(20, 80)]),
            rim_decay=pick.uniform(0.5, 2),
        )

    def _add_scenery(self, frame):
        frame.scenery = perception_tables.Scenery.of(
            1, light=self.ambient, wall_factor=self.wall_factor, most_lines=16, most_ways=8
        )
        frame.zones = table(perception_tables.Zones, self.zones)
        frame.lamps = table(perception_tables.Lamps, self.lamps)
        listed = sorted((*pair, relation) for pair, relation in self.relations.items())
        frame.relations = perception_tables.Relations.from_rows(listed)

    def _answer(self, frame, reply):
        blocked, rays = [], rows_of(reply.rays)
        self.rays_asked.append(0)
        while len(blocked) < len(rays):
            ray = rays[len(blocked)]
            is_blocked = self.walls_between(ray.start, ray.end) > 0
            blocked += [is_blocked] * (1 + max(ray.vouches if is_blocked else -ray.vouches, 0))
            self.rays_asked[-1] += 1
        frame.casts, frame.hits = reply.casts, perception_tables.Hits(np.array(blocked, bool))
        frame.walls = perception_tables.Walls.from_rows(
            [
                (line.ticket, min(self.walls_between(line.start, line.end), line.most))
                for line in rows_of(reply.sound_lines)
            ]
        )
        frame.ways = perception_tables.Ways.from_rows(
            [
                (line.ticket, *self.way_round(line.start, line.end)[::-1])
                for line in rows_of(reply.way_queries)
            ]
        )
