"""Turns NPCs' heads, and with them their vision cones, toward a point or from side to side."""

import numpy as np

from daisy.protocol.columns import Floats, Ints
from daisy.protocol.enums import Tier
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import ROUND, HeadTurns
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Perceivers
from daisy.world.state import World

GLANCES = np.array([0, 0, 0, 1, 1, 0, 0, -1, -1])
"""One cycle of glances, in steps of `GLANCE_STEP`: 1 is to the left, and -1 to the right."""

GLANCE_STEP = 0.55
"""Seconds."""

LEAST_TURN = 3.0
"""Degrees by which a point must have moved round for the head to follow it."""


def turn_heads(world: World, frame: Frame, out: ReplyBuilder) -> None:
    if 0 not in frame.rounds.page:
        return
    perceivers = world.senses.perceivers
    is_turned = (perceivers.look_angle != 0) | (perceivers.look_goal != 0)
    has_reason = (perceivers.glance_angle > 0) & (perceivers.tier < Tier.LOW.value)
    has_reason |= np.isfinite(perceivers.look_point[:, 0])
    rows = ((is_turned | has_reason) & perceivers.running).nonzero()[0]
    if not len(rows):
        return
    angle, goal = perceivers.look_angle[rows], perceivers.look_goal[rows]
    step = perceivers.head_turn_speed[rows] * ROUND
    perceivers.look_angle[rows] = angle + np.clip(goal - angle, -step, step)
    wanted = _wanted_angles(world, rows)
    turns = (np.abs(wanted - goal) > LEAST_TURN * (wanted != 0)).nonzero()[0]
    rows, wanted = rows[turns], wanted[turns]
    perceivers.look_goal[rows] = wanted
    out.add(head_turns=HeadTurns(rows, perceivers.life[rows], wanted))


def fronts(perceivers: Perceivers, rows: Ints) -> Floats:
    """The level direction in which each row looks."""
    front = perceivers.front.take(rows, 0)
    if perceivers.look_angle.any():
        turn = np.radians(perceivers.look_angle[rows])
        cos, sin, x, z = np.cos(turn), np.sin(turn), front[:, 0].copy(), front[:, 2].copy()
        front[:, 0], front[:, 2] = x * cos + z * sin, z * cos - x * sin
    return front


def aheads(perceivers: Perceivers, rows: Ints) -> Floats:
    """Like `fronts`, for rows that are tilted. The head turns about the body's own up."""
    ahead, turn = perceivers.ahead[rows], np.radians(perceivers.look_angle[rows])[:, None]
    if not turn.any():
        return ahead
    turned: Floats = ahead * np.cos(turn) + np.cross(perceivers.up[rows], ahead) * np.sin(turn)
    return turned


def _wanted_angles(world: World, rows: Ints) -> Floats:
    perceivers = world.senses.perceivers
    clock = perceivers.clock[rows]
    steps = ((clock + perceivers.glance_phase[rows]) / GLANCE_STEP).astype(np.int64)
    glances = (world.npcs.route[rows] != 0) | (clock < perceivers.watchful_until[rows])
    glances &= perceivers.tier[rows] < Tier.LOW.value
    wanted = perceivers.glance_angle[rows] * GLANCES[steps % len(GLANCES)] * glances
    has_point = np.isfinite(perceivers.look_point[rows, 0]) & perceivers.is_placed[rows]
    if len(at := has_point.nonzero()[0]):
        x, _, z = (perceivers.look_point[rows[at]] - perceivers.position[rows[at]]).T
        front = perceivers.front[rows[at]].T
        wanted[at] = np.degrees(
            np.arctan2(x * front[2] - z * front[0], x * front[0] + z * front[2])
        )
    most = perceivers.max_look_angle[rows] * perceivers.is_sensing[rows]
    angles: Floats = np.clip(wanted, -most, most)
    return angles
