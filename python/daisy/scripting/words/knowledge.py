"""What an NPC knows, as values and conditions. An entry is one thing that it has seen, heard or
been told of. These words skip the entries that the NPC has dismissed."""

import math
from collections.abc import Callable, Mapping
from typing import Any, Literal

from daisy.decision.inputs import Inputs, depends_on
from daisy.decision.nodes import FAILURE, SUCCESS, Action, Condition, Memo, Node, Status, instant
from daisy.decision.origins import here
from daisy.decision.traits import Prominence
from daisy.decision.words import (
    Anything,
    Entry,
    Faction,
    Key,
    Number,
    Place,
    SenseName,
    SoundKind,
    Trait,
    Value,
    amount,
    getter,
    name_of,
    one_of,
    word,
)
from daisy.perception.registry import SENSES
from daisy.protocol.enums import Awareness, Relation
from daisy.scripting import stimulus_calls
from daisy.scripting.script_types import Knowledge
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.words.perceived_traits import TraitFilter

HALF_NEARNESS = 10.0
"""Metres at which a target scores half as much for nearness as one at arm's length."""


def best_entry(
    name: str, fits: Callable[[Knowledge], Any], within: Any, traits: TraitFilter | None = None
) -> Value:
    """Makes a value that is the most alarming entry that fits.

    Among equals it takes the nearest that is in sight, or else the latest.
    """
    oldest = amount(math.inf if within is None else within, "within")

    def read(npc: NPCEntity) -> Knowledge | None:
        found = [entry for entry in npc.leads if fits(entry) and entry.age <= oldest(npc)]
        if traits:
            found = [entry for entry in found if traits.passes_entry(npc, entry)]
        if len(found) < 2:
            return found[0] if found else None
        here = npc.position
        return min(
            found,
            key=lambda e: (
                -e.alarm,
                not e.is_in_sight,
                here.distance_to(e.position) if e.is_in_sight else e.age,
            ),
        )

    return Value(name, depends_on(read, Inputs.KNOWLEDGE))


def _exists(name: str, entry: Value) -> Condition:
    return Condition(entry, name)


@word("entry")
def known(
    sense: SenseName = "",
    kind: SoundKind = "",
    faction: Faction = "",
    relation: Literal["", "allied", "neutral", "hostile"] = "",
    certain: bool = False,
    in_sight: bool = False,
    within: Number = None,
    trait: Trait = "",
    trait_value: Anything = None,
    without_trait: Trait = "",
) -> Value:
    """The best entry of the NPC's knowledge that fits all the filters that are given.

    The best is the most alarming, then the nearest in sight, then the latest. It is missing if none
    fits. Living allies raise no entries.

    Args:
        sense: The sense that the entry came by: sight, sound, body, damage, object, or one of the
            game's own. If it is left out, any sense will do.
        kind: The kind of sound, object or stimulus, such as gunshot. If it is left out, any entry
            will do.
        faction: The faction of the entry's subject. If it is left out, any faction will do.
        relation: How the NPC regards the subject. An alarming sound counts as hostile.
        certain: Whether only entries that the NPC is certain of count.
        in_sight: Whether only entries whose subject is in sight now count.
        within: The greatest age of the entry, in seconds. If it is left out, any age will do.
        trait: A trait that the subject must have shown when it was last seen. False, 0 and empty
            text count as not shown.
        trait_value: The value that this trait must have had. If it is left out, any will do.
        without_trait: A trait that the subject must not have shown when it was last seen.
    """
    stimulus_calls.check_spelling(sense)
    if relation:
        one_of(relation, "relation", "allied", "neutral", "hostile")

    def fits(entry: Knowledge) -> bool:
        return (
            sense in ("", entry.sense)
            and kind in ("", entry.kind)
            and faction in ("", entry.faction)
            and (not relation or entry.relation == Relation[relation.upper()])
            and entry.is_certain >= certain
            and entry.is_in_sight >= in_sight
        )

    traits = TraitFilter(trait, trait_value, without_trait)
    name = " ".join(filter(None, ["known", relation, faction, kind, sense])) + traits.title
    best, origin = best_entry(name, fits, within, traits), here()
    if not sense or sense in SENSES.names:
        return best

    def read(npc: NPCEntity) -> Any:
        stimulus_calls.check_name(npc._script_host, npc._script_state, sense, origin)
        return best.read(npc)

    return Value(name, read)


@word("entry")
def lead(within: Number = None) -> Value:
    """The most alarming entry of the NPC's knowledge, by any sense.

    It is missing if nothing alarms the NPC. Entries that it has dismissed do not count.

    Args:
        within: The greatest age of the entry, in seconds. If it is left out, any age will do.
    """
    return best_entry("lead", lambda entry: entry.alarm, within)


@word("entry")
def hostile(within: Number = None) -> Value:
    """The entry for a hostile that the NPC has seen, been hit by or been told of.

    Of several it gives the most alarming, then the nearest in sight, then the latest. It is missing
    if the NPC knows of none.

    Args:
        within: The greatest age of the entry, in seconds. If it is left out, any age will do.
    """
    return best_entry("hostile", lambda e: e.is_hostile and e.is_about_a_character, within)


@word("entry")
def sound(kind: SoundKind = "", within: Number = None) -> Value:
    """The entry for a sound that the NPC has heard or been told of.

    Of several it gives the most alarming, then the latest. It is missing if there is none.

    Args:
        kind: The kind of sound, such as gunshot. If it is left out, any sound will do.
        within: The greatest age of the entry, in seconds. If it is left out, any age will do.
    """
    return best_entry(
        kind or "sound", lambda e: e.sense == "sound" and kind in ("", e.kind), within
    )


@word("entry")
def body(within: Number = None) -> Value:
    """The entry for a dead or unconscious character that the NPC has found or been told of.

    Of several it gives the most alarming, then the nearest in sight, then the latest. It is missing
    if there is none.

    Args:
        within: The greatest age of the entry, in seconds. If it is left out, any age will do.
    """
    return best_entry("body", lambda entry: entry.sense == "body", within)


@word("entry")
def suspicious_object(kind: SoundKind = "", within: Number = None) -> Value:
    """The entry for an object out of its usual state that the NPC has noticed or been told of.

    Of several it gives the most alarming, then the latest. It is missing if there is none.

    Args:
        kind: The kind of object, such as open_door. If it is left out, any object will do.
        within: The greatest age of the entry, in seconds. If it is left out, any age will do.
    """
    name = kind or "suspicious_object"
    return best_entry(name, lambda e: e.sense == "object" and kind in ("", e.kind), within)


@word("entry")
def attacker(within: Number = None) -> Value:
    """The entry for a hit that the NPC itself has taken.

    Its position is a guess at where the hit came from. It is missing if the NPC remembers no hit.

    Args:
        within: The greatest age of the entry, in seconds. If it is left out, any age will do.
    """
    return best_entry("attacker", lambda e: e.sense == "damage" and not e.is_reported, within)


@word("condition")
def sees_hostile(certain: bool = True) -> Condition:
    """Holds while the NPC has a hostile in sight.

    Otherwise it fails.

    Args:
        certain: Whether the detection meter must be full. If it is off, a glimpse will do.
    """
    # A glimpse of someone who is known for certain is a certain entry, but not at full confidence.
    least = 1 if certain else 0

    def test(npc: NPCEntity) -> bool:
        return any(e.is_in_sight and e.is_hostile and e.confidence >= least for e in npc._attended)

    return Condition(depends_on(test, Inputs.KNOWLEDGE), "sees_hostile")


@word("condition")
def knows_hostile(within: Number = None) -> Condition:
    """Holds if the NPC has seen, been hit by or been told of a hostile.

    A glimpse counts. It holds until the NPC forgets or dismisses the entry, and otherwise fails.

    Args:
        within: The greatest age of the entry, in seconds. If it is left out, any age will do.
    """
    return _exists("knows_hostile", hostile(within))


@word("condition")
def heard(kind: SoundKind = "", within: Number = None) -> Condition:
    """Holds if the NPC has heard a sound, or been told of one.

    It holds until the NPC forgets or dismisses the sound, and otherwise fails.

    Args:
        kind: The kind of sound, such as gunshot. If it is left out, any sound will do.
        within: The greatest age of the entry, in seconds. If it is left out, any age will do.
    """
    return _exists(f"heard {kind}".strip(), sound(kind, within))


@word("condition")
def perceived(sense: SenseName, kind: SoundKind = "", within: Number = None) -> Condition:
    """Holds if the NPC has perceived something by a sense, or been told of that.

    It holds until the NPC forgets or dismisses the entry, and otherwise fails.

    Args:
        sense: The sense, such as object for suspicious objects, or one of the game's own.
        kind: The kind of entry, such as open_door. If it is left out, any kind will do.
        within: The greatest age of the entry, in seconds. If it is left out, any age will do.
    """
    return _exists(f"perceived {kind or sense}", known(sense, kind, within=within))


@word("condition")
def found_body(within: Number = None) -> Condition:
    """Holds if the NPC has found a dead or unconscious character, or been told of one.

    It holds until the NPC forgets or dismisses the entry, and otherwise fails.

    Args:
        within: The greatest age of the entry, in seconds. If it is left out, any age will do.
    """
    return _exists("found_body", body(within))


@word("condition")
def was_hurt(within: Number = None) -> Condition:
    """Holds if the NPC itself has taken damage.

    It holds until the NPC forgets or dismisses the entry, and otherwise fails.

    Args:
        within: The greatest age of the entry, in seconds. If it is left out, any age will do.
    """
    return _exists("was_hurt", attacker(within))


@word("condition")
def was_told(within: Number = None) -> Condition:
    """Holds if another NPC has reported something alarming to this one.

    It holds until the NPC forgets or dismisses the entry, and otherwise fails.

    Args:
        within: The greatest age of the entry, in seconds. If it is left out, any age will do.
    """
    return _exists(
        "was_told", best_entry("", lambda entry: entry.is_reported and entry.alarm, within)
    )


@word("condition")
def is_aware(level: Literal["suspicious", "alert", "combat"] = "suspicious") -> Condition:
    """Holds if the NPC's awareness is at a level or above.

    Otherwise it fails.

    Args:
        level: The lowest level that counts. From low to high they are suspicious, alert and combat.
    """
    name = level.name.lower() if isinstance(level, Awareness) else level
    least = Awareness[one_of(name, "level", "suspicious", "alert", "combat").upper()]
    return Condition(depends_on(lambda npc: npc.awareness >= least), f"is_aware {name}")


@word("condition")
def is_near(place: Place, distance: Number = 2) -> Condition:
    """Holds if the NPC is near a place, as far as it knows.

    It fails if the place is farther, or if the NPC does not know where the place is.

    Args:
        place: The point, node or entry to measure to.
        distance: The greatest distance that counts as near, in metres in a straight line.
    """
    metres, most = distance_to(place), amount(distance, "distance")

    def test(npc: NPCEntity) -> bool:
        found = metres.read(npc)
        return found is not None and found <= most(npc)

    return Condition(test, f"is_near {name_of(place)}")


@word("number")
def distance_to(place: Place) -> Value:
    """The distance from the NPC to a place, in metres in a straight line.

    It is missing if the NPC does not know where the place is.

    Args:
        place: The point, node or entry to measure to.
    """
    where = getter(place)

    def read(npc: NPCEntity) -> float | None:
        point = npc.locate(where(npc))
        return point and npc.position.distance_to(point)

    return Value(f"distance to {name_of(place)}", read)


@word("number")
def figure_of(
    entry: Entry, figure: Literal["confidence", "age", "health", "threat", "amount"]
) -> Value:
    """One number from an entry of the NPC's knowledge.

    It is missing if the entry is missing.

    Args:
        entry: The entry to read, such as `hostile`.
        figure: The number to read: confidence or the subject's health from 0 to 1, age in seconds,
            the subject's threat, or the amount of damage.
    """
    one_of(figure, "figure", "confidence", "age", "health", "threat", "amount")
    which = getter(entry)
    return Value(f"{figure} of {name_of(entry)}", lambda npc: getattr(which(npc), figure, None))


@word("number")
def own_health() -> Value:
    """The NPC's own health, from 0 for none to 1 for full.

    It is the NPC's `apparent_health`, which a DaisyHealth keeps up to date.
    """
    return Value("own_health", lambda npc: npc.health)


@word("number")
def own_awareness() -> Value:
    """The NPC's awareness as a number: 0 unaware, 1 suspicious, 2 alert and 3 combat."""
    return Value("own_awareness", lambda npc: int(npc.awareness))


@word("place")
def home() -> Value:
    """The place where the NPC stood when its behaviour began."""
    return Value("home", lambda npc: npc.home)


@word("place")
def own_position() -> Value:
    """The place where the NPC stands now."""
    return Value("own_position", lambda npc: npc.position)


@word()
def dismiss(entry: Entry = None) -> Node:
    """Counts an entry, or all entries, as dealt with.

    Words such as `heard` and `hostile` skip a dismissed entry until it is perceived again. What is
    in sight is never skipped. It succeeds at once.

    Args:
        entry: The entry to dismiss. If it is left out, all entries are dismissed.
    """
    which = getter(entry)

    def act(npc: NPCEntity) -> None:
        if entry is None:
            npc.dismiss()
        elif found := which(npc):
            npc.dismiss(found)

    return instant(act).named("dismiss")


class _ChooseTarget(Action):
    _prominence, _is_reaction = Prominence.BOOKKEEPING, True

    def __init__(self, into: str, weights: dict[str, Any], types: Mapping[str, Any]) -> None:
        self.name, self.into = "choose_target", into
        self.weights = {name: amount(each, name, -math.inf) for name, each in weights.items()}
        self.types = {name: amount(each, name, -math.inf) for name, each in types.items()}

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        entries = [e for e in npc.leads if e.is_hostile and e.is_about_a_character]
        blows = [e for e in entries if e.sense == "damage" and not e.is_reported]
        last_blow = min(blows, key=lambda entry: entry.age, default=None)
        before = getattr(npc.blackboard.get(self.into), "subject", None)
        seen = {e.subject: e for e in entries if e.sense == "sight"}
        scored = []
        for subject in dict.fromkeys(entry.subject for entry in entries):
            looks = seen.get(subject) or next(e for e in entries if e.subject == subject)
            entry = npc.latest(looks) or looks
            measures = {
                "nearness": 1 / (1 + npc.position.distance_to(entry.position) / HALF_NEARNESS),
                "threat": looks.threat,
                "weakness": 1 - looks.health,
                "revenge": bool(last_blow and last_blow.subject == subject),
                "loyalty": subject == before,
            }
            parts = {name: self.weights[name](npc) * each for name, each in measures.items()}
            parts["type"] = self.types[entry.faction](npc) if entry.faction in self.types else 0
            scored.append((sum(parts.values()), entry, parts))
        if not scored:
            npc.blackboard[self.into], memo["why"] = None, "it knows of no hostile"
            return FAILURE
        scored.sort(key=lambda each: -each[0])
        if scored[0][1].subject != before:
            npc.blackboard[self.into] = scored[0][1]
            accounts = [(str(entry), _account(score, parts)) for score, entry, parts in scored]
            npc.explain(self.name, *accounts[0], accounts[1:])
        return SUCCESS


def _account(score: float, parts: dict[str, float]) -> str:
    return f"score {score:.2f}: " + ", ".join(f"{k} {v:.2f}" for k, v in parts.items() if v)


@word()
def choose_target(
    into: Key = "target",
    nearness: Number = 1,
    threat: Number = 0,
    weakness: Number = 0,
    revenge: Number = 0,
    types: Mapping[Faction, Number] | None = None,
    loyalty: Number = 0.1,
) -> Node:
    """Chooses among the hostiles that the NPC knows of, and writes the best to the blackboard.

    Each is scored by a weighted sum. It succeeds at once, or fails and clears the key if the NPC
    knows of no hostile.

    Args:
        into: The blackboard key to which the chosen hostile's entry is written.
        nearness: The weight of being near. The measure is 1 / (1 + metres / 10), so 1 at 0 metres
            and 0.5 at 10 metres.
        threat: The weight of the hostile's threat: how dangerous it looks, where light infantry is
            1.
        weakness: The weight of the share of health that the hostile has lost.
        revenge: The score that is added for the hostile that hit the NPC last.
        types: The score that is added for each faction, by the faction's name.
        loyalty: The score that is added for the present target, so that the choice does not
            flicker.
    """
    weights = {"nearness": nearness, "threat": threat, "weakness": weakness, "revenge": revenge}
    return _ChooseTarget(into, {**weights, "loyalty": loyalty}, types or {})
