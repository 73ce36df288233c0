import math

import pytest

from daisy import Awareness, Vector3
from daisy.testing import FlatWorld
from support.worlds import emitted


@pytest.fixture
def world():
    return FlatWorld()


def loudness(world, npc, metres, radius, kind="noise"):
    """The loudness at which an NPC at the origin hears a sound behind it, or 0."""
    world.emit_sound((0, 1, metres), radius, kind)
    world.advance(2.5)
    return emitted(npc)[0].confidence if emitted(npc) else 0


@pytest.mark.parametrize(("kind", "radius"), [("shout", 25), ("gunshot", 80), ("explosion", 200)])
def test_a_sound_fades_to_nothing_at_its_radius(world, kind, radius):
    npc = world.add_npc()
    assert loudness(world, npc, radius, radius, kind) == 0
    assert loudness(world, npc, radius * 0.9, radius, kind) == pytest.approx(0.1, abs=0.001)
    assert (emitted(npc)[0].kind, npc.awareness) == (kind, Awareness.ALERT)


def test_a_deaf_npc_hears_nothing(world):
    assert loudness(world, world.add_npc(profile={"hearing": 0}), 1, 10) == 0


def test_keen_ears_hear_farther_down_to_their_threshold(world):
    npc = world.add_npc(profile={"hearing": 2, "hearing_threshold": 0.3})
    assert loudness(world, npc, 15, 10) == 0
    npc.profile.hearing_error = 0
    assert loudness(world, npc, 12, 10) == pytest.approx(0.4, abs=0.001)
    assert emitted(npc)[0].position == (0, 1, 12)


@pytest.mark.parametrize(
    ("zone_at", "wanted"), [(0, 0.3), (5, 0.3), (2.5, 0.8)], ids=["hearer", "sound", "between"]
)
def test_a_zone_scales_what_is_made_or_heard_inside_it(world, zone_at, wanted):
    world.add_zone((0, 0, zone_at), (2, 4, 2), sound=0.5)
    assert loudness(world, world.add_npc(), 5, 25) == pytest.approx(wanted, abs=0.001)


@pytest.mark.parametrize(
    ("speed", "metres", "is_heard"),
    [(2, 3.5, True), (2, 4.2, False), (6, 9, True), (6, 10.2, False), (0.1, 0.8, False)],
)
def test_footsteps_carry_as_far_as_the_pace(world, speed, metres, is_heard):
    npc, player = world.add_npc(profile={"sight_range": 0}), world.add_target((0, 0, metres))
    for tick in range(1, 121):
        player.position = Vector3(0, 0, metres).turned(math.degrees(speed * tick / 60 / metres))
        world.advance(1 / 60)
    assert len(emitted(npc)) == is_heard
