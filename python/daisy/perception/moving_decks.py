"""Moves remembered positions along with a ship's deck, or with a level that is shifted."""

import numpy as np

from daisy.perception import memory
from daisy.protocol.columns import Floats, Ints
from daisy.protocol.enums import Change
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import NOBODY, Facts, Shifts
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Sightlines
from daisy.world.state import World


def shift_entries(world: World, frame: Frame, out: ReplyBuilder) -> None:
    """Moves each last known position that lies on a deck along with that deck."""
    if not len(frame.shifts.centre):
        return
    senses, shifts = world.senses, frame.shifts
    for page in senses.pages.values():
        _shift(shifts, page.lines)
    slots = _shift(shifts, senses.entries)
    is_remembered = (senses.entries.entry[slots] != 0) & ~senses.entries.in_sight[slots]
    memory.announce(senses, slots[is_remembered], Change.UPDATED, out)


def _shift(shifts: Shifts, table: Facts | Sightlines) -> Ints:
    """Moves and turns the table's rows that lie on a deck, and returns those rows."""
    decks = decks_under(shifts, table.position)
    rows: Ints = (decks != NOBODY).nonzero()[0]
    table.position[rows] = moved(shifts, decks[rows], table.position[rows])
    table.heading[rows] = turned(shifts, decks[rows], table.heading[rows])
    return rows


def decks_under(shifts: Shifts, points: Floats) -> Ints:
    """For each point, the first of the shifts whose box held it, or NOBODY."""
    axes = np.stack([shifts.x, shifts.y, shifts.z], axis=1)
    decks = np.full(len(points), NOBODY)
    with np.errstate(invalid="ignore"):  # a point that is not finite lies on no deck
        for deck in reversed(range(len(shifts))):
            decks[(np.abs((points - shifts.centre[deck]) @ axes[deck].T) <= 1).all(axis=1)] = deck
    return decks


def moved(shifts: Shifts, decks: Ints, points: Floats) -> Floats:
    result: Floats = shifts.new_centre[decks] + turned(shifts, decks, points - shifts.centre[decks])
    return result


def turned(shifts: Shifts, decks: Ints, directions: Floats) -> Floats:
    axes = np.stack([shifts.new_x, shifts.new_y, shifts.new_z], axis=1)
    result: Floats = np.einsum("pi,pij->pj", directions, axes[decks])
    return result
