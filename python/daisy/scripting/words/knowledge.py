"""What an NPC knows, as values and conditions. Entries that it has dismissed do not count."""

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from daisy.decision.nodes import FAILURE, SUCCESS, Action, Condition, Memo, Node, Status, action
from daisy.decision.words import (
    Entry,
    Faction,
    Key,
    Number,
    Place,
    SoundKind,
    Value,
    amount,
    getter,
    name_of,
    one_of,
    word,
)
from daisy.perception.registry import SENSES
from daisy.protocol.enums import Awareness, Relation
from daisy.scripting.script_types import Knowledge
from daisy.scripting.scripts import NPCEntity

if TYPE_CHECKING:
    SenseName = str
else:  # a behaviour file's choices are checked against this annotation
    SenseName = Literal[("", *SENSES.names)]

HALF_NEARNESS = 10.0
"""Metres at which a target scores half as much for nearness as one at arm's length."""


def _best(name: str, fits: Callable[[Knowledge], Any], within: Any) -> Value:
    """Makes a value that is the most alarming entry that fits.

    Among equals it takes the nearest that is in sight, or else the latest.
    """
    oldest = amount(math.inf if within is None else within, "within")

    def read(npc: NPCEntity) -> Knowledge | None:
        found = [entry for entry in npc.leads if fits(entry) and entry.age <= oldest(npc)]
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

    return Value(name, read)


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
) -> Value:
    """The best entry that fits all that is named, at most `within` seconds old."""
    if sense:
        one_of(sense, "sense", *SENSES.names)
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

    return _best(" ".join(filter(None, ["known", relation, faction, kind, sense])), fits, within)


@word("entry")
def lead(within: Number = None) -> Value:
    """The most alarming entry of any sense."""
    return _best("lead", lambda entry: entry.alarm, within)


@word("entry")
def hostile(within: Number = None) -> Value:
    """A hostile that the NPC has seen, been hit by or been told of."""
    return _best("hostile", lambda e: e.is_hostile and e.subject and e.sense != "body", within)


@word("entry")
def sound(kind: SoundKind = "", within: Number = None) -> Value:
    """A sound, of one kind or any."""
    return _best(kind or "sound", lambda e: e.sense == "sound" and kind in ("", e.kind), within)


@word("entry")
def body(within: Number = None) -> Value:
    """A body, dead or unconscious."""
    return _best("body", lambda entry: entry.sense == "body", within)


@word("entry")
def attacker(within: Number = None) -> Value:
    """The entry for a blow that the NPC has taken itself."""
    return _best("attacker", lambda e: e.sense == "damage" and not e.is_reported, within)


@word("condition")
def sees_hostile(certain: bool = True) -> Condition:
    """Holds if a hostile is in sight, with a full meter. With `certain` off, a glimpse will do."""
    # A glimpse of someone who is known for certain is a certain entry, but not at full confidence.
    least = 1 if certain else 0

    def test(npc: NPCEntity) -> bool:
        return any(e.is_in_sight and e.is_hostile and e.confidence >= least for e in npc.knowledge)

    return Condition(test, "sees_hostile")


@word("condition")
def knows_hostile(within: Number = None) -> Condition:
    """Holds if there is a `hostile`."""
    return _exists("knows_hostile", hostile(within))


@word("condition")
def heard(kind: SoundKind = "", within: Number = None) -> Condition:
    """Holds if there is a `sound`."""
    return _exists(f"heard {kind}".strip(), sound(kind, within))


@word("condition")
def found_body(within: Number = None) -> Condition:
    """Holds if there is a `body`."""
    return _exists("found_body", body(within))


@word("condition")
def was_hurt(within: Number = None) -> Condition:
    """Holds if there is an `attacker`."""
    return _exists("was_hurt", attacker(within))


@word("condition")
def was_told(within: Number = None) -> Condition:
    """Holds if another NPC has reported something alarming to this one."""
    return _exists("was_told", _best("", lambda entry: entry.is_reported and entry.alarm, within))


@word("condition")
def is_aware(level: Literal["suspicious", "alert", "combat"] = "suspicious") -> Condition:
    """Holds if the NPC's awareness is at that level or above."""
    name = level.name.lower() if isinstance(level, Awareness) else level
    least = Awareness[one_of(name, "level", "suspicious", "alert", "combat").upper()]
    return Condition(lambda npc: npc.awareness >= least, f"is_aware {name}")


@word("condition")
def is_near(place: Place, distance: Number = 2) -> Condition:
    """Holds if the NPC is within that many metres of the place, as far as it knows."""
    metres, most = distance_to(place), amount(distance, "distance")

    def test(npc: NPCEntity) -> bool:
        found = metres.read(npc)
        return found is not None and found <= most(npc)

    return Condition(test, f"is_near {name_of(place)}")


@word("number")
def distance_to(place: Place) -> Value:
    """Metres to a place in a straight line. Missing if the NPC does not know where the place is."""
    where = getter(place)

    def read(npc: NPCEntity) -> float | None:
        point = npc.locate(where(npc))
        return point and npc.position.distance_to(point)

    return Value(f"distance to {name_of(place)}", read)


@word("number")
def figure_of(
    entry: Entry, figure: Literal["confidence", "age", "health", "threat", "amount"]
) -> Value:
    """One numeric field of an entry. Missing if the entry is missing."""
    one_of(figure, "figure", "confidence", "age", "health", "threat", "amount")
    which = getter(entry)
    return Value(f"{figure} of {name_of(entry)}", lambda npc: getattr(which(npc), figure, None))


@word("number")
def own_health() -> Value:
    """The NPC's `apparent_health`, from 0 to 1."""
    return Value("own_health", lambda npc: npc.health)


@word("number")
def own_awareness() -> Value:
    """The NPC's awareness, from 0 for unaware to 3 for combat."""
    return Value("own_awareness", lambda npc: int(npc.awareness))


@word("place")
def home() -> Value:
    """The place where the NPC began."""
    return Value("home", lambda npc: npc.home)


@word("place")
def own_position() -> Value:
    """The place where the NPC stands."""
    return Value("own_position", lambda npc: npc.position)


@word()
def dismiss(entry: Entry = None) -> Node:
    """Counts an entry, or all entries, as dealt with until they are perceived again."""
    which = getter(entry)

    def act(npc: NPCEntity) -> None:
        if entry is None:
            npc.dismiss()
        elif found := which(npc):
            npc.dismiss(found)

    return action(act).named("dismiss")


class _ChooseTarget(Action):
    def __init__(self, into: str, weights: dict[str, Any], types: Mapping[str, Any]) -> None:
        self.name, self.into = "choose_target", into
        self.weights = {name: amount(each, name, -math.inf) for name, each in weights.items()}
        self.types = {name: amount(each, name, -math.inf) for name, each in types.items()}

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        entries = [e for e in npc.leads if e.is_hostile and e.subject and e.sense != "body"]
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
    """Puts the hostile with the best weighted sum on the blackboard, or fails. `revenge` is for
    whoever hit it last, `types` adds a score by faction, and `loyalty` is for the present one."""
    weights = {"nearness": nearness, "threat": threat, "weakness": weakness, "revenge": revenge}
    return _ChooseTarget(into, {**weights, "loyalty": loyalty}, types or {})
