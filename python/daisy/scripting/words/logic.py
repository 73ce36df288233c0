"""Blackboards, comparisons and events. A blackboard holds named values that a behaviour shares with
game code. Each NPC has one, and so has each squad."""

from typing import Any

from daisy.decision.inputs import Inputs, depends_on
from daisy.decision.nodes import FAILURE, Condition, Node, as_test, inaction, instant
from daisy.decision.origins import DefinitionError, suggest
from daisy.decision.traits import Endings, Odds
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
    """A value on the NPC's own blackboard.

    It is missing if the key is not set. An entry is kept up to date, and is missing once it is
    forgotten.

    Args:
        key: The blackboard key to read.
    """
    return Value(
        key, depends_on(lambda npc: _fresh(npc, npc.blackboard.get(key)), Inputs.KNOWLEDGE)
    )


@word("value")
def squad_board(key: Key) -> Value:
    """A value on the blackboard that the NPC's squad shares.

    It is missing if the key is not set. An entry is kept up to date, and is missing once it is
    forgotten.

    Args:
        key: The key of the squad's blackboard to read.
    """
    return Value(
        key, depends_on(lambda npc: _fresh(npc, npc.squad_blackboard.get(key)), Inputs.KNOWLEDGE)
    )


@word("number")
def between(low: Number, high: Number) -> Value:
    """A random number, drawn anew each time that it is read.

    Args:
        low: The smallest number that can be drawn.
        high: The largest number that can be drawn.
    """
    least, most = getter(low), getter(high)
    return Value("a random number", lambda npc: npc.random(least(npc), most(npc)))


@word()
def remember(key: Key, value: Anything = True, squad: bool = False) -> Node:
    """Writes a value to the NPC's blackboard, or to the squad's.

    It succeeds at once.

    Args:
        key: The blackboard key to write.
        value: The value to write. A missing value removes the key.
        squad: Whether to write to the squad's blackboard in place of the NPC's own.
    """
    read = getter(value)

    def write(npc: NPCEntity) -> None:
        (npc.squad_blackboard if squad else npc.blackboard)[key] = read(npc)

    return instant(write).named(f"remember {key}")


@word()
def erase(key: Key, squad: bool = False) -> Node:
    """Removes a key from the NPC's blackboard, or from the squad's.

    It succeeds at once, also if the key was not set.

    Args:
        key: The blackboard key to remove.
        squad: Whether to remove it from the squad's blackboard in place of the NPC's own.
    """
    return remember(key, None, squad).named(f"erase {key}")


@word("condition")
def is_set(value: Anything) -> Condition:
    """Holds if a value is true, a number other than 0, or anything else that is not empty.

    It fails if the value is missing, false, 0 or empty.

    Args:
        value: The value to test, such as a `board` key or an exported field.
    """
    _refuse_text(value, "is_set")
    return Condition(value)


@word("condition")
def compare(
    value: Anything, above: Number = None, below: Number = None, equals: Anything = None
) -> Condition:
    """Holds if a value passes each of the tests that are given.

    Give at least one test. It fails if the value, or one that it is compared with, is missing.

    Args:
        value: The value to test, such as `own_health`.
        above: The value must be greater than this number.
        below: The value must be less than this number.
        equals: The value must be equal to this.
    """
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
    return Condition(depends_on(passes, read, *tests.values()), f"{name_of(value)} {bounds}")


@word("condition")
def all_of(*conditions: Test) -> Condition:
    """Holds if all of its conditions hold.

    It fails at the first that does not.

    Args:
        conditions: The conditions to test, in order.
    """
    tests = [as_test(each) for each in conditions]
    name = " and ".join(test.name for test in tests)
    return Condition(
        depends_on(lambda npc: all(test(npc) for test in tests), *(each.read for each in tests)),
        f"({name})",
    )


@word("condition")
def any_of(*conditions: Test) -> Condition:
    """Holds if at least one of its conditions holds.

    It fails if none does.

    Args:
        conditions: The conditions to test, in order.
    """
    tests = [as_test(each) for each in conditions]
    name = " or ".join(test.name for test in tests)
    return Condition(
        depends_on(lambda npc: any(test(npc) for test in tests), *(each.read for each in tests)),
        f"({name})",
    )


@word("condition")
def chance(probability: Number) -> Condition:
    """Holds by chance.

    It is drawn anew each time that it is tested, so under a selector or a transition it soon holds.

    Args:
        probability: The chance that it holds in one test, from 0 for never to 1 for always.
    """
    odds = amount(probability, "probability")
    return Condition(lambda npc: npc.random() < odds(npc), f"chance {name_of(probability)}")


@word("condition")
def received(event: Event) -> Condition:
    """Holds at the moment when the NPC handles an event.

    Each event has one step of the behaviour, in the order of arrival. At all other times it fails.

    Args:
        event: The name of the event, as it is given to `send_event`.
    """
    return Condition(depends_on(lambda npc: event in npc.events), f"received {event}")


@word()
def send_event(event: Event) -> Node:
    """Sends an event to the NPC itself, for a transition or `received`.

    It succeeds at once. The NPC gets the event when it next thinks.

    Args:
        event: The name of the event to send.
    """
    return instant(lambda npc: npc.send_event(event)).named(f"send {event}")


@word()
def idle() -> Node:
    """Does nothing, and gives no order.

    It keeps running until it is interrupted.
    """
    return inaction()


@word()
def succeed() -> Node:
    """Does nothing, and succeeds at once."""
    return instant(lambda _: None).named("succeed")


@word()
def fail() -> Node:
    """Does nothing, and fails at once."""
    return instant(lambda _: FAILURE, endings=Endings(success=Odds.NEVER)).named("fail")
