"""Stores what a frame says about the perceivers and their surroundings."""

import numpy as np

from daisy.perception import awareness, memory
from daisy.protocol.columns import NEVER, Floats, Ints, columns_of
from daisy.protocol.constants import FARTHEST, LEAST_TILT
from daisy.protocol.enums import Condition, Role
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import NOBODY, SenseSettings, Traits
from daisy.world import clocks
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Page, Perceivers, Senses
from daisy.world.state import World

TIMER_STEP = 0.05
"""Seconds between checks of the timers of memory, reports and awareness."""

TELEPORT = 50.0
"""Metres per second above which a change of place is not motion."""

_ONES, _LEVEL, _FORWARD, _UP = np.array([[1, 1, 1], [1, 0, 1], [0, 0, -1], [0, 1, 0]], np.float32)


def advance_clocks(world: World, frame: Frame, out: ReplyBuilder) -> None:
    senses = world.senses
    senses.time += frame.dt
    clocks.advance(senses.perceivers.clock, senses.perceivers.running, frame)
    senses.are_timers_due = senses.time >= senses.timers_at
    if senses.are_timers_due:
        senses.timers_at = senses.time + TIMER_STEP * 0.99


def take_scenery(world: World, frame: Frame, out: ReplyBuilder) -> None:
    if len(frame.scenery.light):
        senses = world.senses
        senses.scenery, senses.zones = frame.scenery, frame.zones
        senses.lamps, senses.relations = frame.lamps, frame.relations
    if len(frame.influences.layer):
        world.influences, world.influenced_at = frame.influences, world.senses.time


def take_traits(world: World, frame: Frame, out: ReplyBuilder) -> None:
    senses, news = world.senses, frame.traits
    perceivers, rows = senses.perceivers, news.row
    if len(frame.gone.row):
        _clear_knowledge(senses, frame.gone.row)
        perceivers.commander[np.isin(perceivers.commander, frame.gone.row)] = NOBODY
        perceivers.clear(frame.gone.row)
    for fall in frame.removed.fall.tolist():
        senses.finders.pop(fall, None)
    if not len(rows):
        return
    _clear_knowledge(senses, rows[perceivers.life[rows] != news.life])
    was_down = perceivers.condition[rows] != Condition.AWAKE
    _witness_falls(senses, news.subject[(news.condition != Condition.AWAKE) & ~was_down])
    for name in columns_of(Traits):
        getattr(perceivers, name)[rows] = getattr(news, name)
    for name in columns_of(SenseSettings):
        getattr(perceivers, name)[rows] = getattr(frame.sense_settings, name)[news.settings_row]
    _note_who_senses(perceivers, rows)
    is_down = news.condition != Condition.AWAKE
    if is_down.any():
        awareness.reset(perceivers, rows[is_down], out)
        senses.entries.report_at[memory.slots_of(senses, rows[is_down])] = NEVER
    if was_down.any():
        _alarm_on_waking(senses, rows[was_down & ~is_down], out)


def take_transforms(world: World, frame: Frame, out: ReplyBuilder) -> None:
    senses, transforms, poses = world.senses, frame.transforms, frame.poses
    for number in frame.rounds.page.tolist():
        if number not in senses.pages:
            senses.pages[number] = Page()
    if len(transforms.row):
        _place(senses, transforms.row, transforms.position, transforms.back)
    if len(frame.tilts.row):
        _tilt(senses.perceivers, frame.tilts.row, frame.tilts.back, frame.tilts.up)
    if len(far := poses.far.nonzero()[0]):
        rows, backs = poses.row[far], poses.back.take(far, 0)
        _place(senses, rows, poses.position.take(far, 0), backs)
        if len(pitched := (np.abs(backs[:, 1]) > LEAST_TILT).nonzero()[0]):  # these never roll
            _tilt(senses.perceivers, rows[pitched], backs[pitched], _UP)


def _tilt(perceivers: Perceivers, rows: Ints, backs: Floats, ups: Floats) -> None:
    with np.errstate(all="ignore"):  # a row with an axis that is not finite stays upright
        ahead = -backs / np.linalg.norm(backs, axis=1, keepdims=True)
        up = ups - ahead * (ups * ahead).sum(axis=1, keepdims=True)
        up /= np.linalg.norm(up, axis=1, keepdims=True)
    perceivers.ahead[rows], perceivers.up[rows] = ahead, up
    perceivers.is_tilted[rows] = np.isfinite(up).all(axis=1)


def _place(senses: Senses, rows: Ints, positions: Floats, backs: Floats) -> None:
    perceivers, front = senses.perceivers, np.zeros((len(rows), 3), np.float32)
    # A sum across three columns is several times faster as a product with a vector.
    with np.errstate(all="ignore"):  # what is not finite is replaced below
        is_placed = (np.abs(positions) @ _ONES < FARTHEST) & (
            perceivers.role[rows] != Role.NONE.value
        )
        velocity = positions - perceivers.position.take(rows, 0)
        velocity /= (senses.time - perceivers.synced_at[rows]).astype(np.float32)[:, None]
        speed = np.sqrt((velocity * velocity) @ _ONES)
        length = -np.sqrt((backs * backs) @ _LEVEL)
        front[:, 0], front[:, 2] = backs[:, 0] / length, backs[:, 2] / length
    jumped = (~(speed < TELEPORT)).nonzero()[0]
    velocity[jumped], speed[jumped] = 0, 0
    front[(~np.isfinite(front @ _ONES)).nonzero()[0]] = _FORWARD
    perceivers.position[rows], perceivers.velocity[rows], perceivers.speed[rows] = (
        positions,
        velocity,
        speed,
    )
    perceivers.front[rows], perceivers.synced_at[rows] = front, senses.time
    perceivers.is_tilted[rows] = False
    perceivers.placed_at[rows[is_placed > perceivers.is_placed[rows]]] = senses.time
    perceivers.is_placed[rows] = is_placed
    _note_who_senses(perceivers, rows)


def _note_who_senses(perceivers: Perceivers, rows: Ints) -> None:
    is_awake_npc = (perceivers.role[rows] == Role.NPC.value) & (perceivers.condition[rows] == 0)
    perceivers.is_sensing[rows] = (
        is_awake_npc & perceivers.running[rows] & perceivers.is_placed[rows]
    )


def _clear_knowledge(senses: Senses, rows: Ints) -> None:
    memory.erase(senses, memory.slots_of(senses, rows))
    senses.perceivers.awareness[rows], senses.perceivers.calm_at[rows] = 0, NEVER


def _witness_falls(senses: Senses, fallen: Ints) -> None:
    """NPCs with the fallen in sight see their health drop to 0, at any range, but find no body."""
    if len(fallen):
        entries = senses.entries
        slots = (entries.in_sight & np.isin(entries.subject, fallen)).nonzero()[0]
        entries.health[slots] = 0
        entries.seen_at[slots] = senses.perceivers.clock[entries.owner[slots]]
        memory.plan_reports(senses, slots, awareness.called_for(senses, slots))


def _alarm_on_waking(senses: Senses, rows: Ints, out: ReplyBuilder) -> None:
    """An NPC that wakes is alarmed by what it still remembers, and reports it."""
    slots = memory.slots_of(senses, rows)
    slots = slots[senses.entries.reporter[slots] == 0]
    levels = awareness.called_for(senses, slots)
    owners = senses.entries.owner[slots]
    awareness.raise_levels(
        senses.perceivers, owners, np.minimum(levels, awareness.REPORTED_LEVEL), out
    )
    memory.plan_reports(senses, slots, levels)
