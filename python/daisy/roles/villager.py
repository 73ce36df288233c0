"""The villager. `docs/guides/villagers.md` has its day, and `kits/needs.py` its needs."""

import daisy
from daisy import (
    Consideration,
    Curve,
    NPCEntity,
    Option,
    Vector3,
    action,
    announce,
    call,
    export,
    force_success,
    idle,
    look_around,
    move_to,
    quadratic,
    selector,
    sequence,
    steps,
    think_every,
    utility,
    wait,
    weighted_random,
)
from daisy.kits import needs
from daisy.kits.job_assignment import IDLING, SLEEPING
from daisy.kits.smart_objects import DoJob, SleepRough, UseObject
from daisy.protocol.constants import JobPriority


def hunger(npc: NPCEntity) -> float:
    return needs.urge(npc, "hunger")


def tiredness(npc: NPCEntity) -> float:
    """A nap ends once it is no longer worn out."""
    return min(needs.urge(npc, "rest"), 4 * needs.level(npc, "rest"))


def loneliness(npc: NPCEntity) -> float:
    return needs.urge(npc, "company")


def bedtime(npc: NPCEntity) -> bool:
    return needs.is_between(npc, npc.commander.bed_time, npc.commander.wake_time)


def sleepiness(npc: NPCEntity) -> float:
    curve = npc.commander.rest_curve
    return max(float(curve.at((tiredness(npc) - 0.8) / 0.2)), 0.5 * bedtime(npc))


def working_hours(npc: NPCEntity) -> bool:
    return needs.is_between(npc, npc.commander.work_starts, npc.commander.work_ends)


def _has_job(npc: NPCEntity, priority: JobPriority) -> bool:
    offer = needs.peek(npc, "job")
    return bool(offer and offer[0] and offer[1] == priority)


def emergency(npc: NPCEntity) -> bool:
    return _has_job(npc, JobPriority.EMERGENCY)


def assigned_job(npc: NPCEntity) -> bool:
    return _has_job(npc, JobPriority.ASSIGNED)


def idle_task(npc: NPCEntity) -> bool:
    return _has_job(npc, JobPriority.IDLE)


def has_starved(npc: NPCEntity) -> bool:
    village = npc.commander
    limit = 1 + village.starve_hours * needs.growth(npc, "hunger")
    return bool(village.starve_hours and needs.level(npc, "hunger") > limit)


@action
def forget_hunger(npc: NPCEntity) -> None:
    """Resets its hunger, so that it does not die again at once if the game revives it."""
    npc.blackboard["needs"] = {**npc.blackboard["needs"], "hunger": [1.0, 0.0, 1.0]}
    needs.relieve(npc, {})


def fidget(npc: NPCEntity) -> str:
    names = [name.strip() for name in npc.commander.fidgets.split(",")]
    return str(names[int(npc.random(0, len(names)))])


def pause(npc: NPCEntity) -> float:
    return float(npc.commander.fidget_interval * npc.random(0.5, 1.5))


def nearby(npc: NPCEntity) -> Vector3:
    """A place a few steps away, with a bias toward home."""
    step = Vector3(npc.random(1, 3)).turned(npc.random(0, 360))
    return npc.position + step + (npc.home - npc.position).normalized()


class Villager(daisy.Commander):
    """The role of a villager, who eats, sleeps, works and meets friends by the world's clock, and
    takes jobs.

    To use it without code, set a `DaisyCommander`'s **Role** to Villager. To add to it, extend this
    class.
    """

    hunger_hours: float = export(
        8.0, range=(1, 72), unit="h", doc="Hours in which a fed villager becomes famished."
    )
    rest_hours: float = export(
        24.0, range=(1, 72), unit="h", doc="Hours in which a rested villager becomes worn out."
    )
    company_hours: float = export(
        16.0, range=(1, 168), unit="h", doc="Hours in which a content villager becomes lonely."
    )
    personality_spread: float = export(
        0.25, range=(0, 0.9), doc="Each villager's needs grow faster or slower by up to this share."
    )
    hunger_curve: Curve = export(
        quadratic(), doc="Maps a villager's hunger, from 0.3 to 1, to its wish to eat."
    )
    rest_curve: Curve = export(
        quadratic(), doc="Maps a villager's tiredness, from 0.8 to 1, to its wish to nap."
    )
    company_curve: Curve = export(
        quadratic(), doc="Maps a villager's loneliness, from 0.2 to 1, to its wish to meet others."
    )
    starve_hours: float = export(
        24.0,
        range=(0, 240),
        unit="h",
        doc="Hours for which a villager can be famished before it dies. At 0 none starves.",
    )
    wake_time: float = export(6.0, range=(0, 24), unit="h", doc="The hour at which villagers wake.")
    work_starts: float = export(
        8.0, range=(0, 24), unit="h", doc="The hour at which villagers set off for work."
    )
    work_ends: float = export(
        17.0,
        range=(0, 24),
        unit="h",
        doc="The hour at which work ends. If it equals Work Starts, nobody works.",
    )
    bed_time: float = export(
        22.0, range=(0, 24), unit="h", doc="The hour at which villagers go to bed."
    )
    schedule_spread: float = export(
        1.5,
        range=(0, 12),
        unit="h",
        doc="Hours between the earliest and the latest villager. Each one's day is shifted by a "
        "random part of this, so that they do not all set off at once.",
    )
    fidgets: str = export(
        "stretch, yawn, scratch", doc="An idle villager announces one of these names as `fidget`."
    )
    fidget_interval: float = export(
        5.0,
        range=(1, 60),
        unit="s",
        doc="The average time that an idle villager stands between fidgets.",
    )

    _idle = steps(
        wait(pause),
        weighted_random(
            announce("fidget", fidget),
            look_around(2),
            force_success(move_to(nearby, accept_nearest=True)),
            weights=[3, 1, 1],
        ),
    )
    _choose = utility(
        Option("Emergency", DoJob(), Consideration(emergency), weight=10),
        Option(
            "Eat",
            UseObject("hunger", is_meal=True),
            Consideration(hunger, hunger_curve, low=0.3),
            weight=3,
        ),
        Option(
            SLEEPING,
            selector(UseObject("rest"), SleepRough(), memory=True),
            Consideration(sleepiness),
            weight=2,
        ),
        Option("Job", DoJob(), Consideration(assigned_job), weight=0.75),
        Option("Work", UseObject(needs.trade), Consideration(working_hours), weight=0.55),
        Option(
            "Meet",
            UseObject("company", is_meal=True),
            Consideration(loneliness, company_curve, low=0.2),
            weight=0.42,
        ),
        Option("Chore", DoJob(), Consideration(idle_task), weight=0.2),
        Option(IDLING, _idle, weight=0.05),
    )

    behaviour = think_every(
        1,
        sequence(
            action(needs.live),
            selector(
                steps(has_starved, announce("starved"), forget_hunger, call("die"), idle),
                _choose,
            ),
        ),
    )
    """The villager's behaviour, which chooses by utility. In a subclass, put a branch of your own
    first: `selector(my_branch, Villager.behaviour)`."""
