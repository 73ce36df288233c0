"""When a witness reports: after a delay, by shouting, or when the game says so."""

import numpy as np

from daisy.perception import (
    awareness,
    detection_meter,
    hearing,
    knowledge_sharing,
    memory,
    object_beliefs,
)
from daisy.protocol.columns import NEVER, Ints
from daisy.protocol.enums import Change, Kind, ReportMode
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import Sounds
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Senses
from daisy.world.state import World


def take_calls(world: World, frame: Frame, out: ReplyBuilder) -> None:
    """Handles calls of `report()`. It runs before the frame's deaths, as the calls came first."""
    senses = world.senses
    for row, life in zip(frame.calls.row.tolist(), frame.calls.life.tolist(), strict=True):
        if senses.perceivers.life[row] == life:
            call_in(senses, row, out)


def call_in(senses: Senses, row: int, out: ReplyBuilder) -> None:
    """Tells the squad all that the NPC has noticed itself."""
    _report_to_squads(senses, knowledge_sharing.own_entries(senses, row), out)
    object_beliefs.report(senses, row, out)


def call_out(senses: Senses, row: int, out: ReplyBuilder) -> None:
    """Makes the NPC shout, in any report mode, unless it has only just shouted."""
    if senses.perceivers.shout_at[row] <= senses.perceivers.clock[row]:
        slots = knowledge_sharing.own_entries(senses, row)
        _announce(senses, slots[awareness.called_for(senses, slots) > 0], out)
        _emit_shout(senses, row, out)


def report_when_due(world: World, frame: Frame, out: ReplyBuilder) -> None:
    senses = world.senses
    if not (senses.are_timers_due and senses.has_reports):
        return
    entries, perceivers = senses.entries, senses.perceivers
    slots = (entries.report_at < NEVER).nonzero()[0]
    senses.has_reports = len(slots) > 0
    owners = entries.owner[slots]
    is_due = (entries.report_at[slots] <= perceivers.clock[owners]) & perceivers.is_sensing[owners]
    slots, owners = slots[is_due], owners[is_due]
    if not len(slots):
        return
    modes = perceivers.report_mode[owners]
    entries.report_at[slots[modes == ReportMode.MANUAL.value]] = NEVER
    _report_to_squads(senses, slots[modes == ReportMode.AUTOMATIC.value], out)
    for row in sorted(set(owners[modes == ReportMode.SHOUT.value].tolist())):
        if perceivers.shout_at[row] <= perceivers.clock[row]:
            _shout(senses, row, slots[owners == row], out)


def _report_to_squads(senses: Senses, slots: Ints, out: ReplyBuilder) -> None:
    if len(slots):
        _mark_reported(senses, slots, out)
        knowledge_sharing.tell_squads(senses, slots, out)


def _shout(senses: Senses, row: int, slots: Ints, out: ReplyBuilder) -> None:
    perceivers = senses.perceivers
    senses.entries.report_at[slots] = NEVER
    slots = slots[awareness.called_for(senses, slots) > 0]
    if not len(slots):
        return
    _mark_reported(senses, slots, out)
    _emit_shout(senses, row, out)
    if perceivers.commander[row] >= 0:  # it goes on shouting until one of its squad hears
        senses.entries.report_at[slots] = perceivers.shout_at[row]


def _emit_shout(senses: Senses, row: int, out: ReplyBuilder) -> None:
    perceivers = senses.perceivers
    perceivers.shout_at[row] = perceivers.clock[row] + perceivers.shout_interval[row]
    shout = Sounds.of(
        1,
        position=detection_meter.eyes_of(perceivers, np.array([row])),
        radius=perceivers.shout_radius[row],
        kind=Kind.SHOUT,
        alarming=senses.scenery.alarming_shouts,
        subject=perceivers.subject[row],
        faction=perceivers.faction[row],
    )
    hearing.spread(senses, shout, out, shouter=row)


def _mark_reported(senses: Senses, slots: Ints, out: ReplyBuilder) -> None:
    senses.entries.report_at[slots] = NEVER
    _announce(senses, slots, out)


def _announce(senses: Senses, slots: Ints, out: ReplyBuilder) -> None:
    """Tells Godot of the first report after each piece of news, but not of later updates."""
    entries = senses.entries
    memory.announce(senses, slots[entries.is_untold[slots]], Change.REPORTED, out)
    entries.is_untold[slots] = False
