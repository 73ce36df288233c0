"""Why an NPC did or did not hear a sound, from the values that hearing used at the time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from daisy.debug import wording
from daisy.debug.observer import Observer
from daisy.perception import factions, hearing
from daisy.protocol.columns import Ints
from daisy.protocol.enums import Kind
from daisy.scripting.host import ScriptHost
from daisy.world.senses import Hearings


class Sound(NamedTuple):
    time: float
    kind: int
    subject: int  # its maker's id, or else the number of its place
    faction: int
    radius: float
    share: float  # the share of it that zones leave where it is made


def latest(observer: Observer) -> Iterator[Sound]:
    """The last sound of each kind from each maker or place, newest first."""
    seen = set()
    for echo in reversed(observer.echoes):
        for sounds, shares in echo.made:
            places = hearing.place_numbers(sounds.position)
            makers = np.where(sounds.subject != 0, sounds.subject, places)
            columns = sounds.kind, makers, sounds.faction, sounds.radius, shares
            for parts in zip(*(column.tolist() for column in columns), strict=True):
                if parts[:2] not in seen:
                    seen.add(parts[:2])
                    yield Sound(echo.time, *parts)


def explain(host: ScriptHost, observer: Observer, row: int, sound: Sound) -> str:
    directory, senses = observer.directory, host.world.senses
    title = f"the {directory.kind(sound.kind)}"
    title += f" of {directory.name(sound.subject)}" * (sound.subject in directory.names)
    title += f" {senses.time - sound.time:.1f} s ago"
    was_heard, why = _verdict(host, observer, row, sound)
    name = directory.name(senses.perceivers.subject.item(row))
    return f"{name} {'heard' if was_heard else 'did not hear'} {title}: {why}."


def _verdict(host: ScriptHost, observer: Observer, row: int, sound: Sound) -> tuple[bool, str]:
    senses = host.world.senses
    perceivers = senses.perceivers
    regard = factions.regard(
        senses.relations, perceivers.faction[[row]], np.array([sound.faction])
    )[0]
    if sound.subject == perceivers.subject[row]:
        return False, "it made that itself"
    if regard == factions.ALLIED and sound.kind != Kind.SHOUT:
        return False, "an ally made it"
    echoes = [echo for echo in observer.echoes if echo.time >= sound.time]
    near = _find(((table, None) for table in echoes[0].in_earshot), row, sound)
    if near is None:
        return False, _out_of_earshot(host, row, sound)
    distance, strength = near.distance.item(), near.strength.item()
    least, radius = perceivers.hearing_threshold.item(row), near.radius.item()
    if strength - distance / radius <= least:
        if 1 - distance / radius > least:
            return (
                False,
                f"a quiet zone leaves {strength:.0%} of it, too little for {distance:.1f} m",
            )
        return (
            False,
            f"it was {distance:.1f} m off, and hears that within {radius * (1 - least):.1f} m",
        )
    if _find(echoes[0].masked, row, sound):
        return False, "in this battle it attends to the nearest such sound, once a second"
    judged = _find((pair for echo in echoes for pair in echo.settled), row, sound)
    if judged is None:
        return False, "the walls in between have yet to be counted"
    loudness, walls = judged.loudness.item(), " through or round walls" * judged.needs_way.item()
    values = f"loudness {max(loudness, 0):.2f} at {distance:.1f} m{walls}"
    if loudness <= least:
        return False, f"{values}, and it needs more than {least:g}"
    slot = senses.slots.get(row, {}).get((hearing.SOUND.number, sound.kind, sound.subject))
    age = host.clock(row) - senses.entries.seen_at[slot] if slot is not None else np.inf
    is_new = age <= senses.time - sound.time + 1e-6
    if not is_new and regard != factions.ALLIED and wording.has_notices_hook(host, row):
        return False, f"{values}, but its script's notices() turned that down"
    return True, values


def _out_of_earshot(host: ScriptHost, row: int, sound: Sound) -> str:
    perceivers = host.world.senses.perceivers
    reach = (
        sound.radius
        * perceivers.hearing[row]
        * max(sound.share - perceivers.hearing_threshold[row], 0)
    )
    if incapacity := wording.incapacity(host, row):
        return f"it {incapacity}"
    if perceivers.hearing[row] <= 0:
        return "its hearing is 0"
    if sound.share < 1:
        return f"a quiet zone leaves {sound.share:.0%} of it, which carries {reach:.1f} m"
    return f"it was out of earshot, and hears that within {reach:.1f} m"


def _find(
    tables: Iterable[tuple[Hearings, Ints | None]], row: int, sound: Sound
) -> Hearings | None:
    """Finds this listener's hearing of the sound. Each table has the rows to search, or None."""
    for table, rows in tables:
        fits = (table.listener == row) & (table.kind == sound.kind)
        fits &= (table.subject == sound.subject) & (table.made_at == sound.time)
        found = fits.nonzero()[0] if rows is None else rows[fits[rows]]
        if len(found):
            return table.take(found[:1])
    return None
