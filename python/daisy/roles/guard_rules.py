"""The conditions, places and small actions that the guard's behaviour is made of."""

from daisy import (
    Awareness,
    Knowledge,
    NPCEntity,
    ReportMode,
    SceneNode,
    Vector3,
    action,
    board,
)
from daisy.decision.inputs import Inputs, depends_on
from daisy.protocol.messages import ToAddon
from daisy.roles import speech, teamwork
from daisy.roles.tactics import arm_length
from daisy.roles.teamwork import CLUE
from daisy.scripting import patrol_spacing
from daisy.scripting.searches import HEAD_START
from daisy.scripting.words.objects import is_mendable
from daisy.scripting.words.stimuli import can_follow

SOUGHT = board("sought")  # the entry that the guard's search is about


CONFERRING = 0.3
"""The least seconds that guards take to settle who goes to a faint clue."""


def is_chore(npc: NPCEntity, entry: Knowledge | None) -> bool:
    return is_mendable(npc, entry) and npc.commander.puts_right


def best_lead(npc: NPCEntity) -> Knowledge | None:
    """The most alarming entry to act on.

    A faint one counts only for the guard that noticed it, or one thrown stone would draw every
    guard away. So does an object that no longer alarms it, but that it has yet to put right.
    """
    leads = [
        entry
        for entry in npc.leads
        if entry.alarm >= (Awareness.ALERT if entry.is_reported else 1)
        or (not entry.is_reported and is_chore(npc, entry))
    ]
    return max(leads, key=lambda entry: (entry.alarm, entry.time), default=None)


def has_lead(npc: NPCEntity) -> bool:
    return best_lead(npc) is not None


depends_on(has_lead, Inputs.KNOWLEDGE)


def has_better_lead(npc: NPCEntity) -> bool:
    best, clue = best_lead(npc), CLUE(npc)
    if best is None or clue is None:
        return best is not None
    is_other = not best.is_about_the_same(clue)
    return bool(is_other and (best.alarm, best.time) > (clue.alarm, clue.time))


def is_serious(npc: NPCEntity) -> bool:
    clue = CLUE(npc)
    return clue is not None and clue.alarm >= Awareness.ALERT


def can_put_right(npc: NPCEntity) -> bool:
    return is_chore(npc, CLUE(npc))


def can_track(npc: NPCEntity) -> bool:
    return can_follow(npc, CLUE(npc))


def was_searching(npc: NPCEntity) -> bool:
    """Whether a faint lead has drawn the guard from a search that it still remembers."""
    return SOUGHT(npc) is not None


@action
def take_up_search(npc: NPCEntity) -> None:
    clue = CLUE(npc) if is_serious(npc) else SOUGHT(npc) or CLUE(npc)
    npc.blackboard.update(clue=clue, sought=clue)


def has_seen_it_itself(npc: NPCEntity) -> bool:
    """Whether the guard may shout about its clue, which it saw or felt itself.

    With manual reports the game decides who is told, so the guard keeps quiet.
    """
    clue = CLUE(npc)
    is_own = clue is not None and not clue.is_reported and clue.sense != "sound"
    return is_own and npc.commander.calls_for_help and npc.profile.report_mode != ReportMode.MANUAL


def has_caught_up(npc: NPCEntity) -> bool:
    clue, reach = CLUE(npc), npc.commander.catch_distance + 0.5
    return bool(clue and npc.position.distance_to(clue.position) <= reach)


def quarry(npc: NPCEntity) -> SceneNode | None:
    clue: Knowledge = CLUE(npc)
    return clue.subject


def just_past_quarry(npc: NPCEntity) -> Vector3 | None:
    """A point a metre behind the quarry.

    Any nearer point may count as reached from this side of a pane of glass.
    """
    place = npc.locate(CLUE(npc))
    return place and place + (place - npc.position).normalized()


def nearest_stop(npc: NPCEntity) -> Vector3:
    stops = [stop.position for stop in (npc.commander.route or npc.commander.node).stops]
    return min(stops, key=npc.position.distance_to, default=npc.home)


def own_post(npc: NPCEntity) -> Vector3:
    """The stop that restores the squad's spacing, or else the nearest.

    After a search, a squad of which nobody patrols goes back to where each began.
    """
    guard = npc.commander
    route = guard.route or guard.node
    timetable = guard.keeps_spacing and patrol_spacing.timetable_for(
        npc, list(route.stops), route.loops, guard.pause, npc.profile.walk_speed
    )
    return (timetable and timetable.best_stop(has_searched(npc))) or nearest_stop(npc)


def hesitation_in_company(npc: NPCEntity) -> float:
    return float(max(npc.commander.hesitation, CONFERRING * teamwork.has_teammates(npc)))


def plans_its_search(npc: NPCEntity) -> bool:
    return bool(npc.commander.plans_search)


def may_fight(npc: NPCEntity) -> bool:
    if npc.commander.fights and not npc.weapons:
        text = (
            f"{npc.name} has no weapon to fight with. Add one to its Weapons, or turn Fights off."
        )
        npc._script_host.outbox.write(ToAddon.WARNING, npc._script_state, text)
    return bool(npc.commander.fights and any(each.has_ammo for each in npc.weapons))


def fighting_distance(npc: NPCEntity) -> float:
    return float(npc.commander.catch_distance if npc.weapon("ranged") else arm_length(npc))


def has_searched(npc: NPCEntity) -> bool:
    """Unlike `was_searching`, this holds after a search that has outlasted the guard's memory."""
    return npc.blackboard.get("sought") is not None


def is_faint(npc: NPCEntity) -> bool:
    return not (is_serious(npc) or was_searching(npc))


def has_found_an_ally(npc: NPCEntity) -> bool:
    return speech.is_fallen_ally(CLUE(npc)) and not CLUE(npc).is_reported


def has_lost_sight(npc: NPCEntity) -> bool:
    clue = CLUE(npc)
    return bool(clue and clue.sense == "sight" and clue.is_certain and not clue.is_reported)


def was_alarmed(npc: NPCEntity) -> bool:
    return has_searched(npc) and npc.commander.watchful_time > 0


def quarry_range(npc: NPCEntity) -> float:
    """How far the quarry can have got by now."""
    clue, guard = CLUE(npc), npc.commander
    return float(
        min(HEAD_START + guard.quarry_speed * (clue.age if clue else 0), guard.search_radius)
    )


@action
def note_searched(npc: NPCEntity) -> None:
    npc.blackboard["searched"] = [*npc.blackboard.get("searched", []), npc.position]
