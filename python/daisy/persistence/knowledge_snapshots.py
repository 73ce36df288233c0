"""What the senses and the small brain remember for some rows, as tables that name no row.

To save one more column, declare it again in the table here that mirrors its own. A save that lacks
the column gives it the blank value of that declaration.
"""

from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from daisy.perception import memory, noticing
from daisy.perception.sight import SIGHT
from daisy.persistence import door_snapshots, object_snapshots
from daisy.persistence.id_remapping import IdMap
from daisy.persistence.shapes import COUNT, LARGEST, DamagedError, check, mapping
from daisy.protocol.columns import (
    NEVER,
    Flags,
    Floats,
    Ints,
    Table,
    columns_of,
    flags,
    floats,
    ints,
    vectors,
)
from daisy.protocol.enums import Awareness, Event, Role
from daisy.protocol.perception_tables import NOBODY, PAGE, Facts
from daisy.protocol.stimulus_tables import FIRST_GAME_SENSE, MOST_GAME_SENSES
from daisy.world.objects import Beliefs
from daisy.world.senses import Beams, Entries, Hearings, Looks, Page, Perceivers, Senses, Sightlines
from daisy.world.state import Npcs, World

T = TypeVar("T", bound=Table)

# These tables are the format of saves. A column has the meaning of its namesake in `MIRRORED`.


@dataclass(eq=False)
class Selves(Table):
    subject: Ints = ints()
    life: Ints = ints()
    role: Ints = ints()
    running: Flags = flags()
    clock: Floats = floats()
    awareness: Ints = ints()
    calm_at: Floats = floats()
    shout_at: Floats = floats()
    velocity: Floats = vectors()
    speed: Floats = floats()
    look_angle: Floats = floats()
    glance_angle: Floats = floats()
    glance_phase: Floats = floats()
    watchful_until: Floats = floats()
    watchful_gain: Floats = floats()
    swamped_until: Floats = floats()


@dataclass(eq=False)
class Memories(Facts):
    owner: Ints = ints()  # a row of the selves
    entry: Ints = ints()
    seen_at: Floats = floats()
    alarm: Ints = ints()
    reporter: Ints = ints()
    report_at: Floats = floats()
    noticed_at: Floats = floats()
    is_untold: Flags = flags()
    shared_at: Floats = floats()
    is_pooled: Flags = flags()


@dataclass(eq=False)
class Finds(Table):
    """Bodies that have been found."""

    owner: Ints = ints()
    subject: Ints = ints()


@dataclass(eq=False)
class Gazes(Finds):
    is_body: Flags = flags()
    level: Floats = floats()
    at: Floats = floats()
    rate: Floats = floats()
    view: Floats = floats()
    turn: Ints = ints()
    stage: Ints = ints()
    seen_at: Floats = floats()
    position: Floats = vectors()
    heading: Floats = vectors()
    trait_set: Ints = ints()


@dataclass(eq=False)
class Echoes(Finds):
    """Sounds that were on their way."""

    kind: Ints = ints()
    faction: Ints = ints()
    alarming: Flags = flags()
    is_report: Flags = flags()
    origin: Floats = vectors()
    strength: Floats = floats()
    radius: Floats = floats()
    distance: Floats = floats()


TABLES: dict[str, type[Table]] = {
    "selves": Selves,
    "memories": Memories,
    "gazes": Gazes,
    "echoes": Echoes,
    "finds": Finds,
    "refusals": door_snapshots.SavedRefusals,
    "beliefs": object_snapshots.SavedBeliefs,
}
MIRRORED: dict[type[Table], tuple[type[Table], ...]] = {
    Selves: (Perceivers, Npcs),
    Memories: (Entries,),
    Gazes: (Sightlines,),
    Echoes: (Hearings,),
    Finds: (),
    object_snapshots.SavedBeliefs: (Beliefs,),
}
"""The tables that each saved table's columns are copied from.

The first that has the name counts.
"""

_TOLD = {"subject", "life", "role", "running"}
"""Columns of the selves that only identify a row, since Godot tells each server their values."""

_ENDLESS = {"calm_at", "report_at", "noticed_at", "shared_at"}
_SPANS = {
    "awareness": range(len(Awareness)),
    "alarm": range(len(Awareness)),
    "sense": range(FIRST_GAME_SENSE + MOST_GAME_SENSES),  # `stimulus_snapshots` checks the rest
    "stage": range(3),
    "entry": COUNT[1:],
    "turn": COUNT,
    "reason": range(Event.DOOR_LOCKED, Event.DOOR_TOO_NARROW + 1),
}
_LEAST = {"radius": 1e-9, "strength": 1e-9, "distance": 0, "clock": 0, "speed": 0}


def dump(world: World, span: slice, subjects: set[int]) -> dict[str, Any]:
    """Packs the rows of `span`, which lies within one page.

    Adds the nodes that they refer to to `subjects`.
    """
    senses = world.senses
    perceivers, roles = senses.perceivers, senses.perceivers.role[span]
    rows = ((roles == Role.NPC.value) | (roles == Role.COMMANDER.value)).nonzero()[0] + span.start
    if not len(rows):
        return {}
    of_brain = {
        n: getattr(world.npcs, n)[rows] for n in columns_of(Selves) if n not in vars(perceivers)
    }
    tables: dict[str, Any] = {"selves": _copy(Selves, perceivers, rows, **of_brain)}
    if len(slots := memory.slots_of(senses, rows)):
        selves = rows.searchsorted(senses.entries.owner[slots])
        tables["memories"] = _copy(Memories, senses.entries, slots, owner=selves)
        subjects.update(senses.entries.reporter[slots].tolist())
    if page := senses.pages.get(span.start // PAGE):
        lines = page.lines
        at = np.arange(*lines.observer.searchsorted([span.start, span.stop]))
        at = at[
            lines.lives[at] == noticing.lives_of(perceivers, lines.observer[at], lines.other[at])
        ]
        if len(at):
            other, selves = lines.other[at], rows.searchsorted(lines.observer[at])
            seen = {
                "subject": perceivers.subject[other],
                "is_body": perceivers.condition[other] != 0,
            }
            tables["gazes"] = _copy(Gazes, lines, at, owner=selves, **seen)
    if len((heard := senses.hearings).ticket):
        is_ours = (heard.listener >= span.start) & (heard.listener < span.stop)
        at = (is_ours & (heard.life == perceivers.life[heard.listener])).nonzero()[0]
        selves, is_report = rows.searchsorted(heard.listener[at]), heard.shouter[at] != NOBODY
        tables["echoes"] = _copy(Echoes, heard, at, owner=selves, is_report=is_report)
    if senses.finders:
        tables["finds"] = _finds(senses, rows)
    if world.doors.refusals:
        tables["refusals"] = door_snapshots.dump(world, rows)
    if len(senses.objects.beliefs):
        tables["beliefs"] = object_snapshots.dump(senses, rows)
    for table in tables.values():
        subjects.update(table.subject.tolist())
    return {name: table.to_bytes() for name, table in tables.items()}


def read(data: Any) -> dict[str, Any]:
    """Returns the tables, writable. Those that were left out are empty. Raises DamagedError."""
    check(data, mapping(frozenset(TABLES), mapping(str, bytes)), "the senses' share")
    tables = {}
    for name, kind in TABLES.items():
        declared = columns_of(kind)
        if not data.get(name, {}).keys() <= declared.keys():
            raise DamagedError(f"{name} has a column that Daisy does not write")
        try:
            table = kind.from_old_bytes(data[name]) if name in data else kind.blank()
        except ValueError as error:
            raise DamagedError(str(error)) from error
        tables[name] = table.grown(len(table))
        spans = _SPANS | {"owner": range(len(tables["selves"]))}
        for column, values in vars(table).items() if len(table) else ():
            if not _is_sound(column, values, spans, declared[column].blank):
                raise DamagedError(f"{name}/{column} is out of range")
    return tables


def restore(world: World, tables: dict[str, Any], id_map: IdMap, late_by: float) -> Ints:
    """Fills rows that know nothing. Returns the present row of each of the selves, or NOBODY."""
    senses, perceivers, selves = world.senses, world.senses.perceivers, tables["selves"]
    rows = id_map.rows_of(selves.subject)
    is_mapped = np.isin(rows, id_map.rows) & (perceivers.role[rows] == selves.role)
    is_mapped &= id_map.is_load | (perceivers.life[rows] == selves.life)
    rows[~is_mapped] = NOBODY
    mapped = is_mapped.nonzero()[0]
    lost = np.where(selves.running & perceivers.running[rows], late_by, 0)
    selves.clock += lost
    is_down = perceivers.condition[rows] != 0
    selves.awareness[is_down] = 0
    selves.calm_at[selves.awareness == 0] = NEVER
    for name in vars(selves).keys() - _TOLD:
        holder = perceivers if name in vars(perceivers) else world.npcs
        getattr(holder, name)[rows[mapped]] = getattr(selves, name)[mapped]
    mine = {
        name: table.take(is_mapped[table.owner].nonzero()[0])
        for name, table in tables.items()
        if name != "selves" and len(table)
    }
    for about_objects in filter(None, (mine.get("beliefs"), mine.get("memories"))):
        object_snapshots.match_by_place(senses, about_objects, id_map)
    if beliefs := mine.get("beliefs"):
        object_snapshots.restore(senses, beliefs, rows[beliefs.owner], id_map)
    if memories := mine.get("memories"):
        memories.report_at[is_down[memories.owner]] = NEVER
        _remember(senses, memories, rows[memories.owner], id_map)
    if gazes := mine.get("gazes"):
        gazes.at += lost[gazes.owner]  # nobody was looking meanwhile
        gazes.seen_at += lost[gazes.owner]
        gazes.trait_set = id_map.numbers("trait_sets", gazes.trait_set, 0)
        _look_again(senses, gazes, rows[gazes.owner], id_map.rows_of(gazes.subject))
    if echoes := mine.get("echoes"):
        _listen_again(senses, echoes, rows[echoes.owner], id_map)
    if refusals := mine.get("refusals"):
        door_snapshots.restore(world, refusals, rows[refusals.owner], id_map)
    if finds := mine.get("finds"):
        for row, body in zip(rows[finds.owner], id_map.rows_of(finds.subject), strict=True):
            if body != NOBODY and perceivers.fall[body]:
                senses.finders.setdefault(int(perceivers.fall[body]), []).append(
                    int(perceivers.life[row])
                )
    return rows


def _copy(kind: type[T], source: Table, at: Ints, /, **given: Any) -> T:
    table = object.__new__(kind)
    for name in columns_of(kind):
        setattr(table, name, given[name] if name in given else getattr(source, name).take(at, 0))
    return table


def _finds(senses: Senses, rows: Ints) -> Finds:
    perceivers = senses.perceivers
    selves = {life: at for at, life in enumerate(perceivers.life[rows].tolist())}
    down = perceivers.fall.nonzero()[0]
    return Finds.from_rows(
        [
            (selves[life], perceivers.subject[body])
            for body in down.tolist()
            for life in senses.finders.get(int(perceivers.fall[body]), ())
            if life in selves
        ]
    )


def _is_sound(column: str, values: Any, spans: dict[str, range], blank: float) -> bool:
    if column in spans:
        return int(values.min()) in spans[column] and int(values.max()) in spans[column]
    if values.dtype.kind != "f":
        return bool(values.dtype.kind != "b" or values.view(np.uint8).max() <= 1)
    if column in ("amount", "threat"):  # the game's own numbers
        return not np.isnan(values).any()
    is_fine = (np.abs(values) < LARGEST) & (values >= _LEAST.get(column, -NEVER))
    return bool((is_fine | (np.isinf(values) & (column in _ENDLESS or values == blank))).all())


def _remember(senses: Senses, memories: Memories, owners: Ints, id_map: IdMap) -> None:
    memories.subject = id_map.subjects_of(memories.subject)
    memories.reporter = id_map.subjects_of(memories.reporter)
    memories.kind = id_map.numbers("kinds", memories.kind, 0)
    memories.faction = id_map.numbers("factions", memories.faction, NOBODY)
    memories.trait_set = id_map.numbers("trait_sets", memories.trait_set, 0)
    slots = memory.slots_for(senses, owners, memories)
    for name in columns_of(Memories).keys() - {"owner"}:
        getattr(senses.entries, name)[slots] = getattr(memories, name)
    senses.has_reports = True


def _look_again(senses: Senses, gazes: Gazes, observers: Ints, others: Ints) -> None:
    perceivers = senses.perceivers
    at = ((others != NOBODY) & (gazes.is_body == (perceivers.condition[others] != 0))).nonzero()[0]
    new = Sightlines.blank(len(at))
    new.observer[:], new.other[:] = observers[at], others[at]
    new.lives[:] = noticing.lives_of(perceivers, new.observer, new.other)
    for name in columns_of(Gazes).keys() & columns_of(Sightlines).keys():
        getattr(new, name)[:] = getattr(gazes, name)[at]
    for line in new.stage.nonzero()[0].tolist():
        topic = SIGHT.number, 0, int(perceivers.subject[new.other[line]])
        new.entry[line] = senses.slots.get(int(new.observer[line]), {}).get(topic, NOBODY)
    new.stage[new.entry == NOBODY] = 0
    senses.entries.in_sight[new.entry[new.stage > 0]] = True
    for number in np.unique(new.observer // PAGE).tolist():
        page = senses.pages.setdefault(number, Page())
        both = Sightlines.joined(
            [new.take((new.observer // PAGE == number).nonzero()[0]), page.lines]
        )
        page.lines = both.take(np.unique((both.observer << 32) + both.other, return_index=True)[1])
        # Rays in flight belong to lines that have just moved.
        page.is_waiting, page.looks, page.beams = False, Looks.blank(), Beams.blank()
        page.review_at = senses.time


def _listen_again(senses: Senses, echoes: Echoes, listeners: Ints, id_map: IdMap) -> None:
    new = Hearings.blank(len(echoes))
    for name in columns_of(Echoes).keys() & columns_of(Hearings).keys():
        getattr(new, name)[:] = getattr(echoes, name)
    new.ticket[:] = np.arange(len(echoes)) + senses.last_number + 1
    senses.last_number += len(echoes)
    new.listener[:], new.life[:], new.made_at[:] = (
        listeners,
        senses.perceivers.life[listeners],
        senses.time,
    )
    new.subject[:] = id_map.subjects_of(echoes.subject)
    new.kind[:] = id_map.numbers("kinds", echoes.kind, 0)
    new.faction[:] = id_map.numbers("factions", echoes.faction, NOBODY)
    new.shouter[:] = np.where(echoes.is_report, id_map.rows_of(echoes.subject), NOBODY)
    is_heard = ~echoes.is_report | (new.shouter != NOBODY)
    senses.hearings = Hearings.joined([senses.hearings, new.take(is_heard.nonzero()[0])])
