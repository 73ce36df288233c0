"""What allies share out among themselves: places, and a squad's tokens.

Allies know each other's state, so a claim needs no report. It ends when its holder falls.
"""

import math
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from daisy.decision.nodes import FAILURE, RUNNING, Node, Run, Status, as_node
from daisy.decision.runner import Behaviour
from daisy.decision.vector import Vector3
from daisy.decision.words import amount, getter
from daisy.perception import factions
from daisy.scripting.context import Context, ScriptContext
from daisy.scripting.hosted import HostedNpc, HostedScript

FARTHEST = 150.0
"""Metres from an NPC beyond which others' claims are not looked at."""

Npc = TypeVar("Npc", bound=HostedNpc)

_token_slots: WeakKeyDictionary[Behaviour, list[int]] = WeakKeyDictionary()


class Token(Node):
    """Runs its child while it holds a token.

    The node's memory is the token's name and subject, so an NPC holds the token for as long as the
    node is running.
    """

    def __init__(self, token: str, child: Any, most: Any, on: Any) -> None:
        self.children = (as_node(child),)
        self.name, self.token = self.children[0].name, token
        self.most, self.on = amount(most, "most"), getter(on)

    def _step(self, run: Run) -> Status:
        about = subject_of(self.on(run.actor))
        if run.memory[self._slot] != [self.token, about]:
            holding = holders(run.actor._script_host, run.actor, self.token, about)
            others = [npc for npc in holding if npc is not run.actor]
            if len(others) >= self.most(run.actor):
                self._halt(run)
                names = ", ".join(npc.name for npc in others[:4])
                run.cause = f"no {self.token} token is free" + (f": {names}" if names else "")
                return FAILURE
            run.memory[self._slot] = [self.token, about]
        status = self.children[0]._step(run)
        if status is not RUNNING:
            run.memory[self._slot] = None
        return status


def holders(
    host: ScriptContext[Npc, HostedScript], npc: Npc, token: str, on: Any = None
) -> list[Npc]:
    if npc._commander is None or npc._runner is None:
        return []
    behaviour, about = npc._runner.behaviour, subject_of(on)
    if behaviour not in _token_slots:
        _token_slots[behaviour] = [n._slot for n in behaviour.nodes if isinstance(n, Token)]
    nodes = behaviour.nodes
    slots = [s for s in _token_slots[behaviour] if getattr(nodes[s // 2], "token", "") == token]
    found = []
    for row in npc._commander._script_state.squad:
        other = host.npcs[row]
        for slot in slots:
            held = other._runner and other._runner.memory[slot]
            if held and (about is None or held[1] == about):
                found.append(other)
                break
    return found


def are_free(host: Context, row: int, points: list[Vector3], radius: float) -> list[bool]:
    """Returns whether each point is clear of allies' claims.

    Two claims clash within the smaller of their radii.
    """
    perceivers = host.world.senses.perceivers
    near = (abs(perceivers.position - perceivers.position[row]).max(axis=1) < FARTHEST).nonzero()[0]
    regard = factions.regard(
        host.world.senses.relations, perceivers.faction[[row]], perceivers.faction[near]
    )
    states = (host.states.get(each) for each in near[regard == factions.ALLIED].tolist())
    spots = [state.spot for state in states if state and state.spot and state.row != row]
    if not (spots and points):
        return [True] * len(points)
    # Only the claims among the points can clash, and in a battle those are few.
    span = max(map(points[0].distance_to, points)) + radius
    close = [(at, min(radius, r)) for at, r in spots if math.dist(at, points[0]) < span]
    return [not any(math.dist(at, spot) < r for spot, r in close) for at in points]


def subject_of(value: Any) -> Any:
    """An entry, an NPC and its node all stand for the same character."""
    return getattr(value, "subject", None) or getattr(value, "node", value)
