"""Wildlife. `docs/guides/wildlife.md` has its diagram."""

import daisy
from daisy import (
    Awareness,
    Knowledge,
    NPCEntity,
    Pace,
    Stance,
    State,
    Transition,
    board,
    by_chance,
    by_distance,
    by_path,
    delay,
    disc,
    dismiss,
    export,
    find_place,
    force_success,
    hidden_from,
    invert,
    lead,
    machine,
    move_to,
    parallel,
    remember,
    retry,
    ring,
    steps,
    wait,
)
from daisy.roles import herding
from daisy.roles.herding import DANGER
from daisy.scripting.words.knowledge import best_entry


def is_alarming(entry: Knowledge) -> bool:
    """An open door or a missing jewel means nothing to an animal."""
    return bool(entry.alarm) and entry.sense != "object"


_best_lead = best_entry("lead", is_alarming, None)


def is_startled(npc: NPCEntity) -> bool:
    return _best_lead(npc) is not None


def is_frightened(npc: NPCEntity) -> bool:
    """Whether there was damage, a loud sound, or anything alarming within the comfort distance."""
    return any(
        (entry.alarm >= Awareness.ALERT and entry.sense != "sight")
        or npc.position.distance_to(entry.position) <= npc.commander.comfort_distance
        for entry in npc.leads
        if is_alarming(entry)
    )


def is_found(npc: NPCEntity) -> bool:
    """Whether a hiding animal is hurt, or danger is within half its comfort distance."""
    near = npc.commander.comfort_distance / 2
    return any(
        entry.sense == "damage" or npc.position.distance_to(entry.position) <= near
        for entry in npc.leads
        if is_alarming(entry)
    )


def distance_from_danger(npc: NPCEntity) -> float:
    return npc.position.distance_to(npc.locate(DANGER(npc)) or npc.position)


class Wildlife(daisy.Commander):
    """The role of a shy animal, which wanders, startles, flees and hides, alone or in a herd.

    To use it without code, set a `DaisyCommander`'s **Role** to Wildlife. To add to it, extend this
    class.
    """

    wander_radius: float = export(
        8.0,
        range=(1, 100),
        unit="m",
        doc="Metres from its starting position within which an animal wanders.",
    )
    rest_time: float = export(
        3.0, range=(0, 60), unit="s", doc="Average seconds that an animal rests between two walks."
    )
    startle_time: float = export(
        1.5,
        range=(0, 10),
        unit="s",
        doc="Seconds that an animal freezes and stares when it notices something far off.",
    )
    comfort_distance: float = export(
        10.0,
        range=(0, 50),
        unit="m",
        doc="An animal flees from anything alarming that it notices within this many metres.",
    )
    flee_distance: float = export(
        12.0, range=(2, 50), unit="m", doc="Metres that an animal runs when it flees."
    )
    hide_time: float = export(
        8.0,
        range=(0, 120),
        unit="s",
        doc="Seconds that an animal stays crouched in hiding after it has fled.",
    )
    herds: bool = export(
        True,
        doc="Whether animals that start within Wander Radius of each other move as a herd: they "
        "follow one leader, and all bolt the same way when one does.",
    )
    herd_radius: float = export(
        3.0,
        range=(1, 30),
        unit="m",
        doc="Metres from its leader within which an animal of a herd grazes.",
    )

    # A recording by 0.1.0 replays with these values for the fields that it did not have.
    _first_release_values = dict.fromkeys(("herds",), False)

    # These keys of the NPCs' blackboards hold positions, which move with a moving floor.
    _place_keys = ("spot",)

    behaviour = machine(
        State(
            "Wander",
            steps(
                force_success(
                    steps(
                        find_place(
                            "spot",
                            disc(herding.grazing_radius, around=herding.grazing_centre, count=3),
                            by_chance,
                        ),
                        herding.lead_herd,
                        move_to(board("spot")),
                    )
                ),
                parallel(
                    wait(lambda npc: npc.commander.rest_time * npc.random(0.5, 1.5)),
                    delay(0.5, retry(herding.is_left_behind)),
                    succeed_on="any",
                ),
            ),
            Transition("Flee", when=herding.herd_has_bolted),
            Transition("Startle", when=is_startled),
        ),
        State(
            "Startle",
            steps(remember("danger", lead), wait(startle_time, facing=DANGER), dismiss),
            Transition("Flee", when=is_frightened),
            Transition("Flee", when=herding.herd_has_bolted),
            Transition("Wander", on="done", when=invert(is_startled)),
            min_time=0.3,
        ),
        State(
            "Flee",
            steps(
                remember(
                    "danger",
                    lambda npc: _best_lead(npc) or herding.behind_the_herd(npc) or DANGER(npc),
                ),
                find_place(
                    "spot",
                    ring(flee_distance, count=16),
                    by_distance(DANGER, least=distance_from_danger, weight=1),
                    hidden_from(DANGER, height=0.4, weight=1.5),
                    by_path(weight=-0.5),
                    snap=lambda npc: npc.commander.flee_distance * 0.7,
                ),
                herding.flee_with_herd,
                move_to(board("spot"), Pace.RUN, accept_nearest=True),
            ),
            Transition("Hide", on="done"),
        ),
        State(
            "Hide",
            steps(dismiss, wait(hide_time, facing=DANGER, stance=Stance.CROUCH), dismiss),
            Transition("Flee", when=is_found),
            Transition("Wander", on="done"),
            min_time=0.5,
        ),
    )
    """The animal's state machine. In a subclass, put a branch of your own first:
    `selector(my_branch, Wildlife.behaviour)`."""
