"""The creature, a melee monster. `docs/guides/creatures.md` has its diagram."""

import daisy
from daisy import (
    Knowledge,
    NPCEntity,
    Pace,
    SceneNode,
    State,
    Transition,
    Vector3,
    action,
    announce,
    attack,
    board,
    chase,
    dismiss,
    erase,
    export,
    find_retreat,
    force_success,
    home,
    invert,
    machine,
    move_to,
    remember,
    repeat,
    sequence,
    steps,
    timeout,
    unclaim,
    wait,
    wander,
    with_token,
)
from daisy.roles.enemies import TARGET, enemies, settle_on
from daisy.roles.surrounding import Hunter, Surround
from daisy.scripting import duties

WEAPON, DANGER = board("weapon"), board("danger")

SULKING = 20.0
"""Seconds for which a creature ignores prey that stays where it could not be reached."""

REACH_SHARE = 0.85
"""The share of its weapon's range to which a creature closes in."""

LUNGE_TIME = 2.0
"""The most seconds that a creature runs at its prey for one attack."""


def prey_in_range(npc: NPCEntity) -> list[Knowledge]:
    """The hostiles that the creature knows to be within its leash, and not out of its reach."""
    creature = npc.commander
    place, time = npc.blackboard.get("out_of_reach", (None, 0))
    is_sulking = place is not None and npc.time < time + SULKING
    return [
        entry
        for entry in enemies(npc, creature.lose_time)
        if npc.home.distance_to(entry.position) <= creature.leash_radius
        and not (is_sulking and entry.position.distance_to(place) < 2)
    ]


def fresh_wound(npc: NPCEntity) -> Knowledge | None:
    return next(
        (e for e in npc.leads if e.sense == "damage" and e.age < 2 and not e.is_reported), None
    )


def is_provoked(npc: NPCEntity) -> bool:
    if not (known := prey_in_range(npc)):
        return False
    creature, here = npc.commander, npc.position
    hunters = map(Hunter._make, duties.of_others(npc, "hunt"))
    return (
        any(here.distance_to(entry.position) <= creature.aggro_radius for entry in known)
        or fresh_wound(npc) is not None
        or any(here.distance_to(each.position) <= creature.social_radius for each in hunters)
    )


def is_hurt_from_out_of_reach(npc: NPCEntity) -> bool:
    return fresh_wound(npc) is not None and not prey_in_range(npc)


def is_beyond_its_leash(npc: NPCEntity) -> bool:
    """The slack lets it stand in the ring round prey at the very end of its leash."""
    creature = npc.commander
    slack = creature.circle_distance + 1
    return bool(npc.position.distance_to(npc.home) > creature.leash_radius + slack)


@action
def has_prey(npc: NPCEntity) -> bool:
    """Picks the nearest prey, with a preference for the one that it has, and tells the pack."""
    here, before = npc.position, quarry(npc)
    scored = [
        (1 / (1 + here.distance_to(e.position) / 10) + 0.2 * (e.subject == before), e, "")
        for e in prey_in_range(npc)
    ]
    if not settle_on(npc, scored):
        return False
    duties.post(npc, "hunt", list(Hunter(quarry(npc), here)), 1)
    return True


def quarry(npc: NPCEntity) -> SceneNode | None:
    target: Knowledge | None = TARGET(npc)
    return target.subject if target else None


def striking_distance(npc: NPCEntity) -> float:
    weapon = npc.weapon(WEAPON(npc) or "")
    return REACH_SHARE * weapon.max_range if weapon else 1


def striking_place(npc: NPCEntity) -> Vector3 | None:
    """The point on the creature's own side of its prey from which it strikes, unless it is nearer.

    Two that ran at the prey itself would swerve round each other, and leave their sides.
    """
    prey = npc.locate(TARGET(npc))
    if prey is None or is_in_reach(npc):
        return None
    return prey + (npc.position - prey).normalized() * striking_distance(npc)


def is_in_reach(npc: NPCEntity) -> bool:
    prey = npc.locate(TARGET(npc))
    return (
        prey is not None and npc.position.distance_to(prey) <= striking_distance(npc) / REACH_SHARE
    )


class Creature(daisy.Commander):
    """The role of a melee monster, which roams, hunts in a pack, and goes home if it is led too
    far.

    To use it without code, set a `DaisyCommander`'s **Role** to Creature. To add to it, extend this
    class.
    """

    roam_radius: float = export(
        6.0,
        range=(0, 100),
        unit="m",
        doc="Metres from its starting position within which a creature roams.",
    )
    rest_time: float = export(
        3.0, range=(0, 60), unit="s", doc="Average seconds that a creature rests between two walks."
    )
    aggro_radius: float = export(
        12.0,
        range=(0, 200),
        unit="m",
        doc="A creature ignores hostiles beyond this many metres, until it is hurt or joins a "
        "hunt.",
    )
    social_radius: float = export(
        10.0,
        range=(0, 200),
        unit="m",
        doc="A creature joins the hunt of any member of its pack within this many metres, once it "
        "knows of the prey.",
    )
    leash_radius: float = export(
        25.0,
        range=(2, 500),
        unit="m",
        doc="A creature gives up prey that is more than this many metres from its starting "
        "position, and runs home.",
    )
    lose_time: float = export(
        5.0,
        range=(1, 60),
        unit="s",
        doc="Seconds after the last knowledge of its prey at which a creature gives up.",
    )
    circle_distance: float = export(
        3.5,
        range=(1.5, 20),
        unit="m",
        doc="Metres from its prey at which a creature waits for its turn to attack.",
    )
    most_attackers: int = export(
        2,
        range=(1, 100),
        doc="Maximum number of the pack that threaten, lunge at or attack one prey at a time.",
    )
    telegraph_time: float = export(
        0.6,
        range=(0, 5),
        unit="s",
        doc="Seconds that a creature stands and threatens before it lunges. It announces "
        "'telegraph' with the weapon's name as they begin.",
    )
    patience: float = export(
        6.0,
        range=(0, 120),
        unit="s",
        doc="Seconds that a creature prowls round prey that it cannot reach, before it gives up.",
    )

    # These keys of the NPCs' blackboards hold positions, which move with a moving floor.
    _place_keys = ("retreat", "out_of_reach")

    _lunge = steps(
        force_success(
            move_to(striking_place, Pace.RUN, arrival_distance=0.15, accept_nearest=True)
        ),
        invert(is_in_reach),
        chase(TARGET, striking_distance),
    )
    _strike = steps(
        announce("telegraph", WEAPON),
        wait(telegraph_time, facing=TARGET).named("Telegraph"),
        force_success(timeout(LUNGE_TIME, _lunge)).named("Lunge"),
        attack(TARGET, WEAPON),
    )
    _bout = steps(Surround, force_success(with_token("attack", _strike, most_attackers, on=TARGET)))
    _hide = steps(
        remember("danger", lambda npc: fresh_wound(npc) or DANGER(npc)),
        find_retreat("retreat", DANGER),
        move_to(board("retreat"), Pace.RUN),
        wait(patience, facing=DANGER),
    )

    behaviour = machine(
        State(
            "Roam",
            wander(roam_radius, pause=rest_time),
            Transition("Hunt", when=is_provoked),
            Transition("Hide", when=is_hurt_from_out_of_reach),
        ),
        State(
            "Hunt",
            steps(has_prey, announce("provoked", quarry), sequence(has_prey, repeat(_bout))),
            Transition("Return", when=is_beyond_its_leash),
            Transition("Hide", on="done", when=is_hurt_from_out_of_reach),
            Transition("Return", on="done"),
        ),
        State(
            "Hide",
            _hide,
            Transition("Hunt", when=is_provoked),
            Transition("Return", on="done"),
            min_time=0.5,
        ),
        # On its way home a creature heeds nothing, or prey could draw it to and fro for ever.
        State(
            "Return",
            steps(
                erase("target"),
                unclaim,
                announce("returning"),
                force_success(move_to(home, Pace.RUN, arrival_distance=1.5, accept_nearest=True)),
                dismiss,
                announce("returned"),
            ),
            Transition("Roam", on="done"),
        ),
    )
    """The creature's state machine. In a subclass, put a branch of your own first:
    `selector(my_branch, Creature.behaviour)`."""
