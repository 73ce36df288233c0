"""The stand-in's smart objects and jobs, which it books as the addon's village kit does."""

import math
from typing import Any

from daisy.decision.origins import suggest
from daisy.decision.vector import Vector3
from daisy.protocol.constants import (
    EVICTED_EVENT,
    JOB_PATIENCE,
    JOB_REVIEW,
    JOINED_EVENT,
    BookingFailure,
    JobNews,
    JobPriority,
    VillageRequest,
)
from daisy.protocol.enums import Condition
from daisy.protocol.messages import ToServer
from daisy.protocol.script_tables import Messages
from daisy.scripting.values import encode
from daisy.testing.flat.nodes import FlatNode
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.outbox import Outbox


def _id_of(node: FlatNode | None) -> int:
    return 0 if node is None or node.is_freed else node._id


class FlatSmartObject(FlatNode):
    """Stands in for a `DaisySmartObject`. `FlatWorld.add_smart_object` makes one."""

    _SIGNALS = frozenset(("use_started", "use_ended"))

    position: Vector3
    slots = 1
    radius = 1.0
    stock = -1
    belongs_to: FlatNode | None = None
    enabled = True

    def __init__(self, outbox: Outbox, name: str, position: Vector3) -> None:
        super().__init__(outbox, name, position)
        self.satisfies = {"hunger": 2.0}
        self._guests: dict[FlatNPC, int] = {}  # the slot of each villager that has booked one
        self._users: list[FlatNPC] = []  # the guests that have arrived
        self._told: list[Any] = []  # the last message about it

    def get_reservations(self) -> dict[FlatNPC, int]:
        """Returns the slot number of each villager that has reserved one."""
        return dict(self._guests)

    def _supply(self) -> int:
        if self.is_freed or not self.enabled:
            return 0
        return self.stock + len(self._users) if self.stock >= 0 else -1

    def _report(self) -> None:
        purposes = [name for name, amount in self.satisfies.items() if amount > 0]
        facts = encode(self.position), purposes, _id_of(self.belongs_to), self.slots, self._supply()
        message = ToServer.OBJECT.make(self._id, self.name, *facts)
        if self.is_freed:
            message = ToServer.OBJECT_GONE.make(self._id)
        if message != self._told:
            self._told = message
            self._outbox.messages.append(message)

    def _can_book(self, npc: FlatNPC, purpose: str) -> bool:
        guests = len(self._guests)
        has_room = guests < self.slots and not 0 <= self._supply() <= guests
        is_admitted = _id_of(self.belongs_to) in (0, npc._id)
        return has_room and is_admitted and self.satisfies.get(purpose, 0) > 0

    def _book(self, npc: FlatNPC) -> Vector3:
        slot = self._guests[npc] = min(set(range(self.slots)) - set(self._guests.values()))
        return self.position + Vector3(0, 0, self.radius).turned(360 * slot / self.slots)

    def _begin(self, npc: FlatNPC) -> list[FlatNPC] | None:
        if npc not in self._guests or self.stock == 0:
            return None
        others = self._others(npc)
        for neighbour in others[-2:] if "company" in self.satisfies else ():
            neighbour.send_event(JOINED_EVENT)
        self.stock -= self.stock > 0
        self._users.append(npc)
        self._emit("use_started", npc)
        return others

    def _others(self, npc: FlatNPC) -> list[FlatNPC]:
        return [each for each in self._users if each is not npc]

    def _vacate(self, npc: FlatNPC) -> None:
        self._guests.pop(npc, None)
        if npc in self._users:
            self._users.remove(npc)
            self._emit("use_ended", npc)

    def _advance(self) -> None:
        for npc in list(self._guests):
            if npc.is_freed or self.is_freed or not self.enabled:
                self._vacate(npc)
                npc.send_event(EVICTED_EVENT)
        self._report()


class FlatJob(FlatNode):
    """Stands in for a `DaisyJob`. `FlatWorld.add_job` makes one."""

    _SIGNALS = frozenset(("started", "done"))

    hours = 1.0
    workers = 1
    assignee: FlatNode | None = None
    trade = ""

    def __init__(self, outbox: Outbox, name: str, position: Vector3) -> None:
        super().__init__(outbox, name, position)
        self._priority = JobPriority.ASSIGNED
        self._is_done = False
        self._worked = self._now = 0.0  # hours, like the values of the next two
        self._offers: dict[FlatNPC, float] = {}  # when each lapses
        self._passed_over: dict[FlatNPC, float] = {}  # until when each gets no offer
        self._working: set[FlatNPC] = set()

    @property
    def priority(self) -> str:
        """One of "emergency", "assigned" and "idle". Setting it withdraws the job's offers."""
        return self._priority.name.lower()

    @priority.setter
    def priority(self, value: str) -> None:
        known = {each.name.lower(): each for each in JobPriority}
        if value not in known:
            raise ValueError(f"A job has no priority {value!r}. {suggest(str(value), known)}")
        self._priority = known[value]
        self._withdraw_all()

    @property
    def is_done(self) -> bool:
        return self._is_done

    @property
    def progress(self) -> float:
        return min(self._worked / self.hours, 1.0) if self.hours > 0 else float(self._is_done)

    def get_workers(self) -> list[FlatNPC]:
        """Returns the villagers to whom the job has been handed."""
        return [npc for npc in self._offers if not npc.is_freed]

    def free(self) -> None:
        self._withdraw_all()
        super().free()

    def _vacancies(self) -> int:
        return 0 if self._is_done or self.is_freed else max(self.workers - len(self._offers), 0)

    def _advance(self, now: float) -> None:
        elapsed, self._now = max(now - self._now, 0), now
        for npc, lapses_at in list(self._offers.items()):
            is_there = npc._condition == Condition.AWAKE and self._is_offered_to(npc)
            if not is_there or now > lapses_at:
                self._withdraw(npc)
                self._passed_over[npc] = now + JOB_PATIENCE * is_there
        self._worked += elapsed * len(self._working)
        if self._working and self._worked >= self.hours:
            self._is_done = True
            self._withdraw_all()
            self._emit("done")

    def _report_vacancy(self) -> None:
        wanted = {"workers": self._vacancies(), "assignee": _id_of(self.assignee)}
        job = {"job": self._id, "position": self.position, "priority": self._priority}
        self._outbox.add("vacancies", **job, **wanted)
        for npc, until in self._passed_over.items():
            if until > self._now:
                self._outbox.add("passed_over", job=self._id, row=npc._row)

    def _offer(self, npc: FlatNPC, priority: int) -> None:
        is_free = npc._condition == Condition.AWAKE and not npc.is_borrowed
        if is_free and priority == self._priority and self._vacancies():
            self._offers[npc] = self._now + JOB_PATIENCE
            npc.blackboard["job"] = [self, priority]

    def _hear(self, npc: FlatNPC, news: int) -> None:
        if npc in self._offers:
            lapses = {JobNews.PAUSED: self._now + JOB_PATIENCE, JobNews.FAILED: -math.inf}
            self._offers[npc] = lapses.get(JobNews(news), math.inf)
            self._working.discard(npc)
            if news == JobNews.ARRIVED:
                self._working.add(npc)
                self._emit("started", npc)

    def _is_offered_to(self, npc: FlatNPC) -> bool:
        return not npc.is_freed and npc.blackboard.get("job", [None])[0] is self

    def _withdraw(self, npc: FlatNPC) -> None:
        del self._offers[npc]
        self._working.discard(npc)
        if self._is_offered_to(npc):
            del npc.blackboard["job"]

    def _withdraw_all(self) -> None:
        for npc in list(self._offers):
            self._withdraw(npc)


class Village:
    """Books what the server has chosen, and reviews the jobs."""

    def __init__(self, outbox: Outbox) -> None:
        self.objects: dict[int, FlatSmartObject] = {}  # by id, like the next
        self.jobs: dict[int, FlatJob] = {}
        self._outbox = outbox
        self._bookings: dict[FlatNPC, tuple[FlatSmartObject, int]] = {}  # each with its ticket
        self._review_at = 0.0

    def advance(self, hours: float) -> None:
        for each in self.objects.values():
            each._advance()
        if self.jobs and self._outbox.time >= self._review_at:
            self._review_at = self._outbox.time + JOB_REVIEW
            self._review_jobs(hours)

    def answer(self, npc: FlatNPC, ticket: int, what: int, arguments: list[Any]) -> Any:
        booked, booking = self._bookings.get(npc, (None, None))
        match what, arguments:
            case VillageRequest.RESERVE, [purpose, chosen, _]:
                return self._reserve(npc, ticket, purpose, chosen)
            case VillageRequest.BEGIN_USE, _ if booked:
                return booked._begin(npc)
            case VillageRequest.LIST_USERS, _ if booked:
                return booked._others(npc)
            case VillageRequest.RELEASE, [released] if released == booking:
                self._release(npc)
            case VillageRequest.OFFER_JOB, [job, priority]:
                self.jobs[job]._offer(npc, priority)
            case VillageRequest.REPORT_JOB, [FlatJob() as job, news]:
                job._hear(npc, news)
        return None

    def _reserve(self, npc: FlatNPC, ticket: int, purpose: str, chosen: int) -> Any:
        self._release(npc)
        if not chosen:
            return BookingFailure.NOTHING_CHOSEN
        found = self.objects[chosen]
        if not found._can_book(npc, purpose):
            return BookingFailure.REFUSED
        self._bookings[npc] = found, ticket
        return [found, found._book(npc), found.satisfies]

    def _release(self, npc: FlatNPC) -> None:
        if npc in self._bookings:
            self._bookings.pop(npc)[0]._vacate(npc)

    def _review_jobs(self, hours: float) -> None:
        trades: list[Any] = []
        for job in self.jobs.values():
            job._advance(hours)
            if job._vacancies():
                job._report_vacancy()
                trades.append(job.trade)
        for byte in Messages.holding(trades).text.tolist() if trades else ():
            self._outbox.add("trades", text=byte)
