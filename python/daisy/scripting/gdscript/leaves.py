"""The nodes that stand for GDScript leaves in a behaviour."""

from enum import Enum
from typing import Any

from daisy.decision.nodes import FAILURE, RUNNING, SUCCESS, Condition, Memo, Node, Status
from daisy.decision.origins import DefinitionError, Problem, here, suggest
from daisy.decision.retries import Request
from daisy.decision.words import Getter, getter, spoken
from daisy.protocol.constants import LEAF_RETRY_TIME
from daisy.protocol.enums import LeafResult
from daisy.protocol.messages import ToAddon
from daisy.scripting.gdscript import catalogue
from daisy.scripting.gdscript.catalogue import Catalogue, Leaf
from daisy.scripting.script_types import Knowledge, SceneNode
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.values import encode, storable


class MissingSetting(Exception):
    """A setting has no value at the moment. The argument is its name."""


class Use:
    """One place where a behaviour names a leaf, with the settings that it gives there."""

    def __init__(self, name: str, is_condition: bool, settings: dict[str, Any]) -> None:
        if not isinstance(name, str):
            raise DefinitionError(f'Give the name of a leaf, such as "cast_spell", not {name!r}.')
        self.name, self.is_condition, self.origin = catalogue.word_for(name), is_condition, here()
        self.settings = {key: _given(each) for key, each in settings.items() if each is not None}
        self.is_constant = not any(map(_is_variable, self.settings.values()))
        self._getters = {key: _getter(each) for key, each in self.settings.items()}

    def check(self, leaves: Catalogue) -> None:
        """Raises DefinitionError unless the game has such a leaf, with such settings."""
        if fault := self._fault_in(leaves):
            raise DefinitionError(fault, self.origin)

    def leaf_for(self, npc: NPCEntity) -> Leaf:
        return catalogue.of(npc._script_host.library)[self.name]

    def read(self, npc: NPCEntity) -> dict[str, Any]:
        """Returns the settings' values for this NPC. Raises MissingSetting."""
        values, declared = {}, self.leaf_for(npc).settings
        for name, read in self._getters.items():
            value, kind = read(npc), declared[name].kind
            if kind == "vector" and isinstance(value, Knowledge | SceneNode | NPCEntity):
                value = npc.locate(value)  # which tells no more than the NPC knows
            elif kind == "node" and isinstance(value, Knowledge):
                value = value.subject
            if value is None:
                raise MissingSetting(name)
            values[name] = storable(_given(value), f"The setting {name} of {self.name}")
        return values

    def where(self, npc: NPCEntity) -> str:
        """Returns the file and line, as the beginning of a message."""
        return npc._script_host.library.say(Problem(self.origin, ""))

    def _fault_in(self, leaves: Catalogue) -> str:
        leaf, sort = leaves.get(self.name), "condition" if self.is_condition else "action"
        if leaf is None:
            known = [
                name for name, each in leaves.items() if each.is_condition == self.is_condition
            ]
            fix = f"Write a script with a class_name that extends Daisy{sort.title()}."
            hint = suggest(self.name, known) if known else fix
            return f"The game has no GDScript {sort} '{self.name}'. {hint}"
        if leaf.problem:
            return f"{self.name} cannot be used. {leaf.problem}"
        if leaf.is_condition != self.is_condition:
            other = "condition" if leaf.is_condition else "action"
            return f"{self.name} is not a GDScript {sort}. Use gdscript_{other} for it."
        for name, value in self.settings.items():
            if name not in leaf.settings:
                return f"{self.name} has no setting '{name}'. {suggest(name, leaf.settings)}"
            if not callable(value) and (fault := leaf.settings[name].fault_of(value)):
                return fault
        return ""


class GDScriptAction(Request):
    """Godot runs the action from its enter to its exit. This waits for the result."""

    def __init__(self, use: Use) -> None:
        self.use, self.name = use, use.name

    def enter(self, npc: NPCEntity, memo: Memo) -> None:
        host, state, use = npc._script_host, npc._script_state, self.use
        retry_at, why = state.leaf_faults.get(self._slot, (0.0, ""))
        if npc.time < retry_at:
            memo["why"] = why
            return
        try:
            settings = encode(use.read(npc))
        except MissingSetting as missing:
            memo["why"] = f"its {missing} is missing"
            return
        memo["ticket"] = ticket = host.queries.begin(state.row, 1)
        memo["order_before"] = int(host.world.npcs.order[state.row])
        host.last_number += 1  # its orders carry this number, so they do not count as the game's
        parts = self._slot, use.leaf_for(npc).class_name, settings, use.where(npc)
        host.outbox.write(ToAddon.ENTER_LEAF, state, ticket, host.last_number, *parts)

    def _is_undecided(self, npc: NPCEntity, memo: Memo, seconds: float) -> bool:
        """An action that has given an order has begun."""
        state = npc._script_state
        order = npc._script_host.world.npcs.order[state.row]
        has_ordered = state.order is None and order != memo["order_before"]
        return not has_ordered and super()._is_undecided(npc, memo, seconds)

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        if "ticket" not in memo:
            return FAILURE
        answers = npc._script_host.queries.collect(memo["ticket"])
        if answers is None:
            return RUNNING
        result, why = answers[0]
        if result == LeafResult.INTERRUPTED:  # by something that was over before a frame told of it
            memo.clear()
            self.enter(npc, memo)
            return self.tick(npc, memo)
        if result == LeafResult.FAULT:
            npc._script_state.leaf_faults[self._slot] = [npc.time + LEAF_RETRY_TIME, why]
        if why:
            memo["why"] = why
        return SUCCESS if result == LeafResult.SUCCESS else FAILURE

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        if npc._script_host.queries.drop(memo.get("ticket")):
            npc._script_host.outbox.write(ToAddon.EXIT_LEAF, npc._script_state, memo["ticket"])


class GDScriptCondition(Condition):
    """Reads the answer that Godot last gave. `watching.py` keeps that up to date."""

    def __init__(self, use: Use) -> None:
        self.use = use
        super().__init__(self._holds, use.name)

    def _holds(self, npc: NPCEntity) -> bool:
        watcher = getattr(npc._runner, "watcher", None)
        answer: bool | None = watcher and watcher.answer_for(self.use)
        if answer is None:
            raise DefinitionError(
                f"Godot has not been asked about {self.use.name}, which only a function names. "
                "Put it in the behaviour itself, and combine it with all_of, any_of or invert.",
                self.use.origin,
            )
        return answer


def gdscript_action(name: str, /, **settings: Any) -> Node:
    """Returns a behaviour that runs an action which the game has written in GDScript, as a
    `DaisyAction`.

    `name` is "cast_spell" for the class `CastSpell`. Each setting is one of that class's exported
    variables, and is a constant or a function of the NPC, such as `board("mana")` or a field.
    """
    return GDScriptAction(Use(name, False, settings))


def gdscript_condition(name: str, /, **settings: Any) -> Condition:
    """Returns a condition that the game has written in GDScript, as a `DaisyCondition`.

    `name` is "has_mana" for the class `HasMana`. Each setting is one of that class's exported
    variables, and is a constant or a function of the NPC.
    """
    return GDScriptCondition(Use(name, True, settings))


def _given(value: Any) -> Any:
    return value.name.lower() if isinstance(value, Enum) else spoken(value)


def _is_variable(value: Any) -> bool:
    return any(map(_is_variable, value)) if type(value) is list else callable(value)


def _getter(value: Any) -> Getter:
    if type(value) is not list:
        return getter(value)
    getters = [_getter(each) for each in value]
    return lambda npc: [read(npc) for read in getters]
