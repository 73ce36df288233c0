"""Why an NPC has or has not noticed a suspicious object. It goes through the rules in turn."""

from collections.abc import Iterator

import numpy as np

from daisy.perception import object_view
from daisy.perception.registry import Question
from daisy.protocol.columns import NEVER

MOST = 4
"""Maximum number of objects that are explained when none is asked about."""


def explain(question: Question) -> Iterator[str]:
    senses = question.world.senses
    state = senses.objects
    if question.subject:
        if (thing := state.row_of(question.subject)) is not None:
            yield _explain(question, thing)
    elif len(state.table):
        beliefs, is_listed = state.beliefs, state.table.is_suspicious.copy()
        held = beliefs.subject[beliefs.is_held & (beliefs.observer == question.row)]
        things = (is_listed | np.isin(state.table.subject, held)).nonzero()[0]
        offsets = state.table.position[things] - senses.perceivers.position[question.row]
        for thing in things[np.linalg.norm(offsets, axis=1).argsort()[:MOST]].tolist():
            yield _explain(question, thing)


def _explain(question: Question, thing: int) -> str:
    state = question.world.senses.objects
    table, beliefs = state.table, state.beliefs
    subject = table.subject.item(thing)
    npc, name = question.npc, question.name_of(subject)
    belief = state.belief_of(question.row, subject)
    if belief is None or not beliefs.is_held[belief]:
        if not table.is_suspicious[thing]:
            return f"{npc} has nothing to notice: {name} is in its usual state."
        what = f"{name} ({question.kind_of(table.kind.item(thing))})"
        return f"{npc} has not noticed {what}: {_obstacle(question, thing, belief)}."
    what = f"{name} ({question.kind_of(beliefs.kind.item(belief))})"
    how = "has noticed" if beliefs.is_witnessed[belief] else "has been told of"
    if not table.is_suspicious[thing]:
        why = _obstacle(question, thing, belief)
        return f"{npc} {how} {what}, and has not seen that it is in order again: {why}."
    failure = " It has failed to put that right." * bool(beliefs.has_given_up[belief])
    return f"{npc} {how} {what}, which will not alarm it again.{failure}"


def _obstacle(question: Question, thing: int, belief: int | None) -> str:
    senses, row = question.world.senses, question.row
    perceivers, table, beliefs = senses.perceivers, senses.objects.table, senses.objects.beliefs
    rows, things = np.array([row]), np.array([thing])
    if question.incapacity:
        return f"it {question.incapacity}"
    if not object_view.concerns(senses, rows, things)[0]:
        return "it is no ally of the faction in the object's Noticed By"
    pair = object_view.measure(senses, rows, things)
    at, hazy = f"at {pair.distance.item():.1f} m", pair.hazy_distance.item()
    most = min(table.notice_range.item(thing), perceivers.sight_range.item(row))
    if pair.distance.item() > most:
        whose = "it sees" if most < table.notice_range[thing] else "the object's Notice Range is"
        return f"out of range {at}, and {whose} {most:.1f} m"
    if not pair.is_in_cone[0]:
        aside, edge = pair.aside.item(), perceivers.sight_angle.item(row) / 2
        if aside > edge:
            return f"outside the cone, {aside:.0f}° to the side, and it sees {edge:.0f}° each way"
        up = perceivers.vertical_angle[row] / 2
        return f"too far above or below, and it sees {up:.0f}° up and down"
    if hazy > most:
        return f"in the cone {at}, but fog makes that {hazy:.0f} m, and the range is {most:.0f} m"
    base, (beams, _) = object_view.light_on(senses, things), object_view.beams_on(senses, things)
    light = object_view.with_lamps(base, table.subject[things], beams)
    reach = object_view.reach_of(perceivers, rows, light, table.notice_range[things]).item()
    if hazy > reach:
        return f"in the cone {at}, but light {light.item():.2g}: it sees {reach:.1f} m there"
    if belief is None or beliefs.looked_at[belief] == -NEVER:
        return f"in the cone {at}, but it has yet to look there"
    if beliefs.is_blocked[belief]:
        return f"in the cone {at}, but behind a wall or other cover"
    if beliefs.seen_since[belief] == NEVER and len(beams):
        return f"in the cone {at}, but the lamps' light did not reach it at the last look"
    hook = ", and its script's notices() has to accept it" * question.has_notices_hook
    return f"in view {at}, but it takes an unbroken look of {table.notice_time[thing]:g} s{hook}"
