"""The sense of hearing: who is in earshot of a sound, the walls between, and the way round them."""

import numpy as np

from daisy.perception import (
    attention,
    detection_meter,
    factions,
    injection,
    knowledge_sharing,
    memory,
    zones,
)
from daisy.perception.registry import SENSES, Sense, Stage
from daisy.protocol.columns import Flags, Floats, Ints
from daisy.protocol.enums import Awareness, Kind, Role
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import (
    NOBODY,
    PAGE,
    Facts,
    Noises,
    Planted,
    SoundLines,
    Sounds,
    Walls,
)
from daisy.world.proximity_grid import pairs_within
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Hearings, Senses
from daisy.world.state import World

LOUD = 0.5
"""The loudness from which an entry is certain."""

SAME_PLACE = 4.0
"""Metres. Sounds of one kind and no source count as the same within a cube of this size."""

STEP = 0.4
"""Seconds between footsteps."""

SLOWEST_STEP = 0.3
"""Metres per second under which a target makes no footsteps."""

WAY_TIMEOUT = 0.5
"""Seconds for which a sound that is audible through the walls waits for the path round them."""

MOST_WALLS = 16


def take_sounds(world: World, frame: Frame, out: ReplyBuilder) -> None:
    if len(frame.sounds.kind):
        spread(world.senses, frame.sounds, out)


def make_footsteps(world: World, frame: Frame, out: ReplyBuilder) -> None:
    for page in frame.rounds.page.tolist():
        roles = world.senses.perceivers.role[page * PAGE : (page + 1) * PAGE]
        rows = (roles == Role.TARGET.value).nonzero()[0]
        if len(rows):
            _step(world.senses, rows + page * PAGE, frame, out)


def _step(senses: Senses, rows: Ints, frame: Frame, out: ReplyBuilder) -> None:
    perceivers = senses.perceivers
    velocity = perceivers.velocity.take(rows, 0)
    for row, carried in zip(frame.carried.row.tolist(), frame.carried.velocity, strict=True):
        velocity[rows == row] -= carried
    pace = np.hypot(velocity[:, 0], velocity[:, 2])
    steady = np.minimum(pace, perceivers.last_pace[rows])  # a short teleport is not a step
    perceivers.last_pace[rows] = pace
    radius = np.where(
        steady >= perceivers.run_from[rows], perceivers.run_noise[rows], perceivers.walk_noise[rows]
    )
    steps = (steady >= SLOWEST_STEP) & (perceivers.step_at[rows] <= senses.time) & (radius > 0)
    steps &= (perceivers.condition[rows] == 0) & perceivers.is_placed[rows]
    if steps.any():
        rows = rows[steps]
        # All targets step at the same moments, so that many of them cost one pass.
        perceivers.step_at[rows] = ((senses.time + senses.lag) // STEP + 1) * STEP - senses.lag
        sounds = Sounds(
            position=perceivers.position.take(rows, 0) + zones.ANKLE,
            radius=radius[steps],
            kind=np.full(len(rows), Kind.FOOTSTEPS.value),
            alarming=senses.scenery.alarming_footsteps.repeat(len(rows)),
            subject=perceivers.subject[rows],
            faction=perceivers.faction[rows],
        )
        spread(senses, sounds, out)


def spread(senses: Senses, sounds: Sounds, out: ReplyBuilder, shouter: int = NOBODY) -> None:
    """Queues each sound for every listener that would hear it if there were no walls."""
    perceivers = senses.perceivers
    made = zones.sound_at(senses.zones, sounds.position)
    out.add(noises=Noises(sounds.position, sounds.radius * made, sounds.kind))
    out.made.append((sounds, made))
    listeners = (perceivers.is_sensing & (perceivers.hearing > 0)).nonzero()[0]
    reach = sounds.radius * made * perceivers.hearing[listeners].max(initial=0)
    sound, listener = pairs_within(sounds.position, perceivers.position.take(listeners, 0), reach)
    if not len(sound):
        return
    listener, origin = listeners[listener], sounds.position.take(sound, 0)
    feet = perceivers.position.take(listener, 0)
    # Measure to the nearest part of the listener, so that a radius holds across level ground.
    offsets = origin - feet
    offsets[:, 1] -= np.minimum(np.maximum(offsets[:, 1], 0), perceivers.height[listener])
    regard = factions.regard(senses.relations, perceivers.faction[listener], sounds.faction[sound])
    is_ally, subject = regard == factions.ALLIED, sounds.subject[sound]
    new = Hearings.of(
        len(sound),
        listener=listener,
        life=perceivers.life[listener],
        kind=sounds.kind[sound],
        subject=np.where(subject != 0, subject, place_numbers(origin)),
        faction=sounds.faction[sound],
        alarming=sounds.alarming[sound],
        shouter=np.where(is_ally, shouter, NOBODY),
        origin=origin,
        strength=np.minimum(made[sound], zones.sound_at(senses.zones, feet + zones.ANKLE)),
        radius=sounds.radius[sound] * perceivers.hearing[listener],
        distance=np.linalg.norm(offsets, axis=1),
        made_at=senses.time,
    )
    out.in_earshot.append(new)
    could_hear = _loudness(senses, new, 0, new.distance) > perceivers.hearing_threshold[listener]
    could_hear &= (subject != perceivers.subject[listener]) & (~is_ally | (shouter != NOBODY))
    new = attention.mask_sounds(senses, new.take(could_hear.nonzero()[0]), out)
    new.ticket[:] = np.arange(len(new)) + senses.last_number + 1
    senses.last_number += len(new)
    is_backlogged = not senses.hearings.is_asked.all()
    senses.hearings = Hearings.joined([senses.hearings, new])
    if is_backlogged:
        _merge_repeats(senses)


def take_answers(world: World, frame: Frame, out: ReplyBuilder) -> None:
    senses = world.senses
    hearings = senses.hearings
    if not len(hearings.ticket):
        return
    threshold = senses.perceivers.hearing_threshold[hearings.listener]
    is_over = hearings.needs_way & (hearings.loudness > threshold)
    is_over &= senses.time - hearings.made_at >= WAY_TIMEOUT
    if len(frame.walls.ticket):
        at, answer = _match(hearings, frame.walls)
        some, walls = hearings.take(at), frame.walls.walls[answer]
        hearings.loudness[at] = _loudness(senses, some, walls, some.distance)
        hearings.needs_way[at], hearings.is_asked[at] = walls > 0, False
        is_over[at] = walls == 0
    if len(frame.ways.ticket):
        at, answer = _match(hearings, frame.ways)
        some = hearings.take(at)
        length = np.maximum(frame.ways.length[answer], some.distance)
        way_round = _loudness(senses, some, frame.ways.walls[answer], length)
        hearings.loudness[at] = np.fmax(some.loudness, way_round)
        is_over[at] = True
    if is_over.any():
        senses.hearings = hearings.take((~is_over).nonzero()[0])
        out.settled.append((hearings, is_over.nonzero()[0]))
        is_over &= hearings.life == senses.perceivers.life[hearings.listener]
        is_over &= (senses.perceivers.condition[hearings.listener] == 0) & (
            hearings.loudness > threshold
        )
        _deliver(world, hearings.take(is_over.nonzero()[0]), out)


def ask(world: World, frame: Frame, out: ReplyBuilder) -> None:
    """Sends Godot wall and path queries for the oldest sounds, up to the limits on open queries."""
    senses = world.senses
    hearings, scenery = senses.hearings, senses.scenery
    if not len(hearings.ticket):
        return
    for table, queue, most in (
        ("sound_lines", ~hearings.needs_way, scenery.most_lines[0]),
        ("way_queries", hearings.needs_way, scenery.most_ways[0]),
    ):
        room = max(most - np.count_nonzero(queue & hearings.is_asked), 0)
        at = (queue & ~hearings.is_asked).nonzero()[0][:room]
        if len(at):
            hearings.is_asked[at] = True
            ears = detection_meter.eyes_of(senses.perceivers, hearings.listener[at])
            most_walls = _walls_to_silence(senses, hearings, at)
            out.add(
                **{table: SoundLines(hearings.origin[at], ears, hearings.ticket[at], most_walls)}
            )


def plant(senses: Senses, planted: Planted, out: ReplyBuilder) -> None:
    """Stores the sounds of `perceive_hearing`."""
    planted.subject = place_numbers(planted.position)
    planted = injection.one_per_topic(planted)
    memory.note(senses, planted.row, injection.facts_of(planted), _alarms(planted.alarming), out)


def place_numbers(points: Floats) -> Ints:
    """Numbers the cubes that hold the points. The numbers are negative, so none is a node's id."""
    x, y, z = (np.floor(points / SAME_PLACE + 0.5).astype(np.int64) & 0xFFFFF).T
    result: Ints = -1 - ((x << 40) + (y << 20) + z)
    return result


def _loudness(senses: Senses, hearings: Hearings, walls: Ints | int, metres: Floats) -> Floats:
    kept = senses.scenery.wall_factor[0] ** walls
    result: Floats = hearings.strength * kept - metres / hearings.radius
    return result


def _walls_to_silence(senses: Senses, hearings: Hearings, at: Ints) -> Ints:
    least = senses.perceivers.hearing_threshold[hearings.listener[at]]
    share = (least + hearings.distance[at] / hearings.radius[at]) / hearings.strength[at]
    factor = np.clip(senses.scenery.wall_factor[0], 1e-9, 1 - 1e-9)
    walls = np.log(np.maximum(share, 1e-9)) / np.log(factor) + 1
    result: Ints = np.clip(walls, 1, MOST_WALLS).astype(np.int64)
    return result


def _match(hearings: Hearings, answers: Walls) -> tuple[Ints, Ints]:
    at = np.minimum(hearings.ticket.searchsorted(answers.ticket), len(hearings) - 1)
    answer = (hearings.ticket[at] == answers.ticket).nonzero()[0]
    return at[answer], answer


def _firsts(hearings: Hearings, *more: Ints) -> Ints:
    """The first row of each listener and topic, and of each value of `more`, in order."""
    keys = np.stack([hearings.listener, hearings.kind, hearings.subject, *more])
    order = np.lexsort(keys)
    differs = (keys[:, order[1:]] != keys[:, order[:-1]]).any(axis=0)
    return np.sort(order[np.append(True, differs)[: len(order)]])


def _merge_repeats(senses: Senses) -> None:
    """Keeps one waiting sound per listener and topic, so that a burst cannot flood the queue."""
    hearings = senses.hearings
    stage = np.where(hearings.is_asked, -hearings.ticket, hearings.needs_way)
    senses.hearings = hearings.take(_firsts(hearings, stage))


def _deliver(world: World, heard: Hearings, out: ReplyBuilder) -> None:
    senses, perceivers = world.senses, world.senses.perceivers
    if len(heard) > 1:
        heard = heard.take((-heard.loudness).argsort(kind="stable"))
        heard = heard.take(_firsts(heard))
    is_report = heard.shouter != NOBODY
    if is_report.any():
        is_told = is_report & (perceivers.subject[heard.shouter] == heard.subject)
        for shouter in np.unique(heard.shouter[is_told]).tolist():
            listeners = heard.listener[is_told & (heard.shouter == shouter)]
            knowledge_sharing.hear_shout(senses, shouter, listeners, out)
        heard = heard.take((~is_report).nonzero()[0])
    if not len(heard):
        return
    turn, share = world.chance.uniform(2 * len(heard)).reshape(2, -1)
    error = perceivers.hearing_error[heard.listener] * heard.distance * (0.5 + share / 2)
    heard.origin[:, 0] += error * np.cos(turn * 2 * np.pi)
    heard.origin[:, 2] += error * np.sin(turn * 2 * np.pi)
    facts = Facts.of(
        len(heard),
        sense=SOUND.number,
        kind=heard.kind,
        subject=heard.subject,
        faction=heard.faction,
        position=heard.origin,
        confidence=heard.loudness,
        certain=heard.loudness >= LOUD,
    )
    memory.perceive(senses, heard.listener, facts, _alarms(heard.alarming), out)


def _alarms(is_alarming: Flags) -> Ints:
    return np.where(is_alarming, Awareness.ALERT.value, Awareness.SUSPICIOUS.value)


SOUND = SENSES.register(
    Sense(
        number=1,
        name="sound",
        wording="hears {kind}",
        passes={Stage.STIMULI: (take_answers, take_sounds, make_footsteps), Stage.QUERIES: (ask,)},
        plant=plant,
        repeats_need_pause=True,
        is_anonymous=True,
    )
)
