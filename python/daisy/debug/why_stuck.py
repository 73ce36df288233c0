"""Why an order failed. The evidence is taken at once, since the next order overwrites it."""

import math
from typing import NamedTuple

from daisy.brain import geometry, order_kinds, routing
from daisy.debug import why_doors, wording
from daisy.protocol.enums import Event, OrderFlag
from daisy.protocol.frames import Frame
from daisy.scripting.host import ScriptHost


class Failure(NamedTuple):
    life: int
    time: float  # on the NPC's own clock
    order: int
    title: str
    reason: str  # as the signal order_stuck has it
    account: str


CANNOT_TURN = "it could not turn to face its target"

ACCOUNTS = {
    "target_lost": "its target is gone, or it no longer knows where that is",
    "invalid_position": "its own position is not finite, or its body is not in the tree",
    "interrupted": "it was hurt or moved out of reach while it worked or wound up",
    "out_of_range": "its target is too far or too near for the weapon",
    "no_line_of_fire": "a wall or an ally is in the way, or an ally is within the blast",
    "no_ammo": "the weapon is empty, and it has nothing to reload with",
    "no_weapon": "it has no such weapon in its Weapons",
    "script_error": "its script raised an error",
}
"""The reasons for a failure that need no evidence, in plain words."""


def examine(host: ScriptHost, frame: Frame, row: int, event: Event) -> Failure:
    reason = event.name.lower()
    if event == Event.NO_PATH:
        account = _no_path(host, frame, row)
    elif event in why_doors.REASONS:
        account = why_doors.failure(host.world, row)
    elif event == Event.OUT_OF_RANGE:
        account = f"{ACCOUNTS[reason]}, at {host.world.fighters.metres[row]:.1f} m"
    else:
        account = ACCOUNTS.get(reason) or _blocked(host, row)
    return _failure(host, row, reason, account)


def confirm(
    host: ScriptHost, row: int, known: Failure | None, order: int, reason: str, obstacle: str
) -> Failure:
    """Godot's ledger has the last word, and knows what stood in the way."""
    if known is None or (known.order, known.reason) != (order, reason):
        return _failure(host, row, reason, ACCOUNTS.get(reason, "the game or a script said so"))
    return (
        known._replace(account=f"{obstacle} is in the way; {known.account}") if obstacle else known
    )


def _failure(host: ScriptHost, row: int, reason: str, account: str) -> Failure:
    life, order = host.world.senses.perceivers.life.item(row), host.world.npcs.order.item(row)
    return Failure(life, host.clock(row), order, wording.order_of(host, row), reason, account)


def _no_path(host: ScriptHost, frame: Frame, row: int) -> str:
    paths, npcs = frame.paths, host.world.npcs
    index = paths.row.tolist().index(row)
    end = int(paths.count[: index + 1].sum())
    points = frame.points.point[end - paths.count[index] : end].tolist()
    start = paths.start[index].tolist()
    if not points:
        return "there is no navmesh that it can use"
    if not routing.is_within_reach(points[0], start):
        return f"it stands {math.dist(points[0], start):.1f} m off the navmesh"
    if paths.walled_off[index]:
        return "a wall cuts it off from the navmesh, or from its target"
    goal = npcs.asked_goal[row].tolist()
    short, below = geometry.across(points[-1], goal), goal[1] - points[-1][1]
    gap = f"{short:.1f} m short"
    if short <= npcs.reach[row]:
        gap = f"{abs(below):.1f} m too {'low' if below > 0 else 'high'}"
    return f"the nearest that it can get is {wording.place(points[-1])}, {gap}"


def _blocked(host: ScriptHost, row: int) -> str:
    npcs = host.world.npcs
    stands = OrderFlag.MOVES not in order_kinds.flags_of(npcs.kind[row])
    if stands or (npcs.parked[row] and not npcs.stalled[row]):
        return CANNOT_TURN
    where = f"at {wording.place(npcs.position[row])}, with {npcs.left[row]:.1f} m to go"
    if npcs.held_up[row] >= npcs.crowd_patience[row]:
        return f"it waited {npcs.held_up[row]:.0f} s behind other NPCs {where}"
    return (
        f"it gained less than {npcs.stuck_distance[row]:g} m in {npcs.stuck_time[row]:g} s "
        f"{where}, and a new route did not help"
    )
