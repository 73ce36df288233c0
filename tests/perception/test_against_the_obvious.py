"""The array code against docs/guides/senses.md written out one pair at a time."""

import math

import numpy as np
import pytest

from daisy.perception.hearing import SOUND
from daisy.protocol.enums import Change, Relation, Role
from support.senseland import TICK, Senseland, share_inside

SECONDS = 4


def up(point, metres):
    return point + np.array([0, metres, 0])


def zones_at(land, point):
    return [zone for zone in land.zones if share_inside(zone, point, point) > 0]


def is_ally(land, being, faction):
    usual = Relation.ALLIED if being.faction == faction else Relation.HOSTILE
    return land.relations.get((being.faction, faction), usual) == Relation.ALLIED


def light_on(land, being):
    if being.own_light >= 0:
        return being.own_light
    zones = zones_at(land, up(being.position, 0.2))
    light = min([land.ambient] + [zone.light for zone in zones if not zone.brightens])
    light = max([light] + [zone.light for zone in zones if zone.brightens])
    middle = up(being.position, being.height / 2)
    for lamp in land.lamps:
        distance = math.dist(lamp.position, middle)
        added = lamp.energy * max(1 - (distance / lamp.reach) ** 4, 0) ** 2 / distance**lamp.decay
        if lamp.angle:
            cosine = (middle - lamp.position) @ lamp.direction / distance
            rim = min((1 - cosine) / (1 - math.cos(math.radians(lamp.angle))), 1)
            added *= 1 - rim**lamp.rim_decay
        if added >= 0.01 and not land.walls_between(lamp.position, middle):
            light += added
    return min(light, 1)


def fill_rate(land, npc, other):
    if other.visibility == 0 or (is_ally(land, npc, other.faction) and not other.condition):
        return 0
    tall = min(other.height, 0.35) if other.condition else other.height
    eye, offset = up(npc.position, npc.height * 0.93), other.position - npc.position
    flat = math.hypot(offset[0], offset[2])
    aside = np.array([-offset[2], 0, offset[0]]) / flat * other.radius * 0.7
    samples = [(0, 0.93), (1, 0.72), (-1, 0.72), (0, 0.35)]
    view = np.mean(
        [not land.walls_between(eye, up(other.position + aside * x, tall * y)) for x, y in samples]
    )
    bearing = math.atan2(offset[0], offset[2]) - math.atan2(-npc.back[0], -npc.back[2])
    angle = abs(math.degrees(math.remainder(bearing, math.tau)))
    nearest = min(max(eye[1], other.position[1]), other.position[1] + tall)
    pitch = math.degrees(math.atan2(abs(nearest - eye[1]), flat))
    in_cone = angle <= npc.sight_angle / 2 and pitch <= npc.vertical_angle / 2
    distance = hazy = float(np.linalg.norm(offset))
    middle = up(other.position, tall / 2)
    for zone in land.zones:
        crossed = share_inside(zone, eye, middle) * math.dist(eye, middle)
        hazy += crossed * (1 / max(1 - zone.fog, 0.03) - 1)
    light = light_on(land, other)
    light += (1 - light) * npc.night_vision
    if other.condition:
        is_plain = in_cone and hazy <= min(npc.body_range, npc.sight_range)
        is_plain = is_plain and light >= npc.body_light
        is_close = distance <= npc.body_close_range
        return max(is_plain / npc.body_time, is_close / npc.body_close_time) * (view > 0)
    dark = min(npc.dark_range, npc.sight_range)
    reach = dark + (npc.sight_range - dark) * light
    if not in_cone or hazy > reach:
        return 0
    focus = 1
    if angle > npc.focus_angle / 2:
        outward = (2 * angle - npc.focus_angle) / (npc.sight_angle - npc.focus_angle)
        focus = 1 - outward * (1 - npc.peripheral_strength)
    seconds = npc.fill_time_near + (npc.fill_time_far - npc.fill_time_near) * hazy / reach
    return focus * view * other.visibility / seconds


def loudness(land, npc, sound):
    if sound.subject == npc.subject or is_ally(land, npc, sound.faction):
        return 0
    zones = zones_at(land, sound.position) + zones_at(land, up(npc.position, 0.2))
    strength, radius = min([1] + [zone.sound for zone in zones]), sound.radius * npc.hearing
    height = min(max(sound.position[1] - npc.position[1], 0), npc.height)
    distance = math.dist(sound.position, up(npc.position, height))
    ear = up(npc.position, npc.height * 0.93)
    ways = [
        (distance, land.walls_between(sound.position, ear)),
        land.way_round(sound.position, ear),
    ]
    loudest = max(strength * land.wall_factor**walls - metres / radius for metres, walls in ways)
    return loudest if loudest > npc.hearing_threshold else 0


def awake(land):
    return [each for each in land.perceivers if each.role == Role.NPC and not each.condition]


def expected_sightings(land):
    times = {}
    for npc in awake(land):
        for other in land.perceivers:
            rate = fill_rate(land, npc, other) if other is not npc else 0
            if rate > 0:
                times[npc.row, other.subject, True] = 1 / rate
                if not other.condition:
                    times[npc.row, other.subject, False] = npc.notice_threshold / rate
    return times


def sightings(land):
    seen = [
        each for each in land.news if each.news == Change.NOTICED and each.sense != SOUND.number
    ]
    times = {(each.row, each.subject, each.certain): each.time for each in seen}
    assert len(times) == len(seen), "nothing is noticed twice"
    return times


def assert_agree(land, early, late):
    expected, actual = expected_sightings(land), sightings(land)
    for key, time in actual.items():
        assert -early <= time - expected[key] <= late, key
    for (row, subject, certain), time in expected.items():
        is_overtaken = not certain and expected[row, subject, True] - time < early + late
        assert (row, subject, certain) in actual or time + late > SECONDS - TICK or is_overtaken
    return len(actual)


def test_sight_agrees_on_random_worlds():
    found = 0
    for seed in range(40):
        land = Senseland(seed)
        land.run(SECONDS)
        found += assert_agree(land, 0.001, TICK + 0.001)
    assert found > 400


def test_a_crowded_page_saves_rays_and_agrees_within_half_a_round():
    full = crowded = 0
    for seed in range(40, 52):
        lands = Senseland(seed), Senseland(seed, plenty=0)
        for land in lands:
            land.run(SECONDS)
        assert_agree(lands[1], 0.051, TICK + 0.051)
        full, crowded = full + sum(lands[0].rays_asked), crowded + sum(lands[1].rays_asked)
    assert crowded < full * 0.6


def test_the_longest_wait_goes_first():
    land = Senseland(3, count=24, quota=24)
    land.lamps = []
    land.ambient = 1
    contests = 0
    for _ in range(round(SECONDS / TICK)):
        land.run(TICK)
        page = land.simulation.world.senses.pages[0]
        if page.is_waiting:
            waiting = np.delete(page.lines.due_since, page.looks.line).min()
            assert page.lines.due_since[page.looks.line].max() <= waiting + 0.001
            contests += np.isfinite(waiting)
    assert contests > 5
    assert len(page.lines) > 20 and page.lines.turn.min() >= 2


def test_hearing_agrees_on_random_worlds():
    total = 0
    for seed in range(40):
        land = Senseland(seed)
        sounds = [land.sound() for _ in range(5)]
        land.run(1)
        heard = {(each.row, each.kind): each for each in land.news if each.sense == SOUND.number}
        for npc in awake(land):
            for sound in sounds:
                entry = heard.get((npc.row, sound.kind))
                expected = loudness(land, npc, sound)
                assert (entry.confidence if entry else 0) == pytest.approx(expected, abs=1e-4)
                if entry:
                    off = math.dist(entry.position, sound.position)
                    assert off <= npc.hearing_error * math.dist(npc.position, sound.position) + 1e-4
                    assert (entry.subject, entry.faction) == (0, -1)
                    total += 1
    assert total > 300
