"""A base for the roles' actions that ask Godot for paths or rays."""

from typing import Any

from daisy import Action, Memo, NPCEntity, Status, Vector3


class Asking(Action):
    """An action with one query at a time. While that is open, its ticket is in `memo["ticket"]`."""

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        if self._is_open(npc, memo):
            npc._script_host.queries.drop(memo["ticket"])

    def ask_ways(self, npc: NPCEntity, memo: Memo, start: Vector3, goals: list[Vector3]) -> None:
        ticket = npc._script_host.queries.ask_ways(npc._script_state.row, start, goals)
        memo.update(ticket=ticket, binding=npc._script_state.binding)

    def ask_lines(self, npc: NPCEntity, memo: Memo, lines: list[tuple[Vector3, Vector3]]) -> None:
        ticket = npc._script_host.queries.ask_lines(npc._script_state.row, lines)
        memo.update(ticket=ticket, binding=npc._script_state.binding)

    def collect(self, npc: NPCEntity, memo: Memo) -> list[Any] | None:
        """Returns the answers once they have come. A query from before a load is forgotten."""
        is_open = self._is_open(npc, memo)
        answers = npc._script_host.queries.collect(memo["ticket"]) if is_open else None
        if answers is not None or not is_open:
            memo.pop("ticket", None)
        return answers

    def _is_open(self, npc: NPCEntity, memo: Memo) -> bool:
        state = npc._script_state
        return npc._script_host.queries.is_open(memo, state.row, state.binding)
