"""Walking a route over and over."""

from typing import Annotated, Any

from daisy.decision.inputs import Inputs, inputs_of
from daisy.decision.nodes import FAILURE, Memo, Node, Status
from daisy.decision.traits import Endings, Odds
from daisy.decision.words import Flag, Number, amount, getter, word
from daisy.protocol.enums import Outcome, Pace
from daisy.scripting import duties, orders, patrol_spacing
from daisy.scripting.orders import Order
from daisy.scripting.patrol_spacing import Timetable
from daisy.scripting.script_types import SceneNode, Stop
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.words.looking import free_head, turn_head
from daisy.scripting.words.order_actions import Gait, OrderAction, awaits_order

Route = Annotated[Any, "route"]

CORNER = 1.5
"""Metres from a point that only fills in a curve, at which a patrol heads for the next."""


class _Patrol(OrderAction):
    _endings = Endings(Odds.NEVER, Odds.SELDOM)

    def __init__(self, route: Any, pause: Any, pace: Any, glance: Any, keep_spacing: Any) -> None:
        self.name, self.route = "patrol", getter(route)
        self.pause, self.pace = amount(pause, "pause"), getter(pace)
        self.glance, self.keep_spacing = amount(glance, "glance"), getter(keep_spacing)

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        duties.withdraw(npc, patrol_spacing.DUTY)
        if memo.get("glance"):
            free_head(npc)

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        if (angle := min(self.glance(npc), 180)) != memo.get("glance", 0):
            memo["glance"] = angle
            turn_head(npc, glance_angle=angle)
        order = npc.order if memo.get("is_passing") else None
        if order and order == memo.get("order"):
            left = npc.position.distance_to(order.place) - CORNER
            if left > 0:
                npc.think_in(max(left / npc.profile.run_speed, 0.1))
            else:  # a move that replaces a move does not halt
                memo["order"] = npc.receive_order(self._onward(npc, memo, *self._stops(npc)))
        return super().tick(npc, memo)

    def _inputs_while_running(self, npc: NPCEntity, memo: Memo) -> Inputs:
        is_waiting = awaits_order(memo) and not memo.get("is_passing")
        return inputs_of(self.glance) if is_waiting else Inputs.ANYTHING

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        stops, loops = self._stops(npc)
        if last is None:
            here = npc.position
            nearest = min(range(len(stops)), key=lambda at: here.distance_to(stops[at].position))
            step = 1
            if timetable := self._timetable(npc, stops, loops):
                step, memo["settling"] = timetable.join(nearest)
            memo.update(at=nearest - step, step=step, failures=[])
            if (
                len(stops) > 1
                and next(iter(npc.commander._script_state.squad)) == npc._script_state.row
            ):
                points = [stop.position for stop in stops]
                npc.prepare_route(points + (points[:1] if loops else points[-2::-1]))
        elif last.outcome != Outcome.COMPLETED:
            memo["failures"] = sorted({*memo["failures"], memo["at"]})
            if len(memo["failures"]) >= len(stops):
                return FAILURE
            npc.explain(self.name, "the next stop", "it goes on", {str(last.place): last.reason})
        elif last.kind == "move_to":
            memo["failures"], stop = [], stops[memo["at"] % len(stops)]
            # At a lone stop the NPC stands guard. It looks again now and then, to find a route that
            # was set later.
            pause = self.pause(npc) if len(stops) > 1 else 5
            if stop.is_waypoint and (timetable := self._timetable(npc, stops, loops)):
                settling = memo["settling"] = max(memo.get("settling", 0) - 1, 0)
                pause += timetable.hold(memo["at"] % len(stops), memo["step"], settling > 0)
            if pause > 0 and stop.is_waypoint:
                return orders.wait(pause, facing=stop.facing and stop.position + stop.facing * 100)
        return self._onward(npc, memo, stops, loops)

    def _onward(self, npc: NPCEntity, memo: Memo, stops: list[Stop], loops: bool) -> Order:
        if not loops and not 0 <= memo["at"] + memo["step"] < len(stops):
            memo["step"] = -1 if memo["at"] > 0 else 1
        memo["at"] = (memo["at"] + memo["step"]) % len(stops)
        stop = stops[memo["at"]]
        memo["is_passing"] = not stop.is_waypoint
        if memo["is_passing"]:
            npc.think_in(0.1)
        return orders.move_to(stop.position, pace=self.pace(npc))

    def _timetable(self, npc: NPCEntity, stops: list[Stop], loops: bool) -> Timetable | None:
        if not self.keep_spacing(npc):
            return None
        runs = orders.move_to(npc.home, pace=self.pace(npc)).pace == Pace.RUN
        speed = npc.profile.run_speed if runs else npc.profile.walk_speed
        return patrol_spacing.timetable_for(npc, stops, loops, self.pause(npc), speed)

    def _stops(self, npc: NPCEntity) -> tuple[list[Stop], bool]:
        route = self.route(npc) or npc.commander.node
        if isinstance(route, SceneNode):
            return list(route.stops) or [Stop(npc.home, npc.home_facing)], route.loops
        points = (npc.locate(place) for place in route)
        return [Stop(point) for point in points if point] or [Stop(npc.home, npc.home_facing)], True


@word()
def patrol(
    route: Route = None,
    pause: Number = 0,
    pace: Gait = Pace.WALK,
    glance: Number = 0,
    keep_spacing: Flag = False,
) -> Node:
    """Walks a route over and over, beginning at the nearest stop.

    It keeps running until it is interrupted. It skips stops that it cannot reach, and fails only if
    that is all of them. With no route, the NPC stands at home.

    Markers, lists and closed paths are walked in a loop, and open paths back and forth. A path's
    own points are its stops. At a marker that has been turned, the NPC faces along the marker's -Z
    axis, or in 2D its +X axis.

    Args:
        route: A Path3D, a node with Marker3Ds below it, or a list of places. If it is left out, the
            path or markers below the Commander are used.
        pause: How long to stand at each stop, in seconds.
        pace: Whether the NPC walks or runs.
        glance: How far it glances to each side while it walks, in degrees. At 0 it looks the way
            that its body faces.
        keep_spacing: Whether a squad on one route restores the spacing that it began with after an
            interruption. Those who have gained ground on the others wait at their stops. It holds
            for up to 16 NPCs.
    """
    return _Patrol(route, pause, pace, glance, keep_spacing)
