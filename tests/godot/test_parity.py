"""The stand-in engine, Godot in 3D and Godot in 2D play the same scenarios, and decide alike."""

import json
import re

import pytest

from support.worlds import yard

ERRAND = """
exports:
  door: {type: node}
behaviour:
  steps:
    - move_to: {place: [-5, 0, -12]}
    - announce: round_the_wall
    - selector: {memory: true, children: [{move_to: [20, 0, -12]}, {announce: shut_out}]}
    - interact: {target: $door, duration: 1}
    - look_at: {place: [-5, 0, 10]}
    - check_line: {place: [-5, 0, 10]}
    - announce: done
    - wait
"""

SKIRMISH = """
behaviour:
  repeat:
    selector: {memory: true, children: [{attack: {}}, {wait: 0.5}]}
"""

# Each step is a function of parity.gd and of `Player`. No outcome here may depend on chance.
SCENARIOS = {
    "a noise": [
        ["commander", "Guards", "guard", {}],
        ["npc", "Ann", "Guards", [10, 0, 15]],
        ["advance", 1],
        ["sound", [9, 0, 13], 12],
        ["advance", 9],
    ],
    "a chase and a catch": [
        ["commander", "Guards", "guard", {}],
        ["npc", "Ann", "Guards", [10, 0, 15]],
        ["target", "Thief", [10, 0, 3]],
        ["advance", 4],
    ],
    "a thief behind a wall": [
        ["commander", "Guards", "guard", {}],
        ["npc", "Ann", "Guards", [2, 0, -7]],
        ["target", "Thief", [-2, 0, -16]],
        ["advance", 3],
        ["teleport", "Thief", [2, 0, -16]],
        ["advance", 2],
    ],
    "a body": [
        ["commander", "Guards", "guard", {}],
        ["npc", "Ann", "Guards", [10, 0, 10]],
        ["npc", "Bob", "Guards", [-20, 0, 10]],
        ["npc", "Cat", "Guards", [10, 0, 4]],
        ["advance", 0.5],
        ["call", "Cat", "die"],
        ["advance", 4],
    ],
    "a knock-out": [
        ["commander", "Guards", "guard", {}],
        ["npc", "Ann", "Guards", [10, 0, 15]],
        ["target", "Thief", [10, 0, 0]],
        ["advance", 2.5],
        ["call", "Ann", "knock_out", 1],
        ["advance", 3],
    ],
    "an errand": [
        ["node", "Door", [5, 0, 5]],
        ["commander", "Errands", ERRAND, {"door": "Door"}],
        ["npc", "Ann", "Errands", [5, 0, -12]],
        ["advance", 17],
    ],
    "a fight with a reload and a friend in the way": [
        ["commander", "Fighters", SKIRMISH, {}],
        ["npc", "Ann", "Fighters", [10, 0, 15], "npc", ["rifle"]],
        ["npc", "Bob", "Fighters", [14, 0, 16], "npc", ["machine_gun"]],
        ["npc", "Cat", None, [12, 0, 12], "npc"],
        ["target", "Thief", [10, 0, 8]],
        ["advance", 3.2],
        ["teleport", "Cat", [-20, 0, 18]],
        ["advance", 9.7],
    ],
    "a brawl": [
        ["commander", "Squad", "soldier", {}],
        ["npc", "Ann", "Squad", [10, 0, 15], "npc", ["knife"]],
        ["target", "Intruder", [10, 0, 9]],
        ["advance", 6],
    ],
}

LATITUDE = 0.5
"""Seconds by which the two may differ. A baked navmesh cuts corners a little differently."""

ROUND_LATITUDE, TICK_LATITUDE = 0.12, 0.02
"""An NPC's first strike may differ by a round of sensing, since the engines' rounds are out of
step. The times from there to its other strikes may differ by a tick."""


class Player:
    def __init__(self, folder):
        self.world, self.nodes, self.npcs, self.folder = yard(), {}, [], folder

    def play(self, steps):
        for step, *arguments in steps:
            getattr(self, step)(*map(self.resolve, arguments))
        return {npc.name: events for npc in self.npcs if (events := history_of(npc))}

    def resolve(self, value):
        if isinstance(value, dict):
            return {key: self.resolve(item) for key, item in value.items()}
        return self.nodes.get(value, value) if isinstance(value, str) else value

    def commander(self, name, source, fields):
        if "\n" in source:
            (self.folder / "behaviour.yaml").write_text(source)
            source = self.folder / "behaviour.yaml"
        self.nodes[name] = self.world.add_commander(source, fields=fields, name=name)

    def npc(self, name, commander, place, faction="npc", weapons=()):
        settings = {"faction": faction, "weapons": weapons}
        self.nodes[name] = self.world.add_npc(place, commander, name=name, **settings)
        self.npcs.append(self.nodes[name])

    def target(self, name, place):
        self.nodes[name] = self.world.add_target(place, name=name)

    def node(self, name, place):
        self.nodes[name] = self.world.add_node(place, name=name)

    def teleport(self, node, place):
        node.position = place

    def sound(self, place, radius):
        self.world.emit_sound(place, radius)

    def call(self, node, method, *arguments):
        getattr(node, method)(*arguments)

    def advance(self, seconds):
        self.world.advance(seconds)


def history_of(npc):
    readers = {
        "decided": lambda made: ["decided", made.by, made.choice],
        "announced": lambda value: ["announced", value[0]],
        "awareness_changed": lambda level: ["awareness", level],
        "order_completed": lambda order: ["completed", order.kind],
        "order_stuck": lambda order: ["stuck", order.kind, order.reason],
        "attack_struck": lambda attack: ["struck", attack.weapon.name],
    }
    return [[s.time, read(s.value)] for name, read in readers.items() for s in npc.signals(name)]


def by_sort(events):
    """Each sort of event in its own order. A place that a query chose counts as any place."""
    events = sorted(events, key=lambda event: event[1][0])
    texts = [re.sub(r"\(-?\d.*?\)", "a place", " ".join(map(str, what))) for _, what in events]
    return texts, [time for time, _ in events]


def strike_times(events):
    return [time for time, what in events if what[0] == "struck"]


def expect_alike(first, second, title):
    """Each is the events of one scenario, by NPC."""
    assert first.keys() == second.keys(), title
    for name, events in first.items():
        (ours, our_times), (theirs, their_times) = map(by_sort, (events, second[name]))
        assert ours == theirs, (title, name)
        assert our_times == pytest.approx(their_times, abs=LATITUDE), (title, name, ours)
        ours, theirs = map(strike_times, (events, second[name]))
        assert ours[:1] == pytest.approx(theirs[:1], abs=ROUND_LATITUDE), (title, name)
        shifted = [time - theirs[0] + ours[0] for time in theirs]
        assert ours == pytest.approx(shifted, abs=TICK_LATITUDE), (title, name)


def test_the_stand_in_and_godot_in_3d_and_2d_decide_alike(play_case, tmp_path):
    def play(file):
        env = {"TEST_SCENARIOS": json.dumps(SCENARIOS)}
        run = play_case(file, "play_scenarios", env=env, record_npcs=False)
        return {each.args[0]: json.loads(each.args[1]) for each in run.of("noted")}

    in_3d, in_2d = play("parity"), play("parity_2d")
    assert in_3d.keys() == in_2d.keys() == SCENARIOS.keys()
    for title, steps in SCENARIOS.items():
        expect_alike(Player(tmp_path).play(steps), in_3d[title], title)
        expect_alike(in_2d[title], in_3d[title], f"{title}, in 2D")
