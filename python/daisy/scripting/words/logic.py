"""Blackboards, comparisons and events."""

from typing import Any

from daisy.decision.nodes import FAILURE, Action, Condition, Node, action, as_test
from daisy.decision.origins import DefinitionError, suggest
from daisy.decision.words import (
    GIVES,
    Anything,
    Event,
    Key,
    Number,
    Test,
    Value,
    amount,
    getter,
    name_of,
    word,
)
from daisy.scripting import order_lifecycle
from daisy.scripting.orders import BY_COMMANDER
from daisy.scripting.script_types import Knowledge
from daisy.scripting.scripts import NPCEntity


def _fresh(npc: NPCEntity, value: Any) -> Any:
    if not isinstance(value, Knowledge):
        return value
    # The Commander may have written down a report that this NPC never got.
    return npc.latest(value) or order_lifecycle.latest(
        npc._script_host, npc._script_state, value, BY_COMMANDER
    )


def _refuse_text(value: Any, word: str) -> None:
    if isinstance(value, str):
        close = suggest(value, [name for name, gives in GIVES.items() if gives == "number"])
        fix = close if close.startswith("Did") else f"For the blackboard, use board with {value}."
        raise DefinitionError(f"{word} was given the fixed text '{value}'. {fix}")


@word("value")
def board(key: Key) -> Value:
    """A value on the NPC's blackboard. An entry is kept current until it is forgotten."""
    return Value(key, lambda npc: _fresh(npc, npc.blackboard.get(key)))


@word("value")
def squad_board(key: Key) -> Value:
    """A value on the squad's blackboard."""
    return Value(key, lambda npc: _fresh(npc, npc.squad_blackboard.get(key)))


@word("number")
def between(low: Number, high: Number) -> Value:
    """A random number, drawn anew each time that it is read."""
    least, most = getter(low), getter(high)
    return Value("a random number", lambda npc: npc.random(least(npc), most(npc)))


@word()
def remember(key: Key, value: Anything = True, squad: bool = False) -> Node:
    """Writes to the NPC's blackboard, or to the squad's."""
    read = getter(value)

    def write(npc: NPCEntity) -> None:
        (npc.squad_blackboard if squad else npc.blackboard)[key] = read(npc)

    return action(write).named(f"remember {key}")


@word()
def erase(key: Key, squad: bool = False) -> Node:
    """Removes a key from the NPC's blackboard, or from the squad's."""
    return remember(key, None, squad).named(f"erase {key}")


@word("condition")
def is_set(value: Anything) -> Condition:
    """Holds if the value is true, a number other than 0, or anything else that is not empty."""
    _refuse_text(value, "is_set")
    return Condition(value)


@word("condition")
def compare(
    value: Anything, above: Number = None, below: Number = None, equals: Anything = None
) -> Condition:
    """Holds if the value passes each test that is named. A missing value passes none."""
    named = {">": above, "<": below, "=": equals}
    tests = {sign: getter(other) for sign, other in named.items() if other is not None}
    if not tests:
        raise DefinitionError(
            "compare has nothing to compare with. Give it above, below or equals."
        )
    if above is not None or below is not None:
        _refuse_text(value, "compare")
    read = getter(value)

    def passes(npc: NPCEntity) -> bool:
        found = read(npc)
        others = {sign: other(npc) for sign, other in tests.items()}
        if found is None or None in others.values():
            return False
        return (
            (">" not in others or found > others[">"])
            and ("<" not in others or found < others["<"])
            and ("=" not in others or found == others["="])
        )

    bounds = " and ".join(f"{sign} {name_of(named[sign])}" for sign in tests)
    return Condition(passes, f"{name_of(value)} {bounds}")


@word("condition")
def all_of(*conditions: Test) -> Condition:
    """Holds if all of the conditions hold."""
    tests = [as_test(each) for each in conditions]
    name = " and ".join(test.name for test in tests)
    return Condition(lambda npc: all(test(npc) for test in tests), f"({name})")


@word("condition")
def any_of(*conditions: Test) -> Condition:
    """Holds if at least one of the conditions holds."""
    tests = [as_test(each) for each in conditions]
    name = " or ".join(test.name for test in tests)
    return Condition(lambda npc: any(test(npc) for test in tests), f"({name})")


@word("condition")
def chance(probability: Number) -> Condition:
    """Holds by chance, from 0 to 1, each time that it is tested."""
    odds = amount(probability, "probability")
    return Condition(lambda npc: npc.random() < odds(npc), f"chance {name_of(probability)}")


@word("condition")
def received(event: Event) -> Condition:
    """Holds during that event's turn. Each event has one turn, in the order of arrival."""
    return Condition(lambda npc: event in npc.events, f"received {event}")


@word()
def send_event(event: Event) -> Node:
    """Sends the NPC an event, which it gets when it next thinks."""
    return action(lambda npc: npc.send_event(event)).named(f"send {event}")


@word()
def idle() -> Node:
    """Runs for ever, and gives no order."""
    return Action().named("idle")


@word()
def succeed() -> Node:
    """Succeeds at once."""
    return action(lambda _: None).named("succeed")


@word()
def fail() -> Node:
    """Fails at once."""
    return action(lambda _: FAILURE).named("fail")
