"""Stands between the server's loop and the core: answers Godot's questions, and records.

The addon's `debug/debug_service.gd` is the other end.
"""

import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from daisy.debug import (
    charts,
    pixels,
    recording_format,
    search_maps,
    views,
    why,
    why_stimuli,
    wording,
)
from daisy.debug.observer import Observer
from daisy.debug.recorder import Recorder
from daisy.debug.tracing import Tracer
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.messages import DebugNote, DebugNotice, DebugQuestion, ToAddon, read_debug
from daisy.protocol.script_tables import Messages
from daisy.simulation import Simulation

FAILURE_GAP = 30.0
"""Game seconds between two recordings that failures write. A squad shares its mistakes."""

KEPT_FAILURES = 5

ATTENTION = 2.0
"""Real seconds for which an NPC is traced after the debugger last asked about it."""

_FAILED = f'["{ToAddon.FAILED}",'.encode()


class DebugService:
    def __init__(self, simulation: Simulation) -> None:
        self._script_host, self._observer, self._tracer = simulation.host, Observer(), Tracer()
        self._recorder = Recorder(simulation, self._observer)
        self._asked: list[tuple[int, DebugQuestion, dict[str, Any]]] = []
        self._folder = Path()  # for the recordings of failures
        self._failed_at = -FAILURE_GAP
        self._traced_until = 0.0
        self._told_hit = self._tracer.hit
        self._imported = 0  # modules that Godot has been told of
        self._nsec = 0

    def receive(self, frame: Frame, body: bytes) -> None:
        """Takes in a frame, before its step."""
        began = time.perf_counter_ns()
        for kind, fields in map(read_debug, frame.questions.decode()):
            if isinstance(kind, DebugQuestion):
                self._asked.append((fields.pop("ticket"), kind, fields))
            elif kind is DebugNote.KEEP:
                self._recorder.keep(fields["seconds"])
                self._folder = Path(fields["folder"])
            elif kind is DebugNote.STREAM:
                self._recorder.stream(**fields)
            else:
                self._observer.read(self._script_host, kind, fields)
        self._recorder.add_frame(frame, body)
        self._nsec += time.perf_counter_ns() - began

    def see_off(self, frame: Frame, reply: Reply, message: dict[str, Any]) -> None:
        """Takes in a reply, after the step.

        `message` is the encoded reply, and gains the answers.
        """
        began, recorder, library = time.perf_counter_ns(), self._recorder, self._script_host.library
        self._observer.watch(self._script_host, frame, reply)
        recorder.add_reply(message)
        messages: list[list[Any]] = []
        if recorder.has_last_minutes and _has_failure(reply, message):
            messages += self._save_failure()
        if self._tracer.hit and self._tracer.hit is not self._told_hit:
            self._told_hit = self._tracer.hit
            messages.append(DebugNotice.BREAK.make(self._told_hit[1]))
        if len(library.imported) > self._imported:
            messages.append(DebugNotice.IMPORTED.make(library.imported[self._imported :]))
            self._imported = len(library.imported)
        if self._asked or recorder.warnings:
            messages += [[ticket, self._answer(kind, more)] for ticket, kind, more in self._asked]
            messages += [DebugNotice.WARNING.make(text) for text in recorder.warnings]
            self._asked, recorder.warnings = [], []
        if self._traced_until and time.monotonic() > self._traced_until:
            self._tracer.follow(())
            self._traced_until = 0
        if messages:
            message["answers"] = Messages.holding(messages).text.tobytes()
        self._nsec += time.perf_counter_ns() - began

    def note_crash(self) -> None:
        """Runs when the step has raised, and the server is about to end."""
        self._failed_at = -FAILURE_GAP
        for _, text, *_ in self._save_failure() if self._recorder.has_last_minutes else ():
            print(f"Daisy: the recording of this failure: {text}")

    def _answer(self, kind: DebugQuestion, fields: dict[str, Any]) -> Any:
        """Answers one question. An error in that never takes the server down."""
        try:
            return _QUESTIONS[kind](self, **fields)
        except Exception:
            traceback.print_exc()
            return None

    def _save_failure(self) -> list[list[Any]]:
        now = self._script_host.world.senses.time
        if now - self._failed_at < FAILURE_GAP:
            return []
        self._failed_at = now
        path = self._folder / time.strftime(f"failure-%Y-%m-%d-%H-%M-%S{recording_format.SUFFIX}")
        if problem := self._save(str(path)):
            return [DebugNotice.WARNING.make(f"the failure's recording was not written: {problem}")]
        for old in sorted(self._folder.glob(f"failure-*{recording_format.SUFFIX}"))[
            :-KEPT_FAILURES
        ]:
            with suppress(OSError):
                old.unlink()
        return [DebugNotice.SAVED.make(str(path))]

    def _save(self, path: str) -> str:
        """Saves the last minutes to a file. Returns what went wrong, or ""."""
        if not self._recorder.has_last_minutes:
            return "nothing has been kept. An earlier warning says why."
        try:
            self._recorder.save(Path(path))
        except OSError as error:
            return f"{error}. Choose another file."
        return ""

    def _view(
        self,
        words: str,
        chosen: int,
        with_floor: bool,
        chart: str = "",
        breakpoints: Sequence[str] = (),
    ) -> dict[str, Any]:
        npc = self._script_host.by_subject.get(chosen)
        runner = npc._runner if npc else None
        self._tracer.follow([runner])
        self._traced_until = time.monotonic() + ATTENTION
        shown = views.view(self._script_host, self._observer, self._tracer, words, chosen, chart)
        self._tracer.breakpoints = (
            charts.slots_of(runner.behaviour, chart, breakpoints) if runner else set()
        )
        return shown | ({"floor": self._observer.directory.floor} if with_floor else {})

    def _why(self, subject: int, about: str, what: Any) -> str:
        return pixels.add_to_text(self._script_host, self._explain(subject, about, what))

    def _explain(self, subject: int, about: str, what: Any) -> str:
        host, observer = self._script_host, self._observer
        row = wording.row_of(host, subject)
        if row is None:
            return "That NPC is not in the tree."
        if about == "hearing":
            return why.hearing(host, observer, row, what)
        if about == "sense":
            return why.sensing(host, observer, row, what)
        if about == "order":
            return why.order(host, observer, row)
        other = wording.row_of(host, what)
        if other is None:
            lines = why.by_other_senses(host, observer, row, what)
            return "\n  ".join(lines) or "That character is not in the tree."
        return why.noticing(host, observer, row, other)

    def _stimuli(self, around: list[float]) -> list[list[Any]]:
        return why_stimuli.marks(self._script_host, around)

    def _searches(self) -> list[list[float]]:
        return search_maps.cells(self._script_host)

    def _cost(self) -> int:
        """Returns the microseconds spent so far, for the benchmark."""
        return self._nsec // 1000


_QUESTIONS: dict[DebugQuestion, Callable[..., Any]] = {
    DebugQuestion.VIEW: DebugService._view,
    DebugQuestion.WHY: DebugService._why,
    DebugQuestion.SAVE: DebugService._save,
    DebugQuestion.COST: DebugService._cost,
    DebugQuestion.STIMULI: DebugService._stimuli,
    DebugQuestion.SEARCHES: DebugService._searches,
}


def _has_failure(reply: Reply, message: dict[str, Any]) -> bool:
    may_have = _FAILED in message.get("messages", b"")
    return may_have and any(kind == ToAddon.FAILED for kind, *_ in reply.messages.decode())
