"""Why an NPC does or does not perceive the stimuli of a game's own sense."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from daisy.debug import wording
from daisy.debug.observer import ECHO, Observer
from daisy.decision.origins import suggest
from daisy.perception import factions, stimuli, stimulus_candidates
from daisy.perception.registry import Question
from daisy.protocol.perception_tables import ROUND
from daisy.scripting.host import ScriptHost
from daisy.world.game_senses import Candidates, GameSense, LiveStimuli

MOST = 3
"""Maximum number of sources that are explained for one sense."""

MOST_DRAWN = 512
"""Maximum number of stimuli that the overlay draws."""

RECENT = 1.0
"""Seconds for which the last judgement of a stimulus that lingers still holds."""


def explain(question: Question, observer: Observer) -> Iterator[str]:
    """Explains each declared sense, about the question's subject or about what is nearest."""
    for sense in question.world.senses.game.declared:
        yield from _explain(question, observer, sense)


def explain_named(question: Question, observer: Observer, name: str) -> str:
    game = question.world.senses.game
    if sense := game.named(name):
        return "\n".join(_explain(question, observer, sense))
    hint = suggest(name, [each.name for each in game.declared]) if game.declared else ""
    return f"The game has declared no sense '{name}'. {hint}".strip()


def marks(host: ScriptHost, around: list[float]) -> list[list[Any]]:
    """The live stimuli nearest to a point, each as x, y, z, its sense, and the strength left."""
    game, found = host.world.senses.game, []
    distances = np.linalg.norm(game.stimuli.position - np.array(around), axis=1)
    nearest = game.stimuli.take(distances.argsort()[:MOST_DRAWN])
    for sense in game.declared:
        live = nearest.take((nearest.sense == sense.number).nonzero()[0])
        left = stimuli.strength_left(game, sense, live).tolist()
        places = live.position.tolist()
        found += [[*at, sense.number, each] for at, each in zip(places, left, strict=True)]
    return found


def _explain(question: Question, observer: Observer, sense: GameSense) -> Iterator[str]:
    senses, row, npc = question.world.senses, question.row, question.npc
    keenness = stimuli.keenness_of(senses.game, sense, len(senses.perceivers)).item(row)
    if keenness <= 0:
        yield f"{npc} lacks the sense {sense.name}. List it under Keenness in its profile."
        return
    if question.incapacity:
        yield f"{npc} perceives nothing by {sense.name}: it {question.incapacity}."
        return
    live = stimulus_candidates.of_sense(senses, sense)
    known = LiveStimuli.joined([live, *_faded(question, observer, sense)])
    if question.subject:
        is_asked = known.subject == question.subject
    else:  # the NPC's own body and its allies' would fill the list
        rows = np.full(len(known), row)
        is_asked = stimulus_candidates.are_noticeable(senses, sense, rows, known)
        is_asked |= known.radius != stimulus_candidates.CHARACTER
    at = is_asked.nonzero()[0]
    if not len(at):
        whose = f" of {question.name_of(question.subject)}" * bool(question.subject)
        fix = "A DaisyStimulusEmitter or Daisy.emit_stimulus() makes one."
        yield f"{npc} perceives nothing by {sense.name}: there is no stimulus{whose}. {fix}"
        return
    rows = np.full(len(at), row)
    found = stimulus_candidates.measure(
        senses, sense, rows, np.full(len(at), keenness), known.take(at)
    )
    topics = stimulus_candidates.topic_keys(found)
    for topic in list(dict.fromkeys(topics[found.distance.argsort()].tolist()))[:MOST]:
        is_live = (topics == topic) & (at < len(live))
        if is_live.any():
            some = found.take(is_live.nonzero()[0])
        else:
            some = found.take((topics == topic).nonzero()[0][:1])
        yield _sentence(question, observer, sense, some, bool(is_live.any()))


def _faded(question: Question, observer: Observer, sense: GameSense) -> Iterator[LiveStimuli]:
    """The stimuli that have gone lately, newest first."""
    clock = question.world.senses.game.clock
    for table in reversed(observer.faded):
        is_recent = clock - table.made_at < sense.rules.lifetime + ECHO
        yield table.take((is_recent & (table.sense == sense.number)).nonzero()[0][::-1])


def _sentence(
    question: Question, observer: Observer, sense: GameSense, found: Candidates, is_live: bool
) -> str:
    subject, kind = found.subject.item(0), found.kind.item(0)
    title = f"the {question.kind_of(kind)}" if kind else "a stimulus"
    if subject > 0:
        title = f"{title} of " * bool(kind) + question.name_of(subject)
    is_perceived, why = _verdict(question, observer, sense, found, is_live)
    if is_live:
        verb = "perceives" if is_perceived else "does not perceive"
        return f"{question.npc} {verb} {title} by {sense.name}: {why}."
    age = question.world.senses.game.clock - found.made_at.item(0)
    verb = "perceived" if is_perceived else "did not perceive"
    return f"{question.npc} {verb} {title} by {sense.name}, emitted {age:.1f} s ago: {why}."


def _verdict(
    question: Question, observer: Observer, sense: GameSense, found: Candidates, is_live: bool
) -> tuple[bool, str]:
    senses, row, rules = question.world.senses, question.row, sense.rules
    regard = factions.regard(senses.relations, senses.perceivers.faction[[row]], found.faction)
    if found.subject[0] == senses.perceivers.subject[row]:
        return False, "that is its own"
    if (regard == factions.ALLIED).all() and not rules.senses_allies:
        return False, "they are allies, and the sense has Senses Allies off"
    slot = stimulus_candidates.entry_slots(senses, found).item(0)
    since = (
        senses.game.clock - (RECENT if rules.lifetime else 3 * ROUND)
        if is_live
        else found.made_at.item(0)
    )
    judged = _last_judged(observer, found, since)
    if judged is not None and judged.intensity[0] > rules.threshold:
        values = f"intensity {judged.intensity[0]:.2f} at {judged.distance[0]:.1f} m"
        values += " through a wall" * judged.is_blocked.item()
        if slot < 0 and question.has_notices_hook:
            return False, f"{values}, but its script's notices() turned that down"
        return True, values
    end = ""
    if rules.is_trail and slot >= 0:
        end = f"it has found the trail up to {wording.place(senses.entries.position[slot])}"
        if judged is None and found.intensity.max() > rules.threshold:
            return True, f"{end}, and nothing fresher is in range"
        end = f"; {end}"
    if judged is not None:
        return False, _too_weak(sense, judged) + end
    return False, _unjudged(sense, found, is_live) + end


def _too_weak(sense: GameSense, judged: Candidates) -> str:
    distance, needs = judged.distance.item(), f"it needs more than {sense.rules.threshold:g}"
    if sense.has_rule:
        return (
            f"the sense's script gives {judged.intensity[0]:.2f} at {distance:.1f} m, and {needs}"
        )
    if judged.is_blocked[0]:
        reach = judged.reach.item() * sense.rules.wall_factor
        return (
            f"it is blocked at {distance:.1f} m, and the sense passes a wall within {reach:.1f} m"
        )
    return f"it is too faint: intensity {judged.intensity[0]:.2f} at {distance:.1f} m, and {needs}"


def _unjudged(sense: GameSense, found: Candidates, is_live: bool) -> str:
    if not is_live and sense.rules.lifetime:
        return f"it has faded, as each does in {sense.rules.lifetime:g} s"
    if (found.distance >= found.reach).all():
        at = found.distance.argmin()
        span = f"{found.distance[at]:.1f} m off, and it senses that within {found.reach[at]:.1f} m"
        return f"it is out of range: {span}"
    if not is_live:
        return "it was out of range or too faint then"
    at = np.lexsort((found.distance, -found.intensity))[0]
    if found.intensity[at] > sense.rules.threshold or sense.has_rule:
        return "the line to it has yet to be checked"
    return _too_weak(sense, found.take(np.array([at])))


def _last_judged(observer: Observer, found: Candidates, since: float) -> Candidates | None:
    """The strongest stimulus of that source in the last round in which the NPC considered any."""
    topic = stimulus_candidates.topic_keys(found)[0]
    for clock, table in reversed(observer.judged):
        if clock < since:
            break
        at = (stimulus_candidates.topic_keys(table) == topic).nonzero()[0]
        if len(at):
            return table.take(at[[table.intensity[at].argmax()]])
    return None
