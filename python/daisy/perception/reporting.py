"""When a witness reports: after a delay, by shouting, or when the game says so."""

import numpy as np

from daisy.perception import awareness, hearing, knowledge_sharing, memory, optics
from daisy.protocol.columns import NEVER, Ints
from daisy.protocol.enums import Kind, News, ReportMode
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import Sounds
from daisy.world.reply_builder import Bulletin
from daisy.world.senses import Senses
from daisy.world.state import World


def take_calls(world: World, frame: Frame, out: Bulletin) -> None:
    """Comes before the frame's deaths: the game made these calls while the NPCs could speak."""
    senses = world.senses
    for row, life in zip(frame.calls.row.tolist(), frame.calls.life.tolist(), strict=True):
        if senses.beings.life[row] == life:
            call_in(senses, row, out)


def call_in(senses: Senses, row: int, out: Bulletin) -> None:
    """Tells the squad all that the NPC has noticed itself."""
    _radio(senses, knowledge_sharing.own_entries(senses, row), out)


def call_out(senses: Senses, row: int, out: Bulletin) -> None:
    """A shout on purpose, in any report mode, unless it has only just shouted."""
    if senses.beings.shout_at[row] <= senses.beings.clock[row]:
        slots = knowledge_sharing.own_entries(senses, row)
        _announce(senses, slots[awareness.called_for(senses, slots) > 0], out)
        _raise_voice(senses, row, out)


def report_when_due(world: World, frame: Frame, out: Bulletin) -> None:
    senses = world.senses
    if not (senses.are_timers_due and senses.has_reports):
        return
    entries, beings = senses.entries, senses.beings
    slots = (entries.report_at < NEVER).nonzero()[0]
    senses.has_reports = len(slots) > 0
    owners = entries.owner[slots]
    is_due = (entries.report_at[slots] <= beings.clock[owners]) & beings.is_sensing[owners]
    slots, owners = slots[is_due], owners[is_due]
    if not len(slots):
        return
    modes = beings.report_mode[owners]
    entries.report_at[slots[modes == ReportMode.MANUAL.value]] = NEVER
    _radio(senses, slots[modes == ReportMode.AUTOMATIC.value], out)
    for row in sorted(set(owners[modes == ReportMode.SHOUT.value].tolist())):
        if beings.shout_at[row] <= beings.clock[row]:
            _shout(senses, row, slots[owners == row], out)


def _radio(senses: Senses, slots: Ints, out: Bulletin) -> None:
    if len(slots):
        _speak(senses, slots, out)
        knowledge_sharing.tell_squads(senses, slots, out)


def _shout(senses: Senses, row: int, slots: Ints, out: Bulletin) -> None:
    beings = senses.beings
    senses.entries.report_at[slots] = NEVER
    slots = slots[awareness.called_for(senses, slots) > 0]
    if not len(slots):
        return
    _speak(senses, slots, out)
    _raise_voice(senses, row, out)
    if beings.commander[row] >= 0:  # it goes on shouting until one of its squad hears
        senses.entries.report_at[slots] = beings.shout_at[row]


def _raise_voice(senses: Senses, row: int, out: Bulletin) -> None:
    beings = senses.beings
    beings.shout_at[row] = beings.clock[row] + beings.shout_interval[row]
    shout = Sounds.of(
        1,
        position=optics.eyes_of(beings, np.array([row])),
        radius=beings.shout_radius[row],
        kind=Kind.SHOUT,
        alarming=senses.scenery.alarming_shouts,
        subject=beings.subject[row],
        faction=beings.faction[row],
    )
    hearing.spread(senses, shout, out, shouter=row)


def _speak(senses: Senses, slots: Ints, out: Bulletin) -> None:
    senses.entries.report_at[slots] = NEVER
    _announce(senses, slots, out)


def _announce(senses: Senses, slots: Ints, out: Bulletin) -> None:
    """Godot hears of the first report after each piece of news, not of those that keep it fresh."""
    entries = senses.entries
    memory.announce(senses, slots[entries.is_untold[slots]], News.REPORTED, out)
    entries.is_untold[slots] = False
