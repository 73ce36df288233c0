"""Words for meeting other characters: seeing them, facing them and speaking."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import Any, Literal

from daisy.decision.nodes import FAILURE, SUCCESS, Action, Condition, Memo, Node, Status
from daisy.decision.origins import DefinitionError
from daisy.decision.traits import INFALLIBLE, Prominence
from daisy.decision.words import (
    Anything,
    Faction,
    Number,
    Place,
    Text,
    Trait,
    amount,
    getter,
    name_of,
    one_of,
    word,
)
from daisy.perception import trait_sets
from daisy.protocol.enums import Outcome, Relation
from daisy.protocol.messages import ToAddon
from daisy.scripting import allies, orders
from daisy.scripting.orders import Order
from daisy.scripting.script_types import SceneNode
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.words.knowledge import known
from daisy.scripting.words.order_actions import OrderAction
from daisy.scripting.words.perceived_traits import TraitFilter

RelationName = Literal["", "allied", "neutral", "hostile"]

FACED = math.cos(math.radians(15))
"""The cosine of the angle within which `face` needs no turn before it stands."""

_best_entry = known()


class _Finder:
    """Finds the nearest character that fits, and turns the NPC's attention to it."""

    def __init__(
        self, relation: Any, faction: str, distance: Any, traits: TraitFilter, **options: Any
    ) -> None:
        name = relation.name.lower() if isinstance(relation, Relation) else relation
        if name:
            one_of(name, "relation", "allied", "neutral", "hostile")
        self.relation = Relation[name.upper()] if name else None
        self.faction, self.title = faction, " ".join(filter(None, [name, faction])) or "someone"
        self.traits, self.title = traits, self.title + traits.title
        if distance is not None:
            self.title += f" within {name_of(distance)} m"
        self.distance = amount(math.inf if distance is None else distance, "distance")
        self.needs_sight: bool = options.get("in_sight", False)
        self.least_confidence = 1 if options.get("certain") else 0
        within = options.get("within")
        self.oldest = amount(math.inf if within is None else within, "within")

    def __call__(self, npc: NPCEntity) -> bool:
        found = [
            (entry.subject, entry.position)
            for entry in npc.leads
            if entry.subject
            and entry.is_about_a_character
            and self.faction in ("", entry.faction)
            and self.relation in (None, entry.relation)
            and entry.is_in_sight >= self.needs_sight
            and entry.confidence >= self.least_confidence
            and entry.age <= self.oldest(npc)
            and self.traits.passes_entry(npc, entry)
        ]
        found += [(ally.node, ally.position) for ally in self._allies(npc)]
        if not found:
            return False
        here = npc.position
        node, position = min(found, key=lambda each: here.distance_to(each[1]))
        if here.distance_to(position) > self.distance(npc):
            return False
        if npc._script_host.execution.is_behaving:
            npc._script_state.attention, npc._script_state.attended_at = node, npc.time
        return True

    def _allies(self, npc: NPCEntity) -> list[allies.Ally]:
        host, state = npc._script_host, npc._script_state
        is_wanted = self.relation == Relation.ALLIED or (
            self.relation is None and self.faction and allies.is_allied(host, state, self.faction)
        )
        if not is_wanted:
            return []
        if self.needs_sight and host.execution.is_behaving:
            allies.begin_watching(host, state)
        if self.needs_sight and not state.seen_allies:
            return []
        return [
            ally
            for ally in allies.allies_of(host, state)
            if self.faction in ("", ally.faction)
            and (not self.needs_sight or ally.node in (state.seen_allies or ()))
            and self.traits.passes(npc, trait_sets.parse(ally.trait_set))
        ]


def _attended(npc: NPCEntity) -> SceneNode | None:
    """Returns whom `sees` or `knows` found, if that was just now or they are still in sight."""
    state = npc._script_state
    node = state.attention
    if node is None or state.attended_at == npc.time or node in (state.seen_allies or ()):
        return node
    return node if any(e.is_in_sight and e.subject == node for e in npc.knowledge) else None


@word("condition")
def sees(
    relation: RelationName = "",
    faction: Faction = "",
    distance: Number = None,
    certain: bool = True,
    trait: Trait = "",
    trait_value: Anything = None,
    without_trait: Trait = "",
) -> Condition:
    """Holds while the NPC has a character in sight.

    Otherwise it fails. A `face` or a `say` that follows is aimed at the nearest who fits. Allies
    count only if the relation is allied, or the faction is an allied one.

    An ally is seen if it is in range, in the vision cone and in clear line, with no meter and no
    light from lamps. The NPC looks for allies only from the first time that its behaviour asks, so
    that first answer is no, and the true one follows a few ticks later.

    Args:
        relation: How the NPC must regard the character. If it is left out, both neutrals and
            hostiles count.
        faction: The character's faction, such as player. If it is left out, any faction will do.
        distance: The greatest distance to the character, in metres. If it is left out, it is as far
            as the NPC can see.
        certain: Whether the detection meter must be full. If it is off, a glimpse will do. Allies
            have no meter, and are recognised at once.
        trait: A trait that the character must have shown when it was last seen. False, 0 and empty
            text count as not shown.
        trait_value: The value that this trait must have had. If it is left out, any will do.
        without_trait: A trait that the character must not have shown when it was last seen.
    """
    traits = TraitFilter(trait, trait_value, without_trait)
    finder = _Finder(relation, faction, distance, traits, in_sight=True, certain=certain)
    return Condition(finder, f"sees {finder.title}")


@word("condition")
def knows(
    relation: RelationName = "",
    faction: Faction = "",
    distance: Number = None,
    within: Number = None,
    trait: Trait = "",
    trait_value: Anything = None,
    without_trait: Trait = "",
) -> Condition:
    """Holds if the NPC has seen, been hit by or been told of a character.

    It holds until the NPC forgets or dismisses the entry, and otherwise fails. A `face` or a `say`
    that follows is aimed at the nearest who fits. An NPC always knows where its allies are, but
    they count only if the relation is allied, or the faction is an allied one.

    Args:
        relation: How the NPC must regard the character. If it is left out, both neutrals and
            hostiles count.
        faction: The character's faction, such as player. If it is left out, any faction will do.
        distance: The greatest distance to where the character was last known to be, in metres. If
            it is left out, any distance will do.
        within: The greatest age of the entry, in seconds. If it is left out, any age will do.
        trait: A trait that the character must have shown when it was last seen. False, 0 and empty
            text count as not shown.
        trait_value: The value that this trait must have had. If it is left out, any will do.
        without_trait: A trait that the character must not have shown when it was last seen.
    """
    traits = TraitFilter(trait, trait_value, without_trait)
    finder = _Finder(relation, faction, distance, traits, within=within)
    return Condition(finder, f"knows {finder.title}")


class _Face(OrderAction):
    _prominence = Prominence.PAUSE

    def __init__(self, target: Any, seconds: Any) -> None:
        self.name, self.seconds = "face", amount(seconds, "seconds")
        self.target = None if target is None else getter(target)

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        if last and last.outcome != Outcome.COMPLETED:
            return FAILURE
        if last and last.kind == "wait":
            return SUCCESS
        if last:
            return orders.wait(self.seconds(npc), facing=last.place)
        target = self.target(npc) if self.target else _attended(npc) or _best_entry(npc)
        if not (point := npc.locate(target)):
            memo["why"] = "its target is missing" if self.target else "it has noticed nothing"
            return FAILURE
        way = (point - npc.position)._replace(y=0).normalized()
        if way.length() and way.dot(npc.facing) < FACED:
            return orders.look_at(target)
        return orders.wait(self.seconds(npc), facing=target)


@word()
def face(target: Place = None, seconds: Number = 0.5) -> Node:
    """Stops, turns to a character or a place, and keeps facing it for a time.

    It turns with a character that moves, and succeeds when the time is up. It fails if there is
    nothing to face, or the NPC cannot turn.

    Args:
        target: The point, node or entry to face. If it is left out, it is the character that `sees`
            or `knows` has found, or else the most alarming thing that the NPC has noticed.
        seconds: How long to keep facing it after the turn, in seconds.
    """
    return _Face(target, seconds)


class _Say(Action):
    """Words with the same lines share their cooldown and their draw, wherever they stand."""

    _prominence, _endings = Prominence.SIGNAL, INFALLIBLE

    def __init__(self, lines: Sequence[Any], cooldown: Any, meeting_gap: Any) -> None:
        if not lines:
            raise DefinitionError("say has no lines. Give it at least one.")
        if wrong := [line for line in lines if not (callable(line) or isinstance(line, str))]:
            raise DefinitionError(f"say takes each line as text of its own, not {wrong[0]!r}.")
        self.name, self.topic = "say", "\n".join(map(name_of, lines))
        self.lines = [getter(line) for line in lines]
        self.cooldown = amount(cooldown, "cooldown")
        self.meeting_gap = amount(meeting_gap, "meeting_gap")

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        state, squad = npc._script_state, npc.commander._script_state
        now, listener = npc.time, _attended(npc)
        meetings = [each for each in state.meetings if now < each[2]]
        met = listener or state.attention  # who may have left its sight on the way to this word
        others = [each for each in meetings if each[:2] != [self.topic, met]]
        meeting = [[self.topic, listener, now + self.meeting_gap(npc)]] if listener else []
        if len(others) < len(meetings):
            state.meetings = others + meeting if listener else meetings
            return self._keep_quiet(npc, f"it has already said this to {met}")
        if npc.commander.time < squad.quiet_until.get(self.topic, 0):
            return self._keep_quiet(npc, "its squad has said this within the cooldown")
        if not (line := self._draw(npc, squad.said_lines.setdefault(self.topic, []))):
            return self._keep_quiet(npc, "all its lines are empty")
        squad.quiet_until[self.topic] = npc.commander.time + self.cooldown(npc)
        state.meetings, state.silences = others + meeting, state.silences | {self.topic: ""}
        npc._script_host.outbox.write(ToAddon.SAY, state, line)
        return SUCCESS

    def _keep_quiet(self, npc: NPCEntity, why: str) -> Status:
        """Explains a silence once, and not each time that the word is reached."""
        if npc._script_state.silences.get(self.topic) != why:
            npc._script_state.silences[self.topic] = why
            npc.explain(self.name, "keep quiet", why)
        return SUCCESS

    def _draw(self, npc: NPCEntity, said: list[int]) -> str:
        """Draws a line that is not among `said`, and adds its index to that.

        Once all have been said, a new round begins with any but the last.
        """
        values = (read(npc) for read in self.lines)
        listed = chain.from_iterable(each if isinstance(each, list) else [each] for each in values)
        lines = {at: str(line) for at, line in enumerate(listed) if line}
        if not lines:
            return ""
        fresh = [at for at in lines if at not in said]
        if not fresh:
            fresh = [at for at in lines if at != said[-1]] or list(lines)
            said.clear()
        said.append(fresh[int(self._random(npc) * len(fresh))])
        return lines[said[-1]]

    def _random(self, npc: NPCEntity) -> float:
        return npc.random()


@word()
def say(*lines: Text, cooldown: Number = 5, meeting_gap: Number = 10) -> Node:
    """Says one of some lines, through the NPC's signal `said(line)`.

    The line is picked at random, and the squad repeats none until all have been said. Words with
    the same lines share that turn and the cooldown. After `sees` or `knows`, it speaks once for
    each meeting with that character. It succeeds at once, also when it keeps quiet, so it never
    holds up what follows. It shows a caption in the F3 overlay, and makes no sound that NPCs hear.

    Args:
        lines: The lines to pick from. A blackboard key or a function may give a list of them.
        cooldown: How long nobody in the squad says any of these lines again, in seconds.
        meeting_gap: How long the NPC must not have come to this word for the same character before
            it counts as a new meeting, in seconds. At 0, only the cooldown keeps it quiet.
    """
    return _Say(lines, cooldown, meeting_gap)
