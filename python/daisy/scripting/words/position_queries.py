"""A position query finds a good place, such as one to hide in. Godot checks the points against the
level, which takes a few ticks."""

from collections.abc import Sequence
from typing import Any

from daisy.decision.nodes import FAILURE, RUNNING, SUCCESS, Memo, Node, Status, instant
from daisy.decision.origins import DefinitionError
from daisy.decision.retries import Request
from daisy.decision.traits import Prominence
from daisy.decision.vector import Vector3
from daisy.decision.words import Key, Number, Place, amount, getter, name_of, spoken, word
from daisy.perception import detection_meter
from daisy.protocol.messages import ToAddon
from daisy.scripting import claims
from daisy.scripting.queries import MOST_POINTS
from daisy.scripting.script_types import SceneNode
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.values import encode
from daisy.scripting.words.query_criteria import EYE, Criterion, Points, Rule

RUNNERS_UP = 3
"""Number of points that an explanation lists beside the best."""


class _Query(Request):
    _prominence = Prominence.BOOKKEEPING

    def _is_undecided(self, npc: NPCEntity, memo: Memo, seconds: float) -> bool:
        return True

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        npc._script_host.queries.drop(memo.get("ticket"))


class _FindPlace(_Query):
    """Asks for the paths first, which puts the points on the navmesh, and then for the lines of
    sight to the points that are left. In the memo, each spot is a point, its metres of path and its
    measures.

    With a shortlist the lines are also asked for before the paths, since they cost far less.
    """

    def __init__(self, into: str, among: Any, criteria: Sequence[Any], **options: Any) -> None:
        self.name, self.into, self.among = f"find {into}", into, getter(among)
        self.criteria: list[Criterion] = [spoken(each) for each in criteria]
        if not all(isinstance(each, Criterion) for each in self.criteria):
            raise DefinitionError(
                "After its points, find_place takes only by_distance and its like."
            )
        self.start = getter(options.pop("start"))
        self.snap, self.claim, self.shortlist = (amount(v, k) for k, v in options.items())

    def enter(self, npc: NPCEntity, memo: Memo) -> None:
        points = [point for point in map(npc.locate, self.among(npc) or ()) if point]
        memo["start"] = start = npc.locate(self.start(npc)) or npc.position
        points = sorted(points, key=start.distance_to)[:MOST_POINTS]
        memo.update(spots=[[point, 0, {}] for point in points], dropped={}, step="shortlist")
        if not (self.shortlist(npc) and self._ask_lines(npc, memo, only_required=True)):
            self._ask_ways(npc, memo)

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        answers = npc._script_host.queries.collect(memo["ticket"])
        if answers is None:
            return RUNNING
        if memo["step"] == "ways":
            self._take_ways(npc, memo, answers)
            memo["step"] = "lines"
            return RUNNING if self._ask_lines(npc, memo) else self._choose(npc, memo)
        self._take_lines(npc, memo, answers)
        if memo["step"] == "lines":
            return self._choose(npc, memo)
        self._ask_ways(npc, memo)
        return self.tick(npc, memo)

    def _ask_ways(self, npc: NPCEntity, memo: Memo) -> None:
        self._drop_claimed(npc, memo)
        points = [spot[0] for spot in memo["spots"]][: int(self.shortlist(npc)) or None]
        memo.update(points=points, step="ways")
        memo["ticket"] = npc._script_host.queries.ask_ways(
            npc._script_state.row, memo["start"], points
        )

    def _take_ways(self, npc: NPCEntity, memo: Memo, answers: list[Any]) -> None:
        snap = self.snap(npc)
        pairs = zip(memo["points"], answers, strict=True)
        memo["spots"] = [[*way, {}] for point, way in pairs if point.distance_to(way[0]) <= snap]
        memo["dropped"]["out of reach"] = len(answers) - len(memo["spots"])
        for index, criterion in enumerate(self.criteria):
            if criterion.measure and memo["spots"]:
                points, metres, _ = (list(each) for each in zip(*memo["spots"], strict=True))
                self._sift(npc, memo, index, criterion.measure(npc, points, metres))

    def _ask_lines(self, npc: NPCEntity, memo: Memo, only_required: bool = False) -> bool:
        lines, memo["asked"], points = [], [], [spot[0] for spot in memo["spots"]]
        for index, criterion in enumerate(self.criteria):
            is_wanted = criterion.lines and (not only_required or criterion.least(npc) > 0)
            if is_wanted and criterion.lines and (more := criterion.lines(npc, points)):
                lines += more
                memo["asked"].append([index, len(more) // len(points)])
        if lines:
            memo["ticket"] = npc._script_host.queries.ask_lines(npc._script_state.row, lines)
        return bool(lines)

    def _take_lines(self, npc: NPCEntity, memo: Memo, answers: list[bool]) -> None:
        rest = iter(answers)
        for index, count in memo["asked"]:
            wanted = self.criteria[index].is_clear
            for spot in memo["spots"]:
                spot[2][index] = sum(next(rest) == wanted for _ in range(count)) / count
        for index, _ in memo["asked"]:
            self._sift(npc, memo, index, [spot[2][index] for spot in memo["spots"]])

    def _sift(self, npc: NPCEntity, memo: Memo, index: int, values: Sequence[float] | None) -> None:
        """A criterion about a place that is not known has no values, and is left out."""
        if values is None:
            return
        criterion = self.criteria[index]
        least, most = criterion.least(npc), criterion.most(npc)
        for spot, value in zip(memo["spots"], values, strict=True):
            spot[2][index] = float(value)
        _keep(memo, [least <= value <= most for value in values], f"fail '{criterion.name}'")

    def _drop_claimed(self, npc: NPCEntity, memo: Memo) -> None:
        if radius := self.claim(npc):
            points = [spot[0] for spot in memo["spots"]]
            _keep(
                memo,
                claims.are_free(npc._script_host, npc._script_state.row, points, radius),
                "claimed by others",
            )

    def _choose(self, npc: NPCEntity, memo: Memo) -> Status:
        self._drop_claimed(npc, memo)
        spots = memo["spots"]
        dropped = {why: f"{count} points" for why, count in memo["dropped"].items() if count}
        if not spots:
            whys = ", ".join(f"{count} {why}" for why, count in dropped.items())
            memo["why"] = whys or "there are no points"
            npc.explain(self.name, "", "no point is left", dropped)
            return FAILURE
        scores = [0.0] * len(spots)
        for index in spots[0][2]:
            values, weight = [spot[2][index] for spot in spots], self.criteria[index].weight(npc)
            low, span = min(values), max(values) - min(values) or 1
            scores = [s + weight * (v - low) / span for s, v in zip(scores, values, strict=True)]
        best, *others = sorted(range(len(spots)), key=lambda at: -scores[at])
        self._deliver(npc, memo, spots[best][0])
        if self.claim(npc):
            npc._script_state.spot = [spots[best][0], min(self.claim(npc), claims.FARTHEST)]
        details = "".join(f", {self.criteria[k].name} {v:.1f}" for k, v in spots[best][2].items())
        losers = {str(spots[at][0]): f"score {scores[at]:.2f}" for at in others[:RUNNERS_UP]}
        npc.explain(
            self.name, str(spots[best][0]), f"score {scores[best]:.2f}{details}", losers | dropped
        )
        return SUCCESS

    def _deliver(self, npc: NPCEntity, memo: Memo, place: Vector3) -> None:
        npc.blackboard[self.into] = place


class PlaceQuery(_FindPlace):
    """A query that another action runs on a memo of its own, where it leaves the `place`."""

    def __init__(self, name: str, among: Any, criteria: Sequence[Any], snap: float = 2) -> None:
        super().__init__("", among, criteria, start=None, snap=snap, claim=0, shortlist=0)
        self.name = name

    def _deliver(self, npc: NPCEntity, memo: Memo, place: Vector3) -> None:
        memo["place"] = place


def _keep(memo: Memo, kept: list[bool], why_not: str) -> None:
    memo["dropped"][why_not] = memo["dropped"].get(why_not, 0) + kept.count(False)
    memo["spots"] = [spot for spot, is_kept in zip(memo["spots"], kept, strict=True) if is_kept]


@word()
def find_place(
    into: Key,
    among: Points,
    *criteria: Rule,
    start: Place = None,
    snap: Number = 2,
    claim: Number = 0,
    shortlist: Number = 0,
) -> Node:
    """Chooses the best of some points, and writes it to the blackboard.

    It keeps running for a few ticks while Godot checks the points. It succeeds once it has chosen,
    and fails if no point is left.

    Args:
        into: The blackboard key to which the chosen point is written.
        among: The points to choose from, such as a `ring` or a list of places.
        criteria: The filters and scores, such as `hidden_from` and `by_path`. The best weighted sum
            wins.
        start: The place from which the points must be reachable. If it is left out, it is the NPC.
        snap: How far a point may be moved to make it reachable, in metres. Beyond that it is
            dropped.
        claim: The distance to keep from places that allies have claimed, in metres. Above 0, the
            chosen point is claimed too, until the NPC's next claim, an `unclaim`, or its death or
            knock-out.
        shortlist: The number of points to which paths are searched: the nearest that have the
            required lines of sight. At 0, all are searched.
    """
    options = {"start": start, "snap": snap, "claim": claim, "shortlist": shortlist}
    return _FindPlace(into, among, criteria, **options)


@word()
def unclaim() -> Node:
    """Gives up the place that the NPC has claimed, so that an ally may take it.

    It succeeds at once, also if there was no claim.
    """
    return instant(lambda npc: npc._script_state.spot.clear()).named("unclaim")


def _ask_reach(npc: NPCEntity, point: Vector3, subject: Any) -> int:
    """Asks whether no solid lies between the NPC's hand and that point. Returns the ticket."""
    host = npc._script_host
    ticket = host.queries.begin(npc._script_state.row, 1)
    if host.queries.is_first_release:
        host.queries.answer(ticket, 0, True)
    else:
        node = subject if isinstance(subject, SceneNode) else None
        host.outbox.write(ToAddon.REACH, npc._script_state, ticket, encode(point), encode(node))
    return ticket


class _CheckLine(_Query):
    def __init__(self, place: Any, height: Any, touch: bool) -> None:
        self.name, self.place = f"check the line to {name_of(place)}", getter(place)
        self.height, self.touches = amount(height, "height"), touch

    def enter(self, npc: NPCEntity, memo: Memo) -> None:
        host, row, place = npc._script_host, npc._script_state.row, self.place(npc)
        memo["ticket"] = 0
        if not (feet := npc.locate(place)):
            return
        point = feet + Vector3(0, self.height(npc), 0)
        if self.touches:
            memo["ticket"] = _ask_reach(npc, point, claims.subject_of(place))
        else:  # a small NPC may stand under something low
            eye = min(EYE.y, detection_meter.EYE * host.world.senses.perceivers.height.item(row))
            lines = [(npc.position + Vector3(0, eye, 0), point)]
            memo["ticket"] = host.queries.ask_lines(row, lines)

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        answers = npc._script_host.queries.collect(memo["ticket"]) if memo["ticket"] else [False]
        return RUNNING if answers is None else SUCCESS if answers[0] else FAILURE


@word()
def check_line(place: Place, height: Number = 1, touch: bool = False) -> Node:
    """Checks whether the NPC has a clear line to a place.

    It keeps running for a tick or two. It succeeds if the line is clear, and fails if it is blocked
    or the place is missing.

    Args:
        place: The point, node or entry to check the line to.
        height: How far above the place the line ends, in metres.
        touch: Whether to check for solids in place of what blocks sight, so that glass counts and
            smoke does not.
    """
    return _CheckLine(place, height, touch)
