"""Moving the places that an NPC's scripts hold along with the deck that it stands on.

Godot does that for homes and routes, and for the order in progress between two rounds.
"""

from typing import Any

import numpy as np

from daisy.decision.vector import Vector3
from daisy.perception import moving_decks
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import NOBODY, Shifts
from daisy.scripting.host import ScriptHost
from daisy.scripting.order_lifecycle import Aim
from daisy.scripting.scripts import NPCEntity


def shift_places(host: ScriptHost, frame: Frame) -> None:
    """Runs before the frame's positions are taken in, so positions match the decks' old places."""
    if len(frame.shifts.centre) and host.npcs:
        decks = moving_decks.decks_under(frame.shifts, host.world.senses.perceivers.position)
        for row in (decks != NOBODY).nonzero()[0].tolist():
            if row in host.npcs:
                host.schedule.changed.add(row)
                _Deck(frame.shifts, decks[row : row + 1]).carry(host.npcs[row])


class _Deck:
    def __init__(self, shifts: Shifts, own: Any) -> None:
        self._shifts, self._own = shifts, own

    def carry(self, npc: NPCEntity) -> None:
        state = npc._script_state
        state.spot, state.settled = self._moved(state.spot), self._moved(state.settled)
        if order := state.order:
            vars(order).update(place=self._moved(order.place), facing=self._turned(order.facing))
            goal, gaze = (aim and Aim(*aim) for aim in state.aims)
            is_fixed = isinstance(order._places[1], Vector3) and order.fire_at is None
            state.aims = [
                goal and goal._replace(point=self._moved(goal.point)),
                gaze and gaze._replace(point=order.facing if is_fixed else self._moved(gaze.point)),
            ]
        for key in getattr(npc._commander, "_place_keys", ()):
            if key in state.board:
                state.board[key] = self._moved(state.board[key])
                npc._script_host.outbox.rewritten.setdefault(state.row, {})[key] = None

    def _moved(self, value: Any) -> Any:
        """Moves each point in the value with the deck that it lies on, if any."""
        if type(value) is list:
            return [self._moved(each) for each in value]
        if not isinstance(value, Vector3):
            return value
        point = np.array([value])
        decks = moving_decks.decks_under(self._shifts, point)
        if decks[0] == NOBODY:
            return value
        return Vector3(*moving_decks.moved(self._shifts, decks, point)[0].tolist())

    def _turned(self, facing: Any) -> Any:
        """A point to face stands for a direction, so it goes with the NPC however far off it is."""
        if not isinstance(facing, Vector3):
            return facing
        return Vector3(*moving_decks.moved(self._shifts, self._own, np.array([facing]))[0].tolist())
