"""Fits a snapshot by 0.1.0 to today's roles.

A snapshot holds each behaviour's memory by the index of its nodes, and no outline. The outlines of
the roles that have changed since are in `first_release_roles.json`.
"""

import json
from functools import cache
from importlib.resources import files

from daisy import roles
from daisy.decision.runner import Behaviour
from daisy.decision.state_migration import Sketch, StateMigration, outline
from daisy.scripting.host import ScriptHost


def adopt(host: ScriptHost) -> None:
    host.queries.is_first_release = True
    migrations: dict[Behaviour, StateMigration | None] = {}
    for npc in host.npcs.values():
        if not (runner := npc._runner):
            continue
        if runner.behaviour not in migrations:
            now = outline(runner.behaviour)
            then = _as_released(now)
            migrations[runner.behaviour] = (
                StateMigration(then, runner.behaviour) if then != now else None
            )
        if migration := migrations[runner.behaviour]:
            runner.memory = migration.carry(runner.memory, keeps_queries=True)
            runner.notes = {}
            if (order := npc._script_state.order) and order._giver >= 0:
                vars(order)["_giver"] = migration.slot_for(order._giver) or 0


def _as_released(sketches: list[Sketch]) -> list[Sketch]:
    """Puts each role's old outline in place of today's, wherever a behaviour holds that role's."""
    for now, then in _changed_roles():
        for at in reversed(range(len(sketches))):
            if sketches[at : at + len(now)] == _moved(now, 0, at):
                others = _moved(sketches, at + 1, len(then) - len(now))
                sketches = [*others[:at], *_moved(then, 0, at), *others[at + len(now) :]]
    return sketches


def _moved(sketches: list[Sketch], first: int, by: int) -> list[Sketch]:
    """Adds `by` to each index from `first` up."""
    return [
        each._replace(children=[child + by * (child >= first) for child in each.children])
        for each in sketches
    ]


@cache
def _changed_roles() -> list[tuple[list[Sketch], list[Sketch]]]:
    stored = json.loads(files(__package__).joinpath("first_release_roles.json").read_bytes())
    return [
        (outline(Behaviour(getattr(roles, name).behaviour)), [Sketch(*each) for each in sketches])
        for name, sketches in stored.items()
    ]
