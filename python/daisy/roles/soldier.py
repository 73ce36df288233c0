"""The soldier and its squad.

`docs/guides/soldiers.md` has its priorities, and `tactics.py` its fights.
"""

import math
from collections.abc import Callable

import daisy
from daisy import (
    Awareness,
    Knowledge,
    NPCEntity,
    Pace,
    SceneNode,
    Stance,
    action,
    announce,
    board,
    by_chance,
    by_distance,
    by_heading,
    by_path,
    chase,
    cooldown,
    delay,
    disc,
    erase,
    export,
    find_place,
    find_retreat,
    force_success,
    invert,
    look_around,
    move_to,
    parallel,
    patrol,
    remember,
    repeat,
    ring,
    selector,
    sequence,
    shout,
    steps,
    timeout,
    unclaim,
    wait,
    with_token,
)
from daisy.decision.words import Faction
from daisy.roles import speech
from daisy.roles.enemies import enemies, settle_on
from daisy.roles.marching import Formation, in_formation
from daisy.roles.speech import Remark
from daisy.roles.tactics import SPOT, bout
from daisy.scripting.words.squad_search import Sweep

BLAST = 6.0
"""Metres that a soldier keeps from a grenade that it has heard land."""

ENEMY_SPEED = 3.0
"""Metres per second at which a lost enemy is assumed to move."""


def grenade(npc: NPCEntity) -> Knowledge | None:
    heard = (e for e in npc._attended if e.kind == "grenade" and e.age < 2 and not e.is_reported)
    return next(heard, None)


def heard_a_grenade(npc: NPCEntity) -> bool:
    return grenade(npc) is not None


def is_badly_hurt(npc: NPCEntity) -> bool:
    """Whether the soldier should flee. It flees only once, and then fights on from cover."""
    return npc.health < npc.commander.flee_below and not npc.blackboard.get("has_fled")


def nearest_enemy(npc: NPCEntity) -> Knowledge | None:
    here = npc.position
    return min(enemies(npc, math.inf), key=lambda e: here.distance_to(e.position), default=None)


def is_provoked_by(npc: NPCEntity, entries: list[Knowledge]) -> bool:
    """Whether the entries rouse the soldier.

    Once roused, it stays so until there is nobody left to fight or look for.
    """
    soldier, here = npc.commander, npc.position
    return bool(entries) and (
        bool(npc.blackboard.get("is_roused"))
        or any(here.distance_to(entry.position) <= soldier.aggro_radius for entry in entries)
        or any(e.age < 5 and not e.is_reported and e.sense == "damage" for e in npc._attended)
        or any(_is_within(npc, other, soldier.social_radius) for other in npc.holders("fight"))
        or any(_is_within(npc, other, other.profile.shout_radius) for other in npc.holders("help"))
    )


def _is_within(npc: NPCEntity, squadmate: NPCEntity, metres: float) -> bool:
    """A squadmate who is no ally counts as being at its last known position."""
    place = npc.locate(squadmate)
    return place is not None and npc.position.distance_to(place) <= metres


@action
def has_enemy(npc: NPCEntity) -> bool:
    """Picks a target, if there is one: a valuable one first, and then mostly the nearest."""
    soldier, here, scored = npc.commander, npc.position, []
    before = getattr(npc.blackboard.get("target"), "subject", None)
    known = enemies(npc, soldier.lose_time)
    if not is_provoked_by(npc, known):
        return False
    threat, faction = soldier.valuable_threat, soldier.valuable_faction
    for entry in known:
        metres = here.distance_to(entry.position)
        is_valuable = entry.threat >= threat or entry.faction == faction
        score = 2 * is_valuable + 1 / (1 + metres / 10) + 0.2 * (entry.subject == before)
        scored.append((score - 0.05 * entry.age, entry, "valuable" * is_valuable))
    npc.blackboard["is_roused"] = True
    if npc.health >= soldier.flee_below:
        npc.blackboard["has_fled"] = None
    return settle_on(npc, scored)


def leads(npc: NPCEntity) -> list[Knowledge]:
    """The entries that are worth a search.

    A faint one counts only for the soldier that noticed it, and none from before a kill counts.
    """
    known = npc.leads
    kills = [e.age for e in known if e.sense == "sight" and e.health == 0 and e.is_hostile]
    oldest = min([npc.commander.search_time, *(age - 0.5 for age in kills)])
    others = [
        e
        for e in known
        if e.age < oldest and e.alarm >= (Awareness.ALERT if e.is_reported else 1) and e.health
    ]
    return enemies(npc, npc.commander.search_time) or others


def clue(npc: NPCEntity) -> Knowledge | None:
    return max(leads(npc), key=lambda entry: (entry.alarm, entry.time), default=None)


def has_lead(npc: NPCEntity) -> bool:
    return is_provoked_by(npc, leads(npc))


def glimpse(npc: NPCEntity) -> Knowledge | None:
    return next((e for e in leads(npc) if e.is_in_sight), None)


def is_far_from_clue(npc: NPCEntity) -> bool:
    found = clue(npc)
    return bool(found and npc.position.distance_to(found.position) > npc.commander.search_radius)


def share_of_search(npc: NPCEntity) -> float:
    return float(npc.commander.search_radius * 0.6 * npc.difficulty.squad_coordination)


def plans_its_search(npc: NPCEntity) -> bool:
    return bool(npc.commander.plans_search and npc.difficulty.squad_coordination)


def enters(phase: str | None, after: str | None = None) -> Callable[[NPCEntity], bool]:
    """A test that notes what the soldier is about. It holds if that is new, and follows `after`."""

    def note_phase(npc: NPCEntity) -> bool:
        before = npc.blackboard.get("soldier_phase")
        if before != phase:
            npc.blackboard["soldier_phase"] = phase
        return before != phase and after in (None, before)

    return note_phase


def was_fighting(npc: NPCEntity) -> bool:
    is_fighting = npc.blackboard.get("soldier_phase") == "fight"
    return bool(is_fighting and enemies(npc, npc.commander.search_time))


def has_found_an_ally(npc: NPCEntity) -> bool:
    return speech.is_fallen_ally(clue(npc))


def has_a_mere_clue(npc: NPCEntity) -> bool:
    return not (has_found_an_ally(npc) or enemies(npc, npc.commander.search_time))


def has_objective(npc: NPCEntity) -> bool:
    return npc.commander.objective is not None


@action
def stand_down(npc: NPCEntity) -> None:
    npc.blackboard.update(is_roused=None, target=None, cover=None, searched=None)


@action
def note_searched(npc: NPCEntity) -> None:
    npc.blackboard["searched"] = [*npc.blackboard.get("searched", [])[-7:], npc.position]


class Soldier(daisy.Commander):
    """The role of a soldier, who fights from cover, flanks, searches, advances and patrols.

    A soldier first saves itself, and then fights valuable targets before near ones. To use the role
    without code, set a `DaisyCommander`'s **Role** to Soldier. To add to it, extend this class.
    """

    aggro_radius: float = export(
        25.0,
        range=(0, 200),
        unit="m",
        doc="A soldier ignores hostiles beyond this many metres, until it is hurt or joins a "
        "squadmate's fight.",
    )
    social_radius: float = export(
        12.0,
        range=(0, 200),
        unit="m",
        doc="A soldier joins the fight of any squadmate within this many metres.",
    )
    most_attackers: int = export(
        3,
        range=(1, 100),
        doc="Maximum number of the squad's soldiers that attack one target at a time.",
    )
    valuable_faction: Faction = export(
        "",
        doc="Soldiers attack targets of this faction before nearer ones. If empty, no faction is "
        "preferred.",
    )
    valuable_threat: float = export(
        2.0,
        range=(0, 10),
        doc="Soldiers attack targets with at least this much Threat before nearer ones. Threat is "
        "set in a DaisyTarget or a DaisyProfile.",
    )
    cover_radius: float = export(
        10.0, range=(2, 30), unit="m", doc="Metres within which a soldier looks for cover."
    )
    hide_time: float = export(
        1.2,
        range=(0, 10),
        unit="s",
        doc="Seconds that a soldier hides in cover between two peeks, when the difficulty's "
        "Aggression is 0.5. More aggression shortens the time.",
    )
    charge_distance: float = export(
        5.0,
        range=(0, 50),
        unit="m",
        doc="A soldier with a melee weapon charges a target within this many metres, when the "
        "difficulty's Aggression is 0.5. More aggression lengthens the distance.",
    )
    cluster_size: int = export(
        2,
        range=(1, 10),
        doc="Minimum number of enemies within one blast radius for a soldier to throw a grenade.",
    )
    flee_below: float = export(
        0.3,
        range=(0, 1),
        doc="A soldier runs for help once its apparent health, from 0 to 1, is below this value. "
        "With 0 it never flees.",
    )
    lose_time: float = export(
        6.0,
        range=(1, 60),
        unit="s",
        doc="Seconds after the last knowledge of its enemy at which a soldier stops fighting and "
        "searches.",
    )
    search_time: float = export(
        20.0,
        range=(0, 120),
        unit="s",
        doc="Seconds that a soldier searches, counted from the last thing that it saw or heard of.",
    )
    search_radius: float = export(
        10.0,
        range=(3, 50),
        unit="m",
        doc="Metres around the last thing that it saw or heard of within which a soldier searches.",
    )
    plans_search: bool = export(
        True,
        doc="Whether soldiers search by a shared map of where their enemy can be, if the "
        "difficulty has Squad Coordination. Otherwise each tries places by itself.",
    )
    exit_watch_from: int = export(
        4,
        range=(0, 20),
        doc="Number of searchers from which one of them stays at the way out of the search area. "
        "With 0 nobody does. It needs Plans Search.",
    )
    objective: SceneNode | None = export(
        doc="The node that soldiers advance to when there is nobody to fight. If empty, they "
        "patrol."
    )
    route: SceneNode | None = export(
        doc="The route that soldiers patrol when they have no objective. If empty, the Path3D or "
        "the Marker3Ds below the Commander are used."
    )
    formation: Formation = export(
        Formation.NONE,
        doc="The formation that the squad keeps on patrol and on the way to its objective.",
    )
    spacing: float = export(
        2.0, range=(1, 10), unit="m", doc="Metres between two neighbouring soldiers in a formation."
    )
    speaks: bool = speech.switch()
    noticing_lines: str = speech.lines("noticing")
    spotting_lines: str = speech.lines("spotting")
    losing_lines: str = speech.lines("losing")
    searching_lines: str = speech.lines("searching")
    giving_up_lines: str = speech.lines("giving_up")
    body_lines: str = speech.lines("body")
    flanking_lines: str = speech.lines("flanking")
    reloading_lines: str = speech.lines("reloading")

    # A recording by 0.1.0 replays with these values for the fields that it did not have.
    _first_release_values = dict.fromkeys(("plans_search", "speaks"), False)

    # These keys of the NPCs' blackboards hold positions, which move with a moving floor.
    _place_keys = ("spot", "cover", "searched")

    _dodge = steps(
        find_place("spot", ring(BLAST + 1, around=grenade, count=8), by_path(weight=-1), claim=1.5),
        move_to(SPOT, Pace.RUN),
        wait(0.5, stance=Stance.CROUCH),
    )
    _flee = steps(
        shout,
        announce("help"),
        force_success(
            steps(
                find_retreat("cover", nearest_enemy),
                timeout(8, move_to(board("cover"), Pace.RUN)),
                shout,
                wait(2, facing=nearest_enemy, stance=Stance.CROUCH),
            )
        ),
        remember("has_fled"),
    )
    _sweep = parallel(
        repeat(
            Sweep(
                clue,
                search_radius,
                ENEMY_SPEED,
                1.2,
                Pace.RUN,
                exit_watch_from,
                share_of_search,
                "spot",
            )
        ),
        repeat(delay(5, Remark("searching"))),
    )
    # While this runs, it takes the place of `_search`.
    _search_together = force_success(
        sequence(plans_its_search, invert(glimpse), steps(invert(is_far_from_clue), _sweep)).named(
            "Sweep"
        )
    )
    _remark_on_search = force_success(
        steps(
            Remark("losing", was_fighting),
            action(enters("search")),
            Remark("body", has_found_an_ally),
            Remark("noticing", has_a_mere_clue),
        )
    )
    _give_up = Remark("giving_up", enters(None, after="search"))
    _search = selector(
        steps(glimpse, cooldown(3, wait(1.5, facing=glimpse))).named("Look"),
        steps(is_far_from_clue, timeout(2, chase(clue, 4))).named("Approach"),
        steps(
            note_searched,
            find_place(
                "spot",
                disc(search_radius, around=clue),
                by_path(most=lambda npc: 2 * npc.commander.search_radius),
                by_distance(board("searched"), least=2, weight=0.3),
                by_heading(clue),
                by_chance(0.2),
                start=clue,
                claim=share_of_search,
            ),
            move_to(SPOT, Pace.RUN),
            look_around(1.2),
        ).named("Sweep"),
        steps(timeout(2, chase(clue)), erase("searched"), look_around(1)).named("Check"),
        wait(0.3),
        memory=True,
    )
    _advance = repeat(
        steps(force_success(move_to(objective, arrival_distance=2, accept_nearest=True)), wait(1))
    )

    behaviour = selector(
        sequence(heard_a_grenade, _dodge).named("Dodge"),
        sequence(is_badly_hurt, nearest_enemy, with_token("help", _flee.named("Flee"), math.inf)),
        sequence(
            has_enemy,
            Remark("spotting", enters("fight")),
            Remark("reloading", speech.has_begun_reloading),
            with_token("fight", repeat(bout), math.inf),
        ),
        sequence(has_lead, _remark_on_search, _search_together, repeat(_search)).named("Search"),
        sequence(has_objective, steps(_give_up, stand_down, unclaim, in_formation(_advance))).named(
            "Advance"
        ),
        steps(_give_up, stand_down, unclaim, in_formation(patrol(route, 1))).named("Patrol"),
    )
    """The soldier's behaviour tree. In a subclass, put a branch of your own first:
    `selector(my_branch, Soldier.behaviour)`."""
