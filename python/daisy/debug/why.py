"""The questions that a game, the debugger and `daisy why` can ask about one NPC."""

from itertools import islice

import numpy as np

from daisy.debug import why_hearing, why_order, why_sight, why_stimuli, wording
from daisy.debug.explanation import Explanation
from daisy.debug.observer import ECHO, Observer
from daisy.perception import factions
from daisy.perception.registry import SENSES, Question
from daisy.protocol.columns import Ints
from daisy.protocol.enums import Role
from daisy.scripting.host import ScriptHost

__all__ = ["by_other_senses", "hearing", "noticing", "order", "sensing", "surroundings"]

MOST = 4
"""Maximum number of strangers, of allies and of sounds that `surroundings` explains."""


def order(host: ScriptHost, observer: Observer, row: int) -> str:
    """Explains the NPC's order in one line, with an indented list of details below it."""
    return str(why_order.explain(host, observer, row))


def noticing(host: ScriptHost, observer: Observer, row: int, other: int) -> str:
    """Explains whether the NPC notices the other: by sight, by the other's last sound, and by
    each sense that has an `explain` hook."""
    subject = host.world.senses.perceivers.subject[other]
    sounds = (each for each in why_hearing.latest(observer) if each.subject == subject)
    heard = [why_hearing.explain(host, observer, row, each) for each in islice(sounds, 1)]
    sensed = by_other_senses(host, observer, row, int(subject))
    return "\n  ".join([why_sight.explain(host, observer, row, other), *heard, *sensed])


def by_other_senses(host: ScriptHost, observer: Observer, row: int, subject: int) -> list[str]:
    """Asks each sense's `explain` hook, and the game's own senses, about a node. With 0 it asks
    about what is nearest."""
    question = _question(host, observer, row, subject)
    hooked = [line for sense in SENSES.all if sense.explain for line in sense.explain(question)]
    return [*hooked, *why_stimuli.explain(question, observer)]


def sensing(host: ScriptHost, observer: Observer, row: int, sense: str) -> str:
    """Explains whether the NPC perceives the nearest stimuli of one of the game's own senses."""
    return why_stimuli.explain_named(_question(host, observer, row, 0), observer, sense)


def _question(host: ScriptHost, observer: Observer, row: int, subject: int) -> Question:
    directory = observer.directory

    def name_of(node: int) -> str:
        is_listed = node in directory.names
        return directory.name(node) if is_listed else str(host.scene.node(node))

    incapacity, is_picky = wording.incapacity(host, row), wording.has_notices_hook(host, row)
    return Question(host.world, row, subject, name_of, directory.kind, incapacity, is_picky)


def hearing(host: ScriptHost, observer: Observer, row: int, kind: str) -> str:
    """Explains whether the NPC heard the last sound of that kind, or of any kind if it is ""."""
    for sound in why_hearing.latest(observer):
        if kind in ("", observer.directory.kind(sound.kind)):
            return why_hearing.explain(host, observer, row, sound)
    return f"There has been no {kind or 'sound'} in the last {ECHO:.0f} s."


def surroundings(host: ScriptHost, observer: Observer, row: int) -> list[Explanation]:
    """Explains the nearest strangers, bodies and allied targets, who is left out, the last
    sounds, and what the other senses have to say."""
    senses = host.world.senses
    perceivers = senses.perceivers
    is_npc = perceivers.role == Role.NPC.value
    # A target on an NPC only makes that NPC's footsteps.
    is_target = (perceivers.role == Role.TARGET.value) & ~np.isin(
        perceivers.subject, perceivers.subject[is_npc]
    )
    others = ((is_npc | is_target) & perceivers.is_placed).nonzero()[0]
    others = others[others != row]
    regard = factions.regard(
        senses.relations, perceivers.faction[[row]], perceivers.faction[others]
    )
    is_ally = (regard == factions.ALLIED) & (perceivers.condition[others] == 0)
    allies = others[is_ally]
    listed = _nearest(host, row, others[~is_ally]) + _nearest(host, row, allies[is_target[allies]])
    sounds = islice(why_hearing.latest(observer), MOST)
    target_class = (
        "DaisyTarget2D" if host.world.senses.scenery.pixels_per_metre[0] else "DaisyTarget"
    )
    return [
        *(Explanation(why_sight.explain(host, observer, row, other)) for other in listed),
        _left_out(bool(is_target.any()), int(is_npc[allies].sum()), target_class),
        *(Explanation(why_hearing.explain(host, observer, row, sound)) for sound in sounds),
        *map(Explanation, by_other_senses(host, observer, row, 0)),
    ]


def has_enough_sounds(observer: Observer) -> bool:
    """Whether older sounds and stimuli would change nothing in `surroundings`."""
    return (
        not observer.directory.senses and len([*islice(why_hearing.latest(observer), MOST)]) == MOST
    )


def _nearest(host: ScriptHost, row: int, others: Ints) -> list[int]:
    """Returns the nearest of `others`. A target counts as ten times nearer than an NPC."""
    perceivers = host.world.senses.perceivers
    here = perceivers.position[row] if perceivers.is_placed[row] else np.zeros(3)
    metres = np.linalg.norm(perceivers.position[others] - here, axis=1)
    metres *= np.where(perceivers.role[others] == Role.NPC.value, 1, 0.1)
    nearest: list[int] = others[metres.argsort()[:MOST]].tolist()
    return nearest


def _left_out(has_targets: bool, allied_npcs: int, target_class: str) -> Explanation:
    """Explains why someone may be missing from the list. The server knows nothing of a character
    that has no DaisyTarget, so it cannot name one."""
    allies = "1 NPC is its ally" if allied_npcs == 1 else f"{allied_npcs} NPCs are its allies"
    details = [Explanation(f"{allies}, and {why_sight.IGNORES_ALLIES}.")] * (allied_npcs > 0)
    if not has_targets:
        text = f"It cannot notice a player: nothing has a {target_class}. Add one under the player."
        return Explanation(text, tuple(details), "left out")
    no_target = f"A character that has no {target_class} cannot be noticed. Add one under it."
    return Explanation("Who is not listed", (Explanation(no_target), *details), "left out")
