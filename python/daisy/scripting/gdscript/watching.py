"""Keeps an NPC's answers to its GDScript conditions up to date.

Godot is told once which conditions to watch, and with which settings. It then checks them by itself
and reports each change, so a thought reads the answers and asks nothing. A thought is put off, for
the two ticks of a round trip, only if an answer is missing or is about other settings.
"""

import json
import re
from collections.abc import Sequence
from typing import Any

from daisy.decision.nodes import Action
from daisy.protocol.messages import ToAddon
from daisy.scripting.context import Context
from daisy.scripting.gdscript.leaves import MissingSetting, Use
from daisy.scripting.script_state import ScriptState
from daisy.scripting.script_types import Knowledge
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.values import encode
from daisy.world.chance import Chance

MOST_WAITS = 3
"""Maximum number of round trips before one thought, if settings change during each."""

_FRACTION = re.compile(r"-?\d+\.\d+(e-?\d+)?")
_MISSING = ""  # the key of a condition that lacks a setting, and so does not hold


class Conditions:
    """The GDScript conditions of one behaviour. Those that are written alike count once."""

    def __init__(self, uses: Sequence[Use]) -> None:
        self.uses: list[Use] = []
        self.indices: dict[Use, int] = {}
        alike: dict[object, int] = {}
        for use in uses:
            key = repr((use.name, sorted(use.settings.items()))) if use.is_constant else use
            self.indices[use] = alike.setdefault(key, len(self.uses))
            if self.indices[use] == len(self.uses):
                self.uses.append(use)


class Watcher:
    """One NPC's side of the exchange. What outlasts a thought is in `ScriptState.watch`:

    - `ticket`: that of the last question, which Godot's answers repeat;
    - `asked`: for each condition, a key of the settings that Godot has;
    - `answers`: whether each holds, or None until Godot has answered the last question;
    - `before`: the last answers that Godot gave, to tell a change;
    - `waits`: how many questions the next thought has been put off for;
    - `held`: the slots of the nodes that have waited for an answer;
    - `is_due`: whether a thought waits for the answer.
    """

    def __init__(self, npc: NPCEntity, conditions: Conditions) -> None:
        self._npc, self._conditions = npc, conditions
        # These mean something only within a thought.
        self._at_start: list[str] = []
        self._answers: list[bool] = []
        self._raised: set[int] = set()
        self._passed: set[int] = set()

    def begin_thought(self) -> bool:
        """Returns whether the NPC may think now. If not, Godot's answer will wake it."""
        watch, uses = self._npc._script_state.watch, self._conditions.uses
        if watch and watch["answers"] is None:
            watch["is_due"] = True
            return False
        if not watch:
            watch.update(asked=[None] * len(uses), answers=None, before=[], waits=0, held=[])
        self._raised, self._passed, asked = set(), set(), watch["asked"]
        self._at_start = [
            asked[at] if use.is_constant and asked[at] is not None else self._key(at)
            for at, use in enumerate(uses)
        ]
        if self._at_start != asked and not watch["held"]:
            changed = [at for at, key in enumerate(self._at_start) if key != asked[at]]
            # A number that drifts, such as a distance, would be different after each wait.
            is_drift = all(_is_drift(asked[at], self._at_start[at]) for at in changed)
            if watch["waits"] < (1 if is_drift else MOST_WAITS):
                watch["waits"] += 1
                self._ask(changed, is_due=True)
                return False
        watch["waits"], self._answers = 0, watch["answers"]
        return True

    def end_thought(self) -> None:
        """A condition may read the blackboard, so a write makes every answer doubtful."""
        watch = self._npc._script_state.watch
        if watch and watch["answers"] is not None:
            watch["held"] = []
            if self._has_written():
                self._ask([], is_due=False)

    def is_ready(self, slot: int, indices: Sequence[int]) -> bool:
        """Returns whether the node in that slot may read those conditions.

        It has to wait if an earlier step of this thought has changed their settings. It also waits
        after a write to the blackboard, unless that would interrupt an action.
        """
        watch, uses = self._npc._script_state.watch, self._conditions.uses
        if watch["answers"] is not None and slot in watch["held"] and slot not in self._passed:
            self._passed.add(slot)
            return True
        changed = [
            at
            for at in indices
            if not uses[at].is_constant
            and self._key(at) not in (watch["asked"][at], self._at_start[at])
        ]
        is_waiting = watch["answers"] is None and slot in watch["held"]
        if not (changed or is_waiting or (self._has_written() and not self._is_acting())):
            return True
        watch["held"] += [slot] * (slot not in watch["held"])
        self._ask(changed, is_due=True)
        return False

    def answer_for(self, use: Use) -> bool | None:
        """Returns None for a condition that is not watched."""
        index = self._conditions.indices.get(use)
        if index is None or not self._answers:
            return None
        if index in self._raised:
            self._read(index)  # only now does a fault in a setting count
        return self._answers[index]

    def _ask(self, indices: Sequence[int], is_due: bool) -> None:
        npc, changes = self._npc, []
        host, watch = npc._script_host, npc._script_state.watch
        for index in indices:
            use, settings = self._conditions.uses[index], self._read_quietly(index)
            watch["asked"][index] = _key_of(settings)
            changes.append([index, use.leaf_for(npc).class_name, encode(settings), use.where(npc)])
        host.queries.last_ticket += 1
        watch.update(ticket=host.queries.last_ticket, answers=None, is_due=is_due)
        host.outbox.write(ToAddon.WATCH, npc._script_state, watch["ticket"], changes)

    def _key(self, index: int) -> str:
        return _key_of(self._read_quietly(index))

    def _read_quietly(self, index: int) -> dict[str, Any] | None:
        """The behaviour may be far from this condition, and its settings not yet readable."""
        try:
            return self._read(index)
        except Exception:
            self._raised.add(index)
            return None

    def _read(self, index: int) -> dict[str, Any] | None:
        """A random setting is the same each time, or it would need a round trip each time."""
        chance = self._npc._chance
        kept, chance.state = chance.state, Chance(self._npc._script_state.beat * 97 + index).state
        try:
            return self._conditions.uses[index].read(self._npc)
        except MissingSetting:
            return None
        finally:
            chance.state = kept

    def _has_written(self) -> bool:
        return self._npc._script_state.row in self._npc._script_host.outbox.rewritten

    def _is_acting(self) -> bool:
        runner = self._npc._runner
        assert runner
        actions = (node for node in runner.behaviour.nodes if isinstance(node, Action))
        return any(runner.memory[node._slot] is not None for node in actions)


def take_answers(host: Context, row: int, ticket: int, answers: list[bool]) -> None:
    watch = host.states[row].watch if row in host.states else {}
    if watch.get("ticket") == ticket:
        if watch["is_due"] or answers != watch["before"]:
            host.schedule.wake(row)
        watch.update(answers=answers, before=answers, is_due=False)


def stop(host: Context, state: ScriptState) -> None:
    """Drops the answers, so that the NPC's next thought asks afresh."""
    if state.watch:
        state.watch = {}
        host.outbox.write(ToAddon.WATCH, state, 0, [])


def _key_of(settings: dict[str, Any] | None) -> str:
    """An entry's age and confidence change all the time, and do not count."""
    if settings is None:
        return _MISSING
    values = [
        [each.id, each.position, each.is_in_sight] if isinstance(each, Knowledge) else each
        for each in settings.values()
    ]
    return json.dumps(encode(values))


def _is_drift(old: str | None, new: str) -> bool:
    return old is not None and _FRACTION.sub("", old) == _FRACTION.sub("", new)
