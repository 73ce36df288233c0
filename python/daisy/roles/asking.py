"""A base for the roles' actions that ask Godot for paths or rays."""

from typing import Any

from daisy import Action, Memo, NPCEntity, Status, Vector3


class Asking(Action):
    """An action that keeps one ticket for a query of Godot in `memo["ticket"]`."""

    _asks_godot = True

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        npc._script_host.queries.drop(memo.get("ticket"))

    def ask_ways(self, npc: NPCEntity, memo: Memo, start: Vector3, goals: list[Vector3]) -> None:
        memo["ticket"] = npc._script_host.queries.ask_ways(npc._script_state.row, start, goals)

    def ask_lines(self, npc: NPCEntity, memo: Memo, lines: list[tuple[Vector3, Vector3]]) -> None:
        memo["ticket"] = npc._script_host.queries.ask_lines(npc._script_state.row, lines)

    def collect(self, npc: NPCEntity, memo: Memo) -> list[Any] | None:
        """Returns the answers once they have come."""
        answers = npc._script_host.queries.collect(memo["ticket"]) if "ticket" in memo else None
        if answers is not None:
            del memo["ticket"]
        return answers
